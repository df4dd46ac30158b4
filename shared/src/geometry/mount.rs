//! A shape carried by an actor.

use glam::{Quat, Vec3, Vec3Swizzles};

use super::Upright;
use crate::frame::Solid;
use crate::pack::{BoneKey, Placement};
use crate::{Pose, Shape, Turn};

/// A shape fixed in an actor's frame, with the bounds that queries start from.
#[derive(Clone, Copy, Debug)]
pub struct Mount {
    shape: Shape,
    pub(super) offset: Vec3,
    rotation: Quat,
    pub(super) upright: Option<Upright>,
    /// The radius of the circle on the ground that holds it, about its own centre.
    pub(super) radius: f32,
    pub(super) half_height: f32,
    /// How far its surface can move for each radian that the actor turns.
    pub(super) lever: f32,
}

impl Mount {
    /// `shape`, rotated about its centre, which is at `offset`.
    pub fn new(shape: Shape, offset: Vec3, rotation: Quat) -> Self {
        let stands = rotation == Quat::IDENTITY || matches!(shape, Shape::Sphere { .. });
        let upright = stands.then(|| Upright::new(shape));
        let solid = Solid { shape, centre: offset, rotation };
        let tilted_radius = solid.extent_along(Vec3::X) * Vec3::X + solid.extent_along(Vec3::Z) * Vec3::Z;
        let radius = upright.map_or(tilted_radius.length(), |upright| upright.radius());
        let looks_the_same_turned = upright.is_some_and(|upright| upright.swing_out() == 0.0);
        let lever = offset.xz().length() + if looks_the_same_turned { 0.0 } else { radius };
        Self { shape, offset, rotation, upright, radius, half_height: solid.extent_along(Vec3::Y), lever }
    }

    /// A body: `shape` standing on the feet.
    pub fn body(shape: Shape) -> Self {
        Self::new(shape, Vec3::Y * shape.half_extents().y, Quat::IDENTITY)
    }

    /// A shape of a skill or a part, before an arc turns it or a bone moves it.
    pub fn placed(place: &Placement) -> Self {
        Self::new(place.shape, place.offset, place.rotation)
    }

    /// The same shape, where a bone has it.
    pub(super) fn at(&self, key: BoneKey) -> Self {
        Self { offset: key.centre, rotation: key.rotation, ..*self }
    }

    /// How far it reaches from its own centre, at any rotation.
    pub fn bulk(&self) -> f32 {
        let half = self.shape.half_extents();
        match self.shape {
            Shape::Box { .. } => half.length(),
            Shape::Cylinder { .. } => half.xy().length(),
            Shape::Sphere { .. } | Shape::Capsule { .. } => half.y,
        }
    }

    /// How far its surface can move for each radian that it turns about its own centre.
    pub(super) fn own_lever(&self) -> f32 {
        match self.shape {
            Shape::Sphere { radius } | Shape::Capsule { radius, .. } => self.bulk() - radius,
            Shape::Box { .. } | Shape::Cylinder { .. } => self.bulk(),
        }
    }

    /// How far it reaches from the actor's axis.
    pub fn reach(&self) -> f32 {
        self.offset.xz().length() + self.radius
    }

    /// Where it is when the actor has `pose`.
    pub fn solid(&self, pose: Pose) -> Solid {
        Solid {
            shape: self.shape,
            centre: pose.pos + Turn::new(pose.yaw).apply(self.offset),
            rotation: Quat::from_rotation_y(pose.yaw) * self.rotation,
        }
    }
}
