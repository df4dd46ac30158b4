//! Builds level meshes out of simple parts. The tests and the peer in `scripts/peers` compile this same file.

pub type Point = [f32; 3];

#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub vertices: Vec<Point>,
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    pub fn quad(&mut self, corners: [Point; 4]) -> &mut Self {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        self.triangles.extend([[0, 1, 2], [0, 2, 3]].map(|triangle| triangle.map(|corner| first + corner)));
        self
    }

    /// A closed box, wound to face outwards.
    pub fn block(&mut self, low: Point, high: Point) -> &mut Self {
        self.ramp(low, high, high[1])
    }

    /// A box whose top is at `start` on its -Z side.
    pub fn ramp(&mut self, low: Point, high: Point, start: f32) -> &mut Self {
        let corner = |bits: usize| {
            let [x, y, z] = [0, 1, 2].map(|axis| if bits & 4 >> axis == 0 { low[axis] } else { high[axis] });
            [x, if bits & 3 == 2 { start } else { y }, z]
        };
        for side in [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]] {
            self.quad(side.map(corner));
        }
        self
    }

    /// Steps that go up along +Z from `foot`.
    pub fn stairs(&mut self, [x, y, z]: Point, width: f32, [rise, tread]: [f32; 2], steps: u8) -> &mut Self {
        for step in (0..steps).map(f32::from) {
            self.block([x, y, z + tread * step], [x + width, y + rise * (step + 1.0), z + tread * (step + 1.0)]);
        }
        self
    }

    /// A square of ground about the origin, `cells` to a side, with `height` at each (x, z).
    pub fn ground(&mut self, half_side: f32, cells: u32, height: impl Fn(f32, f32) -> f32) -> &mut Self {
        let (first, lines) = (self.vertices.len() as u32, cells + 1);
        for index in 0..lines * lines {
            let [x, z] =
                [index / lines, index % lines].map(|line| half_side * (2.0 * line as f32 / cells as f32 - 1.0));
            self.vertices.push([x, height(x, z), z]);
        }
        for corner in (0..cells * cells).map(|cell| first + cell / cells * lines + cell % cells) {
            self.triangles
                .extend([[corner, corner + 1, corner + lines + 1], [corner, corner + lines + 1, corner + lines]]);
        }
        self
    }

    /// Four walls round a square about the origin.
    pub fn fence(&mut self, half_side: f32, [low, high]: [f32; 2]) -> &mut Self {
        let (inner, outer) = (half_side, half_side + 0.3);
        self.block([-outer, low, -outer], [outer, high, -inner]).block([-outer, low, inner], [outer, high, outer]);
        self.block([-outer, low, -inner], [-inner, high, inner]).block([inner, low, -inner], [outer, high, inner])
    }

    /// Adds `part`, turned by `yaw` and moved by `by`.
    pub fn add(&mut self, part: &Self, yaw: f32, by: Point) -> &mut Self {
        let (first, (sin, cos)) = (self.vertices.len() as u32, libm::sincosf(yaw));
        let placed = |&[x, y, z]: &Point| [x * cos + z * sin + by[0], y + by[1], z * cos - x * sin + by[2]];
        self.vertices.extend(part.vertices.iter().map(placed));
        self.triangles.extend(part.triangles.iter().map(|triangle| triangle.map(|corner| first + corner)));
        self
    }
}
