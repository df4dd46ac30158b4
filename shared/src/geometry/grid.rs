//! Finds what is near a point on the ground.

use glam::Vec2;

const NONE: u32 = u32::MAX;

/// A square of cells that wraps round, so that it covers any world. Each cell holds a list of items.
#[derive(Clone, Debug)]
pub struct Grid<T> {
    cells_per_metre: f32,
    side_bits: u32,
    heads: Vec<u32>,
    entries: Vec<(T, u32)>,
}

impl<T> Grid<T> {
    /// An empty grid. Queries are fastest when their radius is up to half of `cell_size`.
    pub fn new(cell_size: f32) -> Self {
        Self { cells_per_metre: 1.0 / cell_size, side_bits: 0, heads: vec![NONE], entries: Vec::new() }
    }

    /// Empties the grid and sizes it for `count` items.
    pub fn reset(&mut self, count: usize) {
        self.side_bits = (count.max(64) * 2).next_power_of_two().ilog2().div_ceil(2);
        self.heads.clear();
        self.heads.resize(1 << (2 * self.side_bits), NONE);
        self.entries.clear();
        self.entries.reserve(count);
    }

    /// Whether it holds so many more items than it was sized for that queries slow down.
    pub fn is_crowded(&self) -> bool {
        self.entries.len() > self.heads.len()
    }

    /// Files `item` under `at`, and returns its index.
    #[inline]
    pub fn insert(&mut self, at: Vec2, item: T) -> u32 {
        let cell = self.cell(self.line(at.x), self.line(at.y));
        let index = self.entries.len() as u32;
        self.entries.push((item, std::mem::replace(&mut self.heads[cell], index)));
        index
    }

    /// The item with that index. It stays filed where it was inserted.
    #[inline]
    pub fn get_mut(&mut self, index: u32) -> &mut T {
        &mut self.entries[index as usize].0
    }

    /// Visits once each item that was filed within `radius` of `at`, and some that are further.
    #[inline]
    pub fn near(&self, at: Vec2, radius: f32, mut visit: impl FnMut(&T)) {
        let lines = |centre: f32| {
            let first = self.line(centre - radius);
            first..self.line(centre + radius).min(first + (1 << self.side_bits) - 1) + 1
        };
        let columns = lines(at.x);
        for row in lines(at.y) {
            for column in columns.clone() {
                let mut next = self.heads[self.cell(column, row)];
                while let Some((item, after)) = self.entries.get(next as usize) {
                    visit(item);
                    next = *after;
                }
            }
        }
    }

    #[inline]
    fn line(&self, coordinate: f32) -> u32 {
        // The bias makes the cast round down. It is far past the world's edge, and rounding keeps the order.
        const BIAS: f32 = 32_768.0;
        (coordinate * self.cells_per_metre + BIAS).clamp(0.0, 2.0 * BIAS) as u32
    }

    #[inline]
    fn cell(&self, column: u32, row: u32) -> usize {
        let mask = (1 << self.side_bits) - 1;
        ((row & mask) << self.side_bits | column & mask) as usize
    }
}
