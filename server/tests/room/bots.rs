//! Bots inside a room, left to themselves.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};
use hitframe::pack::Level;
use hitframe::room::Room;
use hitframe::{ActorId, Pack, Pose, Rulebook, State};

use self::judge::Judge;

#[path = "../../sim/tests/sim/levels/judge.rs"]
mod judge;

/// What came of a fight in which no bot was ever inside the level or went through it.
#[derive(Debug, Default)]
struct Record {
    /// The skills that bots played, the states that they were in, and the verdicts, parts and roles that swings met.
    seen: BTreeSet<String>,
    hits: usize,
    deaths: usize,
    /// Those who fell out of the level with no blow in their last 4 s.
    falls: usize,
    metres: f64,
    /// Squares of 4 m that a bot has been in.
    squares: BTreeSet<[i32; 3]>,
    /// The most seconds that a bot has spent within a metre of one place, with no swing of its own touching anyone.
    longest_stuck: u64,
}

fn watch(pack: Pack, bots: usize, seconds: u64) -> Record {
    let (pack, mut record) = (Arc::new(pack), Record::default());
    let (level, rate) = (pack.level.clone().unwrap(), u64::from(pack.rules.tick_rate));
    let (judge, mut room) = (Judge::new(&level), Room::new(pack.clone(), Rulebook::default(), bots).unwrap());
    let mut anchors = BTreeMap::<ActorId, (Vec3, u64)>::new();
    let mut struck = BTreeMap::<ActorId, u64>::new();
    for tick in 1..=seconds * rate {
        let living = room.world().actors().filter(|bot| bot.name.starts_with("bot") && !bot.motor.is_dead());
        let before: Vec<(ActorId, Pose)> = living.map(|bot| (bot.id, bot.motor.pose())).collect();
        room.beat(tick, &mut Vec::new(), || 0.0);
        let world = room.world();
        for (id, from) in before {
            let motor = &world.actor(id).unwrap().motor;
            let (body, pose) = (pack[motor.role()].body, motor.pose());
            assert!(!judge.parts(body, from, pose), "tick {tick}: {body} went through, from {from:?} to {pose:?}");
            record.metres += f64::from(from.pos.xz().distance(pose.pos.xz()));
            record.deaths += usize::from(motor.is_dead());
            let was_struck = || struck.get(&id).is_some_and(|last| tick - last < 4 * rate);
            record.falls += usize::from(motor.is_dead() && pose.pos.y < level.lowest() && !was_struck());
            // The judge of overlaps is slow, so each bot has its turn ten times a second.
            if (tick + id.slot() as u64).is_multiple_of(rate / 10) {
                assert!(!judge.is_inside(body, pose), "tick {tick}: {body} is inside at {pose:?}");
                record.squares.insert((pose.pos / 4.0).round().as_ivec3().to_array());
                let jumps = motor.is_airborne() && matches!(motor.state(), State::Idle | State::Walk);
                let deed = motor.playing().map_or(motor.state().name(), |playing| &pack[playing.skill].name);
                record.seen.insert(if jumps { "jump" } else { deed }.into());
                let anchor = anchors.entry(id).or_insert((pose.pos, tick));
                if anchor.0.xz().distance(pose.pos.xz()) > 1.0 {
                    *anchor = (pose.pos, tick);
                }
                record.longest_stuck = record.longest_stuck.max((tick - anchor.1) / rate);
            }
        }
        for verdict in world.verdicts() {
            let target = &pack[world.actor(verdict.target).unwrap().motor.role()].name;
            record.seen.extend([verdict.kind.name(), pack.part_name(verdict.part), target].map(String::from));
            record.hits += usize::from(verdict.kind.landed());
            anchors.remove(&verdict.attacker);
            struck.extend(verdict.kind.landed().then_some((verdict.target, tick)));
        }
    }
    let Record { hits, deaths, falls, longest_stuck, .. } = record;
    let (speed, squares) = (record.metres / (bots as u64 * seconds) as f64, record.squares.len());
    println!("{speed:.2} m/s, {squares} squares, {hits} hits, {deaths} deaths, {falls} falls, stuck {longest_stuck} s");
    assert!(speed > 0.5 && longest_stuck < 30);
    record
}

#[test]
fn bots_show_every_skill_of_the_arena_and_fight_its_monsters() {
    let pack = hitframe_demo::arena();
    let skills = pack.roles.iter().filter(|role| role.temper.is_none());
    let skills = skills.flat_map(|role| role.skills.iter().chain(&role.follow_ups));
    let others = ["jump", "held", "launched", "down", "blocked", "parried", "dodged", "golem", "core", "wolf"];
    let wanted: BTreeSet<_> =
        skills.map(|&id| &*pack.skill(id).unwrap().name).chain(others).map(String::from).collect();
    let record = watch(pack, 14, 300);
    assert_eq!(Vec::from_iter(wanted.difference(&record.seen)), Vec::<&String>::new());
    assert!(record.falls * 10 < record.deaths, "{} of {} fell into the pit", record.falls, record.deaths);
}

#[test]
fn bots_fight_far_from_the_origin_on_a_platform_with_no_walls_and_seldom_walk_off() {
    let centre = Vec3::new(900.0, 50.0, -700.0);
    let corners =
        [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)].map(|(x, z)| centre + 12.0 * Vec3::new(x, 0.0, z));
    let level = Some(Arc::new(Level::new(corners.into(), vec![[0, 1, 2], [0, 2, 3]], Vec::new())));
    let record = watch(Pack { level, spawners: Vec::new(), ..hitframe_demo::arena() }, 10, 180);
    assert!(record.hits > 300 && record.falls * 10 < record.deaths, "{record:?}");
}

#[test]
fn the_arena_has_room_for_a_thousand() {
    let room = Room::new(Arc::new(hitframe_demo::arena()), Rulebook::default(), 1_000).unwrap();
    let bots = room.world().actors().filter(|actor| actor.team.is_none());
    let places: Vec<_> = bots.map(|bot| bot.motor.pose().pos).collect();
    let pairs = places.iter().enumerate().flat_map(|(index, a)| places[..index].iter().map(|b| a.distance(*b)));
    assert!(places.len() == 1_000 && pairs.fold(f32::MAX, f32::min) > 1.0);
}

mod corpus {
    use super::*;

    #[test]
    #[ignore = "needs the real files that HITFRAME_CORPUS names"]
    fn two_hundred_bots_roam_and_fight_in_the_dungeon_for_ten_minutes_with_none_in_a_wall_or_through_a_floor() {
        let corpus = std::env::var_os("HITFRAME_CORPUS").expect("set HITFRAME_CORPUS to the folder of real files");
        let level = std::path::absolute(corpus).unwrap().join("levels/dungeon.obj");
        let settings = toml::Table::from_iter([("level".into(), level.to_str().unwrap().into())]);
        // The arena's own spawners have no floor in it.
        let game =
            hitframe_bake::load(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/rigged").as_ref(), &settings).unwrap();
        let record = watch(Pack { level: game.level, spawners: Vec::new(), ..hitframe_demo::arena() }, 200, 600);
        assert!(record.hits > 10_000 && record.squares.len() > 100 && record.falls * 10 < record.deaths);
    }
}
