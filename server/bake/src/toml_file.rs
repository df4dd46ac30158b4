//! TOML files, with errors placed at their line.

use std::borrow::Cow;
use std::path::Path;

use serde::de::DeserializeOwned;

use crate::limits::MAX_TOML_BYTES;
use crate::problem::quoted;
use crate::{Problem, files, text};

/// Reads a TOML file that is UTF-8, or UTF-16 with a byte order mark.
pub fn read_toml<T: DeserializeOwned>(path: &Path) -> Result<T, Problem> {
    let file = path.display().to_string();
    parse(&file, &decode(&file, &files::read_path(path, MAX_TOML_BYTES)?)?)
}

pub(crate) fn decode<'a>(file: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>, Problem> {
    text::decode(file, bytes, encoding_rs::UTF_8, "save it as UTF-8")
}

pub(crate) fn parse<T: DeserializeOwned>(file: &str, text: &str) -> Result<T, Problem> {
    toml::from_str(text).map_err(|error| {
        let cause = error.message().trim().replace('\n', "; ");
        let Some(span) = error.span() else { return Problem::new(file, cause) };
        let line = text::line_at(text, span.start);
        // The parser's message seldom names the key, and the line does.
        match text.lines().nth(line as usize - 1).map(str::trim) {
            Some(source) if !span.is_empty() || span.start > 0 => {
                Problem::new(file, format!("{cause}, in {}", quoted(source))).at_row(line)
            }
            _ => Problem::new(file, cause).at_row(line),
        }
    })
}
