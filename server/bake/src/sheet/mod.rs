//! Cells by row and column, whatever file they came from. Nothing here knows what they mean.

pub(crate) mod delimited;
pub(crate) mod workbook;

use std::ops::RangeInclusive;

use crate::Problem;
use crate::limits::{MAX_CELLS, MAX_TABLE_BYTES};

/// What a spreadsheet shows, and writes to CSV, for a formula that failed.
const ERROR_VALUES: &[&str] =
    &["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!"];

/// One text table, or one sheet of a workbook. Only what holds something is kept.
#[derive(Default)]
pub(crate) struct Sheet {
    pub origin: Origin,
    /// Whether it was saved in a form that is used where the comma is the decimal mark.
    pub decimal_comma: bool,
    /// In rising order.
    pub lines: Vec<Line>,
}

/// Where a sheet came from.
#[derive(Clone, Default)]
pub(crate) struct Origin {
    pub file: String,
    pub sheet: Option<String>,
}

impl Origin {
    pub fn problem(&self, message: impl Into<String>) -> Problem {
        Problem { sheet: self.sheet.clone(), ..Problem::new(&self.file, message) }
    }
}

/// A row with at least one cell.
pub(crate) struct Line {
    /// From 1.
    pub number: u32,
    /// From left to right.
    pub cells: Vec<Cell>,
}

impl Line {
    pub fn cell(&self, column: u32) -> Option<&Cell> {
        self.cells.binary_search_by_key(&column, |cell| cell.column).ok().map(|index| &self.cells[index])
    }

    pub fn cells_in(&self, columns: RangeInclusive<u32>) -> &[Cell] {
        let start = self.cells.partition_point(|cell| cell.column < *columns.start());
        &self.cells[start..self.cells.partition_point(|cell| cell.column <= *columns.end())]
    }

    pub fn is_comment(&self) -> bool {
        self.cells[0].is_note()
    }
}

#[derive(Clone)]
pub(crate) struct Cell {
    /// From 0.
    pub column: u32,
    /// Later than `column` if cells are merged across.
    pub last_column: u32,
    /// Trimmed.
    pub text: Box<str>,
    pub fault: Option<Fault>,
}

impl Cell {
    /// The cell that holds `text`, unless that is blank.
    fn with_text(column: u32, text: &str) -> Option<Self> {
        let text =
            text.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}'));
        let fault = ERROR_VALUES.contains(&text).then_some(Fault::FormulaError);
        (!text.is_empty()).then(|| Self { column, last_column: column, text: text.into(), fault })
    }

    fn with_fault(column: u32, text: &str, fault: Fault) -> Self {
        Self { column, last_column: column, text: text.into(), fault: Some(fault) }
    }

    pub fn is_note(&self) -> bool {
        self.fault.is_none() && self.text.starts_with('#')
    }
}

/// Why a cell has no value to read.
#[derive(Clone, Copy)]
pub(crate) enum Fault {
    FormulaError,
    NeverCalculated,
    Date,
}

impl Fault {
    pub fn explain(self, text: &str) -> String {
        match self {
            Self::FormulaError => format!("the cell's formula failed with {}", crate::problem::quoted(text)),
            Self::NeverCalculated => {
                "the cell's formula has no saved value; open the workbook in a spreadsheet and save it".into()
            }
            Self::Date => "the spreadsheet made a date or a time of this; format the cell as text and retype it".into(),
        }
    }
}

/// Counts what a file holds, since merged cells and shared strings let a small file stand for a huge one.
#[derive(Default)]
struct Budget {
    cells: usize,
    bytes: usize,
}

impl Budget {
    fn spend(&mut self, cell: &Cell) -> Result<(), String> {
        self.cells += 1;
        self.bytes += cell.text.len();
        if self.cells > MAX_CELLS || self.bytes > MAX_TABLE_BYTES {
            return Err(format!("a file holds at most {MAX_CELLS} cells and {} MiB of text", MAX_TABLE_BYTES >> 20));
        }
        Ok(())
    }
}

/// A column as a spreadsheet labels it: A to Z, then AA.
pub(crate) fn column_letters(column: u32) -> String {
    let before = if column < 26 { String::new() } else { column_letters(column / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}
