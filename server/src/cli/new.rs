//! `new`.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde_json::json;

use super::Outcome;
use super::output::Output;
use crate::starter;

const NEXT: [(&str, &str, &str); 3] = [
    ("serve", " --bots 2", "watch it, and see each save at once"),
    ("frames", "", "startup, recovery, advantage and reach"),
    ("test", "", "run its scenarios"),
];

#[derive(Debug, Args)]
pub struct Arguments {
    /// A folder that is empty, or not there yet
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(Arguments { folder }: Arguments, output: Output) -> Result<Outcome> {
    let files = starter::files()?;
    write_all(&folder, &files).with_context(|| format!("cannot start a game in {}", folder.display()))?;

    let names: Vec<_> = files.iter().map(|(name, _)| *name).collect();
    let commands = NEXT.map(|(command, flags, _)| format!("hitframe {command} {}{flags}", as_argument(&folder)));
    let mut text = format!("made a game in {}: {}\n\n", folder.display(), names.join(", "));
    text += &format!("Open {} in a spreadsheet, and try:\n", folder.join(starter::WORKBOOK).display());
    for (command, (_, _, does)) in commands.iter().zip(NEXT) {
        text += &format!("\n  {command:width$}   # {does}", width = commands[0].chars().count());
    }
    output.report(&json!({ "ok": true, "game": folder.to_string_lossy(), "files": names, "next": commands }), text)?;
    Ok(Outcome::Done)
}

fn write_all(folder: &Path, files: &[(&str, Vec<u8>)]) -> Result<()> {
    ensure!(!folder.is_file(), "it is a file");
    fs::create_dir_all(folder)?;
    ensure!(fs::read_dir(folder)?.next().is_none(), "the folder is not empty; name a new one");
    for (name, content) in files {
        let file = folder.join(name);
        fs::create_dir_all(file.with_file_name(""))?;
        File::create_new(file)?.write_all(content)?;
    }
    Ok(())
}

/// `path` as it is typed in a shell.
fn as_argument(path: &Path) -> String {
    let text = path.to_string_lossy();
    let text = if text.starts_with('-') { format!("./{text}") } else { text.into() };
    let is_plain =
        |letter: char| letter.is_alphanumeric() || "-_./:".contains(letter) || std::path::is_separator(letter);
    match text.chars().all(is_plain) {
        true => text,
        false if cfg!(windows) => format!("\"{text}\""),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
