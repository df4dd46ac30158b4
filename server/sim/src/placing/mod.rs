//! Finds a place with room for an actor.

mod flood;
mod grid;
mod on_level;

use glam::{Vec2, Vec3, Vec3Swizzles};
use hitframe_shared::geometry::Circle;
use hitframe_shared::{ActorId, Pose, RoleIndex, Turn};

use self::flood::Floods;
use self::grid::{Grid, Search};
use crate::World;

/// The distance between spawn points where there is no level.
const SPAWN_SPACING: f32 = 3.0;

/// The searches outwards from spawn points and homes. They save work, and never change an answer.
#[derive(Clone, Debug, Default)]
pub(crate) struct Spiral {
    grid: Grid,
    floods: Floods,
}

impl Spiral {
    /// Must be called whenever a body moves or goes, since a place that was taken may then be free.
    pub fn forget(&mut self) {
        self.grid.forget();
        self.floods.forget();
    }
}

impl World {
    /// `home` or the nearest place to it with room, else a free spawn point.
    pub(crate) fn find_place(&mut self, id: ActorId, role: RoleIndex, home: Option<Pose>) -> Pose {
        if let Some(level) = self.pack.level.clone() {
            return self.find_place_on(&level, id, role, home);
        }
        let body = &self.roles[usize::from(role.0)];
        let (centre, spacing) = home.map_or((Pose::default(), SPAWN_SPACING), |home| (home, 2.01 * body.radius()));
        let shifted = |by: Vec2| Pose { pos: centre.pos + Vec3::new(by.x, 0.0, by.y), ..centre };
        if home.is_some() {
            self.blocker.gather(body, centre.pos, spacing, &self.bodies.crowd(&self.roles, id));
            if let Some(shift) = self.blocker.make_room(body.footprint(Turn::new(centre.yaw)), spacing) {
                return shifted(shift);
            }
        }
        shifted(self.spiral.grid.first_free(Search { centre: centre.pos.xz(), spacing, role }, |point| {
            let mut free = true;
            self.bodies.near(Circle { centre: point, radius: body.radius() }, None, |_| free = false);
            free
        }))
    }
}
