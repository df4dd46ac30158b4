//! Measures advantage by playing each skill in the simulation, so that no rule of combat is written a second time.
//!
//! The game is changed so that only timing is left: a tick is a frame, nobody moves or is hurt, and every swing touches
//! the partner as soon as it opens.

use std::f32::consts::PI;
use std::sync::Arc;

use glam::{Quat, Vec3};
use hitframe_shared::limits::MAX_FRAMES;
use hitframe_shared::motion::Activity;
use hitframe_shared::pack::{
    Blow, Frames, Length, Pack, Placement, Role, Rules, Shot, Skill, Targets, Window, WindowKind,
};
use hitframe_shared::{ActorId, Order, Pose, Shape, SkillId, VerdictKind};
use hitframe_sim::{Command, Join, World};

/// An exchange that is not over after this many frames may be a loop, and has no figure.
const LONGEST_EXCHANGE: i32 = 10_000;
const PARTNER_AT: Vec3 = Vec3::new(0.0, 0.0, 1.0);
/// It takes in the partner, however high that is thrown.
const SURE_HIT: Shape = Shape::Cylinder { radius: 2.0, height: 4_000.0 };

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stance {
    Standing,
    Blocking,
}

pub struct Sparring {
    world: World,
    block: SkillId,
}

impl Sparring {
    pub fn new(game: &Pack) -> Self {
        let mut skills: Vec<_> = game.skills.iter().map(timing_of).collect();
        // Ids rise, so the first that is not its own index has left that number free.
        let place = (0..).zip(&skills).take_while(|(index, skill)| skill.id.0 == *index).count();
        let block = SkillId(place as u32);
        let stun_frames = None;
        let window = Window { frames: Frames { from: 1, to: MAX_FRAMES }, kind: WindowKind::Block { stun_frames } };
        skills.insert(
            place,
            Skill { windows: vec![window], ..Skill::new(block, String::new(), Length::Frames(MAX_FRAMES)) },
        );

        let body = Shape::Capsule { radius: 0.3, height: 1.8 };
        let role = Role { skills: skills.iter().map(|skill| skill.id).collect(), ..Role::new(String::new(), 1, body) };
        let Rules { frame_rate, gravity, .. } = game.rules;
        let rules = Rules { tick_rate: frame_rate, frame_rate, gravity, max_rewind_ms: 0, ..Rules::default() };
        Self { world: World::new(Arc::new(Pack { rules, roles: vec![role], skills, ..Pack::default() })), block }
    }

    /// How many frames before the partner the attacker can act again, if `skill` meets that stance.
    pub fn advantage(&mut self, skill: SkillId, stance: Stance) -> Option<i32> {
        let mut join = |pos, yaw| self.world.join(Join { at: Some(Pose { pos, yaw }), ..Join::default() }).ok();
        let pair = [join(Vec3::ZERO, 0.0)?, join(PARTNER_AT, PI)?];
        let advantage = self.exchange(pair, skill, stance);
        self.world.step(&pair.map(Command::Leave));
        advantage
    }

    fn exchange(&mut self, [attacker, partner]: [ActorId; 2], skill: SkillId, stance: Stance) -> Option<i32> {
        let start = |actor, skill| Command::Order { actor, order: Order::skill(skill), rewind_ms: 0.0 };
        self.world.apply(&start(attacker, skill)).ok()?;
        if stance == Stance::Blocking {
            self.world.apply(&start(partner, self.block)).ok()?;
        }
        let (mut partner_free, mut attacker_free, mut counts) = (None, None, false);
        for frame in 1..=LONGEST_EXCHANGE {
            self.world.step(&[]);
            for verdict in self.world.verdicts() {
                counts |= stance == Stance::Standing || verdict.kind == VerdictKind::Blocked;
                partner_free = None;
            }
            attacker_free = attacker_free.or(self.can_act(attacker).then_some(frame));
            partner_free = partner_free.or(self.can_act(partner).then_some(frame));
            if let (Some(partner), Some(attacker)) = (partner_free, attacker_free) {
                return counts.then_some(partner - attacker);
            }
        }
        None
    }

    /// Whether it would take an order in the next tick. A block can be dropped at any time.
    fn can_act(&self, id: ActorId) -> bool {
        self.world.actor(id).is_some_and(|actor| {
            let is_free = match actor.motor.activity() {
                Activity::Skill(playing) => self.world.pack()[playing.skill].id == self.block,
                other => other == Activity::Free,
            };
            is_free && !actor.motor.is_frozen(self.world.tick().after(1))
        })
    }
}

fn timing_of(skill: &Skill) -> Skill {
    let (mut hits, mut shots) = (skill.hits.clone(), skill.shots.clone());
    for hit in &mut hits {
        (hit.place, hit.blow) = (Placement::fixed(SURE_HIT, PARTNER_AT), harmless(hit.blow));
    }
    // One that hits nobody would fly on into the next exchange.
    shots.retain(|shot| shot.blow.targets != Targets::Allies);
    for shot in &mut shots {
        let (shape, muzzle, rotation, blow) = (SURE_HIT, Vec3::Y, Quat::IDENTITY, harmless(shot.blow));
        *shot = Shot {
            shape,
            muzzle,
            rotation,
            yaw: 0.0,
            pitch: 0.0,
            speed: 1.0,
            gravity: 0.0,
            pierce: 0,
            blow,
            ..shot.clone()
        };
    }
    Skill { hits, shots, routes: skill.routes.clone(), ..Skill::new(skill.id, String::new(), skill.length) }
}

/// A push takes no time of its own, but any push ends a grab. The height of a hold adds to a fall.
fn harmless(mut blow: Blow) -> Blow {
    blow.grab.iter_mut().for_each(|grab| grab.hold = grab.hold.map(|hold| PARTNER_AT.with_y(hold.y)));
    Blow { damage: 0, chip: 0, effect: None, knockback: blow.knockback.clamp(-1e-4, 1e-4), ..blow }
}
