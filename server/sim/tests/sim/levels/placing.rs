//! Where actors are put on a level.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};
use hitframe_shared::pack::{Marker, Pack};
use hitframe_shared::{ActorId, Pose};
use hitframe_sim::{Command, Join};

use super::judge::Judge;
use super::mesh::Mesh;
use super::{floor, game_on, level};
use crate::crowds::assert_apart;
use crate::stage::Stage;

fn marked(mesh: &Mesh, markers: &[(&str, [f32; 3], f32)]) -> Stage {
    let marker =
        |&(name, pos, yaw): &(&str, [f32; 3], f32)| Marker { name: name.into(), pose: Pose { pos: pos.into(), yaw } };
    Stage::of(Pack { level: Some(Arc::new(level(mesh, markers.iter().map(marker).collect()))), ..game_on(mesh, 60) })
}

fn join(stage: &mut Stage, count: usize) -> Vec<Pose> {
    let ids: Vec<_> = (0..count).map(|_| stage.world.join(Join::default()).unwrap()).collect();
    let (pack, poses) = (stage.world.pack(), ids.into_iter().map(|id| stage.pose(id)));
    let judge = Judge::new(pack.level.as_ref().unwrap());
    poses.inspect(|&pose| assert!(!judge.is_inside(pack.roles[0].body, pose), "{pose:?}")).collect()
}

/// A closed room on a slab of its own size, with a roof as large.
fn room(half_side: f32) -> Mesh {
    let (mut mesh, outer) = (Mesh::default(), half_side + 0.3);
    mesh.block([-outer, -3.0, -outer], [outer, 0.0, outer]).block([-outer, 3.0, -outer], [outer, 3.3, outer]);
    mesh.fence(half_side, [0.0, 3.0]).clone()
}

#[test]
fn joiners_are_spread_over_the_spawn_points_and_then_around_them() {
    let markers = [("Spawn.001", [3.0, 0.9, 3.0], 1.0), ("Lamp", [0.0; 3], 0.0), ("spawn_2", [-3.0, -0.1, 4.0], 2.0)];
    let mut stage = marked(floor().add(&room(5.0), 0.0, [0.0; 3]), &markers);
    let poses = join(&mut stage, 60);
    let points = [Pose { pos: Vec3::new(3.0, 0.0, 3.0), yaw: 1.0 }, Pose { pos: Vec3::new(-3.0, 0.0, 4.0), yaw: 2.0 }];
    assert_eq!(poses[..2], points);
    assert!(poses[2..6].iter().all(|pose| points.iter().any(|point| point.pos.distance(pose.pos) < 3.0)));
    assert!(poses.iter().all(|pose| pose.pos.y == 0.0 && pose.pos.abs().max_element() < 5.0));
    assert_apart(&stage);
}

#[test]
fn with_no_spawn_points_joiners_start_on_the_main_floor_and_not_on_a_roof_or_in_a_solid() {
    for half_side in [8.0, 30.0] {
        let mut mesh = room(half_side);
        mesh.block([-2.0, 0.0, -2.0], [2.0, 2.5, 2.0]);
        for pose in join(&mut marked(&mesh, &[]), 40) {
            assert!(pose.pos.y == 0.0 && (2.0..half_side).contains(&pose.pos.xz().abs().max_element()), "{pose:?}");
        }
    }
    // A floor that is wound to face down, far from the origin, with nothing round it.
    let mut mesh = Mesh::default();
    mesh.quad([[90.0, 4.0, 0.0], [99.0, 4.0, 0.0], [99.0, 4.0, 9.0], [90.0, 4.0, 9.0]]);
    let mut stage = marked(&mesh, &[("Spawn", [0.0; 3], 0.0)]);
    let poses = join(&mut stage, 40);
    stage.until(30);
    assert!(stage.world.actors().map(|actor| actor.motor.pose()).eq(poses.iter().copied()));
    assert!(poses.iter().all(|pose| pose.pos.y == 4.0));
}

#[test]
fn a_home_is_kept_if_it_fits_and_is_otherwise_moved_on_its_own_side_of_the_wall() {
    let mut stage = marked(floor().block([-20.0, 0.0, 5.0], [20.0, 3.0, 5.05]), &[]);
    for (home, place) in [
        ([0.0, 2.0, 0.0], [0.0, 2.0, 0.0]),
        ([2.0, -0.1, 0.0], [2.0, 0.0, 0.0]),
        ([4.0, -0.7, 0.0], [4.0, 0.0, 0.0]),
        ([6.0, -9.0, 0.0], [6.0, -9.0, 0.0]),
        ([0.0, 0.0, 4.95], [0.0, 0.0, 4.7]),
        ([2.0, 0.0, 5.1], [2.0, 0.0, 5.35]),
    ] {
        let actor = stage.add("pill", home, 0.0);
        stage.assert_at(actor, place, 0.001);
    }
    let pile: Vec<_> = (0..50).map(|_| stage.add("pill", [10.0, 0.0, 4.6], 0.0)).collect();
    assert_apart(&stage);
    for pos in pile.into_iter().map(|actor| stage.pose(actor).pos) {
        assert!(pos.z < 4.71 && pos.distance(Vec3::new(10.0, 0.0, 4.6)) < 5.0, "{pos}");
    }
}

#[test]
fn in_a_full_room_newcomers_pass_through_others_until_there_is_space() {
    let mut stage = marked(&room(1.5), &[("Spawn", [0.0; 3], 0.0)]);
    let poses = join(&mut stage, 60);
    assert!(poses.iter().all(|pose| pose.pos.y == 0.0 && pose.pos.abs().max_element() < 1.5));
    stage.until(5);
    let passing = |stage: &Stage| stage.world.actors().filter(|actor| actor.motor.is_passing()).count();
    assert!(passing(&stage) >= 35);
    (6..60).for_each(|slot| _ = stage.world.apply(&Command::Leave(ActorId::first_in(slot))));
    stage.until(30);
    assert_eq!(passing(&stage), 0);
    assert_apart(&stage);
}

#[test]
fn ten_thousand_join_at_once_within_reach_of_one_spawn_point() {
    let poses = join(&mut marked(&floor(), &[("Spawn", [0.0; 3], 0.0)]), 10_000);
    let furthest = poses.iter().map(|pose| pose.pos.length()).fold(0.0, f32::max);
    assert!((80.0..150.0).contains(&furthest), "{furthest}");
}
