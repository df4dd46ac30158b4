//! Logging in, who is in view, and what updates hold.

use std::collections::BTreeMap;

use hitframe_client::{Event, Link, Order};
use hitframe_shared::frame::Control;
use hitframe_shared::wire::{Login, ServerOrder, server_message::Body};

use crate::rig::{DATAGRAM_BYTES, Rig, lagging};

/// The last that a client which only reads updates has heard of each actor.
fn last_heard(heard: &[Body]) -> BTreeMap<i32, &ServerOrder> {
    let updates = heard.iter().filter_map(|body| if let Body::Update(update) = body { Some(update) } else { None });
    updates.flat_map(|update| &update.actors).map(|actor| (actor.actor_id, actor)).collect()
}

#[test]
fn the_answer_to_a_login_has_those_in_view_and_the_animation_names() {
    let mut rig = Rig::new("view_range = 3.5", 0, 0);
    let seats = ["a", "b", "c"].map(|name| rig.join_plainly(name, Link::default()));
    let Body::LoginRes(answer) = &rig.seats[seats[2]].heard[0] else { panic!("the answer comes first") };
    let me = answer.my_player.as_ref().unwrap();
    assert_eq!((answer.result, &*me.name, &*me.role, me.hp), (true, "c", "knight", 100));
    assert_eq!(answer.other_players.iter().map(|other| &*other.name).collect::<Vec<_>>(), ["a"]);
    assert_eq!(
        answer.skills.iter().map(|skill| &*skill.animation).collect::<Vec<_>>(),
        ["Poke_01", "tap", "unused", "bolt"]
    );
    assert!(answer.roles[0].animations.iter().any(|named| named.state == "run" && named.animation == "Sprint"));
    assert!(answer.pack.is_empty());
}

#[test]
fn a_login_that_cannot_work_is_told_why_and_adds_nobody() {
    let mut rig = Rig::new("", 0, 0);
    for (login, datagram_bytes, cause) in [
        (Login { role: "knigth".into(), ..Login::default() }, DATAGRAM_BYTES, "it has knight, post"),
        (Login { name: "x".repeat(65), ..Login::default() }, DATAGRAM_BYTES, "longer than 64"),
        (Login { name: "a\u{1b}[2J".into(), ..Login::default() }, DATAGRAM_BYTES, "control character"),
        (Login::default(), 0, "datagrams"),
        (Login { compact: 999, ..Login::default() }, DATAGRAM_BYTES, "version 999 of the compact encoding"),
        (Login { resume: vec![7; 16].into(), ..Login::default() }, DATAGRAM_BYTES, "session to resume is over"),
    ] {
        let seat = rig.offer(login, datagram_bytes, Link::default());
        let Body::LoginRes(answer) = &rig.seats[seat].heard[0] else { panic!("the answer comes first") };
        assert!(!answer.result && answer.reason.contains(cause) && rig.seats[seat].closed, "{answer:?}");
    }
    assert_eq!((rig.room.status().clients, rig.room.status().actors), (0, 0));
}

#[test]
fn joining_and_quitting_are_told_apart_from_crossing_the_edge_of_view() {
    let mut rig = Rig::new("view_range = 5", 0, 0);
    let watcher = rig.join("watcher", Link::default());
    rig.events(watcher);
    let walker = rig.join("walker", Link::default());
    let actor = rig.id(walker);
    rig.order(walker, Order::run(0.0));
    rig.run(40);
    assert!(rig.draw(watcher).actor(actor).is_none());
    rig.run(30);
    rig.order(walker, Order::run(std::f32::consts::PI));
    rig.run(70);
    rig.leave(walker);
    // The newcomer takes the same slot before the next update.
    let heir = rig.join("heir", Link::default());
    rig.run(2);
    let expected = [
        Event::Came { actor, joined: true },
        Event::Went { actor, quit: false },
        Event::Came { actor, joined: false },
        Event::Went { actor, quit: true },
        Event::Came { actor: rig.id(heir), joined: true },
    ];
    assert_eq!(rig.events(watcher), expected);
}

#[test]
fn updates_come_at_the_send_rate_and_leave_out_most_who_rest() {
    let mut rig = Rig::new("send_rate = 20", 0, 0);
    let seats: Vec<_> = (0..10).map(|_| rig.join_plainly("idle", Link::default())).collect();
    rig.inject_order(seats[0], Order::walk(0.8).into());
    rig.run(30);
    rig.seats[seats[0]].heard.truncate(1);
    rig.run(60);
    let updates = Vec::from_iter(rig.seats[seats[0]].heard[1..].chunks(1).map(last_heard));
    assert_eq!(updates.len(), 20);
    assert!(updates.iter().all(|update| update.len() < 5 && update[&rig.id(seats[0]).into()].state == "walk"));
}

#[test]
fn a_client_that_only_reads_has_the_truth_within_a_second_of_a_blackout() {
    let mut rig = Rig::new("view_range = 1000", 200, 0);
    let seat = rig.join_plainly("reader", lagging(0, 0, 1.0));
    rig.run(300);
    rig.room.control(Control::Pause);
    rig.run(30);
    rig.seats[seat].link.loss = 0.0;
    rig.run(30);
    let heard = last_heard(&rig.seats[seat].heard);
    assert_eq!(heard.len(), 201);
    for actor in rig.room.world().actors() {
        let (told, pose) = (heard[&actor.id.into()], actor.motor.pose());
        assert_eq!((told.transform, told.direction, told.hp), (Some(pose.pos.into()), pose.yaw, actor.hp));
        assert_eq!((&*told.state, told.started_tick), (actor.motor.state().name(), actor.motor.state_started().0));
    }
}

#[test]
fn a_login_is_answered_in_a_pause_and_its_orders_wait_for_the_step() {
    let mut rig = Rig::new("", 0, 0);
    rig.room.control(Control::Pause);
    let seat = rig.join_plainly("late", Link::default());
    rig.inject_order(seat, Order::run(0.0).into());
    rig.run(10);
    assert_eq!((rig.room.status().tick.0, rig.room.status().clients, rig.actor(seat).motor.pose().pos.z), (0, 1, 0.0));
    rig.room.control(Control::Step(3));
    rig.run(10);
    assert_eq!(
        (rig.room.status().tick.0, rig.room.status().paused, rig.actor(seat).motor.pose().pos.z),
        (3, true, 0.25)
    );
}

#[test]
fn slow_motion_runs_its_share_of_the_ticks() {
    let mut rig = Rig::new("", 0, 0);
    [0.1, f32::NAN, 0.0, 9.0].into_iter().for_each(|speed| rig.room.control(Control::Speed(speed)));
    rig.run(600);
    assert_eq!(rig.room.status().tick.0, 60);
}
