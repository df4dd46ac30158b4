//! A session whose server lies. It may show nonsense or end, but must not panic, spin or grow without bound.

use std::fmt::{self, Write};
use std::time::Duration;

use hitframe::{ActorId, Tick};
use hitframe_client::{Event, Session};
use hitframe_shared::compact::*;
use hitframe_shared::motion::{Blocker, Nobody, Replica};
use hitframe_shared::wire::{PlayerInfo, PlayerOnlineSync, ServerMessage, server_message};
use prost::Message;
use rand::RngExt;

use crate::mangling::{Mangler, datagram};
use crate::recording::{random_order, record};
use crate::tape::{Call, Tape, replay};

fn fight() -> Tape {
    record(hitframe_demo::arena(), 8, 1)
}

fn on_stream(body: server_message::Body) -> Call {
    Call::Stream(ServerMessage::from(body).encode_to_vec())
}

#[test]
fn the_honest_tape_is_a_fight_and_replays_alike() {
    let (tape, mut live) = (record(hitframe_demo::arena(), 20, 1), None);
    let frames = Vec::from_iter(tape.iter().filter_map(|(now, call)| call.make(*now, &mut live)));
    let touches = frames.iter().flat_map(|frame| &frame.events).filter(|event| matches!(event, Event::Verdict(_)));
    assert!(touches.count() > 10 && live.unwrap().stats().corrections > 0);
    assert_eq!(replay(&tape), replay(&record(hitframe_demo::arena(), 20, 1)));
}

#[test]
fn mangled_messages_give_pictures_with_finite_poses_and_receipts_that_fit() {
    let (tape, mut frames) = (fight(), 0);
    let Call::Stream(answer) = &tape[0].1 else { panic!("the answer comes first") };
    let Some(server_message::Body::LoginRes(answer)) = ServerMessage::decode(&answer[..]).unwrap().body else {
        panic!("the answer comes first")
    };
    let reload = ServerMessage::from(server_message::Body::Reloaded(answer)).encode_to_vec();
    for seed in 0..80 {
        println!("seed {seed}");
        let (mut mangler, mut live) = (Mangler::new(seed), None);
        let share = [0.03, 0.1, 0.3, 0.9][seed as usize % 4];
        for (now, call) in &tape {
            let call = match call {
                Call::Datagram(bytes) if mangler.0.random_bool(share) => Call::Datagram(mangler.datagram(bytes)),
                Call::Stream(bytes) if mangler.0.random_bool(share) => Call::Stream(mangler.stream(bytes)),
                Call::Frame if mangler.0.random_ratio(1, 1_000) => Call::Stream(mangler.stream(&reload)),
                _ => call.clone(),
            };
            let Some(frame) = call.make(*now, &mut live) else { continue };
            assert!(frame.picture.poses().all(|(_, pose)| pose.is_finite()), "{:?}", frame.picture);
            assert!(frame.sent.iter().all(|sent| sent.encoded_len() <= hitframe_shared::limits::MAX_DATAGRAM_BYTES));
            frames += 1;
        }
    }
    assert!(frames > 20_000, "only {frames} frames came before the sessions ended");
}

#[test]
fn a_mangled_motor_is_refused_or_runs() {
    let (pack, mut mangler, mut blocker) = (hitframe_demo::arena(), Mangler::new(1), Blocker::default());
    let states = Vec::from_iter(fight().into_iter().filter_map(|(_, call)| {
        let Call::Datagram(bytes) = call else { return None };
        let Header { tick, status, .. } = Update::read(&bytes)?.header;
        Some((Tick(tick.into()), Own::bytes_of(&status?.own?.motor(&pack).unwrap())))
    }));
    let (bodies, mut accepted) = (pack.bodies(), 0);
    for (tick, honest) in states.iter().cycle().take(30_000) {
        let Some(mut motor) = Own::motor_in(&mangler.motor(honest.clone()), &pack) else { continue };
        let before = motor.clone();
        for now in (1..12).map(|ticks| tick.after(ticks)) {
            let order = random_order(&mut mangler.0, &pack[motor.role()].skills, 1.0);
            let _ = mangler.0.random_bool(0.2).then(|| motor.take(&pack, now, order));
            motor.follow_through(&pack, now);
            let stride = motor.advance(&pack, now, &bodies[usize::from(motor.role().0)], &Nobody, &mut blocker);
            assert!(motor.look(now, stride).stride.at(&pack, 0.5).is_finite(), "{before:?}");
            motor.finish_tick(&pack, now);
        }
        accepted += 1;
    }
    assert!((1_000..29_000).contains(&accepted), "{accepted}");
}

/// How much `session` holds, by the length of all of it in print.
fn size_of(session: &Session) -> usize {
    struct Length(usize);
    impl Write for Length {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0 += text.len();
            Ok(())
        }
    }
    let mut length = Length(0);
    write!(length, "{session:?}").unwrap();
    length.0
}

/// A session that has had so many calls of a `flood`, all at one moment, hardly grows with twice as many more.
fn assert_levels_off(calls: u32, flood: impl Fn(u32) -> Call) {
    let (mut live, mut sizes) = (None, Vec::new());
    record(hitframe_demo::arena(), 1, 1)[0].1.make(Duration::ZERO, &mut live);
    let empty = size_of(live.as_ref().unwrap());
    for numbers in [1..calls, calls..3 * calls] {
        numbers.for_each(|number| _ = flood(number).make(Duration::from_secs(1), &mut live));
        sizes.push(size_of(live.as_ref().unwrap()));
    }
    assert!(sizes[1] < sizes[0] + sizes[0].abs_diff(empty) / 4 + 2_000, "from {empty} to {sizes:?}");
}

fn header(sequence: u32, tick: u32, beat: u32) -> Header {
    let [low, middle, high, _] = sequence.to_le_bytes();
    Header { sequence: [low, middle, high], tick: tick as u16, beat: beat as u16, ..Header::default() }
}

fn snapshot() -> Snapshot {
    let replica = Replica::new(&hitframe_demo::arena(), Default::default(), Default::default(), 1, Default::default());
    replica.snapshot(ActorId::first_in(0))
}

fn happenings(tick: u16, list: impl IntoIterator<Item = Happening>) -> Call {
    let mut out = Writer::default();
    Happenings { tick, list: list.into_iter().map(|happening| (0, happening)).collect() }.write(&mut out, 0);
    on_stream(server_message::Body::Happenings(out.to_bytes().into()))
}

#[test]
fn ticks_that_race_ahead_are_not_all_predicted() {
    assert_levels_off(80, |number| match number % 2 {
        0 => Call::Frame,
        _ => Call::Datagram(datagram(&header(number, number * 15_000, number), ParcelHead::default(), &[])),
    });
}

#[test]
fn gaps_in_an_update_that_never_ends_do_not_pile_up() {
    assert_levels_off(5_000, |number| {
        let head = ParcelHead { before: 2 * number, ..ParcelHead::default() };
        Call::Datagram(datagram(&header(2 * number, 0, 0), head, &[]))
    });
}

#[test]
fn news_of_ticks_that_never_come_does_not_pile_up() {
    let (head, snapshot) = (ParcelHead { span: 1, ..ParcelHead::default() }, snapshot());
    assert_levels_off(5_000, |number| {
        let entry = if number % 2 == 0 { Entry::Snapshot(snapshot) } else { Entry::Changes(vec![Default::default()]) };
        Call::Datagram(datagram(&header(number, number, 0), head, &[(0, entry)]))
    });
}

#[test]
fn the_tenants_of_one_slot_do_not_pile_up() {
    let (head, snapshot) = (ParcelHead::default(), snapshot());
    assert_levels_off(2_500, |generation| {
        let entries = [(500, Entry::Snapshot(Snapshot { generation, ..snapshot }))];
        Call::Datagram(datagram(&header(generation, 0, 0), head, &entries))
    });
    for leaves in [false, true] {
        assert_levels_off(90, |number| {
            let player = Some(PlayerInfo { actor_id: ActorId::of(500, number / 3).into(), ..PlayerInfo::default() });
            let online = PlayerOnlineSync { in_or_out: number % 3 == 0 || !leaves, player, view_only: true };
            if number % 3 == 2 { Call::Frame } else { on_stream(server_message::Body::Online(online)) }
        });
    }
}

#[test]
fn projectiles_and_events_that_are_never_due_do_not_pile_up() {
    let pack = hitframe_demo::arena();
    let skill = pack.skills.iter().position(|skill| !skill.shots.is_empty()).unwrap() as u32;
    let fired = |id| Happening::Fired { id, owner: None, skill, row: 0, flown: 0, pos: [0; 3], velocity: [0; 3] };
    assert_levels_off(70, |number| happenings(0, (0..1_000).map(|id| fired((1_000 * number + id) as u16))));
    assert_levels_off(10, |_| happenings(30_000, [fired(1), Happening::Ended { id: 1 }].repeat(1_000)));
    assert_levels_off(33, |_| happenings(30_000, [Happening::Died { actor: 0, killer: None }; 1_024]));
}

#[test]
fn a_list_of_happenings_has_a_longest_length() {
    let read = |count| {
        let mut out = Writer::default();
        Happenings { tick: 0, list: vec![(0, Happening::Died { actor: 0, killer: None }); count] }.write(&mut out, 0);
        Happenings::read(&mut Reader::new(&out.to_bytes()), 0).is_some()
    };
    assert!(read(1 << 20) && !read((1 << 20) + 1));
}
