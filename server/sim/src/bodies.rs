//! Where the living bodies are, for the phases to look up.

use glam::{Vec2, Vec3, Vec3Swizzles};
use hitframe_shared::geometry::{Grid, Mount, Upright};
use hitframe_shared::motion::{Activity, Crowd, Standing};
use hitframe_shared::pack::Pack;
use hitframe_shared::{ActorId, RoleIndex, Turn};

use crate::actor::{Actor, Actors};

/// Twice the distance at which two people bump into each other, so that a query covers four cells.
const CELL_SIZE: f32 = 2.5;

/// The body of a role, ready for queries.
#[derive(Clone, Copy, Debug)]
pub struct RoleBody {
    pub upright: Upright,
    pub mount: Mount,
}

impl RoleBody {
    pub fn of_each_role(pack: &Pack) -> Vec<Self> {
        pack.roles.iter().map(|role| Self { upright: Upright::new(role.body), mount: Mount::body(role.body) }).collect()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub pos: Vec3,
    pub radius: f32,
    pub turn: Turn,
    pub id: ActorId,
    pub role: RoleIndex,
}

/// Derived from the actors, and filed anew at the end of each tick.
#[derive(Clone, Debug)]
pub struct Bodies {
    grid: Grid<Body>,
    /// By slot.
    entries: Vec<Option<u32>>,
    largest_radius: f32,
    /// The furthest that a body is from where it was filed.
    drift: f32,
}

impl Bodies {
    pub fn new() -> Self {
        Self { grid: Grid::new(CELL_SIZE), entries: Vec::new(), largest_radius: 0.0, drift: 0.0 }
    }

    pub fn refile(&mut self, actors: &Actors, roles: &[RoleBody]) {
        self.grid.reset(actors.len());
        self.entries.clear();
        self.entries.resize(actors.slots.len(), None);
        (self.largest_radius, self.drift) = (0.0, 0.0);
        for actor in actors.iter().filter(|actor| actor.motor.activity() != Activity::Dead) {
            self.file(actor, roles);
        }
    }

    /// Adds one of `actors`, who has just spawned.
    pub fn add(&mut self, actor: &Actor, actors: &Actors, roles: &[RoleBody]) {
        if self.grid.is_crowded() {
            return self.refile(actors, roles);
        }
        self.entries.resize(actors.slots.len(), None);
        self.file(actor, roles);
    }

    #[inline]
    fn file(&mut self, actor: &Actor, roles: &[RoleBody]) {
        let (role, pos) = (actor.motor.role(), actor.motor.pose().pos);
        let radius = roles[usize::from(role.0)].upright.radius();
        self.largest_radius = if radius > self.largest_radius { radius } else { self.largest_radius };
        let body = Body { pos, radius, turn: actor.motor.turn(), id: actor.id, role };
        self.entries[actor.id.slot()] = Some(self.grid.insert(pos.xz(), body));
    }

    pub fn remove(&mut self, id: ActorId) {
        if let Some(entry) = self.entries[id.slot()].take() {
            self.grid.get_mut(entry).pos = Vec3::INFINITY;
        }
    }

    /// Notes that the actor has moved, by no more than `distance`.
    #[inline]
    pub fn moved(&mut self, actor: &Actor, distance: f32) {
        if let Some(entry) = self.entries[actor.id.slot()] {
            let body = self.grid.get_mut(entry);
            (body.pos, body.turn) = (actor.motor.pose().pos, actor.motor.turn());
            self.drift = if distance > self.drift { distance } else { self.drift };
        }
    }

    /// Visits each body whose bounding circle comes within `radius` of `at`.
    #[inline]
    pub fn near(&self, at: Vec2, radius: f32, mut visit: impl FnMut(&Body)) {
        self.grid.near(at, radius + self.largest_radius + self.drift, |body| {
            let reach = radius + body.radius;
            if body.pos.xz().distance_squared(at) <= reach * reach {
                visit(body);
            }
        });
    }

    /// The bodies that block the actor `except`.
    pub fn crowd<'a>(&'a self, roles: &'a [RoleBody], except: ActorId) -> impl Crowd + 'a {
        Others { bodies: self, roles, except }
    }
}

struct Others<'a> {
    bodies: &'a Bodies,
    roles: &'a [RoleBody],
    except: ActorId,
}

impl Crowd for Others<'_> {
    #[inline]
    fn near(&self, at: Vec2, radius: f32, mut visit: impl FnMut(Standing)) {
        self.bodies.near(at, radius, |body| {
            if body.id != self.except {
                visit(Standing { body: &self.roles[usize::from(body.role.0)].upright, pos: body.pos, turn: body.turn });
            }
        });
    }
}
