//! TOML files, with errors placed at their line.

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;

use serde::de::DeserializeOwned;

use crate::limits::MAX_TOML_BYTES;
use crate::problem::quoted;
use crate::{Problem, files, text};

/// The text of a TOML file, kept so that problems which are found later can be placed too.
#[derive(Clone, Debug)]
pub struct TomlFile {
    file: String,
    text: String,
    line_ends: Vec<usize>,
}

impl TomlFile {
    /// Reads a file that is UTF-8, or UTF-16 with a byte order mark.
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let file = path.display().to_string();
        let text = decode(&file, &files::read_path(path, MAX_TOML_BYTES)?)?.into_owned();
        Ok(Self { line_ends: text.match_indices('\n').map(|(offset, _)| offset).collect(), file, text })
    }

    /// Its content.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        parse(&self.file, &self.text)
    }

    /// The line, from 1, that holds the byte at `offset`.
    pub fn line(&self, offset: usize) -> u32 {
        self.line_ends.partition_point(|&end| end < offset) as u32 + 1
    }

    /// A problem with the value at `span`.
    pub fn problem(&self, span: Range<usize>, message: impl Into<String>) -> Problem {
        Problem::new(&self.file, message).at_row(self.line(span.start))
    }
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
