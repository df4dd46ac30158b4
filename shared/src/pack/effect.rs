//! What stays with an actor for a while: a slow, a burn, a heal.

use serde::{Deserialize, Serialize};

/// One row of the `effects` table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimedEffect {
    /// Unique in the game.
    pub name: String,
    /// How long it lasts.
    pub frames: u32,
    /// Frames from one pulse to the next. Left out: one pulse, as it is given.
    pub every: Option<u32>,
    /// Hit points that each pulse takes.
    pub damage: i32,
    /// Hit points that each pulse gives.
    pub heal: i32,
    /// What walking and running speeds are multiplied by.
    pub speed: f32,
}
