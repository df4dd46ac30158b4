//! A skill and its timeline.

use glam::Vec3Swizzles;
use serde::{Deserialize, Serialize};

use super::{HitWindow, HurtWindow, RootTrack, Rules, Shot};
use crate::{EffectIndex, SkillId};

/// One row of the `skills` table, with its rows of the `timeline`. Each list is in table order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Skill {
    /// What orders call it.
    pub id: SkillId,
    /// Unique in the game.
    pub name: String,
    /// What clients play.
    pub animation: String,
    /// How long it lasts.
    pub length: Length,
    /// Frames from its start until it can start again.
    pub cooldown_frames: u32,
    /// What it takes from the actor's resource as it starts.
    pub cost: f32,
    /// Whether it turns to a target as it starts.
    pub lock_on: Option<LockOn>,
    /// How it moves the actor.
    pub root: Option<RootTrack>,
    /// Its attack shapes.
    pub hits: Vec<HitWindow>,
    /// Its projectiles.
    pub shots: Vec<Shot>,
    /// The shapes on which the actor is hit while it plays.
    pub hurts: Vec<HurtWindow>,
    /// Its defences and dashes.
    pub windows: Vec<Window>,
    /// The ways out of it.
    pub routes: Vec<Route>,
    /// The timed effects that it gives its own actor, each with its frame.
    pub effects: Vec<(u32, EffectIndex)>,
    /// Its clip's events and its `event` rows, in order of frame.
    pub events: Vec<TimelineEvent>,
}

/// The length of a skill.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Length {
    /// From the table.
    Frames(u32),
    /// From the clip.
    Seconds(f32),
}

/// Where lock-on looks for a target.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LockOn {
    /// From feet to feet, in metres.
    pub range: f32,
    /// To either side of the facing, in radians.
    pub angle: f32,
}

/// A run of frames, counted from 1, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frames {
    /// The first frame.
    pub from: u32,
    /// The last frame.
    pub to: u32,
}

impl Frames {
    /// One frame.
    pub fn only(frame: u32) -> Self {
        Self { from: frame, to: frame }
    }
}

/// A timeline row that changes how the actor itself is treated.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Window {
    /// When it is open.
    pub frames: Frames,
    /// What it does.
    pub kind: WindowKind,
}

/// What a [`Window`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WindowKind {
    /// Swings pass through.
    Invulnerable,
    /// A swing from the front ends, and its attacker is stunned.
    Parry {
        /// For how long. Left out: the stun of the hit that was parried.
        stun_frames: Option<u32>,
    },
    /// A swing from the front wears the guard down instead of hitting.
    Block {
        /// How long the actor is stunned if its guard breaks. Left out: the stun of the hit that broke it.
        stun_frames: Option<u32>,
    },
    /// Hits do their damage, but neither stun nor move the actor.
    Armor,
    /// The actor goes through bodies.
    Pass,
}

/// A `cancel` row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Route {
    /// When it is open.
    pub frames: Frames,
    /// What sets it off.
    pub on: Trigger,
    /// The skills that it leads into. With none, a press takes any order, and the other triggers just end the skill.
    pub into: Vec<SkillId>,
    /// The skill whose order counts as the press, if not that of the skill that it leads into.
    pub button: Option<SkillId>,
}

/// What sets a [`Route`] off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trigger {
    /// An order.
    Press,
    /// An order, once the skill has hit.
    Confirm,
    /// The skill has hit.
    Hit,
    /// A release order has come.
    Release,
    /// The window is over.
    End,
    /// The actor has someone in its grab.
    Grab,
}

/// A named moment of a skill.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimelineEvent {
    /// Its frame, counted from 1.
    pub frame: u32,
    /// What the game calls it.
    pub name: String,
}

/// Where a skill is in relation to its windows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// No attack or defence has opened yet.
    Startup,
    /// An attack is open, or in a skill without attacks, a defence.
    Active,
    /// One has closed, and none is open.
    Recovery,
}

impl Skill {
    /// A skill with nothing on its timeline.
    pub fn new(id: SkillId, name: String, length: Length) -> Self {
        let (hits, shots, hurts, windows, routes, effects, events) = Default::default();
        let (animation, cooldown_frames, cost, lock_on, root) = (name.clone(), 0, 0.0, None, None);
        Self {
            id,
            name,
            animation,
            length,
            cooldown_frames,
            cost,
            lock_on,
            root,
            hits,
            shots,
            hurts,
            windows,
            routes,
            effects,
            events,
        }
    }

    /// How many things are on its timeline.
    pub fn row_count(&self) -> usize {
        let attacks = self.hits.len() + self.shots.len();
        attacks + self.hurts.len() + self.windows.len() + self.routes.len() + self.effects.len() + self.events.len()
    }

    /// The frames in which it attacks, or if it never does, those in which it defends or dashes.
    pub fn active_frames(&self) -> impl Iterator<Item = Frames> + Clone {
        let attacks =
            self.hits.iter().map(|hit| hit.frames).chain(self.shots.iter().map(|shot| Frames::only(shot.frame)));
        let others = self.windows.iter().filter(|_| self.hits.is_empty() && self.shots.is_empty());
        attacks.chain(others.map(|window| window.frames))
    }

    /// The phase in the tick that follows `elapsed` whole ticks of the skill.
    pub fn phase(&self, rules: &Rules, elapsed: u32) -> Phase {
        let mut phase = Phase::Startup;
        for frames in self.active_frames() {
            if rules.span(frames, elapsed).is_some() {
                return Phase::Active;
            } else if rules.ticks_for_frames(frames.to) <= elapsed {
                phase = Phase::Recovery;
            }
        }
        phase
    }

    /// How far along the ground it takes the actor from its starting point.
    pub fn travel(&self, rules: &Rules) -> f32 {
        let seconds = f64::from(rules.frames_for(self.length)) / f64::from(rules.frame_rate);
        self.root.as_ref().map_or(0.0, |root| root.at(seconds).pos.xz().length())
    }
}
