//! What one tick brought that a [`Replica`](crate::motion::Replica) could not have worked out.

use std::f32::consts::TAU;

use super::bits::layout;
use super::{Bits, Reader, Writer};
use crate::{Order, wrap_angle};

/// A yaw in 1,024ths of a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Angle(u16);

impl Angle {
    const BITS: u32 = 10;
    const STEPS: i32 = 1 << Self::BITS;

    /// The nearest to `radians`.
    #[inline]
    pub fn new(radians: f32) -> Self {
        let steps = wrap_angle(radians) * (Self::STEPS as f32 / TAU) + (Self::STEPS as f32 + 0.5);
        Self((steps as i32 & (Self::STEPS - 1)) as u16)
    }

    /// From -π up to π.
    #[inline]
    pub fn radians(self) -> f32 {
        let half = Self::STEPS / 2;
        ((i32::from(self.0) ^ half) - half) as f32 * (TAU / Self::STEPS as f32)
    }
}

impl Bits for Angle {
    #[inline]
    fn write(&self, out: &mut Writer, _: u32) {
        out.put(self.0.into(), Self::BITS);
    }

    fn read(from: &mut Reader, _: u32) -> Option<Self> {
        from.get(Self::BITS).map(|steps| Self(steps as u16))
    }
}

/// A move order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gait {
    /// It runs.
    pub run: bool,
    /// Where it goes.
    pub direction: Angle,
    /// Where it looks, if not that way.
    pub facing: Option<Angle>,
    /// The share of its role's speed in [steps](Self::FULL_THROTTLE), effects included, if not all of it.
    pub throttle: Option<u32>,
}

impl Gait {
    /// The steps of full speed.
    pub const FULL_THROTTLE: u32 = 200;

    #[inline]
    pub(crate) fn steps_of(throttle: f32) -> u32 {
        (throttle * Self::FULL_THROTTLE as f32 + 0.5) as u32
    }
}

impl Order {
    /// The nearest order that the compact encoding passes on with no error. A skill keeps its exact aim.
    pub fn quantised(self) -> Self {
        let Self::Move { run, direction, facing, throttle } = self else { return self };
        let [direction, facing] = [direction, facing].map(|yaw| yaw.map(|yaw| Angle::new(yaw).radians()));
        Self::Move { run, direction, facing, throttle: Gait::steps_of(throttle) as f32 / Gait::FULL_THROTTLE as f32 }
    }
}

/// What an actor sets out to do as a tick starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the fields are plain from their types")]
pub enum Intent {
    /// Walk or run.
    Move { gait: Gait },
    /// Stand.
    Stop,
    /// Start the skill at that place in the pack.
    Skill { skill: u32, heading: Angle },
}

/// What holds an actor. `left` counts the ticks to come, and `down` those that it will lie down for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is as in `Activity`")]
pub enum Doing {
    Stunned { left: u32 },
    Free,
    Skill { skill: u32, elapsed: u32 },
    Launched { left: u32, down: u32 },
    Down { left: u32 },
    Held,
    Dead,
}

/// What holds an actor, and since when.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spell {
    /// What.
    pub doing: Doing,
    /// The ticks that its state has run in.
    pub age: u32,
    /// Those in which its animation stood still.
    pub frozen: u32,
}

/// A shift in [steps](Self::STEP).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Nudge {
    /// Along X and Z.
    pub across: [i32; 2],
    /// Along Y, if at all.
    pub up: Option<i32>,
}

impl Nudge {
    /// In metres. Half of it is within the distance at which a body counts as standing on a level.
    pub const STEP: f32 = 1.0 / 128.0;
}

/// A knockback.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Push {
    /// How long it goes on.
    pub ticks: u32,
    /// What each of those adds along X and Z, in [steps](Self::STEP).
    pub each: [i32; 2],
}

impl Push {
    /// In metres.
    pub const STEP: f32 = 1.0 / 2_048.0;
}

/// New values for what seldom needs one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rare {
    /// Its yaw.
    pub yaw: Option<Angle>,
    /// What holds it.
    pub spell: Option<Spell>,
    /// The ticks of hit-stop that it has left.
    pub freeze: Option<u32>,
    /// Its knockback.
    pub push: Option<Push>,
    /// The pace that it has accelerated to, in the steps of a push.
    pub momentum: Option<[i32; 2]>,
    /// How fast it falls in centimetres a second, or nothing if it stands.
    pub fall: Option<Option<i32>>,
    /// Its hit points.
    pub hp: Option<u32>,
    /// Its resource, in quarters of a point.
    pub resource: Option<u32>,
    /// Its guard, likewise.
    pub guard: Option<u32>,
    /// It has respawned or been teleported, so its nudge is a jump.
    pub placed: bool,
}

/// One actor's news in one tick. The default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Change {
    /// It acts before the step.
    pub intent: Option<Intent>,
    /// It acts after the step.
    pub nudge: Option<Nudge>,
    /// It acts after that.
    pub rare: Option<Rare>,
}

layout!(struct Gait { run, direction, facing, throttle @ 7 });
layout!(enum Intent { 0 => Move { gait }, 1 => Stop {}, 2 => Skill { skill @ 4, heading } });
layout!(enum Doing {
    0 => Stunned { left @ 4 },
    1 => Free {},
    2 => Skill { skill @ 4, elapsed @ 3 },
    3 => Launched { left @ 3, down @ 4 },
    4 => Down { left @ 5 },
    5 => Held {},
    6 => Dead {}
});
layout!(struct Spell { doing, age @ 1, frozen });
layout!(struct Nudge { across @ 2, up @ 2 });
layout!(struct Push { ticks @ 3, each @ 7 });
layout!(struct Rare { yaw, spell, freeze @ 3, push, momentum @ 6, fall @ 8, hp @ 6, resource @ 7, guard @ 7, placed });
layout!(struct Change { intent, nudge, rare });
