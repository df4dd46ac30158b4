//! The world's part of the fourth phase: the debug frame.

use hitframe_shared::frame::{ActorView, Frame, MonsterView, PartView, SkillView, Status};
use hitframe_shared::motion::Activity;

use crate::World;
use crate::actor::Actor;
use crate::history::Rewind;

impl World {
    /// The last tick, for a viewer. Timing, run control and client pictures are for the caller to fill in, and attacks
    /// are in it only if that tick was [watched](Self::set_watched).
    pub fn frame(&self) -> Frame {
        let attacks = self.hits.watch.iter().flat_map(|watch| &watch.tested).cloned();
        Frame {
            pack: self.pack.clone(),
            status: Status { tick: self.tick(), actors: self.actor_count() as u32, speed: 1.0, ..Status::default() },
            actors: self.actors().map(|actor| self.actor_view(actor)).collect(),
            attacks: attacks.collect(),
            verdicts: self.verdicts().to_vec(),
            ..Frame::default()
        }
    }

    fn actor_view(&self, actor: &Actor) -> ActorView {
        let (motor, rules, now) = (&actor.motor, &self.pack.rules, self.tick());
        let stride = self.truth.history.stride(actor, now);
        let ticks_left = match motor.activity() {
            Activity::Free | Activity::Launched { .. } | Activity::Held { .. } => None,
            Activity::Skill(playing) => Some(playing.ticks - playing.elapsed),
            Activity::Stunned(until) | Activity::Down(until) => Some(until.since(now) as u32),
            Activity::Dead => actor.returns.map(|back| back.since(now) as u32),
        };
        let cooldowns = motor.cooldowns().iter().map(|&(skill, ready)| (skill, ready.since(now.after(1)) as u32));
        let mood = self.monster_index(actor.id).ok().map(|index| self.truth.monsters[index].mood);
        ActorView {
            id: actor.id,
            name: actor.name.clone(),
            role: motor.role(),
            team: actor.team,
            pose: motor.pose(),
            body: self.figures.body(motor.role()).solid(motor.pose()),
            parts: self.part_views(actor),
            velocity: (stride.to.pos - stride.from.pos) * rules.tick_rate as f32,
            hp: actor.hp,
            state: motor.state(),
            state_started: motor.state_started(),
            ticks_left,
            order: motor.order(),
            // The clip player has moved on to the next tick.
            skill: motor.playing().map(|now| SkillView::new(&self.pack, now.skill, now.elapsed.saturating_sub(1))),
            cooldowns: cooldowns.filter(|&(_, ticks)| ticks > 0).collect(),
            rewind_ms: actor.rewind_ms,
            resource: motor.resource(&self.pack, now),
            guard: self.guard(actor),
            effects: self.effects_on(actor.id).map(|(effect, until)| (effect, until.since(now) as u32)).collect(),
            frozen_ticks: motor.frozen_through().since(now) as u32,
            airborne: motor.is_airborne(),
            passing: motor.is_passing(),
            monster: mood.zip(actor.home).map(|(mood, home)| MonsterView { home: home.pos, mood }),
            custom: actor.custom.clone(),
        }
    }

    /// The shapes that hits met as the tick ended, unless that was the body alone.
    fn part_views(&self, actor: &Actor) -> Vec<PartView> {
        let (pack, role, mut views) = (&*self.pack, actor.motor.role(), Vec::new());
        let is_plain = pack[role].parts.is_empty();
        if actor.motor.is_dead() || (is_plain && !self.figures.is_animated()) {
            return views;
        }
        for leg in self.truth.history.legs(actor, self.tick(), Rewind::new(&pack.rules, 0.0), 0.9999..1.0) {
            self.figures.each_shape(pack, role, leg.posture, leg.time, |shape, time| {
                let solid = shape.carried.sweep(pack, leg.stride, time).solid(1.0);
                views.push(PartView { part: shape.part, multiplier: shape.multiplier, solid });
            });
        }
        let body = self.figures.body(role).solid(actor.motor.pose());
        let is_body =
            |view: &PartView| view.solid.shape == body.shape && view.solid.centre.abs_diff_eq(body.centre, 1e-3);
        if matches!(&views[..], [only] if is_plain && is_body(only) && only.multiplier == 1.0) {
            Vec::new()
        } else {
            views
        }
    }
}
