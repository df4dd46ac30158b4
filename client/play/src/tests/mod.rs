//! The game's parts on the built-in arena, with no server and no window.

mod orders;
mod view;

use std::sync::{Arc, LazyLock};

use glam::Vec3;
use hitframe_shared::pack::Pack;
use hitframe_shared::{ActorId, Pose, SkillIndex, State};

use crate::moment::{Fighter, Moment};

static ARENA: LazyLock<Arc<Pack>> = LazyLock::new(|| Arc::new(hitframe_demo::arena()));

fn fighter(id: u32, role: &str, x: f32, z: f32) -> Fighter {
    Fighter {
        id: ActorId(id),
        name: role.into(),
        role: ARENA.role_named(role).unwrap(),
        team: None,
        pose: Pose { pos: Vec3::new(x, 0.0, z), yaw: 0.0 },
        hp: 100,
        resource: 60.0,
        guard: 0.0,
        state: State::Idle,
        skill: None,
        seconds: 0.0,
        effects: Arc::default(),
    }
}

/// The player at the origin, facing +Z.
fn moment(role: &str, others: Vec<Fighter>) -> Moment {
    Moment {
        pack: ARENA.clone(),
        me: fighter(0, role, 0.0, 0.0),
        others,
        projectiles: Vec::new(),
        cooldowns: Vec::new(),
    }
}

fn skill(name: &str) -> SkillIndex {
    ARENA.skill_index(ARENA.skill_named(name).unwrap().id).unwrap()
}
