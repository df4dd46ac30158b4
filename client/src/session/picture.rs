//! What a game draws in one frame.

use std::sync::Arc;

use glam::Vec3;
use hitframe_shared::{ActorId, Custom, Pose, SkillId, State};

/// Every actor in view at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// The moment of the other actors, as a fractional tick. It never goes back.
    pub tick: f64,
    /// That of the player's own actor, which is later while it is predicted.
    pub own_tick: f64,
    /// The share of full speed at which the server runs: less in slow motion, and 0 in a pause.
    pub speed: f32,
    /// The player's own actor.
    pub me: ActorId,
    /// In rising order of id, the player's own included.
    pub actors: Vec<ActorPicture>,
    /// The projectiles in view.
    pub projectiles: Vec<ProjectilePicture>,
    /// The player's skills that are cooling down, each with the seconds left. It is empty with prediction off.
    pub cooldowns: Vec<(SkillId, f32)>,
}

/// One projectile at that moment.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ProjectilePicture {
    /// Which one.
    pub id: u32,
    /// Who fired it, if that actor was in view.
    pub owner: Option<ActorId>,
    /// The `name` in its row of the timeline.
    pub name: Arc<str>,
    /// Its centre.
    pub position: Vec3,
    /// In metres a second.
    pub velocity: Vec3,
}

/// One actor at that moment.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ActorPicture {
    /// Which one.
    pub id: ActorId,
    /// Chosen by its player, so show it as plain text.
    pub name: Arc<str>,
    /// The name of its role.
    pub role: Arc<str>,
    /// Left out: hostile to all.
    pub team: Option<u32>,
    /// Where to draw it.
    pub pose: Pose,
    /// Hit points left.
    pub hp: i32,
    /// Its state.
    pub state: State,
    /// The skill that it is playing.
    pub skill: Option<SkillId>,
    /// The tick in which that state or skill began.
    pub started_tick: u64,
    /// The animation to play.
    pub animation: Arc<str>,
    /// How far into that animation it is. It stands still in a hit-stop.
    pub animation_seconds: f32,
    /// It is off the ground.
    pub airborne: bool,
    /// What is left of its resource.
    pub resource: u32,
    /// What is left of its guard.
    pub guard: u32,
    /// The names of its timed effects.
    pub effects: Arc<[String]>,
    /// What the game's own rules keep on it.
    pub custom: Custom,
}

impl Picture {
    /// The actor with that id.
    pub fn actor(&self, id: ActorId) -> Option<&ActorPicture> {
        self.actors.binary_search_by_key(&id, |actor| actor.id).ok().map(|index| &self.actors[index])
    }

    /// Each actor's pose, to report as drawn.
    pub fn poses(&self) -> impl Iterator<Item = (ActorId, Pose)> {
        self.actors.iter().map(|actor| (actor.id, actor.pose))
    }
}
