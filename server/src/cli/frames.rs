//! `frames`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::Outcome;
use super::content::show_hints;
use super::output::Output;
use crate::frame_data::{FrameData, frame_data};

const HEADERS: [&str; 14] = [
    "name", "id", "startup", "active", "recovery", "frames", "on_hit", "on_block", "reach", "travel", "damage", "hits",
    "cancel", "cooldown",
];

const MONTHS: &str = "january february march april may june july august september october november december";

#[derive(Debug, Args)]
pub struct Arguments {
    /// A game folder or a pack
    game: PathBuf,
    /// Report as CSV
    #[arg(long)]
    csv: bool,
}

pub fn run(arguments: Arguments, output: Output) -> Result<Outcome> {
    ensure!(!(arguments.csv && output.json), "give --csv or --json, not both");
    let pack = hitframe_bake::load(&arguments.game, &toml::Table::new())?;
    show_hints(&pack);
    let skills = frame_data(&pack);
    if arguments.csv {
        io::stdout().write_all(&as_csv(&skills)?)?;
    } else {
        output.report(&Report { frame_rate: pack.rules.frame_rate, skills: &skills }, as_table(&skills))?;
    }
    Ok(Outcome::Done)
}

#[derive(Serialize)]
struct Report<'a> {
    frame_rate: u32,
    skills: &'a [FrameData],
}

fn as_table(skills: &[FrameData]) -> String {
    let or_dash = |cell: Option<String>| cell.unwrap_or_else(|| "-".into());
    let signed = |frames: i32| if frames > 0 { format!("+{frames}") } else { frames.to_string() };
    let metres = |metres: f32| format!("{metres:.2}");
    let cells = |skill: &FrameData| {
        [
            skill.name.replace(char::is_control, " "),
            skill.id.to_string(),
            skill.startup.to_string(),
            skill.active.to_string(),
            skill.recovery.to_string(),
            skill.frames.to_string(),
            or_dash(skill.on_hit.map(signed)),
            or_dash(skill.on_block.map(signed)),
            or_dash(skill.reach.map(metres)),
            metres(skill.travel),
            skill.damage.to_string(),
            skill.hits.to_string(),
            or_dash(skill.cancel.map(|frame| frame.to_string())),
            skill.cooldown.to_string(),
        ]
    };
    let rows: Vec<_> = [HEADERS.map(String::from)].into_iter().chain(skills.iter().map(cells)).collect();
    let widths: [usize; HEADERS.len()] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    let line = |row: &[String; HEADERS.len()]| {
        let figures = row.iter().zip(widths).skip(1).map(|(figure, width)| format!("  {figure:>width$}"));
        format!("{}{}{}", row[0], " ".repeat(widths[0] - row[0].width()), figures.collect::<String>())
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn as_csv(skills: &[FrameData]) -> Result<Vec<u8>> {
    // Excel needs the mark to read anything but ASCII. Scripts are better off without it.
    let mark = if skills.iter().all(|skill| skill.name.is_ascii()) { "" } else { "\u{feff}" };
    let mut table = format!("{mark}{}\n", HEADERS.join(",")).into_bytes();
    // Names are quoted, so that a spreadsheet that splits at semicolons or tabs does not split them.
    let mut rows =
        csv::WriterBuilder::new().has_headers(false).quote_style(csv::QuoteStyle::NonNumeric).from_writer(&mut table);
    for skill in skills {
        rows.serialize(FrameData { name: kept_as_text(&skill.name), ..skill.clone() })?;
    }
    rows.flush()?;
    drop(rows);
    Ok(table)
}

/// With an apostrophe before what a spreadsheet would take for a formula, a number, a date or a truth value.
fn kept_as_text(name: &str) -> String {
    let is_formula =
        name.starts_with(['\t', '\r']) || name.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let is_in_a_figure = |word: &str| {
        matches!(word, "" | "e" | "am" | "pm" | "年" | "月" | "日")
            || (word.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(word)))
    };
    let has_no_word = name.to_lowercase().split(|letter: char| !letter.is_alphabetic()).all(is_in_a_figure);
    let is_figure = has_no_word && name.contains(char::is_numeric);
    let is_truth = name.eq_ignore_ascii_case("true") || name.eq_ignore_ascii_case("false");
    if is_formula || is_figure || is_truth { format!("'{name}") } else { name.into() }
}
