//! Events, which go on the stream so that each arrives once.

use super::bits::layout;

/// Actors are named by slot, and skills, parts and rows by their place in the pack. An actor out of view is not named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the fields are as in the simulation")]
pub enum Happening {
    /// A swing touched. `kind` is a place in [`VerdictKind::ALL`](crate::VerdictKind::ALL), `age` the ticks since its
    /// skill started, and `at` the point of the touch from the target's feet, in 32nds of a metre.
    Verdict {
        target: u32,
        attacker: Option<u32>,
        kind: u32,
        skill: u32,
        age: u32,
        swing: u32,
        part: u32,
        projectile: bool,
        damage: u32,
        held: u32,
        at: [i32; 3],
    },
    /// A skill reached an event of its timeline.
    Timeline { actor: u32, skill: u32, event: u32 },
    /// An actor died.
    Died { actor: u32, killer: Option<u32> },
    /// A projectile is in view. Its place is in centimetres and its velocity in centimetres a second, after it has
    /// `flown` for so many ticks.
    Fired { id: u16, owner: Option<u32>, skill: u32, row: u32, flown: u32, pos: [i32; 3], velocity: [i32; 3] },
    /// It has ended, or gone out of view.
    Ended { id: u16 },
}

/// What one client is told with one update.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Happenings {
    /// The low bits of the update's tick.
    pub tick: u16,
    /// Oldest first, each with how many ticks before that it happened.
    pub list: Vec<(u32, Happening)>,
}

impl Happening {
    /// The metres in a step of a verdict's `at`.
    pub const TOUCH_STEP: f32 = 1.0 / 32.0;
    /// The metres in a step of a projectile's place and velocity.
    pub const FLIGHT_STEP: f32 = 0.01;
}

layout!(enum Happening {
    0 => Verdict { target @ 5, attacker @ 5, kind, skill @ 4, age @ 5, swing, part, projectile, damage @ 4, held, at @ 5 },
    1 => Timeline { actor @ 5, skill @ 4, event },
    2 => Died { actor @ 5, killer @ 5 },
    3 => Fired { id, owner @ 5, skill @ 4, row, flown, pos @ 10, velocity @ 9 },
    4 => Ended { id }
});
layout!(struct Happenings { tick, list });
