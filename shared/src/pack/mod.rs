//! A game as the server runs it: rules, roles and skills, with clips baked to samples.

mod bone;
mod file;
mod level;
mod role;
mod root;
mod rules;
mod skill;
mod soundness;

use std::ops::Index;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use bone::{BoneKey, BoneTrack};
pub use file::{FORMAT_VERSION, PackError};
pub use level::{Level, Marker};
pub use role::{Role, StateAnimations};
pub use root::RootTrack;
pub use rules::{Rules, Span, Tie};
pub use skill::{Effect, Frames, HitWindow, Length, LockOn, Phase, Skill, Window};

use crate::{RoleIndex, SkillId, SkillIndex};

/// A whole game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pack {
    /// The settings from `game.toml`.
    pub rules: Rules,
    /// In table order. The first is the default.
    pub roles: Vec<Role>,
    /// In rising order of id.
    pub skills: Vec<Skill>,
    /// Left out: an endless floor at y = 0.
    pub level: Option<Arc<Level>>,
}

impl Pack {
    /// The role with that name.
    pub fn role_named(&self, name: &str) -> Option<RoleIndex> {
        self.roles.iter().position(|role| role.name == name).map(|index| RoleIndex(index as u16))
    }

    /// The skill with that name.
    pub fn skill_named(&self, name: &str) -> Option<&Skill> {
        self.skills.iter().find(|skill| skill.name == name)
    }

    /// Where the skill with that id is.
    pub fn skill_index(&self, id: SkillId) -> Option<SkillIndex> {
        self.skills.binary_search_by_key(&id, |skill| skill.id).ok().map(|index| SkillIndex(index as u16))
    }
}

impl Index<RoleIndex> for Pack {
    type Output = Role;

    fn index(&self, index: RoleIndex) -> &Role {
        &self.roles[usize::from(index.0)]
    }
}

impl Index<SkillIndex> for Pack {
    type Output = Skill;

    fn index(&self, index: SkillIndex) -> &Skill {
        &self.skills[usize::from(index.0)]
    }
}
