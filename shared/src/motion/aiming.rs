//! Which target lock-on takes.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Motor;
use crate::pack::{LockOn, Pack};
use crate::{ActorId, RoleIndex, wrap_angle, yaw_of};

/// Lets a target that is right on the edge of the range or the angle count, whatever the rounding.
const EDGE: f32 = 1e-4;

/// Picks the best of the hostile, living actors that it is offered, in any order.
#[derive(Clone, Copy, Debug)]
pub struct Aiming<'a> {
    pack: &'a Pack,
    motor: &'a Motor,
    lock: LockOn,
    wanted: Option<ActorId>,
    best: Option<((bool, f32, f32, ActorId), Vec3)>,
}

impl<'a> Aiming<'a> {
    /// For the skill that `motor` has just started, if that locks on. Its order asked for `wanted`.
    pub fn new(pack: &'a Pack, motor: &'a Motor, wanted: Option<ActorId>) -> Option<Self> {
        let lock = pack[motor.playing()?.skill].lock_on?;
        Some(Self { pack, motor, lock, wanted, best: None })
    }

    /// How far it looks.
    pub fn range(&self) -> f32 {
        self.lock.range
    }

    /// Considers an actor whose feet are `there`.
    pub fn offer(&mut self, id: ActorId, role: RoleIndex, there: Vec3) {
        let (pack, pos) = (self.pack, self.motor.pose.pos);
        let way = there - pos;
        let off = wrap_angle(yaw_of(way.xz()) - self.motor.heading).abs();
        let valid = way.length() <= self.lock.range + EDGE && off <= self.lock.angle + EDGE && way.xz().length() > EDGE;
        let rank = (Some(id) != self.wanted, off, way.length(), id);
        if valid && self.best.is_none_or(|(best, _)| rank < best) && !pack.hides((self.motor.role, pos), (role, there))
        {
            self.best = Some((rank, way));
        }
    }

    /// The yaw and the pitch towards the best.
    pub fn finish(self) -> Option<(f32, f32)> {
        self.best.map(|(_, way)| (yaw_of(way.xz()), yaw_of(Vec2::new(way.y, way.xz().length()))))
    }
}
