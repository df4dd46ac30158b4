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
