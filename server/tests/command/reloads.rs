//! A served game follows what is saved.

use std::fs;
use std::time::Duration;

use hitframe::{DebugLink, Home};
use hitframe_client::{Client, Event, Order};
use serde_json::Value;

use crate::network::player;
use crate::user::{Hosted, User, eventually};

/// Several times what the server takes to notice a save.
const LONG_ENOUGH: Duration = Duration::from_millis(900);

fn roles(hp: &str) -> String {
    format!("name,hp,body,skills\nknight,{hp},capsule 0.3 1.8,jab\n")
}

fn designer() -> User {
    let user = User::new();
    user.write("game/roles.csv", roles("100"));
    user.write("game/skills.csv", "id,name,frames\n1,jab,30\n");
    user.write("game/timeline.csv", "skill,kind,from,to,shape,offset,damage\njab,hit,2,4,sphere 4,0 1 0,10\n");
    user
}

fn serve(user: &User) -> Hosted {
    user.host(&["serve", "game", "--headless"])
}

#[track_caller]
fn after_reloads(user: &User, server: &Hosted, count: u64) -> Value {
    let is_done = |status: &Value| status["reloads"].as_u64() >= Some(count);
    eventually("it reloads", || Some(user.ctl(server, &["status"])).filter(is_done))
}

#[track_caller]
fn await_hp(client: &mut Client, hp: i32) {
    eventually("it has that hp", || client.draw().unwrap().actor(client.me()).filter(|me| me.hp == hp).map(drop));
}

fn log_of(mut server: Hosted) -> String {
    server.process.0.kill().unwrap();
    std::io::read_to_string(server.process.0.stderr.take().unwrap()).unwrap()
}

#[test]
fn saved_tables_reach_a_connected_client_and_its_next_hit() {
    let user = designer();
    let server = serve(&user);
    let (mut a, mut b) = (player(&server, "a"), player(&server, "b"));
    user.write("game/skills.csv", "id,name,frames\n1,jab,30\n2,kick,30\n");
    user.write("game/roles.csv", roles("100").replace("jab", "jab kick"));
    user.write("game/timeline.csv", "skill,kind,from,to,shape,offset,damage\nkick,hit,2,4,sphere 4,0 1 0,35\n");
    eventually("a is told", || a.poll_event().filter(|event| matches!(event, Event::Reloaded)));
    a.order(Order::skill(a.catalogue().skill_id("kick").unwrap())).unwrap();
    await_hp(&mut b, 65);
    assert_eq!(user.ctl(&server, &["status"])["clients"], 2);
}

#[test]
fn a_broken_save_leaves_the_old_game_running_until_a_good_one_clears_the_error() {
    let user = designer();
    let server = serve(&user);
    let mut client = player(&server, "a");
    user.write("game/roles.csv", roles("lots"));
    let status = after_reloads(&user, &server, 1);
    assert!(status["reload_error"].as_str().unwrap().contains("roles.csv:2"), "{status}");
    assert!(user.run(&["ctl", &server.text, "status"]).stdout.contains("roles.csv:2"));
    await_hp(&mut client, 100);

    user.write("game/roles.csv", roles("250"));
    await_hp(&mut client, 250);
    assert_eq!(user.ctl(&server, &["status"])["reload_error"], Value::Null);
    let log = log_of(server);
    assert!(log.contains("roles.csv:2") && log.contains("reloaded game in "), "{log}");
}

#[test]
fn a_paused_remote_viewer_is_sent_the_error_and_then_the_new_game() {
    let user = designer();
    let server = user.host(&["serve", "game", "--headless", "--bots", "2"]);
    let link = DebugLink::connect(&server.address, &Home(user.path("home")), None).unwrap();
    let frames = link.tap().frames;
    user.ctl(&server, &["pause"]);
    user.write("game/game.toml", "tick_rate = 30");
    let refused = eventually("it sees the error", || frames.try_iter().find(|frame| frame.reload_error.is_some()));
    assert!(refused.reload_error.as_ref().unwrap().contains("`tick_rate` cannot change"));

    fs::remove_file(user.path("game/game.toml")).unwrap();
    user.write("game/roles.csv", roles("250"));
    let new = eventually("it sees the new game", || frames.try_iter().find(|frame| frame.pack.roles[0].hp == 250));
    assert_eq!((new.status.tick, &new.reload_error), (refused.status.tick, &None));
}

#[test]
fn a_level_outside_the_folder_is_followed_from_before_it_exists() {
    let user = designer();
    let server = serve(&user);
    let mut client = player(&server, "a");
    user.write("game/game.toml", "level = '../art/floor.obj'");
    assert_eq!(after_reloads(&user, &server, 1)["reload_failed"], true);
    for y in [-1.0, -2.0] {
        user.write("art/floor.obj", format!("v -9 {y} -9\nv 9 {y} -9\nv 9 {y} 9\nv -9 {y} 9\nf 1 2 3 4\n"));
        let stands_there = |pos: hitframe::Vec3| (pos.y - y).abs() < 0.02;
        eventually("it lands", || stands_there(client.draw().unwrap().actor(client.me())?.pose.pos).then_some(()));
    }
}

#[test]
fn tables_that_are_added_and_removed_count() {
    let user = designer();
    let server = serve(&user);
    user.write("game/spawners.csv", "role,at,count\nknight,5 0 5,3\n");
    assert_eq!(after_reloads(&user, &server, 1)["actors"], 3);
    fs::remove_file(user.path("game/spawners.csv")).unwrap();
    assert_eq!(after_reloads(&user, &server, 2)["actors"], 0);
}

#[test]
fn a_save_by_rename_counts_even_with_the_old_size_and_time() {
    let user = designer();
    let server = serve(&user);
    let mut client = player(&server, "a");
    let (table, draft) = (user.path("game/roles.csv"), user.path("game/4F2A91C0"));
    user.write("game/4F2A91C0", roles("200"));
    if cfg!(unix) {
        let time = fs::metadata(&table).unwrap().modified().unwrap();
        fs::File::options().write(true).open(&draft).unwrap().set_modified(time).unwrap();
    }
    fs::rename(&table, user.path("game/77B3.tmp")).unwrap();
    fs::rename(&draft, &table).unwrap();
    await_hp(&mut client, 200);
}

#[test]
fn a_burst_of_saves_ends_on_the_last_without_a_reload_for_each() {
    let user = designer();
    let server = serve(&user);
    let mut client = player(&server, "a");
    for hp in 101..=160 {
        user.write("game/roles.csv", "name,hp,bo");
        std::thread::sleep(Duration::from_millis(5));
        user.write("game/roles.csv", roles(&hp.to_string()));
    }
    await_hp(&mut client, 160);
    let status = user.ctl(&server, &["status"]);
    assert!(status["reloads"].as_u64() < Some(5) && status["reload_failed"] == false, "{status}");
}

#[test]
fn lock_files_logs_and_tests_reload_nothing() {
    let user = designer();
    let server = serve(&user);
    for name in ["~$combat.xlsx", ".~lock.roles.csv#", ".roles.csv.swp", "roles.csv~", "server.log", "tests/a.toml"] {
        user.write(&format!("game/{name}"), "busy");
    }
    std::thread::sleep(LONG_ENOUGH);
    assert_eq!(user.ctl(&server, &["status"])["reloads"], 0);
}

#[test]
fn a_served_pack_follows_each_bake_unless_told_not_to() {
    let user = designer();
    let bake = || assert_eq!(user.run(&["bake", "game", "-o", "game.pack"]).code, 0);
    bake();
    let following = user.host(&["serve", "game.pack", "--headless"]);
    let fixed = user.host(&["serve", "game.pack", "--headless", "--no-reload"]);
    user.write("game/roles.csv", roles("250"));
    bake();
    await_hp(&mut player(&following, "a"), 250);
    std::thread::sleep(LONG_ENOUGH);
    await_hp(&mut player(&fixed, "a"), 100);
}
