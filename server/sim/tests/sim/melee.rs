//! Every feature at once, with a game's own rules and reloads: it stays deterministic, and nobody gets stuck.

use std::f32::consts::PI;
use std::sync::Arc;

use hitframe_shared::{ActorId, Order, Pose, RoleIndex, SkillId, State, Verdict, VerdictKind};
use hitframe_sim::{Command, GameRules, Join, Message, Rulebook, World};
use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use crate::dojo::{WALLED, dojo_with};
use crate::stage::seeded;

/// Uses every hook, and everything that a hook can do.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Meddler {
    deaths: i64,
    summoned: Option<ActorId>,
}

impl GameRules for Meddler {
    fn join(&mut self, world: &World, join: &mut Join) -> Result<(), String> {
        join.team = (world.actor_count().is_multiple_of(3)).then_some(1);
        if world.actor_count() < 24 { Ok(()) } else { Err("full".into()) }
    }

    fn order(&mut self, world: &World, _: ActorId, order: Order) -> Option<Order> {
        (!world.tick().0.is_multiple_of(17)).then_some(order)
    }

    fn damage(&mut self, _: &World, verdict: &Verdict) -> i32 {
        verdict.damage * 2
    }

    fn hit(&mut self, world: &mut World, verdict: &Verdict) {
        assert_ne!(verdict.kind, VerdictKind::Missed);
        if world.random() < 0.1 {
            let _ = world.hurt(verdict.attacker, 30, Some(verdict.target));
        }
    }

    fn death(&mut self, world: &mut World, victim: ActorId, _: Option<ActorId>) {
        self.deaths += 1;
        let _ = world.set_custom(victim, "death", self.deaths);
        let _ = self.summoned.take().map(|old| world.remove(old));
        self.summoned =
            world.join(Join { role: RoleIndex(3), at: Some(Pose::default()), monster: true, ..Join::default() }).ok();
    }

    fn message(&mut self, world: &mut World, from: ActorId, _: &Message) {
        world.teleport(from, Pose::default()).and(world.give_effect(from, "chill", None)).unwrap();
    }
}

fn melee(seed: u64) -> Vec<Vec<Command>> {
    let settings = "respawn_ms = 500\ninput_buffer_ms = 100\ndefence_grace_ms = 150";
    let packs = [
        dojo_with(settings, &[("0 0 30", "0 0 -4"), (",30,100,", ",1,100,")]),
        dojo_with(
            &format!("{settings}\nmax_rewind_ms = 50\n{WALLED}"),
            &[("cost\n", "cost\n0,first,1,0\n"), ("burn,120", "new,,,1,,\nburn,90")],
        ),
    ]
    .map(Arc::new);
    let mut random = Pcg32::seed_from_u64(seed);
    let mut command = || {
        let (actor, direction) = (ActorId::first_in(random.random_range(0..20)), random.random_range(-PI..PI));
        let order = match random.random_range(0..1_000) {
            0 => return Command::Reload(packs[random.random_range(0..2)].clone()),
            1 => return Command::Leave(actor),
            2..6 => return Command::Message(actor, Message::default()),
            6..30 => {
                let at = Some(Pose { pos: [direction, 0.0, random.random_range(0.0..4.0)].into(), yaw: direction });
                return Command::Join(Join {
                    role: RoleIndex(random.random_range(0..12_u16).saturating_sub(9)),
                    at,
                    ..Join::default()
                });
            }
            30..40 => return Command::Lag { actor, ms: random.random_range(-100.0..300.0) },
            40..60 => Order::Jump,
            60..120 => Order::Release { direction: Some(direction) },
            // The guard, which would else too seldom be up to be broken.
            120..220 => Order::skill(SkillId(10)),
            // The dodge, the parry and the grab, which would else too seldom be part of a hold.
            220..280 => Order::skill(SkillId(random.random_range(27..29))),
            280..340 => Order::Skill { skill: SkillId(8), direction: Some(direction), target: None },
            340..800 => {
                Order::Skill { skill: SkillId(random.random_range(1..29)), direction: Some(direction), target: None }
            }
            _ => Order::walk(direction),
        };
        Command::Order { actor, order, rewind_ms: random.random_range(0.0..400.0) }
    };
    let opening = vec![Command::Reload(packs[0].clone()), Command::StartSpawners];
    std::iter::once(opening).chain((0..600).map(|_| (0..5).map(|_| command()).collect())).collect()
}

fn world() -> World {
    World::with_rules(Arc::new(dojo_with("", &[])), Rulebook::new(Meddler::default()))
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn a_watched_world_that_is_restored_after_every_tick_stays_the_same(seed: u64) {
        let (mut steady, mut watched, mut restored) = (world(), world(), world());
        watched.set_watched(true);
        for input in melee(seed) {
            [&mut steady, &mut watched, &mut restored].into_iter().for_each(|world| world.step(&input));
            prop_assert_eq!(watched.frame().actors.len(), steady.actor_count());
            prop_assert_eq!((steady.hash(), steady.hash(), steady.verdicts()), (watched.hash(), restored.hash(), restored.verdicts()));
            restored = World::restore(steady.pack().clone(), Rulebook::new(Meddler::default()), &restored.checkpoint()).unwrap();
        }
        prop_assert_eq!(restored.rules::<Meddler>().unwrap().deaths, steady.rules::<Meddler>().unwrap().deaths);
    }

    #[test]
    fn once_the_orders_stop_everyone_comes_to_rest(seed: u64) {
        let mut world = world();
        melee(seed).iter().for_each(|input| world.step(input));
        for _ in 0..900 {
            let actors: Vec<_> = world.frame().actors.iter().map(|actor| (actor.id, actor.monster.is_some())).collect();
            let calm = actors.into_iter().flat_map(|(actor, monster)| {
                let order = |order| Command::Order { actor, order, rewind_ms: 0.0 };
                [if monster { Command::Leave(actor) } else { order(Order::Stop) }, order(Order::Release { direction: None })]
            });
            world.step(&calm.collect::<Vec<_>>());
        }
        for actor in world.frame().actors {
            prop_assert!(actor.state == State::Idle && !actor.passing && actor.effects.is_empty(), "{actor:?}");
        }
        prop_assert!(world.projectiles().is_empty());
    }
}

/// A change that means to alter the simulation pins the new hash. Any other change, or another platform, must not.
#[test]
fn a_long_melee_gives_every_verdict_and_ends_on_its_pinned_hash() {
    use VerdictKind::{Blocked, Dodged, Grabbed, Hit, Parried};
    let held = [Hit, Grabbed, Dodged, Parried, Blocked].map(|kind| (kind, true));
    let (mut world, mut unseen) = (world(), [&VerdictKind::ALL.map(|kind| (kind, false))[..], &held].concat());
    world.set_watched(true);
    for input in (1..10).flat_map(melee) {
        world.step(&input);
        unseen.retain(|&kind| world.verdicts().iter().all(|verdict| (verdict.kind, verdict.held_ticks > 0) != kind));
    }
    assert_eq!((unseen, format!("{:016x}", world.hash())), (vec![], "336bbd70ae904615".into()));
}
