//! What is wrong with a file, and where.

use std::fmt;

use serde::Serialize;

use crate::limits::{MAX_PROBLEMS, MAX_QUOTED_CHARS};

/// One thing to fix, at the place where it can be fixed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Problem {
    /// The file, as the user would name it.
    pub file: String,
    /// The sheet, in a workbook.
    pub sheet: Option<String>,
    /// The row or line, from 1, with blank ones counted.
    pub row: Option<u32>,
    /// The column's name, or its letter if it has none.
    pub column: Option<String>,
    /// The cause, and the fix where there is one.
    pub message: String,
}

impl Problem {
    /// A problem with `file` as a whole.
    pub fn new(file: impl Into<String>, message: impl Into<String>) -> Self {
        Self { file: file.into(), sheet: None, row: None, column: None, message: message.into() }
    }

    /// The same problem, placed at a row or line.
    #[must_use]
    pub fn at_row(self, row: u32) -> Self {
        Self { row: Some(row), ..self }
    }

    /// The same problem, placed in a column.
    #[must_use]
    pub fn in_column(self, column: impl Into<String>) -> Self {
        Self { column: Some(column.into()), ..self }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        if let Some(row) = self.row {
            write!(f, ":{row}")?;
        }
        if let Some(sheet) = &self.sheet {
            write!(f, ": sheet {}", quoted(sheet))?;
        }
        if let Some(column) = &self.column {
            write!(f, ": column {}", quoted(column))?;
        }
        write!(f, ": {}", self.message)
    }
}

impl std::error::Error for Problem {}

/// All that one run found. It prints as one problem a line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Problems(pub Vec<Problem>);

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Problems {}

/// Collects problems, so that reading can go on after one.
#[derive(Default)]
pub(crate) struct Report(Vec<Problem>);

impl Report {
    /// Notes a problem, unless that very one is noted already.
    pub fn add(&mut self, problem: Problem) {
        if self.is_full() || self.0.contains(&problem) {
            return;
        }
        self.0.push(match self.0.len() {
            MAX_PROBLEMS => {
                Problem::new(problem.file, format!("stopped after {MAX_PROBLEMS} problems; there are more"))
            }
            _ => problem,
        });
    }

    /// The value, or nothing once its problem is noted.
    pub fn take<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.add(problem)).ok()
    }

    /// Whether further problems are dropped, so that looking for them is wasted work.
    pub fn is_full(&self) -> bool {
        self.0.len() > MAX_PROBLEMS
    }

    pub fn finish(self) -> Result<(), Problems> {
        if self.0.is_empty() { Ok(()) } else { Err(Problems(self.0)) }
    }
}

/// A user's text in backticks, kept short and on one line.
pub(crate) fn quoted(text: &str) -> String {
    let cut = if text.chars().nth(MAX_QUOTED_CHARS).is_some() { "…" } else { "" };
    format!("`{}{cut}`", printable(text).take(MAX_QUOTED_CHARS).collect::<String>())
}

/// The characters of `text`, with a space for each that would steer a terminal.
pub(crate) fn printable(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|letter| if letter.is_control() { ' ' } else { letter })
}
