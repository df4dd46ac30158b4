//! A scenario's text, to place problems at their line.

use std::ops::Range;
use std::path::{Path, PathBuf};

use hitframe_bake::{Problem, read_toml};

pub struct TomlFile {
    path: PathBuf,
    line_starts: Vec<usize>,
}

impl TomlFile {
    pub fn read(path: &Path) -> Result<Self, Problem> {
        read_toml::<toml::Table>(path)?;
        let text = std::fs::read(path).unwrap_or_default();
        let line_starts = text.iter().enumerate().filter(|(_, byte)| **byte == b'\n').map(|(at, _)| at + 1).collect();
        Ok(Self { path: path.to_owned(), line_starts })
    }

    pub fn parse<T: serde::de::DeserializeOwned>(&self) -> Result<T, Problem> {
        read_toml(&self.path)
    }

    pub fn line(&self, offset: usize) -> u32 {
        self.line_starts.partition_point(|&start| start <= offset) as u32 + 1
    }

    pub fn problem(&self, span: Range<usize>, message: impl Into<String>) -> Problem {
        Problem::new(self.path.display().to_string(), message).at_row(self.line(span.start))
    }
}
