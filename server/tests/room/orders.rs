//! Orders on their way into the world.

use std::sync::Arc;

use hitframe::room::Room;
use hitframe::{Pack, Rulebook};
use hitframe_client::{Error, Link, Order, SkillId, State};
use hitframe_shared::wire::{self, OrderType, PlayerOrder, client_message, server_message};
use proptest::prelude::*;
use prost::Message;

use crate::rig::{Rig, lagging, seeded};

const POKE: SkillId = SkillId(1);

fn numbered(sequence: u32, order: Order) -> PlayerOrder {
    PlayerOrder { sequence, ..order.into() }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn each_tap_acts_once_under_loss_doubling_and_reordering(seed: u64, loss in prop_oneof![Just(0.0), Just(0.25)]) {
        let mut rig = Rig::new("", 0, seed);
        let seat = rig.join("tapper", if loss == 0.0 { Link::default() } else { lagging(120, 100, loss) });
        // The skill lasts one tick, and the idle state that follows it starts anew each time.
        let mut starts = vec![rig.actor(seat).motor.state_started()];
        for beat in 0..1_200 {
            if beat % 40 == 0 {
                rig.order(seat, Order::skill(SkillId(2)));
            }
            rig.run(1);
            starts.push(rig.actor(seat).motor.state_started());
        }
        starts.dedup();
        prop_assert_eq!((starts.len() - 1, rig.session(seat).stats().skill_orders_unacknowledged), (30, 0));
    }

    #[test]
    fn no_message_however_mangled_breaks_the_world(edits in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 200)) {
        let mut rig = Rig::new("", 4, 0);
        rig.room.set_watched(true);
        let seat = rig.join_plainly("mangler", Link::default());
        let order = PlayerOrder { facing: Some(1.0), throttle: Some(0.5), drawn_tick: Some(3.0), skill_id: 1, ..Order::run(2.0).into() };
        let actor = wire::DrawnActor { actor_id: 1, transform: Some(glam::Vec3::ONE.into()), direction: 1.0 };
        let bodies = [client_message::Body::Order(order), client_message::Body::Drawn(wire::Drawn { tick: 1.0, actors: vec![actor] })];
        for (body, (place, byte)) in bodies.iter().cycle().zip(edits) {
            let mut bytes = wire::ClientMessage::from(body.clone()).encode_to_vec();
            *place.get_mut(&mut bytes) = byte;
            if let Ok(wire::ClientMessage { body: Some(body) }) = wire::ClientMessage::decode(&*bytes) {
                rig.inject(seat, body);
            }
            rig.run(1);
            let frame = rig.room.frame();
            prop_assert!(frame.actors.iter().all(|actor| actor.pose.is_finite() && actor.velocity.length() < 5.2));
            prop_assert!(frame.pictures.iter().flat_map(|picture| &picture.actors).all(|(_, pose)| pose.is_finite()));
        }
    }
}

#[test]
fn bad_numbers_and_unknown_skills_change_nothing_and_are_answered() {
    let bad = [
        PlayerOrder { direction: Some(f32::NAN), ..Order::run(1.0).into() },
        PlayerOrder { direction: Some(f32::INFINITY), ..Order::skill(POKE).into() },
        PlayerOrder { direction: Some(f32::NAN), ..Order::Stop.into() },
        PlayerOrder { throttle: Some(50.0), ..Order::run(1.0).into() },
        PlayerOrder { drawn_tick: Some(f64::NAN), ..Order::skill(POKE).into() },
        PlayerOrder { order: 77, ..Order::run(1.0).into() },
        PlayerOrder { order: OrderType::Unspecified.into(), ..Order::run(1.0).into() },
        Order::skill(SkillId(3)).into(),
        Order::skill(SkillId(u32::MAX)).into(),
    ];
    let [mut plain, mut pestered] = [(); 2].map(|()| Rig::new("", 0, 0));
    for rig in [&mut plain, &mut pestered] {
        rig.join_plainly("a", Link::default());
        rig.inject_order(0, numbered(1, Order::walk(0.0)));
    }
    bad.iter().for_each(|&order| pestered.inject_order(0, PlayerOrder { sequence: 1_000, ..order }));
    for rig in [&mut plain, &mut pestered] {
        rig.run(10);
        rig.inject_order(0, numbered(2, Order::run(1.0)));
        rig.run(10);
    }
    assert_eq!(plain.room.world().hash(), pestered.room.world().hash());
    assert_eq!(
        pestered.seats[0].heard.iter().filter(|body| matches!(body, server_message::Body::Refused(_))).count(),
        bad.len()
    );
}

#[test]
fn the_sdk_refuses_what_the_server_would() {
    let mut rig = Rig::new("", 0, 0);
    let seat = rig.join("a", Link::default());
    assert_eq!(rig.try_order(seat, Order::run(f32::NAN)), Err(Error::UnsoundOrder));
    assert_eq!(rig.try_order(seat, Order::skill(SkillId(3))), Err(Error::UnknownSkill(SkillId(3))));
}

#[test]
fn sequences_count_through_the_wrap_and_an_overtaken_move_is_out_of_date() {
    let mut rig = Rig::new("", 0, 0);
    let seat = rig.join_plainly("a", Link::default());
    for (sequence, order, state) in [
        (u32::MAX - 1, Order::walk(0.0), State::Walk),
        (1, Order::run(0.0), State::Run),
        (u32::MAX, Order::Stop, State::Run),
        (1, Order::Stop, State::Run),
        (0, Order::Stop, State::Idle),
        (3, Order::walk(0.0), State::Walk),
        (2, Order::skill(POKE), State::Skill),
    ] {
        rig.inject_order(seat, numbered(sequence, order));
        rig.run(1);
        assert_eq!(rig.actor(seat).motor.state(), state, "after {sequence}");
    }
    rig.run(30);
    assert_eq!(rig.actor(seat).motor.state(), State::Walk);
}

#[test]
fn a_hit_is_rewound_to_the_drawn_tick_but_no_further_than_the_link_explains() {
    let rewind_for_claim = |ticks_behind: f64| {
        let mut rig = Rig::new("", 0, 0);
        let seat = rig.join_plainly("a", lagging(50, 0, 0.0));
        rig.run(100);
        let drawn_tick = Some(rig.room.status().tick.0 as f64 - ticks_behind);
        rig.inject_order(seat, PlayerOrder { drawn_tick, ..Order::skill(POKE).into() });
        rig.run(1);
        rig.room.frame().actors[0].rewind_ms.round()
    };
    assert_eq!([-50.0, 0.0, 7.5, 60.0, 1e300].map(rewind_for_claim), [0.0, 0.0, 125.0, 180.0, 180.0]);
}

#[test]
fn an_order_for_a_later_tick_waits_for_it_but_buys_little_more_rewind() {
    let mut rig = Rig::new("", 0, 0);
    let seat = rig.join_plainly("a", lagging(50, 0, 0.0));
    rig.run(100);
    let tick = rig.room.status().tick.0 + 30;
    rig.inject_order(seat, PlayerOrder { tick: Some(tick), drawn_tick: Some(0.0), ..Order::skill(POKE).into() });
    rig.run(40);
    assert_eq!(rig.actor(seat).motor.state_started().0, tick);
    assert_eq!(rig.room.frame().actors[0].rewind_ms.round(), 240.0);

    rig.inject_order(seat, PlayerOrder { tick: Some(u64::MAX), ..Order::run(0.0).into() });
    rig.run(121);
    assert_eq!(rig.actor(seat).motor.state(), State::Run);
}

/// The skills that a knight of the arena plays for `orders`, which are given at those beats of an outage.
fn played_after_an_outage(beats: usize, orders: &[(usize, Order)]) -> (Vec<String>, Rig) {
    let pack = Arc::new(Pack { spawners: Vec::new(), ..hitframe_demo::arena() });
    let mut rig = Rig::around(Room::new(pack.clone(), Rulebook::default(), 0).unwrap(), 0);
    let (seat, mut plays) = (rig.join("a", lagging(120, 0, 0.0)), Vec::new());
    rig.run(60);
    for beat in 0..beats + 200 {
        rig.seats[seat].link.blackout = beat < beats;
        orders.iter().filter(|(at, _)| *at == beat).for_each(|&(_, order)| rig.order(seat, order));
        rig.run(1);
        let motor = &rig.actor(seat).motor;
        plays.extend(motor.playing().map(|playing| (motor.state_started(), pack[playing.skill].name.clone())));
    }
    plays.dedup();
    (plays.into_iter().map(|(_, name)| name).collect(), rig)
}

#[test]
fn taps_that_an_outage_has_bunched_up_come_out_as_they_did_on_screen() {
    let [slash, cleave, heavy] = [1, 3, 19].map(|id| Order::skill(SkillId(id)));
    let release = Order::Release { direction: None };
    for (orders, expected) in [
        ([(0, slash), (42, cleave)], ["slash", "cleave"]),
        ([(0, slash), (24, slash)], ["slash", "slash_2"]),
        ([(0, heavy), (45, release)], ["heavy", "heavy_full"]),
    ] {
        for beats in [0, orders[1].0 - 5, orders[1].0 + 5, 180] {
            let (played, mut rig) = played_after_an_outage(beats, &orders);
            assert_eq!(played, expected, "after {beats} beats");
            assert_eq!(rig.session(0).stats().late_orders > 0, beats > 0);
        }
    }
}

#[test]
fn with_notices_both_sides_of_a_hit_hear_its_verdict_and_nobody_else() {
    let mut rig = Rig::new("", 0, 0);
    let seats = ["attacker", "target", "bystander"].map(|name| rig.join_plainly(name, Link::default()));
    rig.inject_order(seats[0], Order::skill(POKE).into());
    rig.run(40);
    let damage_heard = seats.map(|seat| {
        let damage = |body: &_| if let server_message::Body::Verdict(notice) = body { notice.damage } else { 0 };
        rig.seats[seat].heard.iter().map(damage).sum::<i32>()
    });
    assert_eq!((damage_heard, rig.actor(seats[1]).hp), ([60, 60, 0], 40));
}
