//! Replicas in random brawls of all the arena's roles.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hitframe::pack::{Level, Marker};
use hitframe::{ActorId, Command, Join, Pack, Pose, RoleIndex, State, Vec3, World};
use hitframe_shared::compact::{Bits, Reader, Writer};
use hitframe_shared::motion::{Blocker, Nobody, Replica};
use hitframe_shared::yaw_of;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::recording::random_order;

const ACTORS: usize = 16;
const TICKS: usize = 1_800;

fn bytes_of(value: &impl Bits) -> Vec<u8> {
    let mut out = Writer::default();
    value.write(&mut out, 0);
    out.to_bytes()
}

fn over_the_wire<T: Bits>(value: &T) -> T {
    T::read(&mut Reader::new(&bytes_of(value)), 0).unwrap()
}

fn restored(pack: &Pack, replica: &Replica, id: ActorId) -> Replica {
    Replica::from_snapshot(pack, &over_the_wire(&replica.snapshot(id)), replica.tick()).unwrap()
}

/// The arena with its level moved by `offset`.
fn arena_at(offset: Vec3) -> Pack {
    let arena = hitframe_demo::arena();
    let level = arena.level.as_ref().unwrap();
    let vertices = level.vertices.iter().map(|&vertex| vertex + offset).collect();
    let moved =
        |marker: &Marker| Marker { pose: Pose { pos: marker.pose.pos + offset, ..marker.pose }, ..marker.clone() };
    let level = Level::new(vertices, level.triangles.clone(), level.markers.iter().map(moved).collect());
    Pack { level: Some(Arc::new(level)), ..arena }
}

fn stir(world: &mut World, random: &mut Pcg32, centre: Vec3) {
    let (pack, actors) = (world.pack().clone(), Vec::from_iter(world.actors().map(|it| (it.id, it.motor.clone()))));
    for (actor, motor) in &actors {
        let ways = actors.iter().filter(|(id, _)| id != actor).map(|(_, other)| other.pose().pos - motor.pose().pos);
        let way = ways.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap();
        // What an actor's state does not allow is refused, and that is part of a brawl.
        let _ = match random.random_range(0..2_000) {
            0 => {
                let pos = centre + Vec3::new(random.random_range(-18.0..18.0), 4.0, random.random_range(-18.0..18.0));
                world.teleport(*actor, Pose { pos, yaw: 1.0 })
            }
            1..130 => {
                let order = random_order(random, &pack[motor.role()].skills, yaw_of([way.x, way.z].into()));
                world.apply(&Command::Order { actor: *actor, order, rewind_ms: random.random_range(0.0..200.0) })
            }
            _ => Ok(()),
        };
    }
}

/// Each actor has the server's replica and three of clients: one that only has changes after its first snapshot, one
/// that is restored from its own now and then, and one that is after every tick.
fn assert_replicas_hold(pack: Pack, centre: Vec3) {
    let (bodies, pack, mut blocker, mut states) = (pack.bodies(), Arc::new(pack), Blocker::default(), BTreeSet::new());
    for seed in 0..6 {
        let (mut world, mut random) = (World::new(pack.clone()), Pcg32::seed_from_u64(seed));
        for number in 0..ACTORS {
            world.join(Join { role: RoleIndex((number % pack.roles.len()) as u16), ..Join::default() }).unwrap();
        }
        let mut replicas = BTreeMap::new();
        for _ in 0..TICKS {
            for actor in world.actors() {
                // The server starts anew whenever an actor comes into someone's view.
                if !replicas.contains_key(&actor.id) || random.random_ratio(1, 600) {
                    let server = Replica::of(&pack, actor.original(), world.tick());
                    let clients = [0.0, 0.02, 1.0].map(|chance| (chance, restored(&pack, &server, actor.id)));
                    replicas.insert(actor.id, (server, clients));
                }
            }
            stir(&mut world, &mut random, centre);
            world.step(&[]);
            for (&id, (server, clients)) in &mut replicas {
                let (actor, now) = (world.actor(id).unwrap(), world.tick());
                let body = &bodies[usize::from(actor.motor.role().0)];
                let mut before = server.clone();
                let change =
                    over_the_wire(&server.follow(&pack, actor.original(), body, &mut blocker).unwrap_or_default());
                let look = before.step(&pack, &change, body, &Nobody, &mut blocker);
                let place = format_args!("seed {seed}, tick {now}, actor {id}, {change:?}");
                for (chance, client) in clients {
                    assert_eq!(client.step(&pack, &change, body, &Nobody, &mut blocker), look, "{place}");
                    let (mine, right) = (client.snapshot(id), server.snapshot(id));
                    assert!(bytes_of(&mine) == bytes_of(&right), "{place}:\n{mine:?}\n{right:?}");
                    if random.random_bool(*chance) {
                        *client = restored(&pack, client, id);
                    }
                }
                let off = server.motor().pose().pos.distance(actor.motor.pose().pos);
                assert!(off <= 0.02 && server.hp() == actor.original().hp, "{place}: {off} m off");
                states.insert(look.state.name());
            }
        }
    }
    assert_eq!(states, State::ALL.map(State::name).into());
}

#[test]
fn on_the_arena_every_replica_is_the_servers_to_the_bit_and_within_two_centimetres_of_its_actor() {
    assert_replicas_hold(hitframe_demo::arena(), Vec3::ZERO);
}

#[test]
fn replicas_hold_far_from_the_origin() {
    for offset in [Vec3::new(5_000.0, 300.0, -5_000.0), Vec3::new(-15_900.0, -2_000.0, 15_900.0)] {
        assert_replicas_hold(arena_at(offset), offset);
    }
}

#[test]
fn replicas_hold_with_no_level_and_at_other_tick_rates() {
    for (tick_rate, has_level) in [(60, false), (20, true), (128, true)] {
        let mut pack = hitframe_demo::arena();
        pack.rules.tick_rate = tick_rate;
        pack.level.take_if(|_| !has_level);
        assert_replicas_hold(pack, Vec3::ZERO);
    }
}
