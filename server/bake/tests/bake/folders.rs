//! Which files of a folder are read.

use hitframe_bake::limits::MAX_TABLE_BYTES;
use hitframe_bake::{bake_texts, inspect};

use crate::fixtures::*;

#[test]
fn file_names_may_be_in_any_case_and_lock_files_and_notes_are_ignored() {
    let files = [
        ("Roles.CSV", ROLES),
        ("skills.tsv", &SKILLS.replace(',', "\t")),
        ("timeline.txt", TIMELINE),
        ("~$roles.xlsx", "locked"),
        ("roles.txt", "ideas for roles"),
        ("budget.xlsx", "not even a workbook"),
    ];
    assert_eq!(bake_texts(&files), Ok(clean()));
}

#[test]
fn a_table_with_two_sources_is_refused() {
    assert_says(refusal(&[("roles.tsv", ROLES)]), "the table `roles` is in both `roles.csv` and `roles.tsv`");
}

#[test]
fn a_missing_table_points_to_the_file_that_was_meant() {
    for name in ["timline.csv", "timeline.xls", "timeline.csv.txt"] {
        let problems = bake_texts(&[TABLES[0], TABLES[1], (name, TIMELINE)]).unwrap_err();
        assert_says(&problems, "the table `timeline` is missing");
        assert_says(&problems, &format!("if `{name}` is meant"));
    }
}

#[test]
fn a_path_that_is_no_game_says_what_it_is() {
    let game = folder(TABLES);
    assert_says(load_plain(game.path().join("nowhere")).unwrap_err(), "nowhere: no such file or folder");
    assert_says(load_plain(game.path().join("roles.csv")).unwrap_err(), "not a Hitframe pack");
    assert_says(inspect(&game.path().join("song.mp3"), 60, &[]).unwrap_err(), "give a clip or a level");
}

#[test]
fn a_file_over_its_limit_is_refused() {
    let game = folder(TABLES);
    std::fs::File::create(game.path().join("roles.csv")).unwrap().set_len(MAX_TABLE_BYTES as u64 + 1).unwrap();
    assert_says(load_plain(&game).unwrap_err(), "roles.csv: the file is larger than the limit");
}

#[test]
fn a_table_that_may_be_left_out_is_not_lost_to_a_near_miss_of_its_name() {
    let parts = "role,name,shape\npost,head,sphere 1";
    for name in ["parts.xls", "parts.ods", "combat - parts.csv", "parts (1).csv", "parts.csv.txt", "BodyPart.tsv"] {
        assert_says(refusal(&[(name, parts)]), &format!("if `{name}` is meant, rename it"));
    }
    let others = [("party.csv", parts), ("#parts.csv", parts), ("sound effects.csv", "file,volume"), ("parts.png", "")];
    assert_eq!(bake_with(&others), Ok(clean()));
}

#[test]
fn a_table_with_no_header_is_a_broken_save() {
    for text in ["", "\u{feff}", "\n,,\n", "# the attacks"] {
        assert_says(refusal(&[("timeline.csv", text)]), "`timeline` needs a row with its column names");
    }
    assert_says(refusal(&[("effects.csv", "")]), "effects.csv:1: the table is blank");
}

#[test]
fn a_file_that_is_not_there_is_matched_with_one_that_is() {
    let game = folder_with("skills.csv", "id,name,clip\n1,jab,Clips/Hero.glb\n2,duck,clips/villain.glb");
    std::fs::create_dir(game.path().join("clips")).unwrap();
    std::fs::write(game.path().join("clips/heros.glb"), "").unwrap();
    let problems = load_plain(&game).unwrap_err().0;
    assert_says(problems[0].message.to_lowercase(), "no such file or folder; did you mean `clips/heros.glb`?");
    assert!(problems[1].message.ends_with("no such file or folder"), "{}", problems[1]);
}
