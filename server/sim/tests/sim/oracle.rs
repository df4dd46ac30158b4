//! Distances in `f64` by plain projection. It shares no code with the product or with parry3d, and proves what it says:
//! a gap by a plane, and a depth by a point.

use glam::{DQuat, DVec3, Vec3Swizzles};
use hitframe_shared::Shape;
use hitframe_shared::frame::Solid;

#[derive(Clone, Copy, Debug)]
pub struct Exact {
    pub shape: Shape,
    pub centre: DVec3,
    pub rotation: DQuat,
}

impl From<Solid> for Exact {
    fn from(solid: Solid) -> Self {
        Self { shape: solid.shape, centre: solid.centre.into(), rotation: solid.rotation.as_dquat().normalize() }
    }
}

/// The distance is from `least` to `most`.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub least: f64,
    pub most: f64,
    /// From the second shape to the first.
    pub normal: DVec3,
}

impl Exact {
    /// The nearest point of the shape, once `peel` has been taken off all round.
    fn project(&self, point: DVec3, peel: f64) -> DVec3 {
        let (local, half) = (self.rotation.inverse() * (point - self.centre), self.half() - peel);
        let nearest = match self.shape {
            Shape::Box { .. } => local.clamp(-half, half),
            Shape::Cylinder { .. } => local.with_y(0.0).clamp_length_max(half.x).with_y(local.y.clamp(-half.y, half.y)),
            Shape::Sphere { .. } | Shape::Capsule { .. } => {
                let axis = DVec3::Y * local.y.clamp(half.x - half.y, half.y - half.x);
                axis + (local - axis).clamp_length_max(half.x)
            }
        };
        self.centre + self.rotation * nearest
    }

    fn furthest_along(&self, direction: DVec3) -> f64 {
        let (local, half) = (self.rotation.inverse() * direction, self.half());
        let corner = match self.shape {
            Shape::Box { .. } => half * local.signum(),
            Shape::Cylinder { .. } => (local.with_y(0.0).normalize_or_zero() * half.x).with_y(half.y.copysign(local.y)),
            Shape::Sphere { .. } | Shape::Capsule { .. } => {
                local * half.x + DVec3::Y * (half.y - half.x).copysign(local.y)
            }
        };
        self.centre.dot(direction) + corner.dot(local)
    }

    fn half(&self) -> DVec3 {
        self.shape.half_extents().into()
    }

    pub fn is_far_from(&self, other: &Self, gap: f64) -> bool {
        let radius = |solid: &Self| solid.half().xz().length().max(solid.half().length());
        self.centre.distance(other.centre) > radius(self) + radius(other) + gap
    }

    /// Bounds on the distance. It stops once they are 0.1 mm apart, or prove a gap of `enough`.
    pub fn distance(&self, other: &Self, enough: f64) -> Bounds {
        self.peeled_distance(other, 0.0, enough)
    }

    /// Whether they are proven to overlap by more than `depth`.
    pub fn is_deeper_than(&self, other: &Self, depth: f64) -> bool {
        self.peeled_distance(other, depth / 2.0 + 1e-4, 0.0).most < 1e-4
    }

    fn peeled_distance(&self, other: &Self, peel: f64, enough: f64) -> Bounds {
        let (mut bounds, mut mine) = (Bounds { least: 0.0, most: f64::INFINITY, normal: DVec3::Y }, self.centre);
        for _ in 0..3_000 {
            let theirs = other.project(mine, peel);
            mine = self.project(theirs, peel);
            bounds.most = mine.distance(theirs);
            bounds.normal = (mine - theirs).normalize_or(bounds.normal);
            let room = 2.0 * peel - self.furthest_along(-bounds.normal) - other.furthest_along(bounds.normal);
            bounds.least = bounds.least.max(room);
            if bounds.most - bounds.least < 1e-4 || bounds.least > enough {
                break;
            }
        }
        bounds
    }
}
