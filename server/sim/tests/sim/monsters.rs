//! Monsters and their spawners.

use hitframe_shared::frame::Mood;
use hitframe_shared::{ActorId, Order, State};
use hitframe_sim::Command;

use crate::dojo::{WALLED, dojo_with};
use crate::stage::Stage;

fn mood(stage: &Stage, monster: ActorId) -> Mood {
    stage.world.frame().actor(monster).unwrap().monster.unwrap().mood
}

#[test]
fn a_monster_waits_then_chases_and_uses_its_combo_and_its_charge() {
    let mut stage =
        Stage::of(dojo_with("", &[("name=hero; hp=100", "name=hero; hp=9999"), ("from=15; to=30", "from=1; to=2")]));
    let (hero, wolf) = (stage.add("hero", [0.0; 3], 0.0), stage.add_monster([0.0, 0.0, 5.5]));
    stage.until(60);
    assert_eq!(mood(&stage, wolf), Mood::Waiting);
    stage.world.teleport(hero, hitframe_shared::Pose { pos: [0.0, 0.0, 1.0].into(), yaw: 0.0 }).unwrap();
    stage.until(1_200);
    assert_eq!(mood(&stage, wolf), Mood::Chasing(hero));
    let landed = |name| {
        stage.verdicts.iter().any(|verdict| verdict.kind.landed() && stage.world.pack()[verdict.skill].name == name)
    };
    assert!(landed("one") && landed("two") && landed("weak"));
}

#[test]
fn a_monster_that_is_led_past_its_leash_goes_home_and_heals() {
    let mut stage = Stage::dojo("");
    let (hero, wolf) = (stage.add("hero", [0.0, 0.0, 4.0], 0.0), stage.add_monster([0.0; 3]));
    stage.world.hurt(wolf, 30, None).unwrap();
    stage.order(hero, Order::run(0.0)).unwrap();
    stage.until(200);
    assert!(matches!(mood(&stage, wolf), Mood::Returning(_)) && stage.pose(wolf).pos.z < 11.0);
    stage.until(420);
    assert_eq!((mood(&stage, wolf), stage.hp(wolf), stage.state(wolf)), (Mood::Waiting, 40, State::Idle));
    stage.assert_at(wolf, [0.0; 3], 0.3);
}

#[test]
fn a_monster_ignores_what_a_wall_hides_and_answers_a_shot_from_afar() {
    let mut stage = Stage::of(dojo_with(WALLED, &[("offset=0 1 0.5; speed=400", "offset=0 0.4 0.5; speed=400")]));
    let (_hidden, wolf) = (stage.add("hero", [0.0, 0.0, 4.0], 0.0), stage.add_monster([0.0, 0.0, 2.0]));
    let sniper = stage.add("hero", [0.0, 0.0, -20.0], 0.0);
    stage.until(60);
    assert_eq!(mood(&stage, wolf), Mood::Waiting);
    stage.start(sniper, "bolt");
    stage.until(90);
    assert_eq!(mood(&stage, wolf), Mood::Chasing(sniper));
}

#[test]
fn a_spawner_keeps_its_count_in_one_team_and_brings_the_dead_back_in_its_own_time() {
    let mut stage = Stage::dojo("respawn = false");
    stage.world.step(&[Command::StartSpawners, Command::StartSpawners]);
    let wolves: Vec<_> = stage.world.actors().map(|wolf| (wolf.id, wolf.name.to_string())).collect();
    assert_eq!(Vec::from_iter(wolves.iter().map(|wolf| &*wolf.1)), ["wolf 1", "wolf 2"]);
    stage.world.hurt(wolves[0].0, 40, None).unwrap();
    stage.until(90);
    assert_eq!(stage.state(wolves[0].0), State::Dead);
    stage.until(91);
    assert_eq!((stage.hp(wolves[0].0), stage.verdicts.len()), (40, 0));
    stage.assert_at(wolves[0].0, [0.0, 0.0, 30.0], 0.001);
}
