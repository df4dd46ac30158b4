//! The places that a body can walk to from some starting points, nearest first.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::sync::{Arc, Weak};

use glam::{Vec2, Vec3};
use hitframe_shared::geometry::Upright;
use hitframe_shared::limits::MAX_ACTORS;
use hitframe_shared::motion::Scout;
use hitframe_shared::pack::Pack;
use hitframe_shared::{Pose, RoleIndex, Turn};

/// A search ends after this many places.
const MOST_PLACES: usize = 10 * MAX_ACTORS;
/// The least distance between places, in metres.
const FINEST: f32 = 0.3;
/// The searches that are kept: those used last.
const KEPT: usize = 256;

/// Grown only as far as it is asked. Its order depends on the level alone.
#[derive(Clone, Debug)]
pub(super) struct Flood {
    /// The size of a cell, which holds one place.
    cell: Vec3,
    seeds: Vec<Pose>,
    /// Each place that has been reached, and the seed that it was reached from.
    reached: Vec<(Vec3, u32)>,
    seen: BTreeSet<[i32; 3]>,
    /// Places in `reached` that have not been walked on from, by the bits of their distance from their seed.
    frontier: BinaryHeap<Reverse<(u32, u32)>>,
    /// The others, in order.
    order: Vec<u32>,
    /// How many places are known to have no room, with and without space to spare. That makes a mass join linear.
    pub taken: [usize; 2],
}

impl Flood {
    pub fn new(body: &Upright, seeds: Vec<Pose>) -> Self {
        let spacing = (2.01 * body.radius()).max(FINEST);
        let cell = Vec3::new(spacing, (2.0 * body.half_height()).max(FINEST), spacing);
        let (reached, seen, frontier, order) = Default::default();
        let mut flood = Self { cell, seeds, reached, seen, frontier, order, taken: [0; 2] };
        (0..flood.seeds.len()).for_each(|seed| flood.reach(flood.seeds[seed].pos, seed as u32));
        flood
    }

    pub fn seeds(&self) -> &[Pose] {
        &self.seeds
    }

    /// How many places have been asked for and found.
    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// Whether it has come to the cell that holds `pos`.
    pub fn covers(&self, pos: Vec3) -> bool {
        self.seen.contains(&self.key(pos))
    }

    /// The place with that rank, facing as its seed does.
    pub fn place(&mut self, rank: usize, scout: &mut Scout) -> Option<Pose> {
        while self.order.len() <= rank && self.order.len() < MOST_PLACES {
            let Reverse((_, next)) = self.frontier.pop()?;
            self.order.push(next);
            let (pos, seed) = self.reached[next as usize];
            let turn = Turn::new(self.seeds[seed as usize].yaw);
            for step in [Vec2::Y, Vec2::X, Vec2::NEG_X, Vec2::NEG_Y].map(|way| way * self.cell.x) {
                if !self.covers(pos + Vec3::new(step.x, 0.0, step.y))
                    && let (end, true) = scout.walk(pos, turn, step)
                {
                    self.reach(end, seed);
                }
            }
        }
        let (pos, seed) = self.reached[*self.order.get(rank)? as usize];
        Some(Pose { pos, ..self.seeds[seed as usize] })
    }

    fn reach(&mut self, pos: Vec3, seed: u32) {
        if self.seen.insert(self.key(pos)) {
            let distance = pos.distance_squared(self.seeds[seed as usize].pos);
            self.frontier.push(Reverse((distance.to_bits(), self.reached.len() as u32)));
            self.reached.push((pos, seed));
        }
    }

    fn key(&self, pos: Vec3) -> [i32; 3] {
        (pos / self.cell).round().to_array().map(|part| part as i32)
    }
}

/// Floods by role and by where they start. Left out: the spawn points.
#[derive(Clone, Debug, Default)]
pub(super) struct Floods {
    pack: Weak<Pack>,
    kept: Vec<((RoleIndex, Option<Pose>), Flood)>,
}

impl Floods {
    pub fn forget(&mut self) {
        self.kept.iter_mut().for_each(|(_, flood)| flood.taken = [0; 2]);
    }

    pub fn get(&mut self, pack: &Arc<Pack>, key: (RoleIndex, Option<Pose>), new: impl FnOnce() -> Flood) -> &mut Flood {
        if self.pack.as_ptr() != Arc::as_ptr(pack) {
            *self = Self { pack: Arc::downgrade(pack), kept: Vec::new() };
        }
        let found = self.kept.iter().position(|(other, _)| *other == key).unwrap_or_else(|| {
            self.kept.truncate(KEPT - 1);
            self.kept.push((key, new()));
            self.kept.len() - 1
        });
        self.kept[..=found].rotate_right(1);
        &mut self.kept[0].1
    }
}
