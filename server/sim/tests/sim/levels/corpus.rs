//! Other people's levels, which are not in this repository. `HITFRAME_CORPUS` names a folder with `levels/`.

use std::f32::consts::PI;
use std::path::PathBuf;
use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};
use hitframe_shared::pack::Level;
use hitframe_shared::{Order, RoleIndex};
use hitframe_sim::{Command, Join, World};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::judge::Judge;
use crate::stage::game;

fn read(name: &str) -> Arc<Level> {
    let corpus = std::env::var_os("HITFRAME_CORPUS").expect("set HITFRAME_CORPUS to the folder of real files");
    let text = std::fs::read_to_string(PathBuf::from(corpus).join("levels").join(name)).unwrap();
    let settings = format!("level = {name:?}");
    let tables = [
        ("roles.csv", "name,hp,body\nany,1,sphere 1"),
        ("skills.csv", "id,name"),
        ("timeline.csv", "skill,kind,from,to"),
    ];
    let files = [&tables[..], &[("game.toml", &settings), (name, &text)]].concat();
    hitframe_bake::bake_texts(&files).unwrap().level.unwrap()
}

/// 200 runners of four shapes, for ten minutes. One that walks off an open edge is replaced.
fn roam(name: &str) {
    const TICKS: usize = 10 * 60 * 60;
    let (level, mut pack) = (read(name), game(""));
    pack.level = Some(Arc::clone(&level));
    let (judge, mut random) = (Judge::new(&level), Pcg32::seed_from_u64(5));
    let (roles, pack) =
        (["fighter", "pill", "ball", "drum"].map(|role| pack.role_named(role).unwrap()), Arc::new(pack));
    let (mut world, join) =
        (World::new(Arc::clone(&pack)), |role: RoleIndex| Command::Join(Join { role, ..Join::default() }));
    world.step(&(0..200).map(|index| join(roles[index % 4])).collect::<Vec<_>>());
    let (mut metres, mut fallen, mut low, mut high) = (0.0, 0, Vec3::MAX, Vec3::MIN);
    // Where each slot's actor last was 2 m away from, and when.
    let mut anchors = [(Vec3::ZERO, 0); 200];
    for tick in 0..TICKS {
        let before: Vec<_> = world.actors().map(|actor| (actor.id, actor.motor.role(), actor.motor.pose())).collect();
        let turners = before.iter().skip(tick % 90).step_by(90);
        let run = |&(actor, ..): &(_, _, _)| Command::Order {
            actor,
            order: Order::run(random.random_range(-PI..PI)),
            rewind_ms: 0.0,
        };
        world.step(&turners.map(run).collect::<Vec<_>>());
        for (id, role, from) in before {
            let (body, pose) = (pack[role].body, world.actor(id).unwrap().motor.pose());
            assert!(!judge.is_inside(body, pose), "tick {tick}: {body} is inside at {pose:?}");
            // A body that is clear at both ends of a move shorter than itself cannot have crossed a face.
            let through = from.pos.distance(pose.pos) > 0.25 && judge.parts(body, from, pose);
            assert!(!through, "tick {tick}: {body} went through, from {from:?} to {pose:?}");
            let (anchor, since) = &mut anchors[id.slot()];
            if anchor.distance(pose.pos) > 2.0 {
                (*anchor, *since) = (pose.pos, tick);
            }
            metres += f64::from(from.pos.xz().distance(pose.pos.xz()));
            (low, high) = (low.min(pose.pos), high.max(pose.pos));
            if pose.pos.y < level.lowest() - 2.0 {
                fallen += 1;
                [Command::Leave(id), join(role)].iter().for_each(|command| world.apply(command).unwrap());
            }
        }
    }
    let speed = metres / 200.0 / 600.0;
    println!("{name}: {speed:.2} m/s, from {low} to {high}, and {fallen} walked off an open edge");
    // Counted and not judged: runners that turn at random cannot be told from those in a pit or a jam.
    let lingering = anchors.iter().filter(|(_, since)| TICKS - since > 90 * 60).count();
    println!("{lingering} ended within 2 m of where they were 90 s before");
    assert!(speed > 2.0 && (high - low).xz().min_element() > 30.0);
}

#[test]
#[ignore = "needs the real files that HITFRAME_CORPUS names"]
fn two_hundred_roam_the_dungeon_for_ten_minutes_with_none_in_a_wall_or_through_a_floor() {
    roam("dungeon.obj");
}

#[test]
#[ignore = "needs the real files that HITFRAME_CORPUS names"]
fn two_hundred_roam_the_navigation_test_for_ten_minutes_with_none_in_a_wall_or_through_a_floor() {
    roam("nav_test.obj");
}
