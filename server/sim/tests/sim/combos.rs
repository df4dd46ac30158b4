//! What leads into what, what waits, what it costs, and how roles get about.

use hitframe_shared::motion::Refusal;
use hitframe_shared::{Order, State};

use crate::stage::Stage;

#[test]
fn pressing_the_opener_again_walks_through_a_combo_and_only_inside_its_windows() {
    let (mut stage, a, b) = Stage::spar("");
    assert_eq!(stage.order(a, stage.named("two")), Err(Refusal::FollowUpOnly.into()));
    stage.start(a, "one");
    stage.until(18);
    assert_eq!(stage.order(a, stage.named("one")), Err(Refusal::Busy.into()));
    stage.until(19);
    assert_eq!(stage.order(a, stage.named("dodge")), Err(Refusal::Busy.into()));
    stage.order(a, Order::run(0.0)).unwrap();
    stage.start(a, "one");
    stage.until(40);
    stage.start(a, "one");
    assert_eq!(stage.playing(a), "three");
    stage.until(80);
    assert_eq!((stage.hp(b), stage.state(a)), (93, State::Idle));
}

#[test]
fn a_buffered_press_acts_as_its_window_opens_unless_it_came_too_early() {
    for (pressed, then) in [(13, "one"), (14, "two"), (19, "two")] {
        let (mut stage, a, _) = Stage::spar("input_buffer_ms = 100");
        stage.start(a, "one");
        stage.until(pressed - 1);
        stage.start(a, "one");
        stage.until(19);
        assert_eq!(stage.playing(a), "one");
        stage.until(20);
        assert_eq!(stage.playing(a), then, "pressed in tick {pressed}");
    }
}

#[test]
fn a_move_order_that_follows_a_buffered_press_outlives_the_skill() {
    let (mut stage, a, _) = Stage::spar("input_buffer_ms = 100");
    stage.start(a, "dodge");
    stage.until(27);
    stage.start(a, "parry");
    stage.order(a, Order::run(2.0)).unwrap();
    stage.until(31);
    assert_eq!(stage.playing(a), "parry");
    stage.until(61);
    assert_eq!(stage.state(a), State::Run);
}

#[test]
fn a_confirm_needs_a_hit_and_takes_its_own_button() {
    for (direction, then) in [(0.0, "finisher"), (3.0, "one")] {
        let (mut stage, a, _) = Stage::spar("");
        let one = stage.world.pack().skill_named("one").unwrap().id;
        stage.order(a, Order::Skill { skill: one, direction: Some(direction), target: None }).unwrap();
        stage.until(15);
        let _ = stage.order(a, stage.named("heavy"));
        assert_eq!(stage.playing(a), then);
    }
}

#[test]
fn a_charge_comes_out_by_how_long_it_was_held_at_any_tick_rate() {
    for rate in [20, 60, 128] {
        for (held_ms, hp) in [(0, 90), (250, 90), (400, 60), (1_500, 60)] {
            let (mut stage, a, b) = Stage::spar(&format!("tick_rate = {rate}"));
            stage.start(a, "heavy");
            stage.until(held_ms * rate / 1_000);
            stage.release(a);
            stage.until(2 * rate);
            assert_eq!((stage.hp(b), stage.state(a)), (hp, State::Idle), "{held_ms} ms at {rate} Hz");
        }
    }
}

#[test]
fn a_block_that_leads_into_itself_holds_without_a_gap_until_it_is_released() {
    for tie in ["defender", "attacker"] {
        for start in 18..24 {
            let (mut stage, a, b) = Stage::spar(&format!("tie = '{tie}'"));
            stage.start(b, "guard");
            stage.until(start);
            stage.start(a, "one");
            stage.until(100);
            assert_eq!((stage.hp(b), stage.playing(b)), (100, "guard"), "from tick {start}, with ties to the {tie}");
            stage.release(b);
            stage.until(101);
            assert_eq!(stage.state(b), State::Idle);
        }
    }
}

#[test]
fn a_skill_is_refused_until_its_cost_has_come_back() {
    let (mut stage, a, _) = Stage::spar("");
    stage.start(a, "costly");
    stage.until(59);
    assert_eq!(stage.order(a, stage.named("costly")), Err(Refusal::CannotAfford.into()));
    stage.until(60);
    stage.start(a, "costly");
}

#[test]
fn a_timeline_event_happens_once_at_any_tick_rate() {
    for (rate, tick) in [(10, 1), (60, 5), (128, 9)] {
        let (mut stage, a, _) = Stage::spar(&format!("tick_rate = {rate}"));
        stage.start(a, "one");
        let ticks: Vec<_> = (1..rate).filter(|&tick| (stage.until(tick), stage.world.events().len()).1 == 1).collect();
        assert_eq!(ticks, [tick]);
    }
}

#[test]
fn a_dash_goes_through_a_body_and_never_ends_inside_one() {
    for other_at in [1.5, 2.8, 3.0, 3.3] {
        let mut stage = Stage::dojo("");
        let (a, b) = (stage.add("hero", [0.0; 3], 0.0), stage.add("hero", [0.0, 0.0, other_at], 0.0));
        stage.start(a, "dash");
        stage.until(13);
        stage.assert_at(a, [0.0, 0.0, 3.0], 0.61);
        stage.assert_at(b, [0.0, 0.0, other_at], 0.0);
        assert!(stage.pose(a).pos.distance(stage.pose(b).pos) > 0.59);
    }
}

#[test]
fn a_jump_reaches_its_height_and_cannot_be_repeated_in_the_air() {
    let (mut stage, a, _) = Stage::spar("");
    stage.order(a, Order::Jump).unwrap();
    stage.until(27);
    stage.assert_at(a, [0.0, 1.0, 0.0], 0.001);
    assert_eq!(stage.order(a, Order::Jump), Err(Refusal::Airborne.into()));
    stage.until(55);
    assert_eq!(stage.order(a, Order::Jump), Ok(()));
    let truck = stage.add("truck", [9.0, 0.0, 0.0], 0.0);
    assert_eq!(stage.order(truck, Order::Jump), Err(Refusal::CannotJump.into()));
}

#[test]
fn turning_and_speeding_up_take_the_same_time_at_any_tick_rate() {
    for rate in [10, 60, 128] {
        let mut stage = Stage::dojo(&format!("tick_rate = {rate}"));
        let truck = stage.add("truck", [0.0; 3], 0.0);
        stage.order(truck, Order::run(std::f32::consts::FRAC_PI_2)).unwrap();
        stage.until(rate / 2);
        assert!((stage.pose(truck).yaw.to_degrees() - 45.0).abs() < 0.01);
        stage.until(3 * rate);
        stage.assert_at(truck, [12.0, 0.0, 0.0], 0.002);
        stage.order(truck, Order::Stop).unwrap();
        stage.until(6 * rate);
        stage.assert_at(truck, [18.0, 0.0, 0.0], 0.002);
    }
}

#[test]
fn a_slow_walk_far_from_the_origin_loses_nothing_to_rounding() {
    let mut stage = Stage::dojo("tick_rate = 128");
    let a = stage.add("hero", [5_000.0, 0.0, 5_000.0], 0.0);
    stage.order(a, Order::Move { run: true, direction: Some(0.02), facing: None, throttle: 0.1 }).unwrap();
    stage.until(1_280);
    stage.assert_at(a, [5_000.1, 0.0, 5_004.999], 0.002);
}
