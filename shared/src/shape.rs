//! The four shapes that bodies and attacks are made of.

use std::fmt;

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A convex shape about its own centre. Sizes are overall, in metres; cylinders and capsules stand along Y.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the fields are the sizes that they name")]
pub enum Shape {
    Box { width: f32, height: f32, depth: f32 },
    Sphere { radius: f32 },
    Cylinder { radius: f32, height: f32 },
    Capsule { radius: f32, height: f32 },
}

impl Shape {
    /// Half of the overall size along each of its own axes.
    pub fn half_extents(self) -> Vec3 {
        match self {
            Self::Box { width, height, depth } => Vec3::new(width, height, depth) / 2.0,
            Self::Sphere { radius } => Vec3::splat(radius),
            Self::Cylinder { radius, height } | Self::Capsule { radius, height } => {
                Vec3::new(radius, height / 2.0, radius)
            }
        }
    }

    /// Why the shape cannot be used, if it cannot.
    pub fn fault(self) -> Option<String> {
        let sizes = crate::limits::SHAPE_SIZE;
        if !(self.half_extents() * 2.0).to_array().iter().all(|size| sizes.contains(size)) {
            return Some(format!("each size must be from {} to {} metres", sizes.start(), sizes.end()));
        }
        match self {
            Self::Capsule { radius, height } if height < 2.0 * radius => {
                Some("a capsule's height includes both caps, so it must be at least twice the radius".into())
            }
            _ => None,
        }
    }
}

/// Writes the shape as a table holds it.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Box { width, height, depth } => write!(f, "box {width} {height} {depth}"),
            Self::Sphere { radius } => write!(f, "sphere {radius}"),
            Self::Cylinder { radius, height } => write!(f, "cylinder {radius} {height}"),
            Self::Capsule { radius, height } => write!(f, "capsule {radius} {height}"),
        }
    }
}
