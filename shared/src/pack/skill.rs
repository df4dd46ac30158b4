//! A skill and its timeline.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::RootTrack;
use crate::{Shape, SkillId};

/// One row of the `skills` table, with its rows of the `timeline`.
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
    /// Whether it turns to a target as it starts.
    pub lock_on: Option<LockOn>,
    /// How its clip moves the actor.
    pub root: Option<RootTrack>,
    /// Its attacks, in table order.
    pub hits: Vec<HitWindow>,
    /// Its other windows, in table order.
    pub windows: Vec<Window>,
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

/// A `hit` row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HitWindow {
    /// When it is open.
    pub frames: Frames,
    /// Rows with the same number are one swing. Numbers count from 0 within the skill.
    pub swing: u16,
    /// What it hits with.
    pub shape: Shape,
    /// The shape's centre in the actor's frame.
    pub offset: Vec3,
    /// The shape's rotation about its centre, in the actor's frame.
    pub rotation: Quat,
    /// Radians that shape and offset are turned about the actor's up axis, as the window opens and as it closes.
    pub arc: [f32; 2],
    /// Hit points that it takes.
    pub damage: i32,
    /// How long it stuns.
    pub stun_frames: u32,
    /// How far it pushes the target away from the attacker, in metres. Below 0 it pulls.
    pub knockback: f32,
}

impl HitWindow {
    /// How far the arc has turned the shape at a skill time in frames, which is asked for only if it matters.
    #[inline]
    pub fn arc_at(&self, frame_time: impl FnOnce() -> f64) -> f32 {
        let [open, close] = self.arc;
        if open == close {
            return open;
        }
        let (first, count) = (self.frames.from - 1, self.frames.to + 1 - self.frames.from);
        open + (close - open) * ((frame_time() - f64::from(first)) / f64::from(count)) as f32
    }
}

/// A timeline row that changes how the actor itself is treated.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Window {
    /// When it is open.
    pub frames: Frames,
    /// What it does.
    pub effect: Effect,
}

/// What a [`Window`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    /// Swings pass through.
    Invulnerable,
    /// A swing from the front ends, and its attacker is stunned.
    Parry {
        /// For how long. Left out: the stun of the hit that was parried.
        stun_frames: Option<u32>,
    },
    /// A swing from the front does nothing.
    Block,
    /// Hits do their damage, but neither stun nor push.
    Armor,
    /// A new order ends the skill.
    Cancel,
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
    /// The phase in the tick that follows `elapsed` whole ticks of the skill.
    pub fn phase(&self, rules: &super::Rules, elapsed: u32) -> Phase {
        let defences = self.windows.iter().filter(|window| self.hits.is_empty() && window.effect != Effect::Cancel);
        let mut phase = Phase::Startup;
        for frames in self.hits.iter().map(|hit| hit.frames).chain(defences.map(|window| window.frames)) {
            if rules.span(frames, elapsed).is_some() {
                return Phase::Active;
            } else if rules.ticks_for_frames(frames.to) <= elapsed {
                phase = Phase::Recovery;
            }
        }
        phase
    }
}
