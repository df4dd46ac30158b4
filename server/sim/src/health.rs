//! Hit points, and death.

use hitframe_shared::ActorId;

use crate::{Rejected, World};

impl World {
    /// Takes hit points from a living actor, with no verdict and no defence. `by` gets the credit if it dies.
    pub fn hurt(&mut self, id: ActorId, points: i32, by: Option<ActorId>) -> Result<(), Rejected> {
        let actor = self.actor_mut(id)?;
        actor.hp = (actor.hp - points.max(0)).max(0);
        if actor.hp == 0 && !actor.motor.is_dead() {
            self.kill(id, by);
        }
        Ok(())
    }

    /// Gives hit points to a living actor, up to those of its role.
    pub fn heal(&mut self, id: ActorId, points: i32) -> Result<(), Rejected> {
        let actor = self.truth.actors.get_mut(id).ok_or(Rejected::NoSuchActor)?;
        if !actor.motor.is_dead() {
            actor.hp = actor.hp.saturating_add(points.max(0)).min(self.pack[actor.motor.role()].hp);
        }
        Ok(())
    }

    fn kill(&mut self, id: ActorId, by: Option<ActorId>) {
        let (rules, now) = (&self.pack.rules, self.truth.tick);
        let of_spawner = self.spawner_of(id).and_then(|spawner| spawner.respawn_frames);
        let of_game = rules.respawn.then(|| rules.ticks_for_ms(rules.respawn_ms));
        let ticks = of_spawner.map(|frames| rules.ticks_for_frames(frames)).or(of_game);
        let Some(actor) = self.truth.actors.get_mut(id) else { return };
        actor.motor.die(now);
        actor.killed_by = by;
        actor.returns = ticks.map(|ticks| now.after(ticks.max(1)));
        if let Some(due) = actor.returns {
            let place = self.truth.returning.partition_point(|&(other, _)| other <= due);
            self.truth.returning.insert(place, (due, id));
        }
        self.bodies.remove(id);
        self.spiral.forget();
        self.deaths.push_back((id, by));
    }
}
