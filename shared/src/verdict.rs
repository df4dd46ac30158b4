//! What the server decided about one swing and one target.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{ActorId, PartIndex, SkillIndex, Tick};

/// The outcomes of a swing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum VerdictKind {
    /// It landed.
    Hit,
    /// It touched an invulnerable body.
    Dodged,
    /// It touched a parrying body from the front.
    Parried,
    /// It touched a blocking body from the front.
    Blocked,
    /// It touched a team-mate.
    Friendly,
    /// It passed within a metre and never touched. This is worked out only while someone looks.
    Missed,
    /// It touched a body that the level hides from the attacker.
    Occluded,
    /// It took hold.
    Grabbed,
    /// It was blocked, and that used up the target's guard.
    GuardBroken,
    /// It was rewound, and touched a target who has died since.
    TooLate,
}

impl VerdictKind {
    /// Every kind.
    pub const ALL: [Self; 10] = [
        Self::Hit,
        Self::Dodged,
        Self::Parried,
        Self::Blocked,
        Self::Friendly,
        Self::Missed,
        Self::Occluded,
        Self::Grabbed,
        Self::GuardBroken,
        Self::TooLate,
    ];

    /// Whether the swing got through: a hit or a grab.
    pub fn landed(self) -> bool {
        matches!(self, Self::Hit | Self::Grabbed)
    }

    /// The name in traces, scenarios and on the wire.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hit => "hit",
            Self::Dodged => "dodged",
            Self::Parried => "parried",
            Self::Blocked => "blocked",
            Self::Friendly => "friendly",
            Self::Missed => "missed",
            Self::Occluded => "occluded",
            Self::Grabbed => "grabbed",
            Self::GuardBroken => "guard_broken",
            Self::TooLate => "too_late",
        }
    }

    /// The kind with that name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name() == name)
    }
}

/// One outcome, with its numbers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    /// The tick that gave it.
    pub tick: Tick,
    /// What happened.
    pub kind: VerdictKind,
    /// Who swung.
    pub attacker: ActorId,
    /// Whose body it concerns.
    pub target: ActorId,
    /// The attacker's skill.
    pub skill: SkillIndex,
    /// The tick in which that skill started.
    pub skill_started: Tick,
    /// Which of the skill's swings, counted from 0.
    pub swing: u16,
    /// The skill's frame at the touch or the closest approach, counted from 1.
    pub frame: u32,
    /// The part of the target that it touched or came nearest to.
    pub part: PartIndex,
    /// It was a projectile.
    pub projectile: bool,
    /// The hit points that it took.
    pub damage: i32,
    /// The closest approach of a miss in metres, else 0.
    pub gap: f32,
    /// How far back the target's body was taken.
    pub rewind_ms: f32,
    /// How long it waited for a lagging target's defence. The touch was that many ticks before `tick`.
    pub held_ticks: u32,
    /// The point on the target's body that is nearest to the attack shape's centre.
    pub at: Vec3,
}
