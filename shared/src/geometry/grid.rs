//! Finds the circles that are near a point on the ground.
//!
//! Circles are sorted by cell, so each row of a query is one run of memory that is tested four at a time. What costs in
//! a sparse crowd is the branch that depends on how full a cell is, and this has almost none.

use std::ops::Range;

use glam::Vec2;
use wide::f32x4;

const LANES: usize = 4;

/// Names an item until the grid is next [refiled](Grid::refile). They count from 0, in the order of filing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handle(pub u32);

/// A circle on the ground.
#[derive(Clone, Copy, Debug)]
pub struct Circle {
    /// As (x, z).
    pub centre: Vec2,
    /// In metres.
    pub radius: f32,
}

#[derive(Clone, Debug)]
struct Entry<T> {
    filed: Circle,
    /// Its cell while the grid is being sorted, and then its place in the sorted columns.
    place: u32,
    item: T,
}

/// Items with a circle each. Rows of cells are laid end to end and wrap round, so a table of any size covers any world.
#[derive(Clone, Debug)]
pub struct Grid<T> {
    cells_per_metre: f32,
    row_bits: u32,
    /// Where each cell's run starts, and then where the last one ends. Later additions follow, unsorted.
    starts: Vec<u32>,
    /// Each of these four has `LANES` spare places at its end.
    xs: Vec<f32>,
    zs: Vec<f32>,
    radii: Vec<f32>,
    handles: Vec<u32>,
    entries: Vec<Entry<T>>,
    largest_radius: f32,
    /// The furthest, along either axis, that a circle is from where it was filed.
    drift: f32,
}

impl<T> Grid<T> {
    /// An empty grid. A query is fastest when it reaches no further than half of `cell_size`.
    pub fn new(cell_size: f32) -> Self {
        let (starts, xs, zs, radii, handles, entries) = Default::default();
        let cells_per_metre = 1.0 / cell_size;
        let mut grid = Self {
            cells_per_metre,
            row_bits: 0,
            starts,
            xs,
            zs,
            radii,
            handles,
            entries,
            largest_radius: 0.0,
            drift: 0.0,
        };
        grid.refile(0, []);
        grid
    }

    /// Replaces the contents with `items`, of which there are `most` at most.
    pub fn refile(&mut self, most: usize, items: impl IntoIterator<Item = (Circle, T)>) {
        let cells = (most + most / 2).max(64).next_power_of_two();
        self.row_bits = cells.ilog2().div_ceil(2);
        self.starts.clear();
        self.starts.resize(cells + 1, 0);
        self.entries.clear();
        self.entries.reserve(most);
        let mut largest_radius = 0.0;
        for (filed, item) in items {
            let cell = self.cell(self.line(filed.centre.x), self.line(filed.centre.y));
            self.starts[cell] += 1;
            largest_radius = larger(largest_radius, filed.radius);
            self.entries.push(Entry { filed, place: cell as u32, item });
        }
        (self.largest_radius, self.drift) = (largest_radius, 0.0);

        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        self.resize_columns(most.max(self.entries.len()));
        for handle in 0..self.entries.len() {
            let start = &mut self.starts[self.entries[handle].place as usize];
            *start -= 1;
            let place = *start;
            self.put(handle, place);
        }
    }

    /// Adds an item. Every query tests it, until the next [`refile`](Self::refile).
    pub fn add(&mut self, filed: Circle, item: T) -> Handle {
        let handle = self.entries.len();
        self.entries.push(Entry { filed, place: 0, item });
        self.resize_columns(self.entries.len());
        self.put(handle, handle as u32);
        Handle(handle as u32)
    }

    /// How many items have been added since the last [`refile`](Self::refile).
    pub fn added(&self) -> usize {
        self.unsorted().len()
    }

    /// Moves an item's circle, and returns the item. The further any has moved, the more cells a query looks at.
    #[inline]
    pub fn shift(&mut self, handle: Handle, centre: Vec2) -> &mut T {
        let entry = &mut self.entries[handle.0 as usize];
        let moved = (centre - entry.filed.centre).abs();
        self.drift = larger(self.drift, larger(moved.x, moved.y));
        (self.xs[entry.place as usize], self.zs[entry.place as usize]) = centre.into();
        &mut entry.item
    }

    /// Hides an item from queries.
    pub fn remove(&mut self, handle: Handle) {
        self.xs[self.entries[handle.0 as usize].place as usize] = f32::NAN;
    }

    /// Visits once each item, other than `except`, whose circle touches `around`.
    #[inline]
    pub fn near(&self, around: Circle, except: Option<Handle>, mut visit: impl FnMut(&T)) {
        let except = except.map_or(u32::MAX, |handle| self.entries[handle.0 as usize].place);
        let (reach, cells) = (around.radius + self.largest_radius + self.drift, self.starts.len() - 1);
        let (column, row) = (self.line(around.centre.x - reach), self.line(around.centre.y - reach));
        let columns = (self.line(around.centre.x + reach) - column + 1) as usize;
        // Two rows where one would do are cheaper than a wrong guess at which it is.
        let rows = (self.line(around.centre.y + reach) - row + 1).max(2);
        if columns > 1 << self.row_bits || (rows as usize) << self.row_bits > cells {
            return self.scan_aside(0..self.entries.len() as u32, around, except, &mut visit);
        }
        for row in row..row + rows {
            let first = self.cell(column, row);
            self.scan(self.starts[first]..self.starts[cells.min(first + columns)], around, except, &mut visit);
            if first + columns > cells {
                self.scan_aside(0..self.starts[first + columns - cells], around, except, &mut visit);
            }
        }
        if !self.unsorted().is_empty() {
            self.scan_aside(self.unsorted(), around, except, &mut visit);
        }
    }

    #[inline(always)]
    fn scan(&self, run: Range<u32>, around: Circle, except: u32, visit: &mut impl FnMut(&T)) {
        let mut place = run.start;
        loop {
            let lanes = |column: &[f32]| {
                f32x4::from(*column[place as usize..].first_chunk::<LANES>().expect("each column has spare places"))
            };
            let (dx, dz) = (lanes(&self.xs) - around.centre.x, lanes(&self.zs) - around.centre.y);
            let reach = lanes(&self.radii) + around.radius;
            let in_run = (1 << (run.end - place).min(LANES as u32)) - 1;
            let excepted = 1 << except.wrapping_sub(place).min(LANES as u32);
            let mut touching = (dx * dx + dz * dz).simd_le(reach * reach).to_bitmask() & in_run & !excepted;
            while touching != 0 {
                visit(&self.entries[self.handles[(place + touching.trailing_zeros()) as usize] as usize].item);
                touching &= touching - 1;
            }
            place += LANES as u32;
            if place >= run.end {
                return;
            }
        }
    }

    /// Keeps the rare cases from being inlined beside the usual one.
    #[inline(never)]
    fn scan_aside(&self, run: Range<u32>, around: Circle, except: u32, mut visit: &mut dyn FnMut(&T)) {
        self.scan(run, around, except, &mut visit);
    }

    #[inline]
    fn unsorted(&self) -> Range<u32> {
        self.starts[self.starts.len() - 1]..self.entries.len() as u32
    }

    fn resize_columns(&mut self, count: usize) {
        for column in [&mut self.xs, &mut self.zs, &mut self.radii] {
            column.resize(count + LANES, 0.0);
        }
        self.handles.resize(count + LANES, 0);
    }

    #[inline]
    fn put(&mut self, handle: usize, place: u32) {
        let entry = &mut self.entries[handle];
        entry.place = place;
        let (Circle { centre, radius }, place) = (entry.filed, place as usize);
        (self.xs[place], self.zs[place], self.radii[place], self.handles[place]) =
            (centre.x, centre.y, radius, handle as u32);
    }

    /// The row or column that holds `coordinate`. It never falls as the coordinate rises, which is all that is needed.
    #[inline]
    fn line(&self, coordinate: f32) -> u32 {
        // In a float from 2²³ to 2²⁴ the low bits are the whole part, so adding does the rounding.
        const MIDDLE: f32 = (3 << 22) as f32;
        const FURTHEST: f32 = (1 << 20) as f32;
        let cells = larger(coordinate * self.cells_per_metre, -FURTHEST);
        (MIDDLE + if cells < FURTHEST { cells } else { FURTHEST }).to_bits()
    }

    #[inline]
    fn cell(&self, column: u32, row: u32) -> usize {
        (row << self.row_bits).wrapping_add(column) as usize & (self.starts.len() - 2)
    }
}

/// One instruction, where `f32::max` takes several to look after NaN.
#[inline]
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
