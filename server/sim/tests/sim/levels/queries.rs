//! Rays, and what a level may hold.

use glam::Vec3;
use hitframe_shared::pack::Level;
use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::judge::Judge;
use super::mesh::Mesh;
use super::roaming::junkyard;
use super::{floor, game_on, level};
use crate::stage::{Stage, seeded};

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_ray_is_cut_where_parry3d_cuts_it(seed: u64, centre in prop_oneof![Just(0.0_f32), Just(5_000.0)]) {
        let mut random = Pcg32::seed_from_u64(seed);
        let level = level(&junkyard(&mut random, centre), Vec::new());
        let judge = Judge::new(&level);
        for _ in 0..500 {
            let [from, to] = [(); 2].map(|()| Vec3::from([centre, 0.0, centre].map(|at| at + random.random_range(-6.0..6.0))));
            let (ours, theirs) = (level.cast_ray(from, to), judge.cut(from, to));
            prop_assert!((ours.unwrap_or(2.0) - theirs.unwrap_or(2.0)).abs() < 1e-3, "{ours:?}, not {theirs:?}");
        }
    }
}

#[test]
fn no_ray_passes_between_triangles_near_or_far() {
    let mut random = Pcg32::seed_from_u64(1);
    for out in [0.0, 15_000.0] {
        let mut hills = Mesh::default();
        hills.ground(10.0, 30, |x, z| 0.3 * libm::sinf(x + 0.5 * z));
        let level = level(Mesh::default().add(&hills, 0.7, [out, 0.0, out]), Vec::new());
        for triangle in &level.triangles {
            let [a, b, _] = triangle.map(|index| level.vertices[index as usize]);
            for at in [a, a.midpoint(b)].into_iter().filter(|at| at.distance(Vec3::new(out, 0.0, out)) < 9.0) {
                for way in [Vec3::Y, Vec3::new(random.random_range(-1.0..1.0), 2.0, random.random_range(-1.0..1.0))] {
                    assert!(level.cast_ray(at + way, at - way).is_some_and(|share| (share - 0.5).abs() < 1e-3), "{at}");
                }
            }
        }
    }
}

#[test]
fn a_level_of_one_triangle_or_of_none_with_area_answers_queries() {
    let corners = vec![Vec3::new(0.0, -2.0, 0.0), Vec3::new(4.0, -2.0, 0.0), Vec3::new(0.0, -2.0, 4.0)];
    let (from, to) = (Vec3::new(1.0, 0.0, 1.0), Vec3::new(1.0, -8.0, 1.0));
    let one = Level::new(corners.clone(), vec![[0, 1, 2]], Vec::new());
    assert_eq!((one.cast_ray(from, to), one.cast_ray(from, from), one.lowest()), (Some(0.25), None, -2.0));
    assert_eq!(Level::new(corners, vec![[0, 1, 1]], Vec::new()).cast_ray(from, to), None);
}

#[test]
fn a_pack_with_a_damaged_level_is_refused() {
    let fault = |damage: fn(&mut Mesh)| {
        let mut mesh = floor();
        damage(&mut mesh);
        game_on(&mesh, 60).validate().unwrap_err().to_string()
    };
    assert!(fault(|mesh| mesh.triangles[3][1] = 24).contains("triangle 3"));
    assert!(fault(|mesh| mesh.vertices[0][1] = f32::NAN).contains("NaN"));
    assert!(fault(|mesh| mesh.vertices[0][0] = 20_000.0).contains("20000"));
    assert!(fault(|mesh| mesh.triangles.clear()).contains("0 triangles"));
}

#[test]
fn a_million_tiny_triangles_beside_huge_ones_are_stood_on() {
    let mut mesh = Mesh::default();
    mesh.block([-15e3, -1.0, -15e3], [15e3, 0.0, 15e3]).ground(10.0, 708, |_, _| 0.25);
    let mut stage = Stage::of(game_on(&mesh, 60));
    let [near, far] = [0.0, 14e3].map(|x| stage.add("pill", [x, 1.0, 0.0], 0.0));
    stage.until(60);
    stage.assert_at(near, [0.0, 0.25, 0.0], 0.0);
    stage.assert_at(far, [14e3, 0.0, 0.0], 0.0);
}
