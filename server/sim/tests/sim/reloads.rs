//! A world whose game changes under it.

use std::sync::Arc;

use hitframe_shared::Order;
use hitframe_sim::{Command, Rejected};

use crate::dojo::{WALLED, dojo_with};
use crate::stage::Stage;

fn reload(stage: &mut Stage, settings: &str, edits: &[(&str, &str)]) -> Result<(), Rejected> {
    stage.world.apply(&Command::Reload(Arc::new(dojo_with(settings, edits))))
}

#[test]
fn a_skill_that_is_unchanged_plays_on_and_one_that_changed_ends() {
    let (mut stage, a, b) = Stage::spar("");
    stage.start(a, "pierce");
    stage.start(b, "clang");
    stage.until(5);
    reload(&mut stage, "", &[("damage=20", "damage=21"), ("cost\n", "cost\n0,first,1,0\n")]).unwrap();
    assert_eq!((stage.playing(a), stage.playing(b)), ("pierce", ""));
    stage.start(b, "clang");
    stage.until(30);
    assert_eq!((stage.hp(a), stage.hp(b)), (79, 91));
}

#[test]
fn roles_keep_their_actors_by_name_and_new_values_act_at_once() {
    let mut stage = Stage::dojo("");
    let [whole, wounded] = [0.0, 3.0].map(|x| stage.add("hero", [x, 0.0, 0.0], 0.0));
    let orphan = stage.add("truck", [9.0, 0.0, 0.0], 0.0);
    stage.world.hurt(wounded, 10, None).unwrap();
    stage.order(whole, Order::run(0.0)).unwrap();
    let edits = [
        ("name=hero; hp=100; run_speed=5", "name=post; hp=7; body=sphere 1\nname=hero; hp=200; run_speed=1"),
        ("truck", "lorry"),
    ];
    reload(&mut stage, "", &edits).unwrap();
    stage.until(60);
    assert_eq!([whole, wounded, orphan].map(|actor| stage.hp(actor)), [200, 90, 7]);
    stage.assert_at(whole, [0.0, 0.0, 1.0], 0.001);
}

#[test]
fn a_new_wall_or_a_larger_body_leaves_nobody_inside_anything() {
    let mut stage = Stage::dojo("");
    let [a, b] = [0.0, 0.7].map(|x| stage.add("hero", [x, 0.0, 2.9], 0.0));
    reload(&mut stage, WALLED, &[("capsule 0.3", "capsule 0.5")]).unwrap();
    stage.until(1);
    let [a, b] = [a, b].map(|actor| stage.pose(actor).pos);
    assert!(a.distance(b) > 0.99 && a.z.max(b.z) < 2.51, "{a} and {b}");
}

#[test]
fn only_the_monsters_of_a_spawner_that_changed_are_made_anew() {
    let mut stage = Stage::dojo("");
    stage.world.step(&[Command::StartSpawners]);
    let ids = |stage: &Stage| Vec::from_iter(stage.world.actors().map(|actor| actor.id));
    let before = ids(&stage);
    reload(&mut stage, "", &[("respawn\n", "respawn\ngolem,9 0 9,1,\n")]).unwrap();
    assert_eq!((&ids(&stage)[..2], ids(&stage).len()), (&before[..], 3));
    reload(&mut stage, "", &[("0 0 30,2", "0 0 40,1")]).unwrap();
    assert!(matches!(ids(&stage)[..], [only] if !before.contains(&only) && stage.pose(only).pos.z == 40.0));
}

#[test]
fn another_tick_rate_is_refused_and_changes_nothing() {
    let (mut stage, ..) = Stage::spar("");
    let hash = stage.world.hash();
    assert_eq!((reload(&mut stage, "tick_rate = 30", &[]), stage.world.hash()), (Err(Rejected::TickRateChanged), hash));
}
