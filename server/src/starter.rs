//! The game that `new` writes. Its sources are in `server/starter`, where each sheet of the workbook is a CSV file.

use anyhow::{Context, Result};
use rust_xlsxwriter::{DataValidation, Format, FormatBorder, Note, Workbook, Worksheet};
use serde::Deserialize;

pub const WORKBOOK: &str = "combat.xlsx";

const TEXTS: [(&str, &str); 3] = [
    ("game.toml", include_str!("../starter/game.toml")),
    ("yard.obj", include_str!("../starter/yard.obj")),
    ("tests/combo.toml", include_str!("../starter/tests/combo.toml")),
];
const SHEETS: [(&str, &str); 6] = [
    ("roles", include_str!("../starter/sheets/roles.csv")),
    ("skills", include_str!("../starter/sheets/skills.csv")),
    ("timeline", include_str!("../starter/sheets/timeline.csv")),
    ("parts", include_str!("../starter/sheets/parts.csv")),
    ("effects", include_str!("../starter/sheets/effects.csv")),
    ("spawners", include_str!("../starter/sheets/spawners.csv")),
];
const COLUMNS: &str = include_str!("../starter/columns.csv");

/// In such cells a spreadsheet would take `-60 60` for a formula, and `0 1 2` perhaps for a date.
const TEXT_COLUMNS: [&str; 4] = ["offset", "rotation", "arc", "at"];
/// These start empty, but what goes into them is long.
const WIDE_COLUMNS: [&str; 4] = ["clip", "idle_clip", "walk_clip", "run_clip"];
const ROWS_WITH_CHOICES: u32 = 10_000;

/// The help that the workbook gives with a header.
#[derive(Deserialize)]
struct Help {
    column: String,
    note: String,
    choices: String,
}

/// Each file's path in the game, and its content.
pub fn files() -> Result<Vec<(&'static str, Vec<u8>)>> {
    let (help, mut workbook) = (help()?, Workbook::new());
    for (name, table) in SHEETS {
        fill(workbook.add_worksheet().set_name(name)?, table, &help)?;
    }
    let texts = TEXTS.map(|(name, text)| (name, text.into()));
    Ok([(WORKBOOK, workbook.save_to_buffer()?)].into_iter().chain(texts).collect())
}

fn help() -> csv::Result<Vec<Help>> {
    csv::Reader::from_reader(COLUMNS.as_bytes()).deserialize().collect()
}

fn fill(sheet: &mut Worksheet, table: &str, help: &[Help]) -> Result<()> {
    let heading = Format::new().set_bold().set_background_color(0xDDE5F0).set_border_bottom(FormatBorder::Thin);
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    let (headers, rows) = (reader.headers()?.clone(), reader.records().collect::<Result<Vec<_>, _>>()?);
    for (column, header) in (0..).zip(&headers) {
        let cells = rows.iter().map(|row| &row[usize::from(column)]);
        let least = if WIDE_COLUMNS.contains(&header) { 16 } else { header.len().max(5) };
        sheet.set_column_width(column, cells.clone().map(str::len).fold(least, usize::max) as f64 + 2.0)?;
        if TEXT_COLUMNS.contains(&header) {
            sheet.set_column_format(column, &Format::new().set_num_format("@"))?;
        }

        let Help { note, choices, .. } =
            help.iter().find(|help| help.column == header).context("a column has no note")?;
        sheet.write_with_format(0, column, header, &heading)?;
        sheet.insert_note(0, column, &Note::new(note).add_author_prefix(false).set_width(260).set_height(90))?;
        if !choices.is_empty() {
            let list = DataValidation::new().allow_list_strings(&choices.split(' ').collect::<Vec<_>>())?;
            sheet.add_data_validation(1, column, ROWS_WITH_CHOICES, column, &list)?;
        }
        for (row, cell) in (1..).zip(cells) {
            match cell.parse::<f64>() {
                Ok(number) => sheet.write(row, column, number)?,
                Err(_) => sheet.write(row, column, cell)?,
            };
        }
    }
    sheet.set_freeze_panes(1, 1)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_baker_knows_every_choice_in_a_drop_down() {
        let objects_to = |column: &str, choice: &str| {
            let row = if column == "kind" { format!("{choice},") } else { format!("cancel,{choice}") };
            let baked = hitframe_bake::bake_texts(&[
                ("roles.csv", "name,hp,body\na,1,sphere 1"),
                ("skills.csv", "id,name,frames\n1,s,9"),
                ("timeline.csv", &format!("skill,from,to,kind,on\ns,1,2,{row}")),
            ]);
            baked.is_err_and(|problems| problems.to_string().contains(&format!("column `{column}`")))
        };
        for Help { column, choices, .. } in help().unwrap().iter().filter(|help| !help.choices.is_empty()) {
            assert!(objects_to(column, "nonsense"));
            assert_eq!(choices.split(' ').find(|choice| objects_to(column, choice)), None);
        }
    }
}
