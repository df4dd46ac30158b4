//! Where the living bodies are, for the phases to look up.

use glam::{Vec3, Vec3Swizzles};
use hitframe_shared::geometry::{Circle, Grid, Handle, Upright};
use hitframe_shared::motion::{Crowd, Motor, Standing};
use hitframe_shared::{ActorId, RoleIndex, Turn};

use crate::actor::{Actor, Actors};

/// Twice the distance at which two people bump into each other, so that a query covers two rows.
const CELL_SIZE: f32 = 2.5;
/// So few bodies that have spawned since the last filing do not slow a tick's queries.
const FEW: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub pos: Vec3,
    pub turn: Turn,
    pub id: ActorId,
    pub role: RoleIndex,
    /// It blocks nobody.
    passing: bool,
}

/// Derived from the actors, and filed anew at the end of each tick.
#[derive(Clone, Debug)]
pub struct Bodies {
    grid: Grid<Body>,
    /// By slot.
    handles: Vec<Option<Handle>>,
}

#[inline]
fn filing(actor: &Actor, roles: &[Upright]) -> (Circle, Body) {
    let (role, pos) = (actor.motor.role(), actor.motor.pose().pos);
    let circle = Circle { centre: pos.xz(), radius: roles[usize::from(role.0)].radius() };
    (circle, Body { pos, turn: actor.motor.turn(), id: actor.id, role, passing: actor.motor.is_passing() })
}

impl Default for Bodies {
    fn default() -> Self {
        Self { grid: Grid::new(CELL_SIZE), handles: Vec::new() }
    }
}

impl Bodies {
    pub fn refile(&mut self, actors: &Actors, roles: &[Upright]) {
        self.handles.clear();
        self.handles.resize(actors.slots.len(), None);
        let living = actors.iter().filter(|actor| !actor.motor.is_dead());
        let filings = living.zip(0..).map(|(actor, count)| {
            self.handles[actor.id.slot()] = Some(Handle(count));
            filing(actor, roles)
        });
        self.grid.refile(actors.len(), filings);
    }

    /// Adds one of `actors`, who has just spawned.
    pub fn add(&mut self, actor: &Actor, actors: &Actors, roles: &[Upright]) {
        // In a mass join this balances the cost of filing against that of querying what is not filed.
        if self.grid.added() > FEW + 8 * actors.len().isqrt() {
            return self.refile(actors, roles);
        }
        let (circle, body) = filing(actor, roles);
        self.handles.resize(actors.slots.len(), None);
        self.handles[actor.id.slot()] = Some(self.grid.add(circle, body));
    }

    /// Gets ready for a query from every actor.
    pub fn tidy(&mut self, actors: &Actors, roles: &[Upright]) {
        if self.grid.added() > FEW {
            self.refile(actors, roles);
        }
    }

    pub fn remove(&mut self, id: ActorId) {
        if let Some(handle) = self.handles.get_mut(id.slot()).and_then(Option::take) {
            self.grid.remove(handle);
        }
    }

    #[inline]
    pub fn moved(&mut self, id: ActorId, motor: &Motor) {
        if let Some(handle) = self.handles[id.slot()] {
            let body = self.grid.shift(handle, motor.pose().pos.xz());
            (body.pos, body.turn, body.passing) = (motor.pose().pos, motor.turn(), motor.is_passing());
        }
    }

    /// Visits each body, other than that of `except`, whose bounding circle touches `around`.
    #[inline]
    pub fn near(&self, around: Circle, except: Option<ActorId>, visit: impl FnMut(&Body)) {
        self.grid.near(around, except.and_then(|id| *self.handles.get(id.slot())?), visit);
    }

    /// The bodies that block the actor `except`.
    pub fn crowd<'a>(&'a self, roles: &'a [Upright], except: ActorId) -> impl Crowd + 'a {
        Others { bodies: self, roles, except }
    }
}

struct Others<'a> {
    bodies: &'a Bodies,
    roles: &'a [Upright],
    except: ActorId,
}

impl Crowd for Others<'_> {
    #[inline]
    fn near(&self, around: Circle, mut visit: impl FnMut(Standing)) {
        self.bodies.near(around, Some(self.except), |body| {
            if !body.passing {
                visit(Standing { body: &self.roles[usize::from(body.role.0)], pos: body.pos, turn: body.turn });
            }
        });
    }
}
