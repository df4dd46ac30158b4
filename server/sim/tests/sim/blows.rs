//! What hits do beside damage, and where they land.

use hitframe_shared::VerdictKind::*;
use hitframe_shared::{ActorId, Order, State};
use hitframe_sim::Command;

use crate::dojo::{WALLED, dojo_with};
use crate::stage::Stage;

fn states(stage: &mut Stage, actor: ActorId, ticks: &[u64]) -> Vec<State> {
    ticks.iter().map(|&tick| (stage.until(tick), stage.state(actor)).1).collect()
}

#[test]
fn a_grab_goes_through_a_block_lifts_its_target_and_leads_into_the_throw() {
    let (mut stage, a, b) = Stage::spar("");
    stage.start(b, "guard");
    stage.start(a, "seize");
    stage.until(20);
    assert_eq!((stage.playing(a), stage.state(b)), ("throw", State::Held));
    stage.assert_at(b, [0.0, 0.5, 1.0], 0.001);
    assert_eq!(states(&mut stage, b, &[30, 55, 75]), [State::Launched, State::Down, State::Idle]);
    assert_eq!((stage.touches_on(b), stage.hp(b)), (vec![(10, Grabbed), (30, Hit)], 70));
}

#[test]
fn a_grab_lets_go_when_its_holder_is_stunned_or_leaves() {
    for leaves in [false, true] {
        let (mut stage, a, b) = Stage::spar("");
        let c = stage.add("hero", [0.0, 0.0, -1.5], 0.0);
        stage.start(a, "seize");
        stage.until(5);
        stage.start(c, "sweep");
        stage.until(14);
        assert_eq!(stage.state(b), State::Held);
        stage.world.step(&Vec::from_iter(leaves.then_some(Command::Leave(a))));
        assert_eq!(stage.state(b), State::Idle);
        stage.until(60);
        assert_eq!((stage.pose(b).pos.y, stage.hp(b)), (0.0, 100));
    }
}

#[test]
fn two_who_grab_each_other_hold_nobody_and_a_dodge_or_an_immunity_stops_a_grab() {
    let (mut stage, a, b) = Stage::spar("");
    [a, b].into_iter().for_each(|actor| stage.start(actor, "seize"));
    stage.until(10);
    assert_eq!(
        (stage.touches_on(a), stage.touches_on(b), stage.state(b)),
        (vec![(10, Hit)], vec![(10, Hit)], State::Skill)
    );

    let (mut stage, a, b) = Stage::spar("");
    let golem = stage.add("golem", [0.0, 0.0, -3.5], 0.0);
    let c = stage.add("hero", [0.0, 0.0, -1.5], 180.0);
    [(a, "seize"), (b, "dodge"), (c, "seize")].into_iter().for_each(|(actor, skill)| stage.start(actor, skill));
    stage.until(12);
    assert_eq!((stage.touches_on(b), stage.touches_on(golem)), (vec![(10, Dodged)], vec![(10, Hit)]));
    assert_eq!(stage.state(golem), State::Idle);
}

#[test]
fn blocking_takes_chip_damage_until_the_guard_breaks() {
    let (mut stage, a, b) = Stage::spar("");
    stage.start(b, "guard");
    stage.start(a, "clang");
    stage.until(40);
    assert_eq!((stage.hp(b), stage.world.guard(stage.world.actor(b).unwrap())), (98, Some(10.0)));
    stage.start(a, "clang");
    // 50 frames of stun, after 6 of hit-stop.
    assert_eq!(states(&mut stage, b, &[49, 50, 105, 106]), [State::Skill, State::Stunned, State::Stunned, State::Idle]);
    assert_eq!((stage.touches_on(b), stage.hp(b)), (vec![(10, Blocked), (50, GuardBroken)], 96));
}

#[test]
fn block_stun_keeps_a_blocker_from_letting_go() {
    let (mut stage, a, b) = Stage::spar("");
    stage.start(b, "guard");
    stage.start(a, "clang");
    stage.until(10);
    stage.release(b);
    assert_eq!(states(&mut stage, b, &[24, 25]), [State::Skill, State::Idle]);
}

#[test]
fn an_attack_beats_only_the_defences_that_it_names() {
    for (defence, verdict) in [("guard", Hit), ("parry", Hit), ("dodge", Dodged)] {
        let (mut stage, a, b) = Stage::spar("");
        stage.start(b, defence);
        stage.start(a, "pierce");
        stage.until(15);
        assert_eq!(stage.touches_on(b), [(10, verdict)], "{defence}");
    }
}

#[test]
fn hit_stop_holds_both_and_keeps_a_press_that_comes_during_it() {
    let (mut stage, a, b) = Stage::spar("");
    stage.start(a, "clang");
    assert_eq!(states(&mut stage, b, &[25, 26]), [State::Stunned, State::Idle]);
    assert_eq!(states(&mut stage, a, &[35, 36]), [State::Skill, State::Idle]);

    let mut stage = Stage::of(dojo_with("", &[("@; damage=1\n", "from=20; to=20; shape=sphere 2; hitstop=30\n")]));
    let (a, _) = (stage.add("hero", [0.0; 3], 0.0), stage.add("hero", [0.0, 0.0, 1.5], 0.0));
    stage.start(a, "one");
    stage.until(22);
    stage.start(a, "one");
    stage.until(50);
    assert_eq!(stage.playing(a), "one");
    stage.until(51);
    assert_eq!(stage.playing(a), "two");
}

#[test]
fn a_launch_flies_its_height_and_distance_and_ends_in_a_knockdown() {
    for rate in [10, 60, 128] {
        let (mut stage, a, b) = Stage::spar(&format!("tick_rate = {rate}"));
        stage.start(a, "toss");
        let heights: Vec<_> =
            (1..=2 * rate).map(|tick| (stage.until(tick), stage.pose(b).pos.y, stage.state(b))).collect();
        let peak = heights.iter().map(|sample| sample.1).fold(0.0, f32::max);
        let ticks_in = |state| heights.iter().filter(|sample| sample.2 == state).count() as u64;
        assert!((peak - 1.226).abs() < 0.002 && ticks_in(State::Launched).abs_diff(rate) <= 1, "{peak} at {rate} Hz");
        assert_eq!((ticks_in(State::Down), stage.state(b)), (rate / 2, State::Idle));
        stage.assert_at(b, [0.0, 0.0, 3.5], 0.001);
    }
}

#[test]
fn a_target_that_is_down_takes_damage_and_gets_up_on_time() {
    let (mut stage, a, b) = Stage::spar("");
    stage.start(a, "sweep");
    stage.until(30);
    stage.start(a, "sweep");
    assert_eq!((states(&mut stage, b, &[49, 50]), stage.hp(b)), (vec![State::Down, State::Idle], 94));
}

#[test]
fn a_multi_hit_area_lands_each_time_on_everyone_in_it() {
    let (mut stage, a, b) = Stage::spar("tick_rate = 10");
    let c = stage.add("hero", [-1.5, 0.0, -1.0], 0.0);
    stage.start(a, "flurry");
    stage.until(5);
    assert_eq!((stage.hp(a), stage.hp(b), stage.hp(c)), (100, 96, 96));
}

#[test]
fn a_weak_point_is_named_and_multiplies_in_every_state() {
    for (facing, order, part, damage) in [
        (180.0, None, "body", 4),
        (0.0, None, "core", 10),
        (0.0, Some("one"), "core", 10),
        (0.0, Some("crouch"), "core", 10),
    ] {
        let mut stage = Stage::of(dojo_with("", &[("@; damage=9", "@; damage=4")]));
        let (a, golem) = (stage.add("hero", [0.0; 3], 0.0), stage.add("golem", [0.0, 0.0, 2.2], facing));
        order.into_iter().for_each(|skill| stage.start(golem, skill));
        stage.start(a, "pierce");
        stage.until(15);
        let hit = stage.verdicts.iter().find(|verdict| verdict.target == golem).unwrap();
        assert_eq!((stage.world.pack().part_name(hit.part), hit.damage), (part, damage), "{order:?}");
    }
}

#[test]
fn a_lagging_attack_meets_the_posture_that_the_target_had() {
    // The crouch covers ticks 1 to 15. One attack is open in 10 to 12, and the other in 20 to 22.
    for (start, rewind_ms, verdict) in [(0, 0.0, Missed), (10, 0.0, Hit), (10, 150.0, Missed), (0, 200.0, Hit)] {
        let (mut stage, a, b) = Stage::spar("");
        stage.until(20);
        stage.start(b, "crouch");
        stage.until(20 + start);
        stage.world.apply(&Command::Order { actor: a, order: stage.named("one"), rewind_ms }).unwrap();
        stage.until(60);
        assert_eq!(stage.verdicts_on(b)[0].1, verdict, "from {start}, {rewind_ms} ms back");
    }
}

#[test]
fn a_burn_pulses_on_time_and_a_second_one_only_prolongs_it() {
    for rate in [10, 60, 128] {
        let (mut stage, a, b) = Stage::spar(&format!("tick_rate = {rate}"));
        stage.start(a, "torch");
        stage.until(rate);
        assert_eq!(stage.hp(b), 97);
        stage.start(a, "torch");
        stage.until(5 * rate);
        assert_eq!((stage.hp(b), stage.world.effects_on(b).count()), (82, 0), "at {rate} Hz");
    }
}

#[test]
fn a_slow_halves_the_pace_for_its_time() {
    let (mut stage, a, b) = Stage::spar("");
    stage.start(a, "frost");
    stage.until(10);
    stage.order(b, Order::run(0.0)).unwrap();
    stage.until(130);
    stage.assert_at(b, [0.0, 0.0, 9.0], 0.001);
}

#[test]
fn heals_reach_the_actor_itself_or_its_allies_and_stop_at_full_health() {
    let (mut stage, a, enemy) = Stage::spar("");
    let ally = stage.add("hero", [2.0, 0.0, 0.0], 0.0);
    for (actor, team, wound) in [(a, 1, 10), (ally, 1, 50), (enemy, 2, 50)] {
        stage.world.set_team(actor, Some(team)).and(stage.world.hurt(actor, wound, None)).unwrap();
    }
    stage.start(ally, "dodge");
    stage.start(a, "aid");
    stage.until(30);
    stage.start(a, "mend");
    stage.until(40);
    assert_eq!(([a, ally, enemy].map(|actor| stage.hp(actor)), stage.verdicts_on(enemy)), ([100, 75, 50], vec![]));
}

#[test]
fn a_wall_hides_a_target_from_lock_on_and_falling_off_the_level_kills() {
    let mut stage =
        Stage::of(dojo_with(WALLED, &[("frames,cost\n1,one,30,0", "frames,cost,lock_range\n1,one,30,0,9")]));
    let [a, _, seen] = [[0.0, 0.0, 1.0], [0.0, 0.0, 4.0], [4.0, 0.0, 1.0]].map(|pos| stage.add("hero", pos, 0.0));
    stage.start(a, "one");
    stage.order(seen, Order::run(std::f32::consts::FRAC_PI_2)).unwrap();
    assert_eq!(states(&mut stage, seen, &[140, 160]), [State::Run, State::Dead]);
    assert!((stage.pose(a).yaw.to_degrees() - 90.0).abs() < 0.01);
}
