//! Defences, results, death and rewind.

use std::f32::consts::FRAC_PI_2;

use hitframe_shared::VerdictKind::{Blocked, Dodged, Hit, Missed, Parried, TooLate};
use hitframe_shared::{Order, State};
use hitframe_sim::Command;

use crate::stage::Stage;

#[test]
fn a_stun_counts_from_the_tick_after_the_hit_and_the_move_order_outlasts_it() {
    let (mut stage, a, b) = Stage::duel("");
    stage.start(a, "jab");
    stage.until(10);
    stage.order(b, Order::walk(0.0)).unwrap();
    stage.until(29);
    assert_eq!((stage.verdicts_on(b), stage.hp(b), stage.state(b)), (vec![(10, Hit)], 80, State::Stunned));
    stage.until(30);
    stage.assert_at(b, [0.0, 0.0, 1.5], 0.0);
    stage.until(60);
    stage.assert_at(b, [0.0, 0.0, 2.5], 1e-4);
}

#[test]
fn knockback_covers_its_distance_within_the_stun_unless_a_body_is_behind() {
    for (wall, end) in [(9.0, 3.5), (2.9, 2.5)] {
        let (mut stage, a, b) = Stage::duel("");
        stage.add("wall", [0.0, 0.0, wall], 0.0);
        stage.start(a, "shove");
        stage.until(16);
        stage.assert_at(b, [0.0, 0.0, end], 0.001);
        stage.until(60);
        stage.assert_at(b, [0.0, 0.0, end], 0.001);
    }
}

#[test]
fn rows_of_one_group_hit_once_and_other_rows_hit_again() {
    let (mut stage, a, b) = Stage::duel("");
    stage.start(a, "twin");
    stage.until(30);
    assert_eq!((stage.verdicts_on(b), stage.hp(b)), (vec![(10, Hit), (20, Hit)], 92));
}

#[test]
fn a_parry_or_a_block_holds_within_ninety_degrees_of_the_facing() {
    for (skill, held) in [("parry", Parried), ("guard", Blocked)] {
        for (degrees, expected) in [(180.0, held), (90.0, held), (-90.0, held), (89.0, Hit), (0.0, Hit)] {
            let mut stage = Stage::new("");
            let (a, b) = (stage.add("fighter", [0.0; 3], 0.0), stage.add("fighter", [0.0, 0.0, 1.5], degrees));
            stage.start(a, "jab");
            stage.start(b, skill);
            stage.until(30);
            assert_eq!(stage.verdicts_on(b), [(10, expected)], "{skill} at {degrees}");
        }
    }
}

#[test]
fn a_parry_stuns_for_its_own_row_or_else_for_the_hit() {
    for (skill, last_tick) in [("parry", 30), ("riposte", 55)] {
        let (mut stage, a, b) = Stage::duel("");
        stage.start(a, "jab");
        stage.start(b, skill);
        stage.until(last_tick - 1);
        assert_eq!(stage.state(a), State::Stunned);
        stage.until(last_tick);
        assert_eq!((stage.state(a), stage.hp(b)), (State::Idle, 100));
    }
}

#[test]
fn a_parry_spares_those_later_on_the_arc_even_within_one_tick() {
    for tick_rate in [10, 60] {
        let mut stage = Stage::new(&format!("tick_rate = {tick_rate}"));
        let a = stage.add("fighter", [0.0; 3], 0.0);
        let [before, parrier, after] =
            [[-1.5, 0.0, 0.5], [0.0, 0.0, 1.8], [1.5, 0.0, 0.5]].map(|at| stage.add("fighter", at, 180.0));
        stage.start(a, "swipe");
        stage.start(parrier, "parry");
        stage.until(tick_rate);
        assert_eq!([before, parrier, after].map(|actor| stage.hp(actor)), [90, 100, 100], "at {tick_rate} Hz");
    }
}

#[test]
fn armor_takes_the_damage_but_neither_stun_nor_push() {
    let (mut stage, a, b) = Stage::duel("");
    stage.start(a, "shove");
    stage.start(b, "brace");
    stage.until(30);
    assert_eq!((stage.hp(b), stage.state(b)), (95, State::Skill));
    stage.assert_at(b, [0.0, 0.0, 1.5], 0.0);
}

#[test]
fn a_dodge_that_ends_inside_a_tick_protects_only_until_then() {
    let (mut stage, a, b) = Stage::duel("tick_rate = 10");
    stage.start(a, "jab");
    stage.start(b, "dodge");
    stage.until(5);
    assert_eq!(stage.verdicts_on(b), [(2, Dodged), (2, Hit)]);
}

#[test]
fn the_tie_rule_leaves_no_hole_between_two_rows_of_one_defence() {
    let (mut stage, a, b) = Stage::duel("tie = 'attacker'");
    stage.start(a, "jab");
    stage.until(3);
    stage.start(b, "dodge");
    stage.until(30);
    assert_eq!(stage.verdicts_on(b), [(10, Dodged)]);
}

#[test]
fn the_dead_neither_block_nor_are_hit_and_come_back_whole_where_they_began() {
    let (mut stage, a, b) = Stage::duel("respawn_ms = 2000");
    stage.start(a, "kill");
    stage.until(30);
    assert_eq!((stage.hp(b), stage.state(b)), (0, State::Dead));
    stage.start(a, "jab");
    stage.order(a, Order::run(0.0)).unwrap();
    stage.until(129);
    assert_eq!((stage.verdicts_on(b), stage.state(b)), (vec![(10, Hit)], State::Dead));
    stage.assert_at(a, [0.0, 0.0, 5.75], 0.001);
    stage.until(130);
    assert_eq!((stage.hp(b), stage.state(b)), (100, State::Idle));
    stage.assert_at(b, [0.0, 0.0, 1.5], 0.0);
}

#[test]
fn a_game_can_leave_the_dead_dead() {
    let (mut stage, a, b) = Stage::duel("respawn = false");
    stage.start(a, "kill");
    stage.until(1_000);
    assert_eq!(stage.state(b), State::Dead);
}

#[test]
fn a_rewind_does_not_reach_back_across_a_death() {
    let mut stage = Stage::new("respawn_ms = 0");
    let [killer, lagging] = [(0.0, 0.0), (3.0, 180.0)].map(|(z, degrees)| stage.add("fighter", [0.0, 0.0, z], degrees));
    let victim = stage.add("fighter", [-5.0, 0.0, 1.5], 90.0);
    stage.order(victim, Order::run(FRAC_PI_2)).unwrap();
    stage.until(60);
    stage.order(victim, Order::Stop).unwrap();
    stage.start(killer, "kill");
    stage.until(63);
    stage.world.apply(&Command::Order { actor: lagging, order: stage.named("jab"), rewind_ms: 100.0 }).unwrap();
    stage.until(90);
    assert_eq!((stage.verdicts_on(victim), stage.hp(victim)), (vec![(70, Hit)], 100));
}

#[test]
fn a_rewound_touch_on_one_who_has_died_since_is_too_late_and_one_who_was_dead_then_is_not_met() {
    for (respawn_ms, start, verdicts) in
        [(5_000, 3, &[(13, TooLate)][..]), (5_000, 20, &[]), (300, 18, &[]), (300, 30, &[(40, Hit)])]
    {
        let (mut stage, killer, victim) = Stage::duel(&format!("respawn_ms = {respawn_ms}"));
        let lagging = stage.add("fighter", [0.0, 0.0, 3.0], 180.0);
        stage.start(killer, "kill");
        stage.until(start);
        stage.world.apply(&Command::Order { actor: lagging, order: stage.named("jab"), rewind_ms: 100.0 }).unwrap();
        stage.until(60);
        assert_eq!(stage.verdicts_on(victim)[1..], *verdicts, "from {start}");
    }
}

#[test]
fn a_miss_is_given_once_as_the_swing_ends_or_is_cut_short() {
    for (interrupted, tick) in [(false, 16), (true, 11)] {
        let (mut stage, a, b) = Stage::duel("");
        let bystander = stage.add("fighter", [1.0, 0.0, 1.2], 0.0);
        stage.start(a, "twin");
        stage.until(1);
        if interrupted {
            stage.start(b, "jab");
        }
        stage.until(19);
        assert_eq!(stage.verdicts.iter().filter(|verdict| verdict.attacker == a && verdict.kind == Missed).count(), 1);
        let miss = stage.verdicts.iter().find(|verdict| verdict.attacker == a && verdict.target == bystander).unwrap();
        assert!(miss.tick.0 == tick && (miss.gap - 0.4).abs() < 0.001, "{miss:?}");
    }
}

#[test]
fn the_frame_has_the_swept_shape_and_the_rewound_body_that_were_tested() {
    let (mut stage, a, b) = Stage::duel("");
    stage.order(b, Order::run(FRAC_PI_2)).unwrap();
    stage.world.apply(&Command::Order { actor: a, order: stage.named("swipe"), rewind_ms: 50.0 }).unwrap();
    stage.until(9);
    let frame = stage.world.frame();
    let [attack] = &frame.attacks[..] else { panic!("{:?}", frame.attacks) };
    let ends = [attack.swept[0], *attack.swept.last().unwrap()].map(|solid| solid.centre);
    assert!(
        ends[0].distance([-0.65, 0.9, 1.126].into()) < 0.001 && ends[1].distance([0.0, 0.9, 1.3].into()) < 0.001,
        "{ends:?}"
    );
    assert!(attack.rewound[0].0 == b && attack.rewound[0].1.centre.distance([0.5, 0.9, 1.5].into()) < 0.001);
    assert_eq!(frame.actor(a).unwrap().skill.unwrap().frame, 9);
}

#[test]
fn a_dodge_that_ends_within_a_tick_gives_way_to_a_hit_at_any_rewind() {
    for rewind_ms in (0..100_u8).map(f32::from) {
        let (mut stage, actor, dodger) = Stage::duel("tick_rate = 20");
        let [jab, dodge] = ["jab", "dodge"].map(|name| Order::skill(stage.world.pack().skill_named(name).unwrap().id));
        stage.world.apply(&Command::Order { actor, order: jab, rewind_ms }).unwrap();
        stage.order(dodger, dodge).unwrap();
        stage.until(5);
        assert_eq!(stage.hp(dodger), 80, "{rewind_ms} ms");
    }
}
