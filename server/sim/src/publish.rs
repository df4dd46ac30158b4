//! The world's part of the fourth phase: the debug frame.

use hitframe_shared::RoleIndex;
use hitframe_shared::frame::{ActorView, AttackView, Frame, SkillView, Status};
use hitframe_shared::geometry::Sweep;
use hitframe_shared::motion::{Activity, Playing};
use hitframe_shared::pack::Effect;

use crate::World;
use crate::actor::Actor;
use crate::hits::Tested;

/// A swept volume is shown as the shape at every so many metres of its path, up to a limit for each straight piece.
const TRAIL_STEP: f32 = 0.12;
const MOST_TRAIL_STEPS: f32 = 32.0;

impl World {
    /// The last tick, for a viewer. Timing, run control and client pictures are for the caller to fill in.
    pub fn frame(&self) -> Frame {
        Frame {
            pack: self.pack.clone(),
            status: Status { tick: self.tick(), actors: self.actor_count() as u32, speed: 1.0, ..Status::default() },
            actors: self.actors().map(|actor| self.actor_view(actor)).collect(),
            attacks: self.attack_views(),
            verdicts: self.verdicts().to_vec(),
            ..Frame::default()
        }
    }

    fn actor_view(&self, actor: &Actor) -> ActorView {
        let (motor, rules, now) = (&actor.motor, &self.pack.rules, self.tick());
        let stride = self.truth.history.stride(actor, now);
        let ticks_left = match motor.activity() {
            Activity::Free => None,
            Activity::Skill(playing) => Some(playing.ticks - playing.elapsed),
            Activity::Stunned(until) => Some(until.since(now) as u32),
            Activity::Dead => {
                let back = motor.state_started().after(rules.ticks_for_ms(rules.respawn_ms).max(1));
                rules.respawn.then(|| back.since(now) as u32)
            }
        };
        let cooldowns = motor.cooldowns().iter().map(|&(skill, ready)| (skill, ready.since(now.after(1)) as u32));
        ActorView {
            id: actor.id,
            name: actor.name.clone(),
            role: motor.role(),
            team: actor.team,
            pose: motor.pose(),
            body: self.body_of(motor.role()).solid(motor.pose()),
            velocity: (stride.to.pos - stride.from.pos) * rules.tick_rate as f32,
            hp: actor.hp,
            state: motor.state(),
            state_started: motor.state_started(),
            ticks_left,
            order: motor.order(),
            skill: motor.playing().map(|playing| self.skill_view(playing)),
            cooldowns: cooldowns.filter(|&(_, ticks)| ticks > 0).collect(),
            rewind_ms: actor.rewind_ms,
        }
    }

    fn skill_view(&self, playing: Playing) -> SkillView {
        let (skill, rules) = (&self.pack[playing.skill], &self.pack.rules);
        // The clip player has moved on to the next tick.
        let shown = playing.elapsed.saturating_sub(1);
        let acted = |is_kind: fn(Effect) -> bool| {
            skill.windows.iter().any(|window| is_kind(window.effect) && rules.span(window.frames, shown).is_some())
        };
        SkillView {
            skill: playing.skill,
            frame: rules.frame_time(shown, 1.0).ceil() as u32,
            phase: skill.phase(rules, shown),
            invulnerable: acted(|effect| effect == Effect::Invulnerable),
            parrying: acted(|effect| matches!(effect, Effect::Parry { .. })),
            blocking: acted(|effect| effect == Effect::Block),
            armored: acted(|effect| effect == Effect::Armor),
        }
    }

    fn attack_views(&self) -> Vec<AttackView> {
        let mut rewound = self.hits.rewound.iter().peekable();
        let mut pieces_done = 0;
        let same_row = |a: &Tested, b: &Tested| (a.attacker, a.row) == (b.attacker, b.row);
        let views = self.hits.tested.chunk_by(same_row).map(|pieces| {
            let Tested { attacker, skill, row, from, .. } = pieces[0];
            let mount = &self.hits.mounts[usize::from(skill.0)][usize::from(row)];
            let mut view = AttackView { attacker, skill, swept: vec![mount.solid(from)], rewound: Vec::new() };
            for piece in pieces {
                let sweep = Sweep { mount, from: piece.from, to: piece.to };
                let steps = (sweep.travel() / TRAIL_STEP).ceil().min(MOST_TRAIL_STEPS);
                view.swept.extend((1..=steps as u32).map(|step| sweep.solid(step as f32 / steps)));
            }
            pieces_done += pieces.len();
            while let Some(&(_, id, pose)) = rewound.next_if(|(piece, ..)| *piece < pieces_done) {
                view.rewound.retain(|(earlier, _)| *earlier != id);
                view.rewound.extend(self.actor(id).map(|actor| (id, self.body_of(actor.motor.role()).solid(pose))));
            }
            view
        });
        views.collect()
    }

    fn body_of(&self, role: RoleIndex) -> &hitframe_shared::geometry::Mount {
        &self.roles[usize::from(role.0)].mount
    }
}
