//! What a bot needs to know about each skill, read from any game's pack.

use hitframe_shared::geometry::Upright;
use hitframe_shared::pack::{Pack, Skill, WindowKind};
use hitframe_shared::{RoleIndex, SkillId, SkillIndex};

#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub id: SkillId,
    /// From its start, in seconds: until its first window opens, until it ends, and until it can start again.
    pub opens: f32,
    pub ends: f32,
    pub ready: f32,
    /// How far from the starting point an attack gets. Left out: it is no attack.
    pub reach: Option<f32>,
    /// It makes the actor invulnerable, so it need not face the attacker.
    pub evades: bool,
    pub defends: bool,
}

#[derive(Clone, Debug)]
pub struct Playbook {
    moves: Vec<Move>,
    /// By role: its body's radius and its skills.
    roles: Vec<(f32, Vec<SkillIndex>)>,
}

impl Playbook {
    pub fn new(pack: &Pack) -> Self {
        let roles = pack.roles.iter().map(|role| {
            (Upright::new(role.body).radius(), role.skills.iter().filter_map(|&id| pack.skill_index(id)).collect())
        });
        Self { moves: pack.skills.iter().map(|skill| study(pack, skill)).collect(), roles: roles.collect() }
    }

    pub fn of_skill(&self, skill: SkillIndex) -> &Move {
        &self.moves[usize::from(skill.0)]
    }

    pub fn of_role(&self, role: RoleIndex) -> impl Iterator<Item = &Move> {
        self.roles[usize::from(role.0)].1.iter().map(|&skill| self.of_skill(skill))
    }

    pub fn radius(&self, role: RoleIndex) -> f32 {
        self.roles[usize::from(role.0)].0
    }
}

fn study(pack: &Pack, skill: &Skill) -> Move {
    let seconds = |frames: u32| frames as f32 / pack.rules.frame_rate as f32;

    let guards = skill.windows.iter().filter(|window| !matches!(window.kind, WindowKind::Pass | WindowKind::Armor));
    let first_frame = skill.active_frames().map(|frames| frames.from).min();
    let ends = seconds(pack.rules.frames_for(skill.length));
    Move {
        id: skill.id,
        opens: seconds(first_frame.unwrap_or(1) - 1),
        ends,
        ready: seconds(skill.cooldown_frames).max(ends),
        reach: pack.threat(skill),
        evades: guards.clone().any(|window| window.kind == WindowKind::Invulnerable),
        defends: skill.hits.is_empty() && guards.count() > 0,
    }
}
