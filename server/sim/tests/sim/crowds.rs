//! Bodies block, slide, turn and come apart.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use glam::Vec3;
use hitframe_shared::{ActorId, Order, SkillId, State};
use hitframe_sim::{Command, Join};
use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::oracle::Exact;
use crate::stage::{Stage, seeded};

const ROLES: [&str; 5] = ["fighter", "plank", "ball", "drum", "pill"];

#[track_caller]
pub fn assert_apart(stage: &Stage) {
    let frame = stage.world.frame();
    let living: Vec<_> = frame.actors.iter().filter(|actor| actor.state != State::Dead).collect();
    for (index, a) in living.iter().enumerate() {
        for b in &living[..index] {
            let (solid_a, solid_b) = (Exact::from(a.body), Exact::from(b.body));
            let overlap = !solid_a.is_far_from(&solid_b, 0.0) && solid_a.is_deeper_than(&solid_b, 0.01);
            assert!(!overlap, "tick {}: {:?} is in {:?}", frame.status.tick, a.body, b.body);
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_turning_fighting_crowd_never_overlaps(
        seed: u64,
        tick_rate in prop::sample::select(vec![10, 30, 60, 128]),
        centre in prop_oneof![Just(0.0_f32), Just(5_000.0)],
    ) {
        let (mut random, mut stage) = (Pcg32::seed_from_u64(seed), Stage::new(&format!("tick_rate = {tick_rate}\nrespawn_ms = 200")));
        let actors: Vec<_> = (0..40).map(|index| {
            let [x, z] = [(); 2].map(|()| centre + random.random_range(-3.0..3.0));
            stage.add(ROLES[index % ROLES.len()], [x, 0.0, z], random.random_range(-180.0..180.0))
        }).collect();
        for tick in 1..=240 {
            for &actor in &actors {
                let inwards = Vec3::new(centre, 0.0, centre) - stage.pose(actor).pos;
                let direction = Some(libm::atan2f(inwards.x, inwards.z) + random.random_range(-1.0..1.0));
                let order = match random.random_range(0..60) {
                    0 => Order::Skill { skill: SkillId([2, 3, 13][random.random_range(0..3)]), direction, target: None },
                    1..20 => Order::Move { run: true, direction, facing: Some(random.random_range(-PI..PI)), throttle: 1.0 },
                    _ => continue,
                };
                let _ = stage.order(actor, order);
            }
            stage.until(tick);
            assert_apart(&stage);
        }
    }

    #[test]
    fn walking_and_turning_push_nobody(seed: u64, role in prop::sample::select(&ROLES[..])) {
        let (mut random, mut stage) = (Pcg32::seed_from_u64(seed), Stage::new(""));
        let ring: Vec<_> = (0..12_u8).map(|index| {
            let (sin, cos) = libm::sincosf(f32::from(index) * PI / 6.0);
            stage.add(ROLES[usize::from(index) % ROLES.len()], [2.5 * sin, 0.0, 2.5 * cos], random.random_range(0.0..360.0))
        }).collect();
        let (walker, before) = (stage.add(role, [0.0; 3], 0.0), ring.iter().map(|&actor| stage.pose(actor)).collect::<Vec<_>>());
        for leg in 1..=20 {
            stage.order(walker, Order::run(random.random_range(-PI..PI))).unwrap();
            stage.until(leg * 20);
        }
        prop_assert_eq!(ring.iter().map(|&actor| stage.pose(actor)).collect::<Vec<_>>(), before);
    }
}

#[test]
fn a_runner_slides_along_a_row_of_flush_boxes_without_catching() {
    for role in ["fighter", "pill"] {
        let mut stage = Stage::new("");
        (0..12_u8).for_each(|index| _ = stage.add("fighter", [0.6 * f32::from(index), 0.0, 0.6], 0.0));
        let runner = stage.add(role, [0.0; 3], 0.0);
        stage
            .order(runner, Order::Move { run: true, direction: Some(FRAC_PI_4), facing: Some(0.0), throttle: 1.0 })
            .unwrap();
        stage.until(60);
        stage.assert_at(runner, [5.0 * libm::sinf(FRAC_PI_4), 0.0, 0.0], 0.01);
    }
}

#[test]
fn a_fast_runner_at_ten_hertz_stops_at_a_thin_wall_and_passes_what_is_beside_its_path() {
    let mut pack = crate::stage::game("tick_rate = 10");
    pack.roles[4].run_speed = 40.0;
    let mut stage = Stage::of(pack);
    let runner = stage.add("pill", [0.0; 3], 0.0);
    stage.add("pill", [0.62, 0.0, 1.0], 0.0);
    stage.add("wall", [0.0, 0.0, 6.0], 0.0);
    stage.order(runner, Order::run(0.0)).unwrap();
    stage.until(5);
    stage.assert_at(runner, [0.0, 0.0, 5.6], 0.002);
}

#[test]
fn a_turn_beside_a_wall_shifts_the_one_who_turns() {
    let mut stage = Stage::new("");
    let (wall, plank) = (stage.add("wall", [0.0, 0.0, 0.3], 0.0), stage.add("plank", [0.0; 3], 90.0));
    stage.order(plank, Order::Move { run: false, direction: Some(PI), facing: None, throttle: 0.0 }).unwrap();
    stage.until(1);
    assert_eq!(stage.pose(plank).yaw, PI);
    stage.assert_at(plank, [0.0, 0.0, -1.0], 0.003);
    stage.assert_at(wall, [0.0, 0.0, 0.3], 0.0);
}

#[test]
fn a_turn_in_a_corridor_is_cut_short_and_finishes_once_there_is_room() {
    let mut stage = Stage::new("");
    let walls = [0.6, -0.6].map(|z| stage.add("wall", [0.0, 0.0, z], 0.0));
    let plank = stage.add("plank", [0.0; 3], 90.0);
    stage.order(plank, Order::Move { run: false, direction: Some(0.0), facing: None, throttle: 0.0 }).unwrap();
    stage.until(5);
    assert!((1.2..FRAC_PI_2 - 0.2).contains(&stage.pose(plank).yaw), "{:?}", stage.pose(plank));
    assert_apart(&stage);
    stage.world.apply(&Command::Leave(walls[0])).unwrap();
    stage.until(6);
    assert_eq!(stage.pose(plank).yaw, 0.0);
}

#[test]
fn a_pile_on_one_spot_comes_apart_and_stays_near() {
    let mut stage = Stage::new("");
    let pile: Vec<_> = (0..300).map(|index| stage.add(ROLES[index % ROLES.len()], [7.0, 0.0, 7.0], 0.0)).collect();
    stage.until(1);
    assert_apart(&stage);
    pile.into_iter().for_each(|actor| stage.assert_at(actor, [7.0, 0.0, 7.0], 25.0));
}

#[test]
fn one_who_falls_on_another_slips_off_and_lands() {
    let mut stage = Stage::new("");
    let (below, above) = (stage.add("drum", [0.0; 3], 0.0), stage.add("fighter", [0.1, 3.0, 0.0], 0.0));
    stage.until(30);
    stage.assert_at(above, [0.1, 3.0 - 9.81 / 8.0, 0.0], 0.001);
    for tick in 31..=120 {
        stage.until(tick);
        assert_apart(&stage);
    }
    assert_eq!((stage.pose(above).pos.y, stage.pose(below).pos), (0.0, Vec3::ZERO));
}

#[test]
fn a_clip_with_height_vaults_over_a_body_at_every_tick_rate() {
    for tick_rate in [10, 60, 128] {
        let mut stage = Stage::new(&format!("tick_rate = {tick_rate}"));
        let vaulter = stage.add("pill", [0.0; 3], 90.0);
        stage.add("drum", [1.5, 0.0, 0.0], 0.0);
        stage.start(vaulter, "vault");
        stage.until(tick_rate);
        stage.assert_at(vaulter, [3.0, 0.0, 0.0], 0.001);
        assert!((stage.pose(vaulter).yaw - FRAC_PI_2).abs() < 1e-4);
    }
}

#[test]
fn joiners_take_the_free_point_nearest_to_the_origin() {
    let mut stage = Stage::new("");
    let join = |stage: &mut Stage| stage.world.join(Join::default()).unwrap();
    let joined: Vec<ActorId> = (0..1_000).map(|_| join(&mut stage)).collect();
    let places: Vec<_> = joined.iter().map(|&actor| stage.pose(actor).pos).collect();
    assert!(places.is_sorted_by_key(|pos| pos.length_squared()) && places.iter().all(|&pos| pos % 3.0 == Vec3::ZERO));
    assert_eq!((places[0], places[4].length(), places[5].length_squared()), (Vec3::ZERO, 3.0, 18.0));
    assert_apart(&stage);

    stage.world.apply(&Command::Leave(joined[2])).unwrap();
    let newcomer = join(&mut stage);
    assert_eq!(stage.pose(newcomer).pos, places[2]);
    assert!(newcomer != joined[2] && stage.world.actor(joined[2]).is_none());
}
