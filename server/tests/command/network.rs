//! `serve`, `ctl`, `bots` and the SDK, over QUIC.

use std::time::Duration;

use hitframe::{DebugLink, Home};
use hitframe_client::{Client, Error, Login, Order, State};
use hitframe_shared::limits::IDLE_SECONDS;

use crate::stage::has_resumed;
use crate::user::{Hosted, User, eventually};

/// Those of the arena's spawners.
pub const MONSTERS: usize = 5;

pub fn player(server: &Hosted, name: &str) -> Client {
    Client::connect(&server.address, Login { name: name.into(), ..Login::default() }).unwrap()
}

#[test]
fn one_player_walks_up_to_another_and_lands_a_hit() {
    let user = User::new();
    let server = user.serve();
    let (mut a, mut b) = (player(&server, "a"), player(&server, "b"));
    a.order(Order::run(0.0)).unwrap();
    eventually("a is near b", || a.draw().unwrap().actor(a.me()).filter(|me| me.pose.pos.z > 2.0).map(drop));
    a.order(Order::skill(a.catalogue().skill_id("slash").unwrap())).unwrap();
    eventually("b sees itself hurt", || b.draw().unwrap().actor(b.me()).filter(|me| me.hp == 100).map(drop));

    assert_eq!(user.ctl(&server, &["status"])["clients"], 2);
    let gone = a.me();
    drop(a);
    eventually("a has gone", || b.draw().unwrap().actor(gone).is_none().then_some(()));
}

#[test]
fn ctl_returns_once_its_command_has_taken_effect() {
    let user = User::new();
    let server = user.serve();
    let paused = user.ctl(&server, &["pause"]);
    let tick = paused["tick"].as_u64().unwrap();
    assert_eq!((&paused["paused"], &user.ctl(&server, &["status"])), (&true.into(), &paused));
    assert_eq!(user.ctl(&server, &["step"])["tick"], tick + 1);
    assert_eq!(user.ctl(&server, &["step", "12"])["tick"], tick + 13);
    assert_eq!(user.ctl(&server, &["speed", "0.5"])["speed"], 0.5);
    assert_eq!(user.ctl(&server, &["resume"])["paused"], false);
    eventually("it ticks on", || user.ctl(&server, &["status"])["tick"].as_u64().filter(|&now| now > tick + 13));
}

#[test]
fn a_pause_longer_than_the_idle_timeout_drops_nobody() {
    let user = User::new();
    let server = user.serve();
    let mut patient = player(&server, "patient");
    let viewer = DebugLink::connect(&server.address, &Home(user.path("home")), None).unwrap();
    user.ctl(&server, &["pause"]);
    std::thread::sleep(Duration::from_secs(IDLE_SECONDS + 2));
    patient.order(Order::walk(0.0)).unwrap();
    assert_eq!((user.ctl(&server, &["resume"])["clients"].as_u64(), viewer.ask(None).unwrap().clients), (Some(1), 1));
    eventually("it walks", || patient.draw().unwrap().actors.iter().find(|me| me.state == State::Walk).map(drop));
    assert!(!has_resumed(&mut patient), "its first connection must have lasted");
}

#[test]
fn bots_fight_over_a_bad_link_and_lose_no_order() {
    let user = User::new();
    let server = user.serve();
    let link = [
        "--latency",
        "100",
        "--jitter",
        "20",
        "--loss",
        "15",
        "--burst",
        "2",
        "--duplicate",
        "5",
        "--reorder",
        "5",
        "--bandwidth",
        "1000",
    ];
    let report =
        user.run(&[&["bots", &server.text, "--count", "8", "--seconds", "6", "--json"], &link[..]].concat()).json();
    assert_eq!(["connected", "dropped", "orders_lost"].map(|key| report[key].as_u64().unwrap()), [8, 0, 0], "{report}");
    assert!(report["updates"].as_u64() > Some(100) && report["swings"].as_u64() > Some(0), "{report}");
    assert!(report["round_trip_ms"].as_f64() > Some(80.0) && report["hit_agreement"].as_f64() > Some(0.0), "{report}");
    assert!(report["hit_agreement"].as_f64() <= Some(1.0), "{report}");
}

#[test]
fn with_no_display_the_demo_says_so_in_one_line_and_serves_its_clients() {
    let user = User::new();
    let mut demo = user.host(&[]);
    let link = DebugLink::connect(&demo.address, &Home(user.path("home")), None).unwrap();
    let tap = link.tap();
    let frame = eventually("four clients report what they draw", || {
        tap.frames.try_iter().find(|frame| frame.pictures.len() == 4)
    });
    assert!(frame.actors.len() == 14 + MONSTERS && frame.pictures.iter().all(|picture| picture.round_trip_ms > 75.0));
    eventually("someone is hit", || {
        tap.frames.try_iter().find(|frame| frame.verdicts.iter().any(|verdict| verdict.damage > 0))
    });
    link.ask(Some(hitframe_shared::frame::Control::Pause)).unwrap();

    demo.process.0.kill().unwrap();
    let stderr = std::io::read_to_string(demo.process.0.stderr.take().unwrap()).unwrap();
    assert!(stderr.lines().count() == 1 && stderr.contains("serving headless"), "{stderr}");
}

#[test]
fn a_server_exits_after_its_last_tick_and_tells_its_clients() {
    let user = User::new();
    let mut server = user.host(&["serve", "--headless", "--ticks", "300"]);
    let mut guest = player(&server, "guest");
    assert_eq!(server.process.finish().code, 0);
    assert_eq!(
        eventually("the client knows", || guest.draw().err()),
        Error::Disconnected("the server has stopped".into())
    );
}

#[cfg(unix)]
#[test]
fn sigterm_stops_a_server_cleanly_even_in_a_pause() {
    use rustix::process::{Pid, Signal, kill_process};
    let user = User::new();
    let mut server = user.serve();
    user.ctl(&server, &["pause"]);
    kill_process(Pid::from_child(&server.process.0), Signal::TERM).unwrap();
    assert_eq!(server.process.finish().code, 0);
}

#[test]
fn a_port_that_is_taken_is_named() {
    let user = User::new();
    let server = user.serve();
    let place = server.address.place();
    user.run(&["serve", "--headless", "--listen", &place]).assert_refused(&format!("cannot listen on {place}"));
}
