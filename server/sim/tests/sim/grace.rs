//! Hits that wait for a lagging target's defence. Unless a test says otherwise, the touch is in tick 10 and waits 7 ticks.

use std::sync::Arc;

use hitframe_shared::VerdictKind::{self, TooLate, *};
use hitframe_shared::{ActorId, Order, Pose, State};
use hitframe_sim::{Command, Rejected, World};
use proptest::prelude::*;

use crate::dojo::dojo_with;
use crate::stage::{Stage, seeded};

const GRACE: &str = "defence_grace_ms = 150";
const CANCEL_CLANG: (&str, &str) = ("skill=dodge;", "skill=clang; kind=cancel; from=13; to=end\nskill=dodge;");

impl Stage {
    fn lag(&mut self, actor: ActorId, ms: f32) {
        self.world.apply(&Command::Lag { actor, ms }).unwrap();
    }

    fn start_in(&mut self, tick: u64, actor: ActorId, skill: &str) {
        self.until(tick - 1);
        self.start(actor, skill);
    }

    /// Every verdict on `target`, misses too, once all is over.
    fn outcome(&mut self, target: ActorId) -> Vec<(u64, VerdictKind)> {
        self.until(100);
        self.verdicts_on(target)
    }
}

/// The first hero has started `skill` at the second, who lags by 100 ms.
fn attack_in(settings: &str, edits: &[(&str, &str)], skill: &str) -> (Stage, ActorId, ActorId) {
    let no_follow_ups = ("skills=one heavy seize", "skills=one two three weak heavy seize");
    let mut stage = Stage::of(dojo_with(settings, &[edits, &[no_follow_ups]].concat()));
    let (a, b) = (stage.add("hero", [0.0; 3], 0.0), stage.add("hero", [0.0, 0.0, 1.5], 180.0));
    stage.lag(b, 100.0);
    stage.start(a, skill);
    (stage, a, b)
}

fn attack(skill: &str) -> (Stage, ActorId, ActorId) {
    attack_in(GRACE, &[], skill)
}

#[test]
fn a_hit_lands_once_after_the_least_of_lag_grace_and_rewind_and_is_never_a_miss() {
    for (settings, ms, held) in [
        (GRACE, 100.0, 7),
        (GRACE, 101.0, 8),
        (GRACE, 0.5, 2),
        (GRACE, f32::INFINITY, 10),
        (GRACE, 0.0, 0),
        (GRACE, -5.0, 0),
        ("defence_grace_ms = 150\nmax_rewind_ms = 50", 100.0, 4),
        ("defence_grace_ms = 150\nmax_rewind_ms = 0", 100.0, 0),
        ("", 100.0, 0),
    ] {
        let (mut stage, _, b) = attack_in(settings, &[], "clang");
        stage.lag(b, ms);
        stage.until(9 + held);
        assert_eq!((stage.hp(b), stage.state(b)), (100, State::Idle));
        assert_eq!(stage.outcome(b), [(10 + held, Hit)], "{settings}, {ms} ms");
        assert_eq!((stage.hp(b), stage.verdicts[0].held_ticks, stage.verdicts[0].frame), (80, held as u32, 10));
    }
    let (mut stage, a, _) = attack("clang");
    assert!(stage.world.apply(&Command::Lag { actor: a, ms: f32::NAN }).is_err());
    assert_eq!(stage.world.apply(&Command::Lag { actor: ActorId::first_in(9), ms: 1.0 }), Err(Rejected::NoSuchActor));
}

#[test]
fn a_defence_in_any_tick_of_the_hold_gives_its_verdict_at_once() {
    for (defence, verdict, hp) in [("dodge", Dodged, 100), ("parry", Parried, 100), ("guard", Blocked, 98)] {
        for tick in 10..=17 {
            let (mut stage, _, b) = attack("clang");
            stage.start_in(tick, b, defence);
            assert_eq!((stage.outcome(b), stage.hp(b)), (vec![(tick, verdict)], hp));
            assert_eq!(u64::from(stage.verdicts[0].held_ticks), tick - 10);
        }
        let (mut stage, _, b) = attack("clang");
        stage.start_in(18, b, defence);
        assert_eq!(stage.outcome(b), [(17, Hit)]);
    }
}

#[test]
fn a_late_defence_is_judged_by_the_blow_and_the_direction_of_the_touch() {
    let (mut stage, _, b) = attack("pierce");
    stage.start_in(13, b, "guard");
    assert_eq!(stage.outcome(b), [(17, Hit)]);

    for (facing, verdict) in [(std::f32::consts::PI, (13, Blocked)), (0.0, (17, Hit))] {
        let (mut stage, a, b) = attack("clang");
        stage.until(12);
        stage.world.teleport(a, Pose { pos: [0.0, 0.0, 3.0].into(), yaw: 0.0 }).unwrap();
        let skill = stage.world.pack().skill_named("guard").unwrap().id;
        stage.order(b, Order::Skill { skill, direction: Some(facing), target: None }).unwrap();
        assert_eq!(stage.outcome(b), [verdict]);
    }
}

#[test]
fn armor_counts_at_either_end_of_the_hold() {
    let rows = "skill=costly; kind=cancel; from=1; to=end\nskill=costly; kind=armor; from=1; to=10\nskill=dodge;";
    for tick in [1, 15] {
        let (mut stage, _, b) = attack_in(GRACE, &[("skill=dodge;", rows)], "sweep");
        stage.start_in(tick, b, "costly");
        stage.until(17);
        assert_eq!((stage.verdicts_on(b), stage.hp(b), stage.state(b)), (vec![(17, Hit)], 97, State::Skill));
    }
}

#[test]
fn a_swing_that_outlasts_a_late_dodge_touches_again() {
    let long_swing = ("from=1; to=20; shape=sphere 2; damage=1; every=5", "from=10; to=30; shape=sphere 2; damage=1");
    let short_dodge = ("invulnerable; from=1; to=30", "invulnerable; from=1; to=5");
    let (mut stage, _, b) = attack_in(GRACE, &[long_swing, short_dodge], "flurry");
    stage.start_in(12, b, "dodge");
    assert_eq!(stage.outcome(b), [(12, Dodged), (17, Hit)]);
}

#[test]
fn nothing_waits_for_a_target_that_cannot_defend() {
    // Down, launched, and stunned through the hold's last tick or the one before it.
    for (opener, stun, expected) in [("sweep", 5, 22), ("toss", 5, 22), ("weak", 19, 22), ("weak", 18, 29)] {
        let (mut stage, _, b) =
            attack_in(GRACE, &[("damage=10", &format!("stun={stun}")), ("knockback=2; ", "")], opener);
        let c = stage.add("hero", [0.0, 0.0, 3.0], 180.0);
        stage.lag(b, 0.0);
        stage.start_in(13, c, "three");
        stage.lag(b, 100.0);
        assert_eq!(stage.outcome(b), [(10, Hit), (expected, Hit)], "after {opener}");
    }
    // In a skill with no way out, or with an end or a cancel window in the hold's last tick or just after it.
    for (skill, start, held) in [("three", 1, 0), ("three", 14, 0), ("three", 15, 7), ("two", 3, 0), ("two", 4, 7)] {
        let (mut stage, _, b) = attack("mend");
        stage.start(b, skill);
        let c = stage.add("hero", [0.0, 0.0, 3.0], 180.0);
        stage.start_in(start, c, "weak");
        assert_eq!(stage.outcome(b), [(start + 9 + held, Hit)], "in {skill}, from {start}");
    }
    // With no defence that stops the blow, or none that it can pay for.
    for edit in [("beats=block parry", "beats=all"), (",dodge,30,0", ",dodge,30,50")] {
        let (mut stage, _, b) = attack_in(GRACE, &[edit], "pierce");
        stage.world.give_resource(b, -10.0).unwrap();
        assert_eq!(stage.outcome(b), [(10, Hit)]);
    }
    let (mut stage, a, b) = attack("aid");
    [a, b].into_iter().for_each(|actor| stage.world.set_team(actor, Some(1)).unwrap());
    assert_eq!(stage.outcome(b), [(1, Hit)]);
}

#[test]
fn a_held_hit_lands_as_soon_as_its_target_can_no_longer_defend() {
    let (mut stage, _, b) = attack("weak");
    stage.start_in(12, b, "three");
    assert_eq!(stage.outcome(b), [(12, Hit)]);

    let (mut stage, _, b) = attack("sweep");
    let c = stage.add("hero", [0.0, 0.0, 3.0], 180.0);
    stage.start_in(6, c, "clang");
    stage.until(19);
    assert_eq!((stage.verdicts_on(b), stage.state(b)), (vec![(17, Hit), (18, Hit)], State::Down));
}

#[test]
fn a_held_hit_outlives_its_attackers_skill_so_blows_still_trade() {
    let (mut stage, a, b) = attack_in(GRACE, &[CANCEL_CLANG], "clang");
    stage.start(b, "clang");
    // The target's own hit-stop then outlasts the hold.
    assert_eq!((stage.outcome(a), stage.outcome(b)), (vec![(10, Hit)], vec![(11, Hit)]));

    for fate in 0..3 {
        let (mut stage, a, b) = attack("clang");
        stage.until(12);
        match fate {
            0 => stage.world.remove(a),
            1 => stage.world.hurt(a, 100, None),
            _ => stage.world.teleport(a, Pose { pos: [20.0, 0.0, 0.0].into(), yaw: 0.0 }),
        }
        .unwrap();
        assert_eq!((stage.outcome(b), stage.hp(b)), (vec![(17, Hit)], 80));
    }
}

#[test]
fn an_attacker_that_has_moved_on_gets_no_hit_stop_but_is_stunned_by_a_parry() {
    for (moves_on, parries, state, frozen_through) in [
        (false, false, State::Skill, 23),
        (true, false, State::Skill, 0),
        (false, true, State::Stunned, 21),
        (true, true, State::Stunned, 21),
    ] {
        let (mut stage, a, b) = attack_in(GRACE, &[CANCEL_CLANG], "clang");
        moves_on.then(|| stage.start_in(13, a, "mend"));
        parries.then(|| stage.start_in(15, b, "parry"));
        stage.until(18);
        assert_eq!((stage.state(a), stage.world.actor(a).unwrap().motor.frozen_through().0), (state, frozen_through));
    }
}

#[test]
fn a_late_parry_neither_lifts_an_attacker_that_is_down_nor_stuns_its_next_life() {
    let (mut stage, a, b) = attack("clang");
    let c = stage.add("hero", [0.0, 0.0, -1.5], 0.0);
    stage.start_in(3, c, "sweep");
    stage.start_in(15, b, "parry");
    stage.until(45);
    assert_eq!((stage.verdicts_on(b), stage.state(a)), (vec![(15, Parried)], State::Down));

    let (mut stage, a, b) = attack_in("defence_grace_ms = 150\nrespawn_ms = 0", &[], "clang");
    stage.until(11);
    stage.world.hurt(a, 100, None).unwrap();
    stage.start_in(15, b, "parry");
    stage.until(16);
    assert_eq!((stage.verdicts_on(b), stage.state(a)), (vec![(15, Parried)], State::Idle));
}

#[test]
fn a_held_grab_leads_into_its_throw_after_the_window_or_is_dodged() {
    let (mut stage, a, b) = attack("seize");
    stage.until(18);
    assert_eq!((stage.playing(a), stage.state(b)), ("throw", State::Held));
    assert_eq!((stage.outcome(b), stage.hp(b)), (vec![(17, Grabbed), (37, Hit)], 70));

    let (mut stage, a, b) = attack("seize");
    stage.start_in(14, b, "dodge");
    stage.until(25);
    assert_eq!((stage.playing(a), stage.verdicts_on(b)), ("seize", vec![(14, Dodged)]));
}

#[test]
fn a_grab_waits_no_longer_than_its_skill_and_holds_nobody_from_another() {
    let whiff = "skill=seize; kind=cancel; from=1; to=13; into=mend; on=end\nskill=throw;";
    for edit in [(",seize,30", ",seize,13"), ("skill=throw;", whiff)] {
        let (mut stage, _, b) = attack_in(GRACE, &[edit], "seize");
        assert_eq!(stage.outcome(b), [(13, Grabbed), (33, Hit)]);
    }
    let cancel = [("skill=throw;", "skill=seize; kind=cancel; from=13; to=end\nskill=throw;")];
    let (mut stage, a, b) = attack_in(GRACE, &cancel, "seize");
    stage.start_in(14, a, "mend");
    stage.until(17);
    assert_eq!((stage.verdicts_on(b), stage.state(b)), (vec![(17, Hit)], State::Idle));
}

#[test]
fn a_confirm_window_opens_with_the_verdict_and_closes_as_much_later() {
    for (tick, confirms) in [(17, false), (18, true), (23, true), (24, false)] {
        let (mut stage, a, _) = attack_in(GRACE, &[("from=15; to=30", "from=11; to=16")], "one");
        stage.until(tick - 1);
        assert_eq!(stage.order(a, stage.named("heavy")).is_ok(), confirms, "in tick {tick}");
    }
}

#[test]
fn a_piercing_projectile_flies_on_through_a_hold_and_heeds_how_it_ends() {
    for (defence, verdict, further_hits) in [("mend", Hit, 1), ("dodge", Dodged, 2), ("parry", Parried, 0)] {
        let (mut stage, _, b) = attack("lance");
        let others = [4.0, 6.0, 8.0].map(|z| stage.add("hero", [0.0, 0.0, z], 0.0));
        stage.start_in(5, b, defence);
        assert_eq!(stage.outcome(b), [(5, verdict)]);
        assert_eq!(others.into_iter().filter(|&other| stage.hp(other) < 100).count(), further_hits, "{defence}");
    }
    let (mut stage, _, b) = attack("bolt");
    stage.until(11);
    assert!(stage.world.projectiles().is_empty());
    assert_eq!((stage.outcome(b), stage.hp(b)), (vec![(17, Hit)], 95));
}

#[test]
fn no_hit_follows_a_target_that_dies_respawns_leaves_or_is_teleported() {
    for fate in 0..4 {
        let respawn_ms = if fate == 0 { 0 } else { 5_000 };
        let (mut stage, _, b) = attack_in(&format!("{GRACE}\nrespawn_ms = {respawn_ms}"), &[], "clang");
        stage.until(13);
        match fate {
            0 | 1 => stage.world.hurt(b, 100, None),
            2 => stage.world.remove(b),
            _ => stage.world.teleport(b, stage.pose(b)),
        }
        .unwrap();
        // It gets the slot of one who has left.
        stage.add("hero", [9.0, 0.0, 0.0], 0.0);
        stage.until(40);
        let verdicts = Vec::from_iter(stage.verdicts.iter().map(|verdict| (verdict.kind, verdict.damage)));
        assert_eq!(verdicts, [(TooLate, 0)][..usize::from(fate < 2)]);
    }
}

#[test]
fn a_hold_survives_a_checkpoint_and_a_reload_that_leaves_its_skill_alone() {
    for (edit, expected) in [(("cost\n", "cost\n0,first,1,0\n"), vec![(17, Hit)]), (("chip=2", "chip=3"), vec![])] {
        let (mut stage, _, b) = attack("clang");
        stage.until(13);
        stage.world =
            World::restore(stage.world.pack().clone(), Default::default(), &stage.world.checkpoint()).unwrap();
        stage.world.apply(&Command::Reload(Arc::new(dojo_with("", &[edit])))).unwrap();
        assert_eq!(stage.outcome(b), expected);
        assert!(stage.verdicts.iter().all(|verdict| stage.world.pack()[verdict.skill].name == "clang"));
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn held_hits_do_not_depend_on_the_order_of_actors(
        order in Just((0..9).collect::<Vec<usize>>()).prop_shuffle(),
        plans in prop::array::uniform9((0_usize..7, 0_u64..16, 0_u8..4, 0.0_f32..150.0)),
    ) {
        const SKILLS: [&str; 7] = ["clang", "sweep", "seize", "flurry", "lance", "parry", "guard"];
        let outcome = |order: &[usize]| {
            // With no lift and no push nobody walks into another, which does go by slot.
            let (mut stage, mut actors) = (Stage::of(dojo_with(GRACE, &[("; hold=0 0.5 1", "")])), [ActorId(0); 9]);
            for &index in order {
                let (pos, (.., quarters, lag)) = ([(index % 3) as f32 * 1.5, 0.0, (index / 3) as f32 * 1.5], plans[index]);
                actors[index] = stage.add("hero", pos, f32::from(quarters) * 90.0);
                stage.lag(actors[index], lag);
            }
            for tick in 0..35 {
                for &index in order.iter().filter(|&&index| plans[index].1 == tick) {
                    let _ = stage.order(actors[index], stage.named(SKILLS[plans[index].0]));
                }
                stage.until(tick + 1);
            }
            actors.map(|actor| {
                let mut touches = Vec::from_iter(stage.touches_on(actor).into_iter().map(|(tick, kind)| (tick, kind.name())));
                touches.sort_unstable();
                (stage.hp(actor), stage.state(actor), touches)
            })
        };
        prop_assert_eq!(outcome(&order), outcome(&[0, 1, 2, 3, 4, 5, 6, 7, 8]));
    }
}
