//! How much is left in a pool that fills up by itself.

use serde::{Deserialize, Serialize};

use crate::Tick;
use crate::pack::{Pool, Rules};

/// It changes only when points are spent, so a tick costs nothing. The default is full.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Gauge {
    pub(super) lacking: f32,
    pub(super) since: Tick,
}

impl Gauge {
    /// The points in tick `now`.
    pub fn level(self, pool: Pool, rules: &Rules, now: Tick) -> f32 {
        let regained = pool.regen * now.since(self.since) as f32 / rules.tick_rate as f32;
        (pool.most - (self.lacking - regained).max(0.0)).max(0.0)
    }

    /// Takes `points` in tick `now`, or all that there are. Below 0 it gives them.
    pub fn spend(&mut self, pool: Pool, rules: &Rules, now: Tick, points: f32) {
        let left = (self.level(pool, rules, now) - points).clamp(0.0, pool.most);
        *self = Self { lacking: pool.most - left, since: now };
    }
}
