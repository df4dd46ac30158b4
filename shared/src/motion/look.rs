//! What an actor shows in one tick.

use super::{Motor, Stride};
use crate::{SkillIndex, State, Tick};

/// One tick of an actor, as it is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Look {
    /// Its path.
    pub stride: Stride,
    /// Its state.
    pub state: State,
    /// The skill that it is playing.
    pub skill: Option<SkillIndex>,
    /// The tick in which that state or skill began.
    pub started: Tick,
    /// The ticks that its animation had run before this one.
    pub played: u32,
    /// Its animation stands still.
    pub frozen: bool,
    /// It is off the ground.
    pub airborne: bool,
}

impl Motor {
    /// How it looks in tick `now`, through which it has just [advanced](Self::advance) by `stride`.
    pub fn look(&self, now: Tick, stride: Stride) -> Look {
        let (frozen, playing) = (self.is_frozen(now), self.playing());
        let lasted = (now.since(self.state_started) as u32).saturating_add(frozen.into());
        Look {
            stride,
            state: self.state(),
            skill: playing.map(|playing| playing.skill),
            started: self.state_started,
            played: playing.map_or(lasted.saturating_sub(self.frozen_ticks), |playing| playing.elapsed),
            frozen,
            airborne: !self.grounded,
        }
    }
}
