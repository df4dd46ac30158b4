//! What an actor can be told to do, and what it can be doing.

use serde::{Deserialize, Serialize};

use crate::{ActorId, SkillId};

/// What players, bots and scenarios all give to an actor. Angles are yaws in radians.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Order {
    /// Stand still, keeping the facing.
    #[default]
    Stop,
    /// Walk or run until the next order.
    Move {
        /// Run instead of walking.
        run: bool,
        /// Where to go. Left out: straight ahead.
        direction: Option<f32>,
        /// Where to look, to strafe. Left out: along `direction`.
        facing: Option<f32>,
        /// The share of full speed, from 0 to 1.
        throttle: f32,
    },
    /// Start a skill.
    Skill {
        /// Which one.
        skill: SkillId,
        /// Where to face as it starts. Left out: the facing is kept.
        direction: Option<f32>,
        /// Whom lock-on should take, if that actor is a valid target.
        target: Option<ActorId>,
    },
    /// Let go of the button of a skill that is charging or held.
    Release {
        /// Where the skill that this leads into faces. Left out: the facing is kept.
        direction: Option<f32>,
    },
    /// Jump, keeping the move order.
    Jump,
}

impl Order {
    /// Walk along `direction`, facing it.
    pub fn walk(direction: f32) -> Self {
        Self::Move { run: false, direction: Some(direction), facing: None, throttle: 1.0 }
    }

    /// Run along `direction`, facing it.
    pub fn run(direction: f32) -> Self {
        Self::Move { run: true, direction: Some(direction), facing: None, throttle: 1.0 }
    }

    /// Start `skill`, keeping the facing.
    pub fn skill(skill: SkillId) -> Self {
        Self::Skill { skill, direction: None, target: None }
    }

    /// Whether it acts once, and does not hold as a move or a stop does.
    pub fn is_tap(self) -> bool {
        !matches!(self, Self::Stop | Self::Move { .. })
    }

    /// Whether every angle is finite and the throttle is within 0 to 1. Any other order changes nothing.
    pub fn is_sound(self) -> bool {
        match self {
            Self::Stop | Self::Jump => true,
            Self::Move { direction, facing, throttle, .. } => {
                direction.is_none_or(f32::is_finite)
                    && facing.is_none_or(f32::is_finite)
                    && (0.0..=1.0).contains(&throttle)
            }
            Self::Skill { direction, .. } | Self::Release { direction } => direction.is_none_or(f32::is_finite),
        }
    }
}

/// The state of an actor's state machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    /// Standing.
    #[default]
    Idle,
    /// Following a walk order.
    Walk,
    /// Following a run order.
    Run,
    /// Playing a skill.
    Skill,
    /// Unable to act, after a hit or a parry.
    Stunned,
    /// Out of hit points. The body neither blocks nor is hit.
    Dead,
    /// Thrown into the air by a hit.
    Launched,
    /// Knocked down. Hits do their damage and nothing more.
    Down,
    /// In the grip of another actor.
    Held,
}

impl State {
    /// Every state.
    pub const ALL: [Self; 9] = [
        Self::Idle,
        Self::Walk,
        Self::Run,
        Self::Skill,
        Self::Stunned,
        Self::Dead,
        Self::Launched,
        Self::Down,
        Self::Held,
    ];

    /// The name in traces, scenarios and on the wire.
    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Walk => "walk",
            Self::Run => "run",
            Self::Skill => "skill",
            Self::Stunned => "stunned",
            Self::Dead => "dead",
            Self::Launched => "launched",
            Self::Down => "down",
            Self::Held => "held",
        }
    }

    /// The state with that name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|state| state.name() == name)
    }
}
