//! The level of the crowd benchmark. The peer in `scripts/peers` compiles this same file.

use crate::mesh::Mesh;

const HALF_SIDE: f32 = 160.0;
const PLOT: f32 = 25.0;
/// Above all that can be stood on.
pub const SKY: f32 = 6.0;

fn hills(x: f32, z: f32) -> f32 {
    1.5 * libm::sinf(x / 6.0) * libm::cosf(z / 7.0) + 0.3 * libm::sinf((x + z) / 2.0)
}

/// Fenced hills in triangles of 2 m. Each plot has two walls, and a storey on pillars with stairs and a ramp up to it.
pub fn land() -> Mesh {
    let mut plot = Mesh::default();
    plot.block([-4.0, 2.6, -4.0], [4.0, 2.8, 4.0]);
    for [x, z] in [[-4.0, -4.0], [-4.0, 3.6], [3.6, -4.0], [3.6, 3.6]] {
        plot.block([x, -3.0, z], [x + 0.4, 2.6, z + 0.4]);
    }
    plot.stairs([-3.5, -1.2, -8.8], 3.0, [0.25, 0.3], 16).ramp([0.5, -3.0, -11.0], [3.5, 2.8, -4.0], -1.2);
    plot.block([-9.0, -3.0, -5.0], [-8.7, 3.0, 5.0]).block([-5.0, -3.0, 8.7], [5.0, 3.0, 9.0]);

    let mut land = Mesh::default();
    land.ground(HALF_SIDE, HALF_SIDE as u32, hills).fence(HALF_SIDE - 1.0, [-3.0, 9.0]);
    for index in 0..144_u8 {
        let [x, z] = [index / 12, index % 12].map(|line| (f32::from(line) - 5.5) * PLOT);
        land.add(&plot, f32::from(index), [x, hills(x, z), z]);
    }
    land
}
