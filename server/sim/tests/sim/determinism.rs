//! The same pack and input give the same world.

use std::f32::consts::PI;
use std::sync::Arc;

use hitframe_shared::{ActorId, Order, RoleIndex, SkillId, VerdictKind};
use hitframe_sim::{Command, Join, World};
use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::stage::{Stage, game, seeded};

const TICKS: usize = 400;

/// Joins, leaves and orders for a brawl near the origin. Some of them are rejected.
fn brawl(seed: u64) -> Vec<Vec<Command>> {
    let mut random = Pcg32::seed_from_u64(seed);
    let mut command = || {
        let (actor, direction) = (ActorId::first_in(random.random_range(0..24)), random.random_range(-PI..PI));
        let order = match random.random_range(0..200) {
            0 => return Command::Leave(actor),
            1..6 => {
                let at = hitframe_shared::Pose { pos: [direction, 0.0, 0.0].into(), yaw: direction };
                return Command::Join(Join {
                    role: RoleIndex(random.random_range(0..10) % 6 % 5),
                    at: Some(at),
                    ..Join::default()
                });
            }
            6..150 => {
                Order::Skill { skill: SkillId(random.random_range(1..14)), direction: Some(direction), target: None }
            }
            _ => Order::walk(direction),
        };
        Command::Order { actor, order, rewind_ms: random.random_range(0.0..400.0) }
    };
    (0..TICKS).map(|_| (0..6).map(|_| command()).collect()).collect()
}

fn world() -> World {
    World::new(Arc::new(game("respawn_ms = 500")))
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn watching_changes_neither_the_hash_nor_any_touch(seed: u64) {
        let (mut watched, mut unwatched) = (world(), world());
        watched.set_watched(true);
        for input in brawl(seed) {
            watched.step(&input);
            unwatched.step(&input);
            let touches: Vec<_> = watched.verdicts().iter().filter(|verdict| verdict.kind != VerdictKind::Missed).copied().collect();
            prop_assert_eq!((watched.hash(), &touches[..]), (unwatched.hash(), unwatched.verdicts()));
        }
    }

    #[test]
    fn a_world_that_is_restored_after_every_tick_stays_the_same(seed: u64) {
        let (mut steady, mut restored) = (world(), world());
        for input in brawl(seed) {
            steady.step(&input);
            restored.step(&input);
            prop_assert_eq!((steady.hash(), steady.verdicts()), (restored.hash(), restored.verdicts()));
            restored = World::restore(steady.pack().clone(), Default::default(), &restored.checkpoint()).unwrap();
        }
    }

    #[test]
    fn hits_do_not_depend_on_the_order_of_actors(
        order in Just((0..9).collect::<Vec<usize>>()).prop_shuffle(),
        skills in prop::array::uniform9((1_u32..11, -PI..PI)),
    ) {
        let outcome = |order: &[usize]| {
            let (mut stage, mut actors) = (Stage::new(""), [ActorId(0); 9]);
            for &index in order {
                actors[index] = stage.add("fighter", [(index % 3) as f32 * 1.2, 0.0, (index / 3) as f32 * 1.2], 0.0);
                let (skill, direction) = skills[index];
                stage.order(actors[index], Order::Skill { skill: SkillId(skill), direction: Some(direction), target: None }).unwrap();
            }
            stage.until(10);
            actors.map(|actor| (stage.hp(actor), stage.world.actor(actor).unwrap().motor.activity()))
        };
        prop_assert_eq!(outcome(&order), outcome(&[0, 1, 2, 3, 4, 5, 6, 7, 8]));
    }
}

/// A change that means to alter the simulation pins the new hash. Any other change, or another platform, must not.
#[test]
fn a_long_brawl_ends_on_its_pinned_hash() {
    let (mut world, mut touches) = (world(), 0);
    for input in brawl(1) {
        world.step(&input);
        touches += world.verdicts().len();
    }
    assert!(touches > 50, "only {touches} touches");
    assert_eq!(format!("{:016x}", world.hash()), "92ae7c882230c648");
}
