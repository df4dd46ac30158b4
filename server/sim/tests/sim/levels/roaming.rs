//! Crowds of every shape on levels that are thrown together at random.

use std::f32::consts::PI;
use std::sync::Arc;

use glam::Vec3;
use hitframe_shared::{Order, Shape, SkillId};
use hitframe_sim::{Command, World};
use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::judge::Judge;
use super::mesh::Mesh;
use super::{ROLES, game_on};
use crate::crowds::assert_apart;
use crate::stage::{Stage, seeded};

/// Fenced hills, some too steep, strewn with blocks, stairs, ramps, decks and loose triangles that cut through each other.
pub fn junkyard(random: &mut Pcg32, centre: f32) -> Mesh {
    let (mut yard, hills) = (Mesh::default(), random.random_range(0.0..1.6));
    yard.ground(9.0, 18, |x, z| hills * libm::sinf(0.9 * x) * libm::cosf(0.7 * z)).fence(8.0, [-3.0, 60.0]);
    for _ in 0..14 {
        let (mut part, kind) = (Mesh::default(), random.random_range(0..5));
        let mut size = |most: f32| random.random_range(0.02..most);
        match kind {
            0 => part.block([0.0, -2.0, 0.0], [size(3.0), size(1.5), size(1.0)]),
            1 => part.stairs([0.0; 3], size(3.0), [size(0.4), 0.2 + size(0.3)], 6),
            2 => part.ramp([0.0, -2.0, 0.0], [size(3.0), size(3.0), size(4.0)], -0.5),
            3 => part.block([0.0, 1.0 + size(1.0), 0.0], [size(4.0), 2.1, size(4.0)]),
            _ => part.quad([(); 4].map(|()| [size(3.0), size(3.0) - 1.0, size(3.0)])),
        };
        let [x, z] = [(); 2].map(|()| random.random_range(-7.0..7.0));
        yard.add(&part, random.random_range(-PI..PI), [x, 0.0, z]);
    }
    Mesh::default().add(&yard, 0.0, [centre, 0.0, centre]).clone()
}

fn any_order(random: &mut Pcg32) -> Option<Order> {
    let direction = Some(random.random_range(-PI..PI));
    match random.random_range(0..80) {
        0 => Some(Order::Skill { skill: SkillId([2, 13][random.random_range(0..2)]), direction, target: None }),
        1 => Some(Order::Stop),
        8 => Some(Order::Jump),
        2..8 => Some(Order::Move { run: true, direction, facing: Some(random.random_range(-PI..PI)), throttle: 1.0 }),
        _ => None,
    }
}

fn crowded_junkyard(random: &mut Pcg32, tick_rate: u32, centre: f32) -> Stage {
    let mut pack = game_on(&junkyard(random, centre), tick_rate);
    pack.roles.iter_mut().for_each(|role| (role.hp, role.jump_height) = (1_000_000, 1.2));
    if random.random_bool(0.5) {
        pack.rules.step_height = [0.0, 0.2, 0.8][random.random_range(0..3)];
        pack.rules.max_slope = random.random_range(0.5..1.4);
        let [a, b, c, d, e] = [(); 5].map(|()| random.random_range(0.03..0.8));
        pack.roles[0].body = Shape::Box { width: a, height: 2.0 * b, depth: c };
        (pack.roles[2].body, pack.roles[3].body) =
            (Shape::Sphere { radius: d }, Shape::Cylinder { radius: e, height: a });
    }
    let mut stage = Stage::of(pack);
    for index in 0..30 {
        let [x, z] = [(); 2].map(|()| centre + random.random_range(-6.0..6.0));
        stage.add(
            ROLES[index % ROLES.len()],
            [x, random.random_range(1.6..5.0), z],
            random.random_range(-180.0..180.0),
        );
    }
    stage
}

fn orders(world: &World, random: &mut Pcg32) -> Vec<Command> {
    world
        .actors()
        .filter_map(|actor| Some(Command::Order { actor: actor.id, order: any_order(random)?, rewind_ms: 0.0 }))
        .collect()
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn nobody_ends_a_tick_inside_the_level_or_another_or_beyond_a_wall(
        seed: u64,
        tick_rate in prop::sample::select(vec![10, 30, 60, 128]),
        centre in prop_oneof![Just(0.0_f32), Just(5_000.0)],
    ) {
        let mut random = Pcg32::seed_from_u64(seed);
        let mut stage = crowded_junkyard(&mut random, tick_rate, centre);
        let pack = Arc::clone(stage.world.pack());
        let (judge, mut metres) = (Judge::new(pack.level.as_ref().unwrap()), 0.0);
        for tick in 1..=300 {
            let before: Vec<_> = stage.world.actors().map(|actor| actor.motor.pose()).collect();
            stage.world.step(&orders(&stage.world, &mut random));
            assert_apart(&stage);
            for (actor, before) in stage.world.actors().zip(before) {
                let (body, pose) = (pack[actor.motor.role()].body, actor.motor.pose());
                let within = (pose.pos - Vec3::new(centre, 0.0, centre)).with_y(0.0).abs().max_element() < 8.0;
                prop_assert!(within && pose.pos.y > -2.0, "tick {tick}: {body} is out at {pose:?}");
                prop_assert!(!judge.is_inside(body, pose), "tick {tick}: {body} is inside at {pose:?} from {before:?}");
                // A long step may bend round a corner, and a low body may hop over one.
                let through = tick_rate >= 60 && body.half_extents().min_element() >= 0.15 && judge.parts(body, before, pose);
                prop_assert!(!through, "tick {tick}: {body} went through, from {before:?} to {pose:?}");
                metres += before.pos.distance(pose.pos);
            }
        }
        let speed = metres / 30.0 * tick_rate as f32 / 300.0;
        prop_assert!(speed > 0.3, "a crowd that moves at {speed} m/s proves little");
    }
}

#[test]
fn a_world_on_a_level_goes_on_the_same_from_a_checkpoint() {
    let mut random = Pcg32::seed_from_u64(3);
    let mut world = crowded_junkyard(&mut random, 60, 0.0).world;
    for _ in 0..20 {
        world.step(&[]);
        let mut restored = World::restore(Arc::clone(world.pack()), Default::default(), &world.checkpoint()).unwrap();
        for tick in 0..15 {
            let mut input = orders(&world, &mut random);
            input.extend((tick % 7 == 0).then(|| Command::Join(Default::default())));
            world.step(&input);
            restored.step(&input);
        }
        assert_eq!(world.hash(), restored.hash());
    }
}
