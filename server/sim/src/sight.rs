//! What the level hides.

use glam::Vec3;
use hitframe_shared::pack::Pack;

use crate::actor::Actor;

/// The share of the way from `from` to `to` at which the level or the floor is met.
pub fn obstruction(pack: &Pack, from: Vec3, to: Vec3) -> Option<f32> {
    match &pack.level {
        Some(level) => level.cast_ray(from, to),
        None => (to.y < 0.0).then(|| if from.y > 0.0 { from.y / (from.y - to.y) } else { 0.0 }),
    }
}

/// Whether the level cuts the line between the centres of two bodies, each with the place of its feet.
#[inline]
pub fn is_hidden(pack: &Pack, one: (&Actor, Vec3), other: (&Actor, Vec3)) -> bool {
    pack.hides((one.0.motor.role(), one.1), (other.0.motor.role(), other.1))
}
