//! The second phase: everyone moves.

use glam::Vec3Swizzles;
use hitframe_shared::geometry::Circle;
use hitframe_shared::motion::Activity;

use crate::World;

/// How far below its level an actor has fallen out of the world, unless the game says.
const FALL_DEPTH: f32 = 10.0;

impl World {
    /// Starts the next tick and moves each actor in turn, blocked by the others where they are by then.
    pub fn run_motion(&mut self) {
        self.direct_monsters();
        self.follow_through();
        self.truth.tick = self.truth.tick.after(1);
        self.spiral.forget();
        self.bodies.tidy(&self.truth.actors, &self.roles);
        let (pack, now, slots) = (&*self.pack, self.truth.tick, &mut self.truth.actors.slots);
        let below_level = || Some(pack.level.as_ref()?.lowest() - FALL_DEPTH);
        let kill_height = pack.rules.kill_height.or_else(below_level).unwrap_or(f32::NEG_INFINITY);
        let row = self.truth.history.row_mut(now, slots.len());
        for list in [&mut self.busy, &mut self.attentive, &mut self.fallen] {
            list.clear();
            list.reserve(slots.len());
        }
        self.slain.clear();
        self.slain.reserve(slots.len());
        let (mut longest, rewindable) = (0.0, pack.rules.ticks_for_ms(pack.rules.max_rewind_ms));
        for (actor, recorded) in slots.iter_mut().zip(&mut row.strides) {
            let Some(actor) = actor else { continue };
            let (id, motor) = (actor.id, &mut actor.motor);
            let body = &self.roles[usize::from(motor.role().0)];
            let stride = motor.advance(pack, now, body, &self.bodies.crowd(&self.roles, id), &mut self.blocker);
            let extent = stride.extent(pack);
            longest = if extent > longest { extent } else { longest };
            self.bodies.moved(id, motor);
            *recorded = stride;
            if let Some(posture) = row.postures.get_mut(id.slot()) {
                *posture = motor.posture(now);
            }
            match motor.activity() {
                Activity::Dead if motor.state_started().after(rewindable) >= now => {
                    self.slain.push((id, Circle { centre: stride.to.pos.xz(), radius: body.radius() }));
                }
                Activity::Free | Activity::Dead => {}
                _ => self.busy.push(id),
            }
            if motor.may_follow_through(pack) {
                self.attentive.push(id);
            }
            if stride.to.pos.y < kill_height {
                self.fallen.push(id);
            }
        }
        row.longest = longest;
    }
}
