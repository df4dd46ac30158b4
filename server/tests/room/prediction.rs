//! The own actor ahead of the server, and the clock that puts it there.

use std::sync::Arc;
use std::time::Duration;

use hitframe::room::Room;
use hitframe::{Pack, Rulebook};
use hitframe_client::{Error, Event, Link, Login, Order, Session, SkillId, State};
use hitframe_shared::wire::server_message::Body;
use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::rig::{DATAGRAM_BYTES, Rig, lagging, seeded};

/// The arena with nobody in it, and no pit to die in.
fn empty_arena(tick_rate: u32, send_rate: u32, seed: u64) -> Rig {
    let mut pack = Pack { spawners: Vec::new(), ..hitframe_demo::arena() };
    (pack.rules.tick_rate, pack.rules.send_rate, pack.rules.kill_height) = (tick_rate, send_rate, Some(-16_000.0));
    Rig::around(Room::new(Arc::new(pack), Rulebook::default(), 0).unwrap(), seed)
}

#[test]
fn on_a_clean_link_nothing_is_corrected_through_every_skill_from_every_state() {
    for role in hitframe_demo::arena().roles.iter().filter(|role| role.temper.is_none()) {
        let skills = || role.skills.iter().chain(&role.follow_ups).map(|&skill| Order::skill(skill));
        let (mut rig, mut started) = (empty_arena(60, 30, 0), std::collections::BTreeSet::new());
        let seat = rig.join_as("alone", &role.name, lagging(120, 0, 0.0));
        let states = [Order::Stop, Order::walk(1.0), Order::run(-2.0), Order::Jump].into_iter().chain(skills());
        for (before, wait) in states.flat_map(|before| [3, 25, 45].map(|wait| (before, wait))) {
            for skill in skills() {
                let release = Order::Release { direction: Some(0.3) };
                for (order, beats) in [(before, wait), (skill, 20), (release, 70)] {
                    rig.order(seat, order);
                    for _ in 0..beats {
                        rig.run(1);
                        started.extend(rig.actor(seat).motor.playing().map(|playing| playing.skill));
                    }
                }
            }
        }
        let stats = rig.session(seat).stats();
        assert_eq!((stats.corrections, stats.late_orders), (0, 0), "{}", role.name);
        assert!(started.len() >= role.skills.len(), "{} played {started:?}", role.name);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn nor_is_any_mashing_and_steering_at_any_rates(
        seed: u64,
        (tick_rate, send_rate) in prop::sample::select(vec![(60, 30), (60, 60), (128, 20), (30, 30), (10, 10), (60, 7)]),
        round_trip in prop::sample::select(vec![0, 35, 120, 300]),
    ) {
        let (mut rig, mut random) = (empty_arena(tick_rate, send_rate, seed), Pcg32::seed_from_u64(seed));
        let role = rig.room.world().pack().roles[random.random_range(0..5)].clone();
        let seat = rig.join_as("masher", &role.name, lagging(round_trip, 0, 0.0));
        for _ in 0..900 {
            let direction = Some(random.random_range(-4.0..4.0));
            let order = match random.random_range(0..40) {
                0..2 => Order::Skill { skill: role.skills[random.random_range(0..role.skills.len())], direction, target: None },
                2 => Order::Release { direction },
                3 => Order::Jump,
                4 => Order::Stop,
                _ => Order::Move { run: true, direction, facing: Some(0.5), throttle: random.random() },
            };
            rig.run_beat(|_, session, now| session.order(now, order).unwrap());
        }
        prop_assert_eq!(rig.session(seat).stats().corrections, 0);
        // Steering all the time costs no more packets than standing still, and each tap one more at most.
        let (packets, updates) = (rig.seats[seat].sent_up as u32, rig.beat as u32 * send_rate.max(30).min(tick_rate) / tick_rate);
        prop_assert!(packets <= updates + 120, "{packets} for {updates}");
    }

    #[test]
    fn the_clock_is_within_2_ms_on_a_symmetric_link_and_never_jumps(seed: u64, jitter in 0..=20_u64, round_trip in 20..300_u64) {
        let mut rig = Rig::new("", 0, seed);
        rig.run(77);
        let seat = rig.join("timekeeper", lagging(round_trip, jitter, 0.05));
        let mut last: Option<(Duration, Duration)> = None;
        for beat in 0..600 {
            rig.run(1);
            let now = rig.now;
            let Some(time) = rig.session(seat).server_time(now) else { continue };
            if let Some((then, before)) = last.replace((now, time)) {
                let pace = (time - before).as_secs_f64() / (now - then).as_secs_f64();
                prop_assert!((0.949..=1.051).contains(&pace), "{pace}");
            }
            prop_assert!(beat < 120 || time.abs_diff(now) < Duration::from_millis(2), "{time:?} at {now:?}");
        }
        prop_assert!(last.is_some());
    }
}

#[test]
fn an_order_shows_within_two_frames_and_with_prediction_off_after_a_round_trip() {
    let mut rig = Rig::new("", 0, 0);
    let seat = rig.join("a", lagging(120, 0, 0.0));
    let waits = [true, false, true].map(|predicts| {
        rig.session(seat).set_prediction(predicts);
        rig.run(60);
        rig.order(seat, Order::skill(SkillId(1)));
        (1..60).find(|_| {
            rig.run(1);
            rig.draw(seat).actors[0].state == State::Skill
        })
    });
    assert!(matches!(waits, [Some(1..=2), Some(9..=12), Some(1..=2)]), "{waits:?}");
}

#[test]
fn the_lead_follows_the_jitter_so_that_orders_stay_in_time() {
    let mut rig = Rig::new("", 0, 3);
    let seat = rig.join("a", lagging(100, 0, 0.0));
    let mut leads = Vec::new();
    for jitter in [0, 80, 0] {
        rig.seats[seat].link = lagging(100, jitter, 0.0);
        rig.run(400);
        let before = rig.session(seat).stats().late_orders;
        for turn in 0..100 {
            rig.order(seat, Order::run(turn as f32));
            rig.run(5);
        }
        assert!(rig.session(seat).stats().late_orders - before <= 1);
        leads.push(rig.draw(seat).own_tick - rig.room.status().tick.0 as f64);
    }
    assert!(leads[1] > leads[0] + 1.5 && (leads[2] - leads[0]).abs() < 0.1, "{leads:?}");
}

#[test]
fn a_body_that_stands_in_the_way_is_predicted_too() {
    let mut rig = Rig::new("", 0, 0);
    let (seat, _) = (rig.join("runner", lagging(200, 0, 0.0)), rig.join_as("post", "post", Link::default()));
    rig.run(30);
    rig.order(seat, Order::run(0.0));
    for _ in 0..90 {
        rig.run(1);
        assert!(rig.draw(seat).actors[0].pose.pos.z < 2.61);
    }
    assert!(rig.actor(seat).motor.pose().pos.z > 2.59 && rig.session(seat).stats().largest_correction < 0.01);
}

#[test]
fn a_hit_overrules_the_prediction_and_the_error_fades() {
    let mut rig = Rig::new("", 0, 0);
    let (attacker, victim) = (rig.join("attacker", Link::default()), rig.join("victim", lagging(200, 0, 0.0)));
    rig.run(60);
    rig.events(victim);
    rig.order(attacker, Order::skill(SkillId(1)));
    rig.run(3);
    rig.order(victim, Order::run(0.0));
    let (mut places, id) = (Vec::new(), rig.id(victim));
    for beat in 0..60 {
        if beat == 25 {
            rig.order(victim, Order::Stop);
        }
        rig.run(1);
        places.push(rig.draw(victim).actor(id).unwrap().pose.pos.z);
    }
    let (stats, events) = (rig.session(victim).stats(), rig.events(victim));
    assert_eq!(events.iter().filter(|event| matches!(event, Event::Overruled { .. })).count(), 1);
    assert!(stats.largest_correction > 0.5, "{stats:?}");
    assert!(places.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.3 * stats.largest_correction), "{places:?}");
    assert!((places[59] - rig.actor(victim).motor.pose().pos.z).abs() < 0.001);
}

#[test]
fn an_sdk_that_moves_otherwise_is_refused_with_the_reason() {
    let mut rig = Rig::new("", 0, 0);
    let seat = rig.join("a", Link::default());
    let Body::LoginRes(mut answer) = rig.seats[seat].heard[0].clone() else { panic!("the answer comes first") };
    answer.motion ^= 1;
    let refusal = Session::new(Duration::ZERO, *answer, Duration::ZERO, None).unwrap_err();
    assert!(matches!(&refusal, Error::Refused(reason) if reason.contains("build both from one release")), "{refusal}");
}

#[test]
fn a_pack_that_the_client_has_is_not_sent_again() {
    let mut rig = Rig::new("", 0, 0);
    let first = rig.join("a", Link::default());
    let known = rig.session(first).catalogue().clone();
    let second = rig.offer(Session::login(Login::default(), Some(&known)), DATAGRAM_BYTES, Link::default());
    let Body::LoginRes(answer) = rig.seats[second].heard[0].clone() else { panic!("the answer comes first") };
    assert!(answer.pack.is_empty());
    let session = Session::new(Duration::ZERO, *answer, Duration::ZERO, Some(&known)).unwrap();
    assert!(Arc::ptr_eq(&session.catalogue().pack, &known.pack));
}
