//! Free places on the endless floor.

use glam::Vec2;
use hitframe_shared::RoleIndex;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Search {
    pub centre: Vec2,
    pub spacing: f32,
    pub role: RoleIndex,
}

/// The points of a square grid, nearest to its centre first.
#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    points: Vec<(i32, i32)>,
    /// How far each role's last search got. Until a body moves or goes, the next can start there, so a mass join is linear.
    progress: Vec<(Search, usize)>,
}

impl Grid {
    pub fn forget(&mut self) {
        self.progress.clear();
    }

    /// The offset from the search's centre to its first free point.
    pub(super) fn first_free(&mut self, search: Search, mut is_free: impl FnMut(Vec2) -> bool) -> Vec2 {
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
