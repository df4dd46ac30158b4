//! Where monsters come from.

use serde::{Deserialize, Serialize};

use crate::{Pose, RoleIndex};

/// One row of the `spawners` table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spawner {
    /// What it makes.
    pub role: RoleIndex,
    /// They stand around this place.
    pub at: Pose,
    /// How many there are at a time.
    pub count: u32,
    /// Their team.
    pub team: u32,
    /// How long one stays dead. Left out: as the game's settings say.
    pub respawn_frames: Option<u32>,
}

impl super::Pack {
    /// The number in the name of a spawner's first monster. Those of one role count from 1 through the table.
    pub fn first_monster_number(&self, spawner: usize) -> u32 {
        let earlier = self.spawners[..spawner].iter().filter(|other| other.role == self.spawners[spawner].role);
        1 + earlier.map(|other| other.count).sum::<u32>()
    }
}

impl Spawner {
    /// The team of monsters that are given none.
    pub const MONSTERS: u32 = 1_000;
}
