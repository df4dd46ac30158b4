//! The game as one frame shows it, in the terms of its pack.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};
use hitframe_client::ProjectilePicture;
use hitframe_shared::frame::SkillView;
use hitframe_shared::pack::Pack;
use hitframe_shared::{ActorId, Pose, RoleIndex, SkillIndex, State, VerdictKind, are_hostile, yaw_of};

#[derive(Clone, Debug)]
pub struct Moment {
    pub pack: Arc<Pack>,
    pub me: Fighter,
    pub others: Vec<Fighter>,
    pub projectiles: Vec<ProjectilePicture>,
    /// The player's skills that are cooling down, with the seconds left.
    pub cooldowns: Vec<(SkillIndex, f32)>,
}

#[derive(Clone, Debug)]
pub struct Fighter {
    pub id: ActorId,
    pub name: Arc<str>,
    pub role: RoleIndex,
    pub team: Option<u32>,
    pub pose: Pose,
    pub hp: i32,
    pub resource: f32,
    pub guard: f32,
    pub state: State,
    pub skill: Option<SkillIndex>,
    /// How far into its skill or state it is.
    pub seconds: f32,
    pub effects: Arc<[String]>,
}

/// What the player is told once.
#[derive(Clone, Copy, Debug)]
pub enum Happening {
    Touch { attacker: Option<ActorId>, target: ActorId, kind: VerdictKind, damage: i32, at: Vec3 },
    Death { actor: ActorId, killer: Option<ActorId> },
}

impl Moment {
    pub fn everyone(&self) -> impl Iterator<Item = &Fighter> {
        std::iter::once(&self.me).chain(&self.others)
    }

    pub fn fighter(&self, id: ActorId) -> Option<&Fighter> {
        self.everyone().find(|fighter| fighter.id == id)
    }

    pub fn is_foe(&self, other: &Fighter) -> bool {
        other.id != self.me.id && are_hostile(self.me.team, other.team)
    }

    pub fn height(&self, fighter: &Fighter) -> f32 {
        2.0 * self.pack[fighter.role].body.half_extents().y
    }

    /// The point `share` of the way from its feet to the top of its body.
    pub fn point_on(&self, fighter: &Fighter, share: f32) -> Vec3 {
        fighter.pose.pos + Vec3::Y * self.height(fighter) * share
    }

    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.pack.level.as_ref().is_none_or(|level| level.cast_ray(from, to).is_none())
    }

    pub fn cooldown(&self, skill: SkillIndex) -> f32 {
        self.cooldowns.iter().find(|(cooling, _)| *cooling == skill).map_or(0.0, |&(_, seconds)| seconds)
    }

    pub fn is_ready(&self, skill: SkillIndex) -> bool {
        let can_afford = self.pack[self.me.role].resource.is_none() || self.me.resource >= self.pack[skill].cost;
        can_afford && self.cooldown(skill) == 0.0
    }
}

impl Fighter {
    pub fn is_alive(&self) -> bool {
        self.state != State::Dead
    }

    pub fn yaw_to(&self, other: &Self) -> f32 {
        yaw_of((other.pose.pos - self.pose.pos).xz())
    }

    pub fn distance_to(&self, other: &Self) -> f32 {
        self.pose.pos.distance(other.pose.pos)
    }

    pub fn skill_view(&self, pack: &Pack) -> Option<SkillView> {
        self.skill.map(|skill| SkillView::new(pack, skill, (self.seconds * pack.rules.tick_rate as f32) as u32))
    }
}
