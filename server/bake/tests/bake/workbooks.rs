//! Tables in Excel files.

use std::io::{Cursor, Read, Write};

use hitframe_bake::Problems;
use hitframe_shared::pack::Pack;
use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook, Worksheet};

use crate::fixtures::*;

/// A sheet whose first cell is at `corner`, with numbers stored as numbers.
fn sheet(name: &str, table: &str, corner: (u32, u16)) -> Worksheet {
    let mut sheet = Worksheet::new();
    sheet.set_name(name).unwrap();
    for (row, line) in (corner.0..).zip(table.lines()) {
        for (column, text) in (corner.1..).zip(line.split(',')) {
            match text.parse::<f64>() {
                Ok(number) => sheet.write(row, column, number).unwrap(),
                Err(_) => sheet.write(row, column, text).unwrap(),
            };
        }
    }
    sheet
}

fn workbook(sheets: impl IntoIterator<Item = Worksheet>) -> Vec<u8> {
    let mut workbook = Workbook::new();
    sheets.into_iter().for_each(|sheet| workbook.push_worksheet(sheet));
    workbook.save_to_buffer().unwrap()
}

/// The whole clean game in one workbook.
pub fn game_workbook() -> Vec<u8> {
    let tables = [("Notes", "name,hp"), ("Roles", ROLES), ("skills", SKILLS), ("timeline ", TIMELINE)];
    workbook(tables.map(|(name, table)| sheet(name, table, (2, 2))))
}

/// The workbook with the XML of each of its parts changed.
pub fn rewritten(workbook: &[u8], change: impl Fn(&str, Vec<u8>) -> Vec<u8>) -> Vec<u8> {
    let mut archive = zip::ZipArchive::new(Cursor::new(workbook)).unwrap();
    let mut copy = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..archive.len() {
        let (mut part, mut xml) = (archive.by_index(index).unwrap(), Vec::new());
        part.read_to_end(&mut xml).unwrap();
        let name = part.name().unwrap().into_owned();
        copy.start_file(&name, zip::write::SimpleFileOptions::default()).unwrap();
        copy.write_all(&change(&name, xml)).unwrap();
    }
    copy.finish().unwrap().into_inner()
}

fn load_with_timeline(workbook: Vec<u8>) -> Result<Pack, Problems> {
    load_plain(folder([("roles.csv", ROLES.into()), ("skills.csv", SKILLS.into()), ("timeline.xlsx", workbook)]))
}

fn timeline_with(change: impl FnOnce(&mut Worksheet)) -> Vec<u8> {
    let mut timeline = sheet("Sheet1", TIMELINE, (0, 0));
    change(&mut timeline);
    workbook([sheet("Read me", "Ask Kim first", (0, 0)), timeline])
}

#[test]
fn one_workbook_with_a_sheet_for_each_table_is_the_same_game() {
    assert_eq!(load_plain(folder([("combat.xlsx", game_workbook())])), Ok(clean()));
}

#[test]
fn a_table_in_both_a_sheet_and_a_text_file_is_refused() {
    let problems = load_plain(folder_with("combat.xlsx", game_workbook())).unwrap_err();
    assert_says(problems, "the table `roles` is in both `roles.csv` and `combat.xlsx`");
}

#[test]
fn a_formula_gives_its_saved_value() {
    let formula = Formula::new("=0.1*3*200/3").set_result("20.000000000000004");
    assert_eq!(load_with_timeline(timeline_with(|sheet| _ = sheet.write(1, 7, formula))), Ok(clean()));
}

#[test]
fn a_formula_that_failed_or_was_never_calculated_is_refused() {
    let failed = timeline_with(|sheet| _ = sheet.write(1, 7, Formula::new("=1/0").set_result("#DIV/0!")));
    let expected = "timeline.xlsx:2: sheet `Sheet1`: column `damage`: the cell's formula failed with `#DIV/0!`";
    assert_says(load_with_timeline(failed).unwrap_err(), expected);

    let unsaved = timeline_with(|sheet| _ = sheet.write(1, 7, Formula::new("=4*5").set_result("777")));
    for value in ["", "<v></v>", "<v>0</v>"] {
        let unsaved = rewritten(&unsaved, |_, xml| String::from_utf8(xml).unwrap().replace("<v>777</v>", value).into());
        assert_says(load_with_timeline(unsaved).unwrap_err(), "column `damage`: the cell's formula has no saved value");
    }
}

#[test]
fn a_formula_that_gives_empty_text_is_an_empty_cell() {
    let blank = timeline_with(|sheet| _ = sheet.write(2, 7, Formula::new("=\"\"").set_result("gone")));
    let blank = rewritten(&blank, |_, xml| String::from_utf8(xml).unwrap().replace("<v>gone</v>", "<v></v>").into());
    assert_eq!(load_with_timeline(blank), Ok(clean()));
}

#[test]
fn a_cell_that_became_a_date_is_refused() {
    let (date, format) = (ExcelDateTime::from_ymd(2026, 5, 1).unwrap(), Format::new().set_num_format("d-mmm"));
    let dated = timeline_with(|sheet| _ = sheet.write_with_format(1, 7, &date, &format));
    assert_says(load_with_timeline(dated).unwrap_err(), "column `damage`: the spreadsheet made a date");
}

#[test]
fn a_merged_cell_fills_its_rows_and_a_merged_header_joins_its_columns() {
    let table = "skill,kind,from,to,shape,arc,damage\n,hit,10,12,box 0.4 0.5 1,-22.5 45,20,0,1.2,-0.5\n\
                 ,cancel,20,30\nduck,invulnerable,1,12";
    let mut timeline = sheet("timeline", table, (0, 0));
    timeline.merge_range(1, 0, 2, 0, "jab", &Format::new()).unwrap();
    timeline.merge_range(0, 7, 0, 9, "offset", &Format::new()).unwrap();
    assert_eq!(load_with_timeline(workbook([timeline])), Ok(clean()));
}

#[test]
fn a_cell_in_the_far_corner_costs_no_memory() {
    let far = timeline_with(|sheet| _ = sheet.write(1_048_575, 16_383, "oops"));
    assert_says(
        load_with_timeline(far).unwrap_err(),
        ":1048576: sheet `Sheet1`: column `XFD`: `oops` is under no header",
    );
}

#[test]
fn a_small_workbook_that_stands_for_a_huge_table_is_refused() {
    let text = "x".repeat(32_000);
    let huge = timeline_with(|sheet| (0..2_200).for_each(|row| _ = sheet.write(row, 20, &text)));
    assert_says(load_with_timeline(huge).unwrap_err(), "a file holds at most");
}

#[test]
fn a_file_that_is_no_workbook_is_named() {
    assert_says(load_with_timeline(TIMELINE.into()).unwrap_err(), "timeline.xlsx: not a workbook that can be read");
}

#[test]
fn a_second_row_of_names_may_have_the_other_names_merged_down_into_it() {
    let table = "skill,kind,from,to,shape,arc,damage\n,,,,,,,X,Z,Y\njab,hit,10,12,box 0.4 0.5 1,-22.5 45,20,0,-0.5,1.2\n\
                 jab,cancel,20,30\nduck,invulnerable,1,12";
    let mut timeline = sheet("timeline", table, (0, 0));
    for (column, name) in (0..).zip(table.lines().next().unwrap().split(',')) {
        timeline.merge_range(0, column, 1, column, name, &Format::new()).unwrap();
    }
    timeline.merge_range(0, 7, 0, 9, "offset", &Format::new()).unwrap();
    assert_eq!(load_with_timeline(workbook([timeline])), Ok(clean()));
}

#[test]
fn a_workbook_or_a_sheet_that_is_nearly_named_after_a_table_is_refused() {
    for (file, name, meant) in
        [("PartsConfig.xlsx", "Sheet1", "PartsConfig.xlsx"), ("a.xlsx", "Body Parts", "Body Parts")]
    {
        let parts = workbook([sheet(name, "role,name,shape", (0, 0))]);
        assert_says(load_plain(folder_with(file, parts)).unwrap_err(), &format!("if `{meant}` is meant"));
    }
}
