//! What a bot needs to know about each role and skill, read from any game's pack.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec3;
use hitframe_shared::geometry::Upright;
use hitframe_shared::pack::{Frames, Pack, Role, Skill, Targets, Trigger, WindowKind};
use hitframe_shared::{RoleIndex, SkillId, SkillIndex};

#[derive(Clone, Debug)]
pub struct Move {
    pub id: SkillId,
    /// From its start, in seconds: until its first window opens, until it ends, and until it can start again.
    pub opens: f32,
    pub ends: f32,
    pub ready: f32,
    pub cost: f32,
    /// How far from the starting point an attack gets. Left out: it is no attack.
    pub reach: Option<f32>,
    /// Where it takes the actor, in the actor's own frame.
    pub travel: Vec3,
    pub shoots: bool,
    /// It makes the actor invulnerable, so it need not face the attacker.
    pub evades: bool,
    pub defends: bool,
    pub heals: bool,
    /// It goes on until a release.
    pub is_held: bool,
    /// The skills whose orders carry it on, each with the seconds in which that is taken.
    pub links: Vec<(SkillId, Range<f32>)>,
}

#[derive(Debug)]
pub struct Playbook {
    pub pack: Arc<Pack>,
    /// Where players start, and where monsters do.
    pub spawn_points: Vec<Vec3>,
    pub lairs: Vec<Vec3>,
    moves: Vec<Move>,
    /// By role: its body and its skills.
    roles: Vec<(Upright, Vec<SkillIndex>)>,
}

impl Playbook {
    pub fn new(pack: &Arc<Pack>) -> Self {
        let roles = pack
            .roles
            .iter()
            .map(|role| (Upright::new(role.body), role.skills.iter().filter_map(|&id| pack.skill_index(id)).collect()));
        let spawn_points = pack.level.iter().flat_map(|level| level.spawn_points());
        let origin = pack.level.is_none().then_some(Vec3::ZERO);
        Self {
            spawn_points: spawn_points.map(|marker| marker.pose.pos).chain(origin).collect(),
            lairs: pack.spawners.iter().map(|spawner| spawner.at.pos).collect(),
            moves: pack.skills.iter().map(|skill| study(pack, skill)).collect(),
            roles: roles.collect(),
            pack: pack.clone(),
        }
    }

    pub fn of_skill(&self, skill: SkillIndex) -> &Move {
        &self.moves[usize::from(skill.0)]
    }

    pub fn of_role(&self, role: RoleIndex) -> impl Iterator<Item = &Move> {
        self.roles[usize::from(role.0)].1.iter().map(|&skill| self.of_skill(skill))
    }

    pub fn role(&self, role: RoleIndex) -> &Role {
        &self.pack[role]
    }

    pub fn body(&self, role: RoleIndex) -> &Upright {
        &self.roles[usize::from(role.0)].0
    }
}

fn study(pack: &Pack, skill: &Skill) -> Move {
    let seconds = |frames: u32| frames as f32 / pack.rules.frame_rate as f32;
    let during = |frames: Frames| seconds(frames.from - 1)..seconds(frames.to);

    let blows = || skill.hits.iter().map(|hit| &hit.blow).chain(skill.shots.iter().map(|shot| &shot.blow));
    let is_for_allies = blows().count() > 0 && blows().all(|blow| blow.targets == Targets::Allies);
    let reach = pack.threat(skill).filter(|_| !is_for_allies);
    let guards = skill.windows.iter().filter(|window| !matches!(window.kind, WindowKind::Pass | WindowKind::Armor));
    let presses = skill.routes.iter().filter(|route| matches!(route.on, Trigger::Press | Trigger::Confirm));
    let links = presses.filter_map(|route| Some((route.button.or(route.into.first().copied())?, during(route.frames))));
    let ends = seconds(pack.rules.frames_for(skill.length));
    Move {
        id: skill.id,
        opens: seconds(skill.active_frames().map(|frames| frames.from - 1).min().unwrap_or(0)),
        ends,
        ready: seconds(skill.cooldown_frames),
        cost: skill.cost,
        reach,
        travel: skill.root.as_ref().map_or(Vec3::ZERO, |root| root.at(ends.into()).pos),
        shoots: !skill.shots.is_empty(),
        evades: guards.clone().any(|window| window.kind == WindowKind::Invulnerable),
        defends: reach.is_none() && guards.count() > 0,
        heals: skill.effects.iter().any(|&(_, effect)| pack[effect].heal > pack[effect].damage),
        is_held: skill.routes.iter().any(|route| route.on == Trigger::Release),
        links: links.collect(),
    }
}
