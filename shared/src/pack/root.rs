//! A clip's root motion, baked to samples.

use serde::{Deserialize, Serialize};

use crate::Pose;

/// Where a skill's clip takes the actor, in metres and in the frame that the actor has as the skill starts.
///
/// Sample `i` is at `i / rate` seconds, except that the last is at `seconds`. The first is all zero, no height is below
/// zero, and yaw counts whole turns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RootTrack {
    /// Samples in a second.
    pub rate: u32,
    /// The time of the last sample.
    pub seconds: f32,
    /// At least two.
    pub samples: Vec<Pose>,
}

impl RootTrack {
    /// The root at `seconds`: linear between samples, and held after the last.
    pub fn at(&self, seconds: f64) -> Pose {
        self.at_place(seconds * f64::from(self.rate))
    }

    /// The same, with time counted in sample periods.
    #[inline]
    pub(crate) fn at_place(&self, place: f64) -> Pose {
        let last_gap = self.samples.len() as u32 - 2;
        let index = (place as u32).min(last_gap);
        let mut share = place - f64::from(index);
        if index == last_gap {
            share = (share / (self.last_place() - f64::from(index))).min(1.0);
        }
        let (from, to, share) = (self.samples[index as usize], self.samples[index as usize + 1], share as f32);
        Pose { pos: from.pos + (to.pos - from.pos) * share, yaw: from.yaw + (to.yaw - from.yaw) * share }
    }

    /// The place of the first sample that is later than `place`.
    #[inline]
    pub(crate) fn sample_after(&self, place: f64) -> Option<f64> {
        let next = place as u32 + 1;
        let next = if (next as usize) < self.samples.len() - 1 { next.into() } else { self.last_place() };
        (next > place).then_some(next)
    }

    #[inline]
    pub(super) fn last_place(&self) -> f64 {
        f64::from(self.seconds) * f64::from(self.rate)
    }
}
