//! Turns an actor to a target as its skill starts.

use hitframe_shared::ActorId;
use hitframe_shared::motion::Aiming;

use crate::World;
use crate::actor::Actor;
use crate::history::Rewind;

impl World {
    pub(crate) fn lock_on(&mut self, id: ActorId, wanted: Option<ActorId>) {
        let aim = self.actor(id).and_then(|actor| self.aim_at_best_target(actor, wanted));
        if let Some((actor, (yaw, pitch))) = self.truth.actors.get_mut(id).zip(aim) {
            actor.motor.aim(yaw);
            actor.pitch = pitch;
        }
    }

    /// Targets are taken where the actor's hits will meet them, so that a lagging player aims at what it saw.
    fn aim_at_best_target(&self, actor: &Actor, wanted: Option<ActorId>) -> Option<(f32, f32)> {
        let mut aiming = Aiming::new(&self.pack, &actor.motor, wanted)?;
        let (history, tick) = (&self.truth.history, self.truth.tick);
        let rewind = Rewind::new(&self.pack.rules, actor.rewind_ms);
        self.living_near(actor.motor.pose().pos, aiming.range() + history.reach(tick, rewind), |target| {
            if target.id != actor.id
                && actor.is_hostile_to(target)
                && let Some(seen) = history.pose(&self.pack, target, tick, rewind)
            {
                aiming.offer(target.id, target.motor.role(), seen.pos);
            }
        });
        aiming.finish()
    }
}
