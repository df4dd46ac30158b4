//! Made-up frames for tests.

use std::sync::Arc;

use egui::{Rect, pos2};
use glam::{Quat, Vec3};
use hitframe_shared::frame::{ActorView, AttackView, ClientPicture, Frame, PartView, SkillView, Solid, Status, Timing};
use hitframe_shared::pack::{
    Blow, Frames, HitWindow, Length, Level, Marker, Pack, Phase, Placement, Role, Route, Skill, Trigger,
};
use hitframe_shared::{
    ActorId, Order, PartIndex, Pose, RoleIndex, Shape, SkillId, SkillIndex, State, Tick, Verdict, VerdictKind,
};

use crate::model::{History, Look};

pub const VIEWPORT: Rect = Rect { min: pos2(10.0, 40.0), max: pos2(1_210.0, 740.0) };
pub const BODIES: [Shape; 4] = [
    Shape::Capsule { radius: 0.4, height: 1.8 },
    Shape::Box { width: 0.8, height: 1.7, depth: 0.6 },
    Shape::Cylinder { radius: 0.5, height: 2.0 },
    Shape::Sphere { radius: 0.6 },
];
const BLADE: Shape = Shape::Box { width: 0.3, height: 0.3, depth: 1.4 };

pub fn id(slot: usize) -> ActorId {
    ActorId::first_in(slot)
}

pub fn actor(slot: usize, x: f32, z: f32) -> ActorView {
    let shape = BODIES[slot % BODIES.len()];
    ActorView {
        id: id(slot),
        name: ["Ada", "Bo", "Cy"].get(slot).map_or_else(|| format!("bot {slot}").into(), |&name| name.into()),
        role: RoleIndex(0),
        team: Some(slot as u32 % 2 + 1),
        pose: Pose { pos: Vec3::new(x, 0.0, z), yaw: 0.0 },
        body: Solid { shape, centre: Vec3::new(x, shape.half_extents().y, z), rotation: Quat::IDENTITY },
        velocity: Vec3::ZERO,
        hp: 80,
        state: State::Idle,
        state_started: Tick(0),
        ticks_left: None,
        order: Order::Stop,
        skill: None,
        cooldowns: Vec::new(),
        parts: Vec::new(),
        resource: None,
        guard: None,
        effects: Vec::new(),
        frozen_ticks: 0,
        airborne: false,
        passing: false,
        monster: None,
        custom: Default::default(),
        rewind_ms: 0.0,
    }
}

/// It has a weak point, `core`, behind its body.
pub fn boss(slot: usize, x: f32, z: f32) -> ActorView {
    let actor = actor(slot, x, z);
    let core = Solid { shape: Shape::Sphere { radius: 0.3 }, centre: actor.body.centre - Vec3::Z * 1.2, ..actor.body };
    let body = PartView { part: PartIndex::BODY, multiplier: 1.0, solid: actor.body };
    ActorView { parts: vec![body, PartView { part: PartIndex(1), multiplier: 3.0, solid: core }], ..actor }
}

pub fn at_height(mut actor: ActorView, y: f32) -> ActorView {
    let centres = actor.parts.iter_mut().map(|part| &mut part.solid.centre);
    centres.chain([&mut actor.pose.pos, &mut actor.body.centre]).for_each(|point| point.y += y);
    actor
}

/// Puts a frame on a wide floor, with an upper storey at 3 m and a roof at 6 m over its middle.
pub fn house(mut frame: Frame) -> Frame {
    let slab = |(y, half): (f32, f32)| {
        [(-half, -half), (half, -half), (half, half), (-half, half)].map(|(x, z)| Vec3::new(x, y, z))
    };
    let corners = [(0.0, 50.0), (3.0, 20.0), (6.0, 20.0)].map(slab).concat();
    let triangles = [0, 4, 8].map(|first| [[first, first + 1, first + 2], [first, first + 2, first + 3]]).concat();
    let marker = |(name, x): (&str, f32)| Marker { name: name.into(), pose: Pose { pos: Vec3::X * x, yaw: 0.0 } };
    let markers = [("spawn_1", 2.0), ("lamp", -2.0)].map(marker).to_vec();
    Arc::make_mut(&mut frame.pack).level = Some(Arc::new(Level::new(corners, triangles, markers)));
    frame
}

pub fn looking(actor: ActorView, look: Look) -> ActorView {
    let (state, skill) = match look {
        Look::Idle => (State::Idle, None),
        Look::Moving => (State::Run, None),
        Look::Stunned => (State::Stunned, None),
        Look::Launched => (State::Launched, None),
        Look::Down => (State::Down, None),
        Look::Held => (State::Held, None),
        Look::Dead => (State::Dead, None),
        Look::Startup => (State::Skill, Some((Phase::Startup, 4))),
        Look::Recovery => (State::Skill, Some((Phase::Recovery, 20))),
        _ => (State::Skill, Some((Phase::Active, 11))),
    };
    let skill = skill.map(|(phase, frame)| SkillView {
        skill: SkillIndex(0),
        frame,
        phase,
        invulnerable: look == Look::Invulnerable,
        parrying: look == Look::Parrying,
        blocking: look == Look::Blocking,
        armored: false,
    });
    ActorView { state, skill, ..actor }
}

pub fn frame(tick: u64, actors: Vec<ActorView>) -> Frame {
    Frame {
        pack: Arc::new(pack()),
        status: Status { tick: Tick(tick), speed: 1.0, actors: actors.len() as u32, ..Default::default() },
        timing: Timing { orders_us: 10.0, motion_us: 40.0, hits_us: 30.0, publish_us: 20.0, late_us: 0.0 },
        actors,
        ..Default::default()
    }
}

/// Ada, a client, hits Bo and misses Cy.
pub fn duel(tick: u64) -> Frame {
    let ada = ActorView {
        rewind_ms: 83.0,
        cooldowns: vec![(SkillIndex(0), 30)],
        ..looking(actor(0, 0.0, 0.0), Look::Active)
    };
    let mut frame = frame(tick, vec![ada, looking(actor(1, 0.0, 1.8), Look::Stunned), actor(2, 2.4, 1.0)]);
    let rewound = Solid { centre: frame.actors[1].body.centre - Vec3::X * 0.3, ..frame.actors[1].body };
    frame.attacks = vec![AttackView { rewound: vec![(id(1), rewound)], ..swing(&frame.actors[0]) }];
    let hit = Verdict {
        tick: Tick(tick),
        kind: VerdictKind::Hit,
        attacker: id(0),
        target: id(1),
        skill: SkillIndex(0),
        skill_started: Tick(0),
        swing: 0,
        frame: 11,
        part: Default::default(),
        projectile: false,
        damage: 20,
        gap: 0.0,
        rewind_ms: 83.0,
        held_ticks: 0,
        at: Vec3::new(0.0, 1.1, 1.5),
    };
    let at = Vec3::new(1.9, 1.1, 1.0);
    frame.verdicts = vec![hit, Verdict { kind: VerdictKind::Missed, target: id(2), damage: 0, gap: 0.042, at, ..hit }];
    frame.pictures = vec![picture(&frame, 0)];
    frame
}

/// A square of actors, 3 m apart, in every look and shape.
pub fn crowd(tick: u64, count: usize) -> Frame {
    let side = count.isqrt();
    let member = |slot: usize| {
        let (x, z) = ((slot % side) as f32 * 3.0, (slot / side) as f32 * 3.0);
        looking(actor(slot, x, z), Look::ALL[slot % Look::ALL.len()])
    };
    let mut frame = frame(tick, (0..count).map(member).collect());
    frame.attacks = frame.actors.iter().filter(|actor| Look::of(actor) == Look::Active).map(swing).collect();
    frame
}

/// That client draws everyone 50 cm off.
pub fn picture(frame: &Frame, client: usize) -> ClientPicture {
    let off = |actor: &ActorView| (actor.id, Pose { pos: actor.pose.pos + Vec3::new(-0.4, 0.0, -0.3), ..actor.pose });
    let drawn_tick = frame.status.tick.0 as f64 - 5.0;
    ClientPicture {
        client: id(client),
        round_trip_ms: 80.0,
        drawn_tick,
        actors: frame.actors.iter().map(off).collect(),
    }
}

pub fn history_of(frames: impl IntoIterator<Item = Frame>) -> History {
    let mut history = History::default();
    frames.into_iter().for_each(|frame| history.push(frame.into()));
    history
}

fn swing(actor: &ActorView) -> AttackView {
    let blade = |yaw| {
        let rotation = Quat::from_rotation_y(yaw);
        Solid { shape: BLADE, centre: actor.pose.pos + rotation * Vec3::new(0.0, 1.1, 1.1), rotation }
    };
    let swept = [0.5, 0.35, 0.2, 0.05].map(blade).to_vec();
    AttackView { attacker: actor.id, skill: SkillIndex(0), projectile: false, swept, rewound: Vec::new() }
}

fn pack() -> Pack {
    let hit = HitWindow {
        frames: Frames { from: 10, to: 14 },
        swing: 0,
        place: Placement { arc: [1.0, -1.0], ..Placement::fixed(BLADE, Vec3::new(0.0, 1.1, 1.1)) },
        blow: Blow { damage: 20, stun_frames: 12, ..Blow::default() },
    };
    let slash = Skill {
        cooldown_frames: 60,
        hits: vec![hit],
        routes: vec![Route { frames: Frames { from: 22, to: 30 }, on: Trigger::Press, into: Vec::new(), button: None }],
        ..Skill::new(SkillId(1), "slash".into(), Length::Frames(30))
    };
    let knight =
        Role { walk_speed: 2.0, run_speed: 5.0, skills: vec![slash.id], ..Role::new("knight".into(), 100, BODIES[0]) };
    Pack { roles: vec![knight], skills: vec![slash], part_names: vec!["core".into()], ..Default::default() }
}
