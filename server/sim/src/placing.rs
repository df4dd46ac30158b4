//! Finds a place with room for an actor.

use glam::{Vec2, Vec3, Vec3Swizzles};
use hitframe_shared::geometry::Circle;
use hitframe_shared::{ActorId, Pose, RoleIndex, Turn};

use crate::World;

/// The distance between spawn points.
const SPAWN_SPACING: f32 = 3.0;

impl World {
    /// `home` or the nearest place to it with room, else the free spawn point nearest to the origin.
    pub(crate) fn find_place(&mut self, id: ActorId, role: RoleIndex, home: Option<Pose>) -> Pose {
        let body = &self.roles[usize::from(role.0)].upright;
        let (centre, spacing) = home.map_or((Pose::default(), SPAWN_SPACING), |home| (home, 2.01 * body.radius()));
        let shifted = |by: Vec2| Pose { pos: centre.pos + Vec3::new(by.x, 0.0, by.y), ..centre };
        if home.is_some() {
            self.blocker.gather(body, centre.pos, spacing, &self.bodies.crowd(&self.roles, id));
            if let Some(shift) = self.blocker.make_room(body.footprint(Turn::new(centre.yaw)), spacing) {
                return shifted(shift);
            }
        }
        shifted(self.spiral.first_free(Search { centre: centre.pos.xz(), spacing, role }, |point| {
            let mut free = true;
            self.bodies.near(Circle { centre: point, radius: body.radius() }, None, |_| free = false);
            free
        }))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Search {
    centre: Vec2,
    spacing: f32,
    role: RoleIndex,
}

/// The points of a square grid, nearest to its centre first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Spiral {
    points: Vec<(i32, i32)>,
    /// How far each role's last search got. Until a body moves or goes, the next can start there, so a mass join is linear.
    progress: Vec<(Search, usize)>,
}

impl Spiral {
    pub fn forget(&mut self) {
        self.progress.clear();
    }

    /// The offset from the search's centre to its first free point.
    fn first_free(&mut self, search: Search, mut is_free: impl FnMut(Vec2) -> bool) -> Vec2 {
        let earlier = self.progress.iter().position(|(other, _)| other.role == search.role);
        let earlier = earlier.map(|place| self.progress.swap_remove(place)).filter(|(other, _)| *other == search);
        let mut index = earlier.map_or(0, |(_, index)| index);
        loop {
            if index == self.points.len() {
                self.grow();
            }
            let offset = Vec2::new(self.points[index].0 as f32, self.points[index].1 as f32) * search.spacing;
            if is_free(search.centre + offset) {
                self.progress.push((search, index));
                return offset;
            }
            index += 1;
        }
    }

    fn grow(&mut self) {
        let radius = self.points.len().isqrt() as i32 + 8;
        let square = (-radius..=radius).flat_map(|x| (-radius..=radius).map(move |z| (x, z)));
        self.points = square.filter(|(x, z)| x * x + z * z <= radius * radius).collect();
        // Among equals, ahead of the centre comes first.
        self.points.sort_unstable_by_key(|&(x, z)| (x * x + z * z, -z, -x));
    }
}
