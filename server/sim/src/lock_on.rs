//! Turns an actor to a target as its skill starts.

use glam::Vec3Swizzles;
use hitframe_shared::{ActorId, wrap_angle, yaw_of};

use crate::World;
use crate::actor::Actor;
use crate::history::Rewind;

/// Lets a target that is right on the edge of the range or the angle count, whatever the rounding.
const EDGE: f32 = 1e-4;

impl World {
    pub(crate) fn lock_on(&mut self, id: ActorId, wanted: Option<ActorId>) {
        let yaw = self.actor(id).and_then(|actor| self.yaw_to_best_target(actor, wanted));
        if let Some((actor, yaw)) = self.truth.actors.get_mut(id).zip(yaw) {
            actor.motor.aim(yaw);
        }
    }

    /// Targets are taken where the actor's hits will meet them, so that a lagging player aims at what it saw.
    fn yaw_to_best_target(&self, actor: &Actor, wanted: Option<ActorId>) -> Option<f32> {
        let lock = self.pack[actor.motor.playing()?.skill].lock_on?;
        let (history, tick, pos) = (&self.truth.history, self.truth.tick, actor.motor.pose().pos);
        let rewind = Rewind::new(&self.pack.rules, actor.rewind_ms);
        let mut best = None;
        self.living_near(pos, lock.range + history.reach(tick, rewind), |target| {
            let between = history.trail(target, tick, rewind).end(&self.pack).pos - pos;
            let (yaw, distance) = (yaw_of(between.xz()), between.length());
            let off = wrap_angle(yaw - actor.motor.heading()).abs();
            let valid = distance <= lock.range + EDGE && off <= lock.angle + EDGE && between.xz().length() > EDGE;
            let rank = (Some(target.id) != wanted, off, distance, target.id);
            if valid && target.id != actor.id && actor.is_hostile_to(target) && best.is_none_or(|(best, _)| rank < best)
            {
                best = Some((rank, yaw));
            }
        });
        best.map(|(_, yaw)| yaw)
    }
}
