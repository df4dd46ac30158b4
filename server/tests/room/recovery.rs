//! Pictures against the truth: on clean and bad links, and after blackouts, reloads, reconnecting and the wrap of counters.

use std::sync::Arc;

use hitframe::room::{ConnectionId, Inbound, Room};
use hitframe::{Pack, Rulebook};
use hitframe_client::{Event, Link, Login, Order, Session, SkillId, State};
use hitframe_shared::wire::server_message::Body;
use hitframe_shared::wire::{PlayerOrder, client_message};

use crate::rig::{DATAGRAM_BYTES, Rig, lagging};
use crate::truth::{Truth, share_true, worst};

fn arena() -> Pack {
    let mut pack = hitframe_demo::arena();
    pack.rules.view_range = 200.0;
    pack
}

fn brawl(bots: usize, seed: u64) -> Rig {
    Rig::around(Room::new(Arc::new(arena()), Rulebook::default(), bots).unwrap(), seed)
}

#[test]
fn on_a_clean_link_every_actor_is_drawn_within_2_cm_in_every_frame() {
    let (mut rig, mut truth) = (brawl(40, 0), Truth::default());
    let seat = rig.join("watcher", lagging(110, 0, 0.0));
    truth.watch(&mut rig, seat, 60);
    assert!(worst(&truth.watch(&mut rig, seat, 2_400)) < 0.02);
}

#[test]
fn on_bad_links_nearly_every_one_is() {
    let bursty = Link { burst: 3.0, reordering: 0.05, ..lagging(120, 20, 0.05) };
    for (link, least) in [(lagging(120, 20, 0.05), 0.99), (bursty, 0.9), (lagging(300, 20, 0.2), 0.8)] {
        let (mut rig, mut truth) = (brawl(40, 1), Truth::default());
        let seat = rig.join("watcher", link);
        truth.watch(&mut rig, seat, 120);
        let share = share_true(&truth.watch(&mut rig, seat, 1_800));
        println!("{share:.3} on {link:?}");
        assert!(share > least, "{share} on {link:?}");
    }
}

#[test]
fn within_a_second_of_a_3_s_blackout_or_of_a_terrible_link_the_picture_is_true_again() {
    for seed in 0..6 {
        let (mut rig, mut truth, clean) = (brawl(40, seed), Truth::default(), lagging(300, 0, 0.0));
        let seat = rig.join("watcher", clean);
        truth.watch(&mut rig, seat, 120);
        rig.seats[seat].link = if seed % 2 == 0 { Link { blackout: true, ..clean } } else { lagging(300, 0, 0.2) };
        for turn in 0..6 {
            rig.order(seat, Order::run(turn as f32));
            truth.watch(&mut rig, seat, 30);
        }
        rig.order(seat, Order::Stop);
        rig.seats[seat].link = clean;
        truth.watch(&mut rig, seat, 60);

        let (picture, tick) = (rig.draw(seat), rig.room.status().tick.0 as f64);
        assert!(tick - picture.tick < 15.0 && picture.own_tick - tick > 9.0, "{} at {tick}", picture.tick);
        assert!(worst(&truth.watch(&mut rig, seat, 60)) < 0.02, "seed {seed}");
        assert_eq!(rig.actor(seat).motor.order(), Order::Stop);
    }
}

#[test]
fn the_actor_of_a_silent_client_stops_after_a_second_and_goes_on_when_it_is_heard_again() {
    let mut rig = Rig::new("", 0, 0);
    let seat = rig.join("runner", Link::default());
    rig.order(seat, Order::run(0.0));
    for (blackout, beats, state) in
        [(false, 10, State::Run), (true, 55, State::Run), (true, 120, State::Idle), (false, 5, State::Run)]
    {
        rig.seats[seat].link.blackout = blackout;
        rig.run(beats);
        assert_eq!(rig.actor(seat).motor.state(), state);
    }
    assert!(rig.actor(seat).motor.pose().pos.z < 7.0);
}

#[test]
fn every_counter_runs_through_its_wrap_with_actors_at_rest() {
    let mut rig = Rig::new("view_range = 1000", 0, 0);
    rig.beat = (1 << 32) - 200;
    (0..65_300).for_each(|_| _ = rig.room.beat(0, &mut Vec::new(), || 0.0));
    let [idle, first] = ["idle", "mover"].map(|name| rig.join(name, lagging(80, 10, 0.05)));
    // The next connection of the mover goes on from this sequence.
    let order = PlayerOrder { sequence: u32::MAX - 20, ..Order::Stop.into() };
    let login = rig.seats[first].session.take().unwrap().login_to_resume();
    rig.inject(first, client_message::Body::Order(order));
    let mover = rig.offer(Login { have_pack: 0, ..login }, DATAGRAM_BYTES, lagging(80, 0, 0.0));

    let (mut truth, mut errors) = (Truth::default(), Vec::new());
    truth.watch(&mut rig, idle, 60);
    for turn in 0..60 {
        rig.order(mover, Order::walk(1.0 + (turn % 2) as f32));
        errors.extend(truth.watch(&mut rig, idle, 10));
    }
    assert!(share_true(&errors) > 0.95);
    assert!(rig.room.status().tick.0 > 65_800 && rig.draw(idle).tick > 65_790.0);
    assert!(rig.actor(mover).motor.pose().pos.x > 15.0 && rig.session(mover).stats().corrections == 0);
}

#[test]
fn a_reload_reaches_the_client_which_predicts_and_draws_by_the_new_tables() {
    let (mut rig, mut truth) = (brawl(20, 0), Truth::default());
    let seat = rig.join("watcher", lagging(100, 20, 0.0));
    truth.watch(&mut rig, seat, 121);
    rig.events(seat);
    let mut pack = Pack { spawners: Vec::new(), ..arena() };
    pack.roles.iter_mut().for_each(|role| role.run_speed *= 0.5);
    pack.roles.swap(0, 1);
    rig.room.reload(Ok(Arc::new(pack.clone()))).unwrap();
    truth.watch(&mut rig, seat, 45);

    assert_eq!(rig.events(seat).iter().filter(|&event| *event == Event::Reloaded).count(), 1);
    let catalogue = rig.session(seat).catalogue().clone();
    assert_eq!((&*catalogue.pack, &*catalogue.my_role().name), (&pack, "knight"));
    assert!(share_true(&truth.watch(&mut rig, seat, 300)) > 0.995);
}

#[test]
fn the_picture_waits_while_a_new_pack_is_on_its_way() {
    let mut rig = brawl(5, 0);
    let seat = rig.join("watcher", lagging(100, 0, 0.0));
    rig.run(120);
    rig.room.reload(Ok(Arc::new(Pack { spawners: Vec::new(), ..arena() }))).unwrap();
    // Only the stream's mail of this beat takes so long.
    rig.seats[seat].link.round_trip *= 60;
    rig.run(1);
    rig.seats[seat].link.round_trip /= 60;
    let reloaded = rig.room.status().tick.0 as f64;
    rig.run(150);
    assert!(rig.draw(seat).tick < reloaded + 16.0);
    rig.run(90);
    assert!(rig.draw(seat).tick > reloaded + 220.0);
}

#[test]
fn resuming_while_the_old_connection_lives_keeps_the_actor_and_equals_a_fresh_join() {
    let mut rig = Rig::new("view_range = 1000", 10, 0);
    let [old, quitter] = ["player", "quitter"].map(|name| rig.join(name, lagging(80, 0, 0.0)));
    rig.run(60);
    // The first tap arrives but is not acknowledged, and the second does not arrive.
    rig.order(old, Order::skill(SkillId(2)));
    rig.seats[old].link.blackout = true;
    rig.run(20);
    rig.order(old, Order::skill(SkillId(2)));
    rig.leave(quitter);
    let fresh = rig.join("fresh", lagging(80, 0, 0.0));
    rig.events(old);

    let new = rig.resume(old, lagging(80, 0, 0.0));
    rig.leave(old);
    rig.run(90);
    assert_eq!((rig.id(new), rig.seats[old].closed, rig.room.status().clients), (rig.id(old), true, 2));
    let (events, [gone, came]) = (rig.events(new), [quitter, fresh].map(|seat| rig.id(seat)));
    let expected =
        [Event::Resumed, Event::Went { actor: gone, quit: false }, Event::Came { actor: came, joined: false }];
    assert!(events.windows(3).any(|run| run == expected), "{events:?}");
    let me = rig.id(new);
    let taps =
        rig.events(fresh).into_iter().filter(|event| matches!(event, Event::Timeline { actor, .. } if *actor == me));
    assert_eq!((taps.count(), rig.session(new).stats().skill_orders_unacknowledged), (1, 0));

    let others =
        [new, fresh].map(|seat| rig.draw(seat).actors.into_iter().filter(|actor| actor.name.starts_with("bot")));
    let [resumed, fresh] = others.map(Vec::from_iter);
    assert_eq!(resumed.len(), 10);
    for (a, b) in resumed.iter().zip(&fresh) {
        assert!(
            (a.id, a.hp, a.state) == (b.id, b.hp, b.state) && a.pose.pos.distance(b.pose.pos) < 0.005,
            "{a:?} {b:?}"
        );
    }
}

#[test]
fn the_actor_of_a_lost_player_stands_and_waits_for_the_grace_and_no_longer() {
    let mut rig = Rig::new("reconnect_grace_ms = 1000", 0, 0);
    let mut seat = rig.join("player", Link::default());
    let plain = rig.join_plainly("with no secret", Link::default());
    rig.room.receive(ConnectionId(plain as u64), Inbound::Lost);
    for (beats, actors) in [(59, 1), (61, 0)] {
        rig.order(seat, Order::run(0.0));
        rig.run(10);
        rig.room.receive(ConnectionId(seat as u64), Inbound::Lost);
        rig.run(beats);
        assert_eq!((rig.room.status().clients, rig.room.status().actors), (0, actors));
        assert!(rig.room.world().actors().all(|actor| actor.motor.state() == State::Idle));
        seat = rig.resume(seat, Link::default());
        assert_eq!(rig.seats[seat].closed, actors == 0);
    }
    let stranger = Session::login(Login { resume: vec![0; 15].into(), ..Login::default() }, None);
    let seat = rig.offer(stranger, DATAGRAM_BYTES, Link::default());
    assert!(matches!(&rig.seats[seat].heard[0], Body::LoginRes(answer) if !answer.result));
}
