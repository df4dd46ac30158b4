//! The debug frame: all that the server publishes about one tick, and the commands that come back.

use std::sync::Arc;

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::pack::{Pack, Phase, WindowKind};
use crate::{ActorId, Custom, EffectIndex, Order, PartIndex, Pose, RoleIndex, Shape, SkillIndex, State, Tick, Verdict};

/// The world after one tick. While the server is paused it may publish the same tick again, with the same verdicts.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Frame {
    /// The game, which the indices in the frame point into. A remote viewer is sent it once, apart from the frames.
    #[serde(skip)]
    pub pack: Arc<Pack>,
    /// The tick, and how the server is running.
    pub status: Status,
    /// What the tick cost.
    pub timing: Timing,
    /// Every actor, in rising order of [`ActorId::slot`].
    pub actors: Vec<ActorView>,
    /// Every attack shape that was tested in the tick.
    pub attacks: Vec<AttackView>,
    /// The verdicts of the tick.
    pub verdicts: Vec<Verdict>,
    /// What each client last reported drawing, as of the tick.
    pub pictures: Vec<ClientPicture>,
    /// Why the game's files, as last saved, are not the ones that are running. It may have several lines.
    pub reload_error: Option<Arc<str>>,
}

impl Frame {
    /// The actor with that id.
    pub fn actor(&self, id: ActorId) -> Option<&ActorView> {
        let index = self.actors.binary_search_by_key(&id.slot(), |actor| actor.id.slot()).ok()?;
        Some(&self.actors[index]).filter(|actor| actor.id == id)
    }
}

/// How the server is running.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Status {
    /// The last tick that was simulated.
    pub tick: Tick,
    /// No tick runs unless stepped.
    pub paused: bool,
    /// Stepped ticks that have yet to run.
    pub steps_left: u32,
    /// The share of full speed, in slow motion below 1.
    pub speed: f32,
    /// Players who are logged in.
    pub clients: u32,
    /// All actors, bots in the server included.
    pub actors: u32,
    /// Ticks that the clock gave up after stalls, since the start.
    pub skipped_ticks: u64,
    /// Updates that the server dropped before they reached the network, since the start.
    pub dropped_updates: u64,
    /// How often a reload has been tried.
    pub reloads: u32,
    /// The last reload was refused, and [`Frame::reload_error`] says why.
    pub reload_failed: bool,
}

/// Wall time of one tick's phases, in microseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    /// Taking orders, the thinking of bots included.
    pub orders_us: f32,
    /// Moving.
    pub motion_us: f32,
    /// Testing and applying hits, near misses included.
    pub hits_us: f32,
    /// Encoding updates and building this frame.
    pub publish_us: f32,
    /// How long after its deadline the tick began.
    pub late_us: f32,
}

impl Timing {
    /// All four phases.
    pub fn total_us(&self) -> f32 {
        self.orders_us + self.motion_us + self.hits_us + self.publish_us
    }
}

/// One actor.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ActorView {
    /// Which one.
    pub id: ActorId,
    /// Chosen by a player, so untrusted.
    pub name: Arc<str>,
    /// Its role, which has its full hit points.
    pub role: RoleIndex,
    /// Left out: hostile to all.
    pub team: Option<u32>,
    /// Its feet and facing.
    pub pose: Pose,
    /// Its body, as it blocks. It is hit on this too, unless it has `parts`.
    pub body: Solid,
    /// All the shapes on which it is hit, if that is anything but its body alone.
    pub parts: Vec<PartView>,
    /// How it really moved in the tick, in metres a second.
    pub velocity: Vec3,
    /// Hit points left.
    pub hp: i32,
    /// Its state.
    pub state: State,
    /// When that state began.
    pub state_started: Tick,
    /// Ticks until a skill, stun or death ends by itself.
    pub ticks_left: Option<u32>,
    /// The move order that holds or waits.
    pub order: Order,
    /// The skill that it is playing.
    pub skill: Option<SkillView>,
    /// Skills that are cooling down, with the ticks left.
    pub cooldowns: Vec<(SkillIndex, u32)>,
    /// How far back its hits meet their targets.
    pub rewind_ms: f32,
    /// What is left of its resource, if its role has one.
    pub resource: Option<f32>,
    /// What is left of its guard, if its role has one.
    pub guard: Option<f32>,
    /// Its timed effects, with the ticks left.
    pub effects: Vec<(EffectIndex, u32)>,
    /// The ticks of hit-stop or block stun that it has left.
    pub frozen_ticks: u32,
    /// It is off the ground.
    pub airborne: bool,
    /// It goes through bodies.
    pub passing: bool,
    /// What it is up to, if it is a monster.
    pub monster: Option<MonsterView>,
    /// What the game's own rules keep on it.
    pub custom: Custom,
}

/// One shape on which an actor is hit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PartView {
    /// Its name.
    pub part: PartIndex,
    /// What damage on it is multiplied by.
    pub multiplier: f32,
    /// Where it is.
    pub solid: Solid,
}

/// What a monster is up to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MonsterView {
    /// The place that its leash is tied to.
    pub home: Vec3,
    /// Its mood.
    pub mood: Mood,
}

/// The state of a monster's mind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mood {
    /// It stands at home.
    Waiting,
    /// It goes for that actor.
    Chasing(ActorId),
    /// It gave up in that tick, and is on its way home.
    Returning(Tick),
}

/// A skill in progress.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct SkillView {
    /// Which one.
    pub skill: SkillIndex,
    /// The last frame that the tick reached, counted from 1.
    pub frame: u32,
    /// Its phase in the tick.
    pub phase: Phase,
    /// An `invulnerable` window acted in the tick.
    pub invulnerable: bool,
    /// A `parry` window did.
    pub parrying: bool,
    /// A `block` window did.
    pub blocking: bool,
    /// An `armor` window did.
    pub armored: bool,
}

impl SkillView {
    /// `skill` in the tick that follows `elapsed` whole ticks of it.
    pub fn new(pack: &Pack, skill: SkillIndex, elapsed: u32) -> Self {
        let rules = &pack.rules;
        let acted = |is_kind: fn(WindowKind) -> bool| {
            pack[skill]
                .windows
                .iter()
                .any(|window| is_kind(window.kind) && rules.span(window.frames, elapsed).is_some())
        };
        Self {
            skill,
            frame: rules.frame_time(elapsed, 1.0).ceil() as u32,
            phase: pack[skill].phase(rules, elapsed),
            invulnerable: acted(|kind| kind == WindowKind::Invulnerable),
            parrying: acted(|kind| matches!(kind, WindowKind::Parry { .. })),
            blocking: acted(|kind| matches!(kind, WindowKind::Block { .. })),
            armored: acted(|kind| kind == WindowKind::Armor),
        }
    }
}

/// A shape placed in the world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Solid {
    /// Its kind and size.
    pub shape: Shape,
    /// Its centre.
    pub centre: Vec3,
    /// Its rotation about that centre.
    pub rotation: Quat,
}

/// One attack shape or projectile, as it was tested in the tick.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AttackView {
    /// Who swings it.
    pub attacker: ActorId,
    /// The skill that it belongs to.
    pub skill: SkillIndex,
    /// It is a projectile, whose skill may be long over.
    pub projectile: bool,
    /// The shape along its path through the tick, earliest first: one place if it stood still, else several.
    pub swept: Vec<Solid>,
    /// The nearby bodies and their parts as it met them, if the attacker's hits are rewound.
    pub rewound: Vec<(ActorId, Solid)>,
}

/// What one client says that it drew. It is untrusted and never touches the world.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ClientPicture {
    /// The client's own actor.
    pub client: ActorId,
    /// Its round trip, as the server measures it.
    pub round_trip_ms: f32,
    /// The fractional tick that it was drawing.
    pub drawn_tick: f64,
    /// The actors that it drew: its own and the nearest others. Every number is finite.
    pub actors: Vec<(ActorId, Pose)>,
}

/// What a viewer or `ctl` can ask of the server.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Control {
    /// Stop after the current tick, and forget steps that have yet to run.
    Pause,
    /// Run on.
    Resume,
    /// Pause, then run this many ticks.
    Step(u32),
    /// Run at this share of full speed, within [`Control::SPEED`].
    Speed(f32),
}

impl Control {
    /// The speeds that a server runs at.
    pub const SPEED: std::ops::RangeInclusive<f32> = 0.01..=1.0;
}
