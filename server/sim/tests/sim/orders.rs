//! Which orders an actor takes, and when.

use std::f32::consts::FRAC_PI_2;

use hitframe_shared::motion::Refusal;
use hitframe_shared::{ActorId, Order, Pose, RoleIndex, SkillId, State, Tick};
use hitframe_sim::{Command, Join, Rejected};

use crate::stage::Stage;

fn alone() -> (Stage, ActorId) {
    let mut stage = Stage::new("");
    let actor = stage.add("fighter", [0.0; 3], 0.0);
    (stage, actor)
}

#[test]
fn a_move_order_holds_and_can_strafe_at_part_throttle() {
    let (mut stage, actor) = alone();
    stage
        .order(actor, Order::Move { run: true, direction: Some(FRAC_PI_2), facing: Some(0.0), throttle: 0.5 })
        .unwrap();
    stage.until(60);
    stage.assert_at(actor, [2.5, 0.0, 0.0], 1e-4);
    assert_eq!((stage.pose(actor).yaw, stage.state(actor)), (0.0, State::Run));
}

#[test]
fn a_skill_ends_the_move_order_and_ends_with_the_tick_that_holds_its_end() {
    let (mut stage, actor) = alone();
    stage.order(actor, Order::run(0.0)).unwrap();
    stage.start(actor, "jab");
    stage.until(29);
    assert_eq!((stage.state(actor), stage.world.actor(actor).unwrap().motor.state_started()), (State::Skill, Tick(1)));
    stage.until(30);
    assert_eq!(stage.state(actor), State::Idle);
    stage.until(40);
    stage.assert_at(actor, [0.0; 3], 0.0);
}

#[test]
fn during_a_skill_a_move_order_waits_and_a_skill_order_is_dropped() {
    let (mut stage, actor) = alone();
    stage.start(actor, "jab");
    stage.until(5);
    stage.order(actor, Order::walk(FRAC_PI_2)).unwrap();
    assert_eq!(stage.order(actor, stage.named("parry")), Err(Refusal::Busy.into()));
    stage.until(30);
    assert_eq!(stage.pose(actor), Pose::default());
    stage.until(60);
    stage.assert_at(actor, [1.0, 0.0, 0.0], 1e-4);
}

#[test]
fn a_cancel_window_lets_a_waiting_move_or_a_new_skill_through() {
    let (mut stage, actor) = alone();
    stage.start(actor, "feint");
    stage.order(actor, Order::walk(0.0)).unwrap();
    stage.until(10);
    assert_eq!(stage.state(actor), State::Skill);
    stage.until(11);
    assert_eq!(stage.state(actor), State::Walk);

    stage.start(actor, "feint");
    stage.until(30);
    assert_eq!(stage.order(actor, stage.named("feint")), Ok(()));
    stage.until(50);
    assert_eq!(stage.order(actor, stage.named("jab")), Err(Refusal::Busy.into()));
}

#[test]
fn a_cooldown_counts_from_the_start_of_the_skill() {
    let (mut stage, actor) = alone();
    stage.start(actor, "dodge");
    stage.until(59);
    assert_eq!(stage.order(actor, stage.named("dodge")), Err(Refusal::CoolingDown.into()));
    stage.until(60);
    assert_eq!(stage.order(actor, stage.named("dodge")), Ok(()));
}

#[test]
fn bad_commands_change_nothing() {
    let mut stage = Stage::new("");
    let actor = stage.add("plank", [0.0; 3], 0.0);
    stage.order(actor, Order::run(1.0)).unwrap();
    let hash = stage.world.hash();
    let order = |order| Command::Order { actor, order, rewind_ms: 0.0 };
    let at = |pos: [f32; 3]| Command::Join(Join { at: Some(Pose { pos: pos.into(), yaw: 0.0 }), ..Join::default() });
    for (command, why) in [
        (order(Order::run(f32::NAN)), Rejected::from(Refusal::Unsound)),
        (
            order(Order::Move { run: true, direction: None, facing: Some(f32::INFINITY), throttle: 1.0 }),
            Refusal::Unsound.into(),
        ),
        (order(Order::Move { run: true, direction: None, facing: None, throttle: 1.01 }), Refusal::Unsound.into()),
        (order(Order::skill(SkillId(999))), Refusal::UnknownSkill.into()),
        (order(stage.named("dodge")), Refusal::UnknownSkill.into()),
        (Command::Order { actor, order: Order::Stop, rewind_ms: f32::NAN }, Refusal::Unsound.into()),
        (Command::Leave(ActorId(0)), Rejected::NoSuchActor),
        (Command::Leave(actor.successor()), Rejected::NoSuchActor),
        (Command::Join(Join { role: RoleIndex(99), ..Join::default() }), Rejected::NoSuchRole),
        (at([f32::NAN, 0.0, 0.0]), Rejected::OutOfWorld),
        (at([1e9, 0.0, 0.0]), Rejected::OutOfWorld),
    ] {
        assert_eq!((stage.world.apply(&command), stage.world.hash()), (Err(why), hash), "{command:?}");
    }
}

#[test]
fn a_direction_of_any_finite_size_is_a_direction() {
    let (mut stage, actor) = alone();
    stage.order(actor, Order::run(f32::MAX)).unwrap();
    stage.until(60);
    assert!((stage.pose(actor).pos.length() - 5.0).abs() < 1e-3 && stage.pose(actor).yaw.abs() <= std::f32::consts::PI);
}

#[test]
fn lock_on_honours_a_valid_target_and_passes_over_team_mates() {
    let yaw_after_seeking = |wanted: Option<usize>| {
        let mut stage = Stage::new("");
        let actors =
            [(0.0, 0.0, 1), (0.0, 2.0, 1), (1.0, 3.0, 2), (-2.0, 2.0, 2), (2.0, 0.0, 2)].map(|(x, z, team)| {
                let at = Some(Pose { pos: [x, 0.0, z].into(), yaw: 0.0 });
                stage.world.join(Join { at, team: Some(team), ..Join::default() }).unwrap()
            });
        let target = wanted.map(|index| actors[index]);
        stage.order(actors[0], Order::Skill { skill: SkillId(12), direction: None, target }).unwrap();
        stage.until(1);
        stage.pose(actors[0]).yaw.to_degrees().round()
    };
    assert_eq!([None, Some(1), Some(3), Some(4)].map(yaw_after_seeking), [18.0, 18.0, -45.0, 18.0]);
}
