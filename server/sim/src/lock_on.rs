//! Turns an actor to a target as its skill starts.

use glam::{Vec2, Vec3, Vec3Swizzles};
use hitframe_shared::{ActorId, wrap_angle, yaw_of};

use crate::actor::Actor;
use crate::history::Rewind;
use crate::{World, sight};

/// Lets a target that is right on the edge of the range or the angle count, whatever the rounding.
const EDGE: f32 = 1e-4;

impl World {
    pub(crate) fn lock_on(&mut self, id: ActorId, wanted: Option<ActorId>) {
        let way = self.actor(id).and_then(|actor| self.way_to_best_target(actor, wanted));
        if let Some((actor, way)) = self.truth.actors.get_mut(id).zip(way) {
            actor.motor.aim(yaw_of(way.xz()));
            actor.pitch = yaw_of(Vec2::new(way.y, way.xz().length()));
        }
    }

    /// Targets are taken where the actor's hits will meet them, so that a lagging player aims at what it saw.
    fn way_to_best_target(&self, actor: &Actor, wanted: Option<ActorId>) -> Option<Vec3> {
        let lock = self.pack[actor.motor.playing()?.skill].lock_on?;
        let (history, tick, pos) = (&self.truth.history, self.truth.tick, actor.motor.pose().pos);
        let rewind = Rewind::new(&self.pack.rules, actor.rewind_ms);
        let mut best = None;
        self.living_near(pos, lock.range + history.reach(tick, rewind), |target| {
            let there = history.pose(&self.pack, target, tick, rewind).pos;
            let way = there - pos;
            let off = wrap_angle(yaw_of(way.xz()) - actor.motor.heading()).abs();
            let valid = way.length() <= lock.range + EDGE && off <= lock.angle + EDGE && way.xz().length() > EDGE;
            let rank = (Some(target.id) != wanted, off, way.length(), target.id);
            if valid
                && target.id != actor.id
                && actor.is_hostile_to(target)
                && best.is_none_or(|(best, _)| rank < best)
                && !sight::is_hidden(&self.pack, (actor, pos), (target, there))
            {
                best = Some((rank, way));
            }
        });
        best.map(|(_, way)| way)
    }
}
