//! `new` and `frames`.

use std::sync::Arc;

use hitframe::{ActorId, Command, Join, Order, Pack, Pose, Vec3, VerdictKind, World};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use crate::user::User;

#[test]
fn a_new_game_passes_its_test_and_runs_every_command_that_is_suggested() {
    let user = User::new();
    let made = user.run(&["new", "games/first", "--json"]).json();
    assert_eq!(made["files"], json!(["combat.xlsx", "game.toml", "yard.obj", "tests/combo.toml"]));
    for command in made["next"].as_array().unwrap() {
        let mut ran = match &command.as_str().unwrap().split(' ').skip(1).collect::<Vec<_>>()[..] {
            serve @ ["serve", ..] => user.host(&[serve, &["--headless", "--ticks", "20"]].concat()).process,
            other => user.spawn(other),
        };
        assert_eq!(ran.finish().code, 0, "{command}");
    }
    let held = user.run(&["check", "games/first", "--json"]).json();
    assert_eq!([&held["parts"], &held["effects"], &held["spawners"], &held["level"]["spawn_points"]], [1, 1, 2, 1]);
}

#[test]
fn new_takes_an_empty_folder_and_overwrites_nothing() {
    let user = User::new();
    std::fs::create_dir(user.path("my game")).unwrap();
    assert!(user.run(&["new", "my game"]).stdout.contains(if cfg!(windows) { "\"my game\"" } else { "'my game'" }));
    user.write("taken/game.toml", "mine");
    user.run(&["new", "taken"]).assert_refused("not empty");
    user.run(&["new", "taken/game.toml"]).assert_refused("it is a file");
    assert_eq!(std::fs::read_dir(user.path("taken")).unwrap().count(), 1);
    assert_eq!(std::fs::read(user.path("taken/game.toml")).unwrap(), b"mine");
}

const SKILLS: [&str; 16] = [
    "jab", "tap", "sweep", "lift", "slam", "flurry", "juggle", "stomp", "bolt", "seize", "throw", "crush", "parting",
    "roll", "wait", "guard",
];
const TIMELINE: &str = "\
skill,kind,from,to,shape,offset,damage,stun,hitstop,block_stun,launch,knockdown,every,beats,into,on,group
jab,hit,10,12,sphere 0.5,0 1 1,10,35,4,12
jab,hit,12,14,sphere 0.5,0 1 1,,,,,,,,,,,
jab,cancel,20,end,,,,,,,,,,,tap
tap,hit,40,40,sphere 0.5,0 1 1,1,,5
sweep,hit,10,12,sphere 0.5,0 1 1,5,90,3,8,,25
lift,hit,10,12,sphere 0.5,0 1 1,5,10,6,,1.5
slam,hit,10,12,sphere 0.5,0 1 1,5,,,40,0.8,30
flurry,hit,5,28,sphere 0.5,0 1 1,3,15,2,9,,,8
juggle,hit,5,6,sphere 0.5,0 1 1,1,,3,,1
juggle,hit,25,26,sphere 1,0 2 1,1,,,,1
stomp,hit,5,6,sphere 0.5,0 1 1,1,,,,,40
stomp,hit,20,21,sphere 0.5,0 1 1,1,80,2
bolt,projectile,15,,sphere 0.5,0 1 0.6,7,20,4,6
seize,grab,10,12,sphere 0.5,0 1 1
seize,cancel,10,12,,,,,,,,,,,throw,grab
throw,hit,30,32,sphere 0.5,0 1 1,30,,,,,50
crush,hit,20,22,sphere 0.5,0 1 1,30,25,,,,,,block
parting,projectile,40,,sphere 0.5,0 1 0.6,7,20
roll,move,1,20,,0 0 3
roll,invulnerable,3,14
guard,block,1,end
guard,cancel,1,end
";

fn with_a_game(settings: &str) -> User {
    let user = User::new();
    let frames = |name| if name == "guard" { 600 } else { 40 };
    let rows: String = (1..).zip(SKILLS).map(|(id, name)| format!("{id},{name},{}\n", frames(name))).collect();
    user.write("game/game.toml", settings);
    user.write("game/skills.csv", format!("id,name,frames\n{rows}"));
    user.write("game/roles.csv", format!("name,hp,body,skills\nfighter,999,capsule 0.3 1.8,{}", SKILLS.join(" ")));
    user.write("game/timeline.csv", TIMELINE);
    user
}

fn frames_of(user: &User) -> Vec<Value> {
    user.run(&["frames", "game", "--json"]).json()["skills"].as_array().unwrap().clone()
}

#[test]
fn frame_data_follows_from_the_tables_at_any_tick_rate() {
    let skills = frames_of(&with_a_game(""));
    let pick = |name: &str, keys: &[&str]| {
        let skill = skills.iter().find(|skill| skill["name"] == name).unwrap();
        Value::from_iter(keys.iter().map(|&key| skill[key].clone()))
    };
    let phases = ["startup", "active", "recovery", "frames"];
    assert_eq!(pick("jab", &phases), json!([9, 5, 26, 40]));
    assert_eq!(pick("roll", &phases), json!([2, 12, 26, 40]));
    assert_eq!(pick("wait", &phases), json!([40, 0, 0, 40]));
    // Its stun of 35 frames, and its block stun of 12, against the 30 frames that follow the hit.
    assert_eq!(pick("jab", &["on_hit", "on_block", "reach", "cancel"]), json!([5, -18, 1.5, 20]));
    assert_eq!(pick("flurry", &["damage", "hits"]), json!([9, 3]));
    assert_eq!(pick("roll", &["on_hit", "reach", "travel"]), json!([null, null, 3.0]));
    assert_eq!(pick("crush", &["on_hit", "on_block"]), json!([5, null]));
    assert_eq!(frames_of(&with_a_game("tick_rate = 20")), skills);
}

/// Plays `skill` in the game as it is, and finds the tick in which each side can first start another skill.
fn played_advantage(pack: &Arc<Pack>, skill: &str, blocks: bool) -> Option<i64> {
    let mut world = World::new(pack.clone());
    let [attacker, target] = [(0.0, 0.0), (1.0, std::f32::consts::PI)]
        .map(|(z, yaw)| world.join(Join { at: Some(Pose { pos: Vec3::Z * z, yaw }), ..Join::default() }).unwrap());
    let id = |name| pack.skill_named(name).unwrap().id;
    let press = |actor, name| Command::Order { actor, order: Order::skill(id(name)), rewind_ms: 0.0 };
    world.apply(&press(attacker, skill)).unwrap();
    if blocks {
        world.apply(&press(target, "guard")).unwrap();
    }
    let starts_now = |world: &World, actor: ActorId| {
        let mut trial = World::restore(pack.clone(), Default::default(), &world.checkpoint()).unwrap();
        let _ = trial.apply(&press(actor, "wait"));
        trial.actor(actor).unwrap().motor.playing().is_some_and(|playing| pack[playing.skill].id == id("wait"))
    };
    let (mut last_unable, mut met) = ([0; 2], false);
    for tick in 1..300 {
        world.step(&[]);
        met |= world.verdicts().iter().any(|verdict| !blocks || verdict.kind == VerdictKind::Blocked);
        if !world.verdicts().is_empty() {
            last_unable[1] = last_unable[1].max(tick - 1);
        }
        for (side, actor) in [attacker, target].into_iter().enumerate() {
            last_unable[side] = if starts_now(&world, actor) { last_unable[side] } else { tick };
        }
    }
    met.then_some(last_unable[1] - last_unable[0])
}

#[test]
fn advantage_is_how_much_sooner_the_attacker_really_acts() {
    for settings in ["", "tick_rate = 30\nframe_rate = 30\ngravity = 4"] {
        let user = with_a_game(settings);
        let pack = Arc::new(hitframe_bake::load(&user.path("game"), &Default::default()).unwrap());
        let skills = frames_of(&user);
        assert_eq!(skills.iter().filter(|skill| skill["on_hit"].is_i64()).count(), 13);
        for skill in &skills {
            let played = [false, true].map(|blocks| played_advantage(&pack, skill["name"].as_str().unwrap(), blocks));
            assert_eq!([skill["on_hit"].as_i64(), skill["on_block"].as_i64()], played, "{skill}");
        }
    }
}

#[test]
fn a_skill_that_leads_into_itself_for_ever_has_no_advantage() {
    let user = with_a_game("frame_rate = 1000");
    user.write("game/timeline.csv", format!("{TIMELINE}jab,cancel,1,end,,,,,,,,,,,jab,end"));
    let skills = frames_of(&user);
    assert_eq!([&skills[0]["on_hit"], &skills[1]["on_hit"]], [&Value::Null, &json!(0)]);
}

#[test]
fn a_charge_has_the_advantage_of_the_attack_that_it_runs_on_into() {
    let user = with_a_game("");
    user.write(
        "game/timeline.csv",
        format!("{TIMELINE}wait,cancel,1,end,,,,,,,,,,,roll,end\nroll,cancel,1,end,,,,,,,,,,,jab,end"),
    );
    let wait = frames_of(&user).into_iter().find(|skill| skill["name"] == "wait").unwrap();
    assert_eq!([&wait["on_hit"], &wait["on_block"]], [5, -18]);
}

#[test]
fn inspect_takes_a_rate_with_a_fraction_and_bake_says_why_it_does_not() {
    let user = with_a_game("");
    let clip = concat!(env!("CARGO_MANIFEST_DIR"), "/bake/tests/fixtures/fighter.glb");
    for rate in [29.97, 4.0] {
        let clip = &user.run(&["inspect", clip, "--json", "--rate", &format!("{rate:?}")]).json()["clips"][0];
        let steps = (clip["seconds"].as_f64().unwrap() * rate - 1e-4).ceil() as usize;
        assert_eq!(clip["root"].as_array().unwrap().len(), steps + 1);
    }
    user.run(&["inspect", clip, "--rate", "NaN"]).assert_refused("a number from 1 to 1000");
    user.run(&["bake", "game", "-o", "a.pack", "--rate", "29.97"]).assert_refused("a whole number");
}

fn with_names(names: &[&str]) -> User {
    let user = User::new();
    let rows: String = (0..).zip(names).map(|(id, name)| format!("{id},\"{name}\",30\n")).collect();
    user.write("game/skills.csv", format!("id,name,frames\n{rows}"));
    user.write("game/roles.csv", "name,hp,body\nfighter,1,sphere 1");
    user.write("game/timeline.csv", format!("skill,kind,from,to,shape\n{},hit,5,6,sphere 1", names[0]));
    user
}

#[test]
fn names_stay_text_in_a_spreadsheet_and_figures_stay_numbers() {
    let user = with_names(&[
        "横斩", "=1+1", "+a", "-b", "@c", "007", "1-2", "5LP", "a;=2", "Mar1", "2-SEPT", "march", "mark1",
    ]);
    let written = user.run(&["frames", "game", "--csv"]).stdout;
    let mut table = csv::Reader::from_reader(written.strip_prefix('\u{feff}').unwrap().as_bytes());
    let (headers, rows) = (table.headers().unwrap().clone(), table.records().map(Result::unwrap).collect::<Vec<_>>());
    let names: Vec<_> = rows.iter().map(|row| &row[0]).collect();
    assert_eq!(
        names,
        ["横斩", "'=1+1", "'+a", "'-b", "'@c", "'007", "'1-2", "5LP", "a;=2", "'Mar1", "'2-SEPT", "march", "mark1"]
    );
    assert!(written.contains(",-25,-25,") && written.contains("\"a;=2\""), "{written}");

    let first = &frames_of(&user)[0];
    for (header, cell) in headers.iter().zip(&rows[0]).skip(1) {
        assert_eq!(cell.parse().ok(), first.get(header).unwrap().as_f64(), "{header}");
    }
    user.run(&["frames", "game", "--csv", "--json"]).assert_refused("not both");
}

#[test]
fn the_table_lines_up_with_wide_names() {
    let table = with_names(&["旋风斩二段", "jab"]).run(&["frames", "game"]).stdout;
    let widths: Vec<_> = table.lines().map(UnicodeWidthStr::width).collect();
    assert_eq!(widths, [widths[0]; 3], "{table}");
}

#[test]
fn a_throw_follows_only_while_the_grab_still_holds() {
    // The grab's own frames, its `stun`, the frames of its window, and what plays in tick 45.
    for (grab, stun, window, expected) in
        [("10,12", 60, "30,32", Some("throw")), ("10,12", 5, "30,32", None), ("40,40", 60, "40,40", Some("throw"))]
    {
        let user = with_a_game("");
        let rows = format!("seize,grab,{grab},sphere 1,0 1 1,{stun}\nseize,cancel,{window},,,,throw,grab");
        user.write("game/timeline.csv", format!("skill,kind,from,to,shape,offset,stun,into,on\n{rows}"));
        let pack = Arc::new(hitframe_bake::load(&user.path("game"), &Default::default()).unwrap());
        let mut world = World::new(pack.clone());
        let [holder, _] = [0.0, 1.0]
            .map(|z| world.join(Join { at: Some(Pose { pos: Vec3::Z * z, yaw: 0.0 }), ..Join::default() }).unwrap());
        let order = Order::skill(pack.skill_named("seize").unwrap().id);
        world.apply(&Command::Order { actor: holder, order, rewind_ms: 0.0 }).unwrap();
        (0..45).for_each(|_| world.step(&[]));
        let playing = world.actor(holder).unwrap().motor.playing();
        assert_eq!(playing.map(|playing| &*pack[playing.skill].name), expected, "{rows}");
    }
}
