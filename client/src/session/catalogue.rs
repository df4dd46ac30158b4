//! What the server says about its game at login.

use std::collections::BTreeMap;
use std::sync::Arc;

use hitframe_shared::limits::{RATE, TICK_RATE};
use hitframe_shared::pack::Pack;
use hitframe_shared::wire::{LoginRes, RoleInfo, SkillInfo};
use hitframe_shared::{SkillId, State};

use crate::Error;

/// The game's rates, roles and skills. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Catalogue {
    /// Ticks in a second.
    pub tick_rate: u32,
    /// Updates in a second.
    pub send_rate: u32,
    /// How far the player sees, in metres.
    pub view_range: f32,
    /// Every role.
    pub roles: Arc<[RoleInfo]>,
    /// Every skill.
    pub skills: Arc<[SkillInfo]>,
    /// The whole game, if the login set `want_pack`.
    pub pack: Option<Arc<Pack>>,
    my_role: usize,
    skill_animations: Arc<BTreeMap<SkillId, Arc<str>>>,
}

impl Catalogue {
    pub(super) fn new(answer: LoginRes, my_role: &str) -> Result<Self, Error> {
        let LoginRes { tick_rate, send_rate, view_range, roles, skills, pack, .. } = answer;
        let my_role = roles.iter().position(|role| role.name == my_role);
        let my_role = my_role.filter(|_| TICK_RATE.contains(&tick_rate) && RATE.contains(&send_rate));
        let my_role =
            my_role.ok_or_else(|| Error::Protocol("the login's answer lacks the rates or the role".into()))?;
        let pack = (!pack.is_empty()).then(|| Pack::from_bytes(&pack).map(Arc::new)).transpose();
        let pack = pack.map_err(|error| Error::Protocol(error.to_string()))?;
        let skill_animations =
            Arc::new(skills.iter().map(|skill| (SkillId(skill.id), (*skill.animation).into())).collect());
        Ok(Self {
            tick_rate,
            send_rate,
            view_range,
            roles: roles.into(),
            skills: skills.into(),
            pack,
            my_role,
            skill_animations,
        })
    }

    /// The player's own role.
    pub fn my_role(&self) -> &RoleInfo {
        &self.roles[self.my_role]
    }

    /// The id of the skill with that name.
    pub fn skill_id(&self, name: &str) -> Option<SkillId> {
        self.skills.iter().find(|skill| skill.name == name).map(|skill| SkillId(skill.id))
    }

    pub(super) fn can_order(&self, skill: SkillId) -> bool {
        self.my_role().skill_ids.contains(&skill.0) || self.my_role().follow_up_ids.contains(&skill.0)
    }

    /// The most ticks between two updates.
    pub(super) fn ticks_per_update(&self) -> u32 {
        self.tick_rate.div_ceil(self.send_rate)
    }

    pub(super) fn skill_animation(&self, skill: SkillId) -> Option<&Arc<str>> {
        self.skill_animations.get(&skill)
    }

    /// What `role` plays in each of [`State::ALL`].
    pub(super) fn state_animations(&self, role: &str) -> [Arc<str>; State::ALL.len()] {
        let named = self.roles.iter().find(|info| info.name == role).map_or(&[][..], |info| &info.animations);
        State::ALL.map(|state| {
            named.iter().find(|named| named.state == state.name()).map_or(state.name(), |named| &named.animation).into()
        })
    }
}
