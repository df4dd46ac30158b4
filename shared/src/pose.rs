//! Where an actor stands and which way it faces.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::limits::WORLD_EXTENT;

/// A position at the feet, and a yaw in radians.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    /// The feet, in metres.
    pub pos: Vec3,
    /// 0 faces +Z, and a quarter turn faces +X.
    pub yaw: f32,
}

impl Pose {
    /// The pose that is `share` of the way to `other`, turning the short way round.
    pub fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            pos: self.pos + (other.pos - self.pos) * share,
            yaw: wrap_angle(self.yaw + wrap_angle(other.yaw - self.yaw) * share),
        }
    }

    /// Whether no number is NaN or infinite.
    pub fn is_finite(self) -> bool {
        self.pos.is_finite() && self.yaw.is_finite()
    }

    /// Whether it is finite, and not far outside the world.
    pub fn is_in_the_world(self) -> bool {
        self.is_finite() && self.pos.abs().max_element() <= 2.0 * WORLD_EXTENT
    }
}

/// A yaw as its sine and cosine, so that they are worked out once.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    sin: f32,
    cos: f32,
}

impl Turn {
    /// Yaw 0.
    pub const NONE: Self = Self { sin: 0.0, cos: 1.0 };

    /// The turn by `yaw` radians, the same on every platform.
    #[inline]
    pub fn new(yaw: f32) -> Self {
        let (sin, cos) = libm::sincosf(yaw);
        Self { sin, cos }
    }

    /// The facing on the ground, as (x, z).
    pub fn forward(self) -> Vec2 {
        Vec2::new(self.sin, self.cos)
    }

    /// The actor's left on the ground, as (x, z).
    pub fn left(self) -> Vec2 {
        Vec2::new(self.cos, -self.sin)
    }

    /// Takes a vector from the actor's frame to the world's.
    pub fn apply(self, local: Vec3) -> Vec3 {
        Vec3::new(local.x * self.cos + local.z * self.sin, local.y, local.z * self.cos - local.x * self.sin)
    }
}

/// The same angle within -π to π.
#[inline]
pub fn wrap_angle(angle: f32) -> f32 {
    if (-PI..=PI).contains(&angle) { angle } else { libm::remainderf(angle, TAU) }
}

/// The yaw that faces along `direction`, given as (x, z).
pub fn yaw_of(direction: Vec2) -> f32 {
    libm::atan2f(direction.x, direction.y)
}
