//! `game.toml`, overrides and other TOML files.

use hitframe_bake::{TomlFile, load};
use hitframe_shared::pack::{Rules, Tie};

use crate::fixtures::*;

#[test]
fn settings_have_defaults_and_whole_numbers_may_be_typed_as_floats() {
    assert_eq!(clean().rules, Rules::default());
    let text = "tick_rate = 30.0\ntie = 'Attacker'\nview_range = 12\nrespawn = false\nmovement = 'free'";
    let expected = Rules { tick_rate: 30, tie: Tie::Attacker, view_range: 12.0, respawn: false, ..Rules::default() };
    assert_eq!(load_plain(folder_with("game.toml", utf16(text))).unwrap().rules, expected);
}

#[test]
fn a_wrong_setting_is_named_with_its_line() {
    for (line, cause) in [
        ("tickrate = 30", "unknown key `tickrate`; did you mean `tick_rate`?"),
        ("[server]", "unknown key `server`"),
        ("tick_rate = 129", "`tick_rate` must be a whole number from 10 to 128, not `129`"),
        ("tick_rate = 59.94", "`tick_rate` must be a whole number"),
        ("max_rewind_ms = -1", "`max_rewind_ms` must be a whole number"),
        ("view_range = nan", "`view_range` must be a number of metres above 0"),
        ("encoding = 'klingon'", "`encoding` must be the name of a text encoding"),
        ("level = 3", "`level` must be the name of a file"),
        ("movement = 'grid'", "this version does not support"),
        ("tie = defender", ""),
    ] {
        assert_says(refusal(&[("game.toml", &format!("# settings\n\n{line}\n"))]), &format!("game.toml:3: {cause}"));
    }
}

#[test]
fn a_misnamed_settings_file_is_not_passed_over() {
    assert_says(refusal(&[("game.toml.txt", "tick_rate = 30")]), "game.toml.txt: settings are read from `game.toml`");
}

#[test]
fn overrides_win_over_a_folder_and_over_a_pack() {
    let game = folder_with("game.toml", "tick_rate = 30\nsend_rate = 10");
    let pack = game.path().join("game.pack");
    std::fs::write(&pack, load_plain(&game).unwrap().to_bytes()).unwrap();
    for path in [game.path(), &game.path().join("game.toml"), &pack] {
        let rules = load(path, &toml::toml! { tick_rate = 20 }).unwrap().rules;
        assert_eq!((rules.tick_rate, rules.send_rate), (20, 10));
        assert_says(load(path, &toml::toml! { tick_rate = 0 }).unwrap_err(), "rules: `tick_rate` must be");
    }
    assert_says(
        load(&pack, &toml::toml! { clip_rate = 30 }).unwrap_err(),
        "rules: `clip_rate` is baked into this pack",
    );
}

#[test]
fn a_toml_file_places_a_wrong_value_at_its_line() {
    #[derive(Debug, serde::Deserialize)]
    struct Scenario {
        ticks: u32,
    }
    let files = folder([("good.toml", utf16("ticks = 4")), ("bad.toml", "\u{feff}\n\nticks = 'x'".into())]);
    assert_eq!(TomlFile::read(&files.path().join("good.toml")).unwrap().parse::<Scenario>().unwrap().ticks, 4);
    let problem = TomlFile::read(&files.path().join("bad.toml")).unwrap().parse::<Scenario>().unwrap_err();
    assert_eq!(problem.row, Some(3));
    assert_says(problem, "`ticks = 'x'`");
}
