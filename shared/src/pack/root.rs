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
    #[inline]
    pub fn at(&self, seconds: f64) -> Pose {
        let last = self.samples.len() - 1;
        let index = ((seconds * f64::from(self.rate)) as usize).min(last - 1);
        let (start, end) = (self.time_of(index), self.time_of(index + 1));
        let share = ((seconds - start) / (end - start)).clamp(0.0, 1.0) as f32;
        let (from, to) = (self.samples[index], self.samples[index + 1]);
        Pose { pos: from.pos + (to.pos - from.pos) * share, yaw: from.yaw + (to.yaw - from.yaw) * share }
    }

    /// The time of the first sample that is later than `seconds`.
    #[inline]
    pub fn next_sample_after(&self, seconds: f64) -> Option<f64> {
        let index = ((seconds * f64::from(self.rate)) as usize + 1).min(self.samples.len() - 1);
        Some(self.time_of(index)).filter(|&time| time > seconds)
    }

    pub(super) fn time_of(&self, index: usize) -> f64 {
        if index == self.samples.len() - 1 { self.seconds.into() } else { index as f64 / f64::from(self.rate) }
    }
}
