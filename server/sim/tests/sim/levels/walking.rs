//! One body against walls, steps, slopes and ceilings.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Vec3, Vec3Swizzles};
use hitframe_shared::{ActorId, Order, State, Turn};

use super::judge::Judge;
use super::mesh::Mesh;
use super::{ROLES, floor, game_on};
use crate::stage::Stage;

const RATES: [u32; 3] = [10, 60, 128];

/// Every role at every rate, at `from`, running at 5 m/s along `direction` and facing +Z.
fn runners(mesh: &Mesh, from: [f32; 3], direction: f32) -> impl Iterator<Item = Runner> {
    RATES.into_iter().flat_map(|rate| ROLES.map(|role| (rate, role))).map(move |(rate, role)| {
        let mut stage = Stage::of(game_on(mesh, rate));
        let id = stage.add(role, from, 0.0);
        stage
            .order(id, Order::Move { run: true, direction: Some(direction), facing: Some(0.0), throttle: 1.0 })
            .unwrap();
        // Shown only if the test fails.
        println!("{role} at {rate} Hz");
        Runner { judge: Judge::new(stage.world.pack().level.as_ref().unwrap()), stage, id, rate }
    })
}

struct Runner {
    stage: Stage,
    judge: Judge,
    id: ActorId,
    rate: u32,
}

impl Runner {
    fn half(&self) -> Vec3 {
        self.stage.world.pack()[self.stage.world.actor(self.id).unwrap().motor.role()].body.half_extents()
    }

    /// Runs on, never inside the level and always on it if `grounded`. Returns where it was after each tick.
    #[track_caller]
    fn run(&mut self, seconds: u32, grounded: bool) -> Vec<Vec3> {
        let mut path = Vec::new();
        for _ in 0..seconds * self.rate {
            self.stage.world.step(&[]);
            let motor = &self.stage.world.actor(self.id).unwrap().motor;
            let (body, pose) = (self.stage.world.pack()[motor.role()].body, motor.pose());
            assert!(!self.judge.is_inside(body, pose), "inside at {pose:?}");
            assert!(!grounded || self.judge.touches(body, pose, 0.005), "in the air at {pose:?}");
            path.push(pose.pos);
        }
        path
    }

    #[track_caller]
    fn ends_at(&self, pos: [f32; 3]) {
        self.stage.assert_at(self.id, pos, 0.01);
    }
}

#[test]
fn a_step_is_climbed_at_full_speed_up_to_the_step_height_and_no_higher() {
    for mut runner in runners(floor().block([-5.0, 0.0, 2.0], [5.0, 0.35, 20.0]), [0.0; 3], 0.0) {
        runner.run(2, true);
        runner.ends_at([0.0, 0.35, 10.0]);
    }
    for mut runner in runners(floor().block([-5.0, 0.0, 2.0], [5.0, 0.37, 20.0]), [0.0; 3], 0.0) {
        runner.run(2, true);
        runner.ends_at([0.0, 0.0, 2.0 - runner.half().z]);
    }
}

#[test]
fn a_bevelled_step_and_a_low_sheet_are_stepped_over() {
    let mut mesh = floor();
    mesh.ramp([-5.0, -0.1, 2.0], [5.0, 0.3, 2.15], 0.0).block([-5.0, 0.0, 2.15], [5.0, 0.3, 20.0]);
    mesh.quad([[-5.0, 0.3, 6.0], [5.0, 0.3, 6.0], [5.0, 0.6, 6.0], [-5.0, 0.6, 6.0]]);
    for mut runner in runners(&mesh, [0.0; 3], 0.0) {
        runner.run(2, true);
        runner.ends_at([0.0, 0.3, 10.0]);
    }
}

#[test]
fn stairs_and_slopes_are_walked_up_and_down_at_full_speed_and_on_the_ground() {
    let (mut stairs, mut slope) = (floor(), floor());
    stairs.stairs([-5.0, 0.0, 2.0], 10.0, [0.25, 0.25], 19).block([-5.0, 0.0, 6.75], [5.0, 4.75, 20.0]);
    slope.ramp([-5.0, -0.5, 2.0], [5.0, 4.75, 6.0], 0.0).block([-5.0, 0.0, 6.0], [5.0, 4.75, 20.0]);
    for mesh in [stairs, slope] {
        for mut runner in runners(&mesh, [0.0; 3], 0.0) {
            runner.run(2, true);
            runner.ends_at([0.0, 4.75, 10.0]);
        }
        for mut runner in runners(&mesh, [0.0, 4.75, 10.0], PI) {
            runner.run(2, true);
            runner.ends_at([0.0; 3]);
        }
    }
}

#[test]
fn a_steeper_slope_is_not_climbed_or_stood_on_however_finely_it_is_cut() {
    for cells in [2, 200] {
        let mut mesh = Mesh::default();
        mesh.ground(10.0, cells, |_, z| 1.28 * z.max(0.0));
        for mut runner in runners(&mesh, [-4.0, 0.0, -2.0], 0.3) {
            let highest = runner.run(3, true).iter().map(|pos| pos.y).fold(0.0, f32::max);
            assert!(highest < 0.01, "it got to {highest}");
            assert!((runner.stage.pose(runner.id).pos.x + 4.0 - 15.0 * libm::sinf(0.3)).abs() < 0.05);
        }
        // It comes down on the slope, and runs uphill all the while.
        for mut runner in runners(&mesh, [0.0, 8.0, 3.0], 0.0) {
            let path = runner.run(6, false);
            assert!(path.last().unwrap().y < 0.01, "it stayed at {:?}", path.last());
        }
    }
}

#[test]
fn jumping_again_and_again_does_not_get_up_a_steep_slope_or_through_a_ceiling() {
    let (mut bank, mut porch) = (Mesh::default(), floor());
    bank.ground(40.0, 80, |_, z| 1.28 * z.max(0.0));
    porch.block([-9.0, 2.2, -9.0], [9.0, 2.3, 99.0]);
    for (mesh, apex) in [(bank, 1.0), (porch, 0.4)] {
        let mut pack = game_on(&mesh, 60);
        pack.roles.iter_mut().for_each(|role| role.jump_height = 1.0);
        let mut stage = Stage::of(pack);
        let (jumper, mut highest) = (stage.add("pill", [0.0, 0.0, -0.5], 0.0), 0.0_f32);
        stage.order(jumper, Order::run(0.0)).unwrap();
        for tick in 1..=900 {
            let _ = stage.order(jumper, Order::Jump);
            stage.until(tick);
            highest = highest.max(stage.pose(jumper).pos.y);
        }
        assert!((highest - apex).abs() < 0.02, "{highest}");
    }
}

#[test]
fn a_game_sets_its_own_step_height_and_steepest_slope() {
    let mut mesh = floor();
    mesh.ramp([-2.0, -1.0, 2.0], [2.0, 3.0, 6.0], 0.0).block([-2.0, 0.0, 6.0], [2.0, 3.0, 20.0]);
    mesh.block([8.0, 0.0, 2.0], [12.0, 0.6, 20.0]);
    for (step_height, degrees, ends) in
        [(0.0, 40.0_f32, [[0.0, 3.0, 10.0], [10.0, 0.0, 1.7]]), (0.6, 30.0, [[0.0, 0.0, 1.7], [10.0, 0.6, 10.0]])]
    {
        let mut pack = game_on(&mesh, 60);
        (pack.rules.step_height, pack.rules.max_slope) = (step_height, degrees.to_radians());
        let mut stage = Stage::of(pack);
        let runners = [0.0, 10.0].map(|x| stage.add("pill", [x, 0.0, 0.0], 0.0));
        runners.into_iter().for_each(|runner| stage.order(runner, Order::run(0.0)).unwrap());
        stage.until(120);
        runners.into_iter().zip(ends).for_each(|(runner, end)| stage.assert_at(runner, end, 0.01));
    }
}

#[test]
fn a_runner_falls_off_an_edge_at_full_speed_and_for_ever_if_nothing_is_below() {
    for mut runner in runners(floor().block([-5.0, 0.0, -5.0], [5.0, 3.0, 2.0]), [0.0, 3.0, 0.0], 0.0) {
        let path = runner.run(2, false);
        assert!(path.iter().any(|pos| (1.0..2.0).contains(&pos.y)));
        runner.ends_at([0.0, 0.0, 10.0]);
    }
    for mut runner in runners(&floor(), [0.0, 0.0, 502.0], 0.0) {
        runner.run(1, false);
        runner.ends_at([0.0, -9.81 / 2.0, 507.0]);
    }
}

#[test]
fn sliding_does_not_catch_on_the_seams_of_a_wall_near_or_far() {
    for (out, yaw) in [(0.0, 0.0), (0.0, 0.4), (5_000.0, 0.0), (5_000.0, 0.4)] {
        let (mut wall, mut mesh) = (Mesh::default(), Mesh::default());
        (-8..60_i8).map(f32::from).for_each(|x| _ = wall.block([x * 0.25, 0.0, 1.5], [x * 0.25 + 0.25, 3.0, 1.55]));
        mesh.add(wall.ground(20.0, 40, |_, _| 0.0), yaw, [out, 7.0, out]);
        for angle in [0.3, 0.8, 1.2] {
            for mut runner in runners(&mesh, [out, 7.0, out], yaw + angle) {
                let path = runner.run(2, true);
                assert!(path.iter().all(|pos| pos.y == 7.0));
                let along = (path.last().unwrap().xz() - out).dot(Turn::new(yaw).left());
                // Far out, each step is rounded to half a millimetre.
                assert!((along - 10.0 * libm::sinf(angle)).abs() < 0.01 + out * 3e-5, "{along} at {angle}, {out} out");
            }
        }
    }
}

#[test]
fn nothing_passes_a_sheet_at_the_highest_speed() {
    let mut mesh = floor();
    mesh.quad([[-400.0, 0.0, 70.0], [400.0, 0.0, 70.0], [400.0, 3.0, 70.0], [-400.0, 3.0, 70.0]]);
    for (rate, role) in RATES.into_iter().flat_map(|rate| ROLES.map(|role| (rate, role))) {
        let mut pack = game_on(&mesh, rate);
        pack.roles.iter_mut().for_each(|role| role.run_speed = 500.0);
        let depth = pack[pack.role_named(role).unwrap()].body.half_extents().z;
        let mut stage = Stage::of(pack);
        let (runner, faller) = (stage.add(role, [0.0; 3], 0.0), stage.add(role, [9.0, 2_000.0, 0.0], 0.0));
        stage.order(runner, Order::run(0.0)).unwrap();
        stage.until(21 * u64::from(rate));
        stage.assert_at(runner, [0.0, 0.0, 70.0 - depth], 0.003);
        stage.assert_at(faller, [9.0, 0.0, 0.0], 0.0);
    }
}

#[test]
fn a_low_gap_blocks_and_a_storey_overhead_does_not() {
    for mut runner in runners(floor().block([-5.0, 1.5, 2.0], [5.0, 1.6, 20.0]), [0.0; 3], 0.0) {
        runner.run(2, true);
        runner.ends_at([0.0, 0.0, if runner.half().y < 0.75 { 10.0 } else { 2.0 - runner.half().z }]);
    }
    // The floor rises to meet a ceiling, and the runner slides along the line at which it just fits.
    let mut mesh = floor();
    mesh.ramp([-50.0, -0.5, 2.0], [50.0, 2.0, 6.0], 0.0).block([-50.0, 2.2, -9.0], [50.0, 2.4, 20.0]);
    for mut runner in runners(&mesh, [0.0; 3], 0.5) {
        let end = *runner.run(3, true).last().unwrap();
        assert!((end.y + 2.0 * runner.half().y - 2.2).abs() < 0.08, "{end}");
        assert!((end.x - 15.0 * libm::sinf(0.5)).abs() < 0.05, "{end}");
    }
}

#[test]
fn a_ceiling_cuts_a_leap_short() {
    let mut stage = Stage::of(game_on(floor().block([-9.0, 2.5, -9.0], [9.0, 2.6, 9.0]), 60));
    let leaper = stage.add("pill", [0.0; 3], 0.0);
    stage.start(leaper, "vault");
    stage.until(15);
    stage.assert_at(leaper, [0.0, 0.7, 1.125], 0.001);
    stage.until(60);
    stage.assert_at(leaper, [0.0, 0.0, 3.0], 0.001);
}

#[test]
fn a_turn_is_shifted_by_a_wall_and_cut_short_in_a_corridor() {
    let mut mesh = floor();
    mesh.block([-20.0, 0.0, 0.2], [20.0, 3.0, 0.25]).block([5.0, 0.0, -0.85], [20.0, 3.0, -0.8]);
    let mut stage = Stage::of(game_on(&mesh, 60));
    let [free, hemmed] = [0.0, 10.0].map(|x| stage.add("plank", [x, 0.0, 0.0], 90.0));
    for plank in [free, hemmed] {
        stage.order(plank, Order::Move { run: false, direction: Some(0.0), facing: None, throttle: 0.0 }).unwrap();
    }
    stage.until(5);
    stage.assert_at(free, [0.0, 0.0, -1.0], 0.003);
    assert_eq!(stage.pose(free).yaw, 0.0);
    stage.assert_at(hemmed, [10.0, 0.0, -0.3], 0.1);
    assert!((1.2..FRAC_PI_2 - 0.2).contains(&stage.pose(hemmed).yaw), "{:?}", stage.pose(hemmed));
}

#[test]
fn the_dead_fall_onto_the_level() {
    let mut stage = Stage::of(game_on(floor().block([-5.0, 0.0, -5.0], [5.0, 1.0, 5.0]), 60));
    let (killer, victim) = (stage.add("fighter", [0.0, 1.0, 0.0], 0.0), stage.add("fighter", [0.0, 2.0, 1.2], 0.0));
    stage.start(killer, "kill");
    stage.until(12);
    assert!(stage.state(victim) == State::Dead && stage.pose(victim).pos.y > 1.5);
    stage.until(60);
    stage.assert_at(victim, [0.0, 1.0, 1.2], 0.0);
}
