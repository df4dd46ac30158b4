//! A game as the server runs it: rules, roles and skills, with clips baked to samples.

mod attack;
mod bone;
mod effect;
mod file;
mod level;
mod part;
mod reach;
mod role;
mod root;
mod rules;
mod skill;
mod soundness;
mod spawner;

use std::ops::Index;
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

pub use attack::{Beats, Blow, Grab, HitWindow, Placement, Shot, Targets};
pub use bone::{BoneKey, BoneTrack};
pub use effect::TimedEffect;
pub use file::{FORMAT_VERSION, PackError};
pub use level::{Level, Marker};
pub use part::{HurtWindow, Part};
pub use role::{Immunities, Pool, Role, StateAnimations, Temper};
pub use root::RootTrack;
pub use rules::{Rules, Span, Tie};
pub use skill::{Frames, Length, LockOn, Phase, Route, Skill, TimelineEvent, Trigger, Window, WindowKind};
pub use spawner::Spawner;

use crate::geometry::Upright;
use crate::{EffectIndex, PartIndex, RoleIndex, SkillId, SkillIndex};

/// A whole game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pack {
    /// The settings from `game.toml`.
    pub rules: Rules,
    /// In table order. The first is the default.
    pub roles: Vec<Role>,
    /// In rising order of id.
    pub skills: Vec<Skill>,
    /// In table order.
    pub effects: Vec<TimedEffect>,
    /// The names of body parts other than `body`.
    pub part_names: Vec<String>,
    /// In table order.
    pub spawners: Vec<Spawner>,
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

    /// The timed effect with that name.
    pub fn effect_named(&self, name: &str) -> Option<EffectIndex> {
        self.effects.iter().position(|effect| effect.name == name).map(|index| EffectIndex(index as u16))
    }

    /// What a part is called.
    pub fn part_name(&self, part: PartIndex) -> &str {
        usize::from(part.0)
            .checked_sub(1)
            .and_then(|index| self.part_names.get(index))
            .map_or(PartIndex::BODY_NAME, |name| name)
    }

    /// The body of each role, ready for queries.
    pub fn bodies(&self) -> Vec<Upright> {
        self.roles.iter().map(|role| Upright::new(role.body)).collect()
    }

    /// The centre of a body of `role` whose feet are at `feet`.
    pub fn centre(&self, role: RoleIndex, feet: Vec3) -> Vec3 {
        feet + Vec3::Y * self[role].body.half_extents().y
    }

    /// Whether the level cuts the line between the centres of two bodies, each with the place of its feet.
    #[inline]
    pub fn hides(&self, one: (RoleIndex, Vec3), other: (RoleIndex, Vec3)) -> bool {
        let cuts = |level: &Arc<Level>| level.cast_ray(self.centre(one.0, one.1), self.centre(other.0, other.1));
        self.level.as_ref().and_then(cuts).is_some()
    }

    /// The skill with that id.
    pub fn skill(&self, id: SkillId) -> Option<&Skill> {
        self.skill_index(id).map(|index| &self[index])
    }

    /// Where a skill of the pack `old` is in this one, if it plays just as it did.
    pub fn same_skill(&self, old: &Self, skill: SkillIndex) -> Option<SkillIndex> {
        let same_time = self.rules.frame_rate == old.rules.frame_rate;
        self.skill_index(old[skill].id).filter(|&index| same_time && self[index] == old[skill])
    }

    /// The same for a timed effect.
    pub fn same_effect(&self, old: &Self, effect: EffectIndex) -> Option<EffectIndex> {
        self.effect_named(&old[effect].name).filter(|&index| self[index] == old[effect])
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

impl Index<EffectIndex> for Pack {
    type Output = TimedEffect;

    fn index(&self, index: EffectIndex) -> &TimedEffect {
        &self.effects[usize::from(index.0)]
    }
}
