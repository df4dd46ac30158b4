//! The second phase: everyone moves.

use hitframe_shared::motion::Activity;

use crate::World;

impl World {
    /// Starts the next tick and moves each actor in turn, blocked by the others where they are by then.
    pub fn run_motion(&mut self) {
        self.truth.tick = self.truth.tick.after(1);
        self.spiral.forget();
        self.bodies.tidy(&self.truth.actors, &self.roles);
        let (pack, now, slots) = (&*self.pack, self.truth.tick, &mut self.truth.actors.slots);
        let row = self.truth.history.row_mut(now, slots.len());
        self.busy.clear();
        self.busy.reserve(slots.len());
        let mut longest = 0.0;
        for (actor, recorded) in slots.iter_mut().zip(&mut row.strides) {
            let Some(actor) = actor else { continue };
            let body = &self.roles[usize::from(actor.motor.role().0)].upright;
            let stride =
                actor.motor.step(pack, now, body, &self.bodies.crowd(&self.roles, actor.id), &mut self.blocker);
            let extent = stride.extent(pack);
            longest = if extent > longest { extent } else { longest };
            self.bodies.moved(actor.id, stride.to.pos, actor.motor.turn());
            *recorded = stride;
            if matches!(actor.motor.activity(), Activity::Skill(_) | Activity::Stunned(_)) {
                self.busy.push(actor.id);
            }
        }
        row.longest = longest;
    }
}
