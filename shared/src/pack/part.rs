//! The shapes on which an actor is hit.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{BoneTrack, Frames, Placement};
use crate::{PartIndex, SkillId};

/// A row of the `parts` table. It holds in every state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// Its name. Several rows may share one.
    pub name: PartIndex,
    /// What the damage of a hit on it is multiplied by.
    pub multiplier: f32,
    /// Where it is while no clip moves it.
    pub place: Placement,
    /// Its path in the role's idle, walk and run clips. Each starts again after its last key.
    pub loops: [Option<Arc<BoneTrack>>; 3],
    /// Its path in skills, in rising order of id.
    pub in_skills: Vec<(SkillId, Arc<BoneTrack>)>,
}

impl Part {
    /// Every path that it has.
    pub fn tracks(&self) -> impl Iterator<Item = &BoneTrack> {
        self.loops.iter().flatten().chain(self.in_skills.iter().map(|(_, track)| track)).map(|track| &**track)
    }
}

/// A `hurt` row. While it is open, it stands in for the role's parts of the same name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HurtWindow {
    /// When it is open.
    pub frames: Frames,
    /// Its name.
    pub part: PartIndex,
    /// Left out: that of the role's part with this name, else 1.
    pub multiplier: Option<f32>,
    /// Its shape.
    pub place: Placement,
}
