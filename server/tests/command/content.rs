//! `check`, `bake` and `inspect`.

use crate::user::{ARENA, User};

#[test]
fn a_pack_serves_wherever_its_game_does() {
    let user = User::new();
    assert_eq!(user.run(&["bake", ARENA, "-o", "arena.pack", "--json"]).json()["format"], 1);
    assert_eq!(user.run(&["check", "arena.pack", "--json"]).json(), user.run(&["check", ARENA, "--json"]).json());
    assert_eq!(
        user.host(&["serve", "arena.pack", "--headless", "--bots", "4", "--ticks", "5"]).process.finish().code,
        0
    );

    let traces = ["arena.pack", ARENA].map(|game| {
        let lunge = "[[actor]]\nname = 'a'\n[[order]]\ntick = 1\nactor = 'a'\ndo = 'skill'\nskill = 'lunge'";
        user.write("lunge.toml", format!("game = '{game}'\nticks = 40\n{lunge}"));
        user.run(&["test", "lunge.toml", "--trace"]).stdout
    });
    assert!(traces[0] == traces[1] && traces[0].lines().count() == 40);
}

#[test]
fn root_motion_is_baked_at_the_chosen_rate() {
    let user = User::new();
    assert_eq!(user.run(&["bake", ARENA, "-o", "arena.pack", "--rate", "120"]).code, 0);
    let pack = hitframe_shared::pack::Pack::from_bytes(&std::fs::read(user.path("arena.pack")).unwrap()).unwrap();
    assert_eq!(pack.skill_named("roll").unwrap().root.as_ref().unwrap().rate, 120);
}

#[test]
fn a_broken_game_names_file_and_row_and_leaves_the_old_pack_alone() {
    let user = User::new();
    user.write("game/roles.csv", "name,hp,body\nknight,100,box 1 2 1\nogre,lots,box 1 2 1\n");
    user.write("game/skills.csv", "id,name\n");
    user.write("game/timeline.csv", "skill,kind\n");
    user.write("game.pack", "the old pack");
    for command in [&["check", "game"][..], &["bake", "game", "-o", "game.pack"], &["serve", "game", "--headless"]] {
        user.run(command).assert_refused("roles.csv:3");
    }
    assert_eq!(std::fs::read(user.path("game.pack")).unwrap(), b"the old pack");
    assert_eq!(user.run(&["check", "game", "--json"]).json()["problems"][0]["row"], 3);
}

#[test]
fn a_pack_is_not_written_over_anything_that_a_game_is_made_from() {
    let user = User::new();
    for ending in ["toml", "csv", "tsv", "txt", "xlsx", "xlsm", "anim", "gltf", "GLB", "bin", "fbx", "obj"] {
        user.run(&["bake", ARENA, "-o", &format!("skills.{ending}")]).assert_refused("a game's own file");
    }
}

#[test]
fn inspect_samples_a_clip() {
    let clips = User::new().run(&["inspect", &format!("{ARENA}/clips/roll.anim"), "--json", "--rate", "30"]).json();
    let root = clips["clips"][0]["root"].as_array().unwrap();
    assert!(root.len() == 21 && root[20][2].as_f64().unwrap() > 1.0, "{root:?}");
}
