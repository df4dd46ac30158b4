//! Wrong tables are refused at the cell, with the cause.

use hitframe_bake::limits::MAX_PROBLEMS;
use hitframe_shared::limits::{MAX_ROLES, MAX_SKILLS, MAX_WINDOWS};

use crate::fixtures::*;

/// Each case replaces some text of a clean table, and must give one problem that starts as shown.
#[track_caller]
fn assert_one_problem(file: &str, cases: &[(&str, &str, &str)]) {
    let (_, text) = TABLES.iter().find(|table| table.0 == file).unwrap();
    for (old, new, expected) in cases {
        let message = refusal(&[(file, &text.replacen(old, new, 1))]);
        assert!(message.starts_with(&format!("{file}:{expected}")) && !message.contains('\n'), "{new}: {message}");
    }
}

#[test]
fn a_wrong_role_is_named_by_row_and_column() {
    let long_name = "x".repeat(65);
    let cases = [
        ("100", "lots", "2: column `hp`: `lots` is not a number"),
        ("100", "0", "2: column `hp`: `0` is out of range"),
        ("100", "1e30", "2: column `hp`: `1e30` is out of range"),
        ("100", "99.5", "2: column `hp`: `99.5` is not a whole number"),
        ("100", "", "2: column `hp`: the cell is empty"),
        ("1.5", "NaN", "2: column `walk_speed`: `NaN` is not a number"),
        ("1.5", "inf", "2: column `walk_speed`: `inf` is not a number"),
        ("1.5", "-1", "2: column `walk_speed`: `-1` is out of range"),
        ("capsule", "capsul", "2: column `body`: `capsul 0.3 1.8` is not a shape; did you mean `capsule`?"),
        ("0.3 1.8", "0.3", "2: column `body`: write `capsule RADIUS HEIGHT`"),
        ("0.3 1.8", "1 1.8", "2: column `body`: in `capsule 1 1.8`, a capsule's height"),
        ("jab duck", "jab dcuk", "2: column `skills`: no skill is named `dcuk`; did you mean `duck`?"),
        ("jab duck", "jab jab", "2: column `skills`: `jab` is listed twice"),
        ("jab duck", "jab,duck", "2: column `G`: `duck` is under no header"),
        ("post", "knight", "3: column `name`: row 2 already has a role named `knight`"),
        ("post", "#REF!", "3: column `name`: the cell's formula failed with `#REF!`"),
        ("post", &long_name, "3: column `name`: `xxx"),
        ("post", "\"post", "3: a quotation mark opens a cell"),
        ("body", "boddy", "1: column `boddy`: unknown column; did you mean `body`?"),
        ("run_speed", "Walk Speed", "1: column `Walk Speed`: the header names `walk_speed` twice"),
        (",hp", ",#hp", "1: column `hp`: the header lacks this column"),
    ];
    assert_one_problem("roles.csv", &cases);
}

#[test]
fn a_wrong_skill_is_reported_once_and_not_again_where_it_is_used() {
    let cases = [
        ("1,jab", "2,jab", "3: column `id`: row 2 already has the id 2"),
        ("1,jab", "-1,jab", "3: column `id`: `-1` is out of range"),
        ("1,jab", "1,", "3: column `name`: the cell is empty"),
        ("jab,30", "jab,", "3: column `frames`: the cell is empty, and a skill with no `clip`"),
        ("jab,30", "jab,0", "3: column `frames`: `0` is out of range"),
        ("2.5", "2.5\n3,jab,5", "4: column `name`: row 3 already has a skill named `jab`"),
        ("lock_range", "lock_angle", "1: column `lock_range`: the header lacks this column"),
        ("lock_range", "scale", "3: column `scale`: a scale does nothing without a `clip`"),
        ("name", "nmae", "1: column `nmae`: unknown column; did you mean `name`?"),
        ("id,name,frames,cooldown,lock_range\n", "", "1: there is no header row"),
    ];
    assert_one_problem("skills.csv", &cases);
}

#[test]
fn a_wrong_window_is_named_by_row_and_column() {
    let cases = [
        ("jab,hit", "Jab,hit", "2: column `skill`: no skill is named `Jab`; did you mean `jab`?"),
        ("cancel", "armour", "3: column `kind`: unknown kind `armour`; did you mean `armor`?"),
        ("10,12", "0,12", "2: column `from`: `0` is out of range"),
        ("10,12", "12,10", "2: column `to`: the window ends at frame 10, before it starts"),
        ("10,12", "10,31", "2: column `to`: the window ends at frame 31, but `jab` has only 30 frames"),
        ("box 0.4 0.5 1", "", "2: column `shape`: the cell is empty"),
        ("box 0.4 0.5 1", "box 0 0.5 1", "2: column `shape`: in `box 0 0.5 1`, each size"),
        ("0 1.2 -0.5", "0 1.2", "2: column `offset`: write `X Y Z`"),
        ("0 1.2 -0.5", "0 1.2 501", "2: column `offset`: `501` is out of range"),
        ("-22.5 45", "0 7201", "2: column `arc`: `7201` is out of range"),
        ("45,20", "45,-20", "2: column `damage`: `-20` is out of range"),
        ("1,12,,,,", "1,12,,,,5", "4: column `damage`: only `hit`, `grab`, `projectile` rows use this column"),
    ];
    assert_one_problem("timeline.csv", &cases);
}

#[test]
fn rows_are_numbered_as_a_spreadsheet_shows_them() {
    let roles = "\r\n# note\r\n\r\nname,hp,body,#\r\na,1,sphere 1,\"two\r\nlines\"\r\n\r\n,,\r\nb,x,sphere 1";
    assert_says(refusal(&[("roles.csv", roles)]), "roles.csv:8: column `hp`");
    assert_says(refusal(&[("roles.csv", "sep=;\nname;hp;body\nb;x;sphere 1")]), "roles.csv:3: column `hp`");
}

#[test]
fn one_run_reports_the_problems_of_every_file() {
    let (roles, timeline) = (ROLES.replace("100,1.5", "a,b"), TIMELINE.replace("10,12", "c,12"));
    let problems = bake_with(&[("game.toml", "tie = 1"), ("roles.csv", &roles), ("timeline.csv", &timeline)]);
    let files: Vec<_> = problems.unwrap_err().0.into_iter().map(|problem| problem.file).collect();
    assert_eq!(files, ["game.toml", "timeline.csv", "roles.csv", "roles.csv"]);
}

#[test]
fn a_flood_of_problems_is_cut_short_and_says_so() {
    let problems = bake_with(&[("timeline.csv", &format!("{TIMELINE}{}", "nothing,block,1,2\n".repeat(500)))]);
    let problems = problems.unwrap_err().0;
    assert_eq!(problems.len(), MAX_PROBLEMS + 1);
    assert_says(&problems[MAX_PROBLEMS], "there are more");
}

#[test]
fn the_row_that_passes_a_limit_is_named() {
    let rows = |count: usize, row: fn(usize) -> String| (1..=count).map(row).collect::<String>();
    let roles = format!("name,hp,body\n{}", rows(MAX_ROLES + 1, |n| format!("r{n},1,sphere 1\n")));
    let skills = format!("{SKILLS}{}", rows(MAX_SKILLS - 1, |n| format!("{},s{n},9\n", n + 2)));
    let timeline = format!("skill,kind,from,to\n{}", "jab,block,1,2\n".repeat(MAX_WINDOWS + 1));
    let problems = bake_with(&[("roles.csv", &roles), ("skills.csv", &skills), ("timeline.csv", &timeline)]);
    let rows: Vec<_> = problems.unwrap_err().0.iter().map(|problem| problem.row.unwrap() as usize).collect();
    assert_eq!(rows, [MAX_SKILLS + 2, MAX_WINDOWS + 2, MAX_ROLES + 2]);
}

#[test]
fn a_game_needs_a_role() {
    assert_says(refusal(&[("roles.csv", "name,hp,body\n")]), "roles.csv:1: a game needs at least one role");
}
