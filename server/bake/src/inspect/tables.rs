//! What a text table or a workbook holds.

use std::fmt;
use std::path::Path;

use serde::Serialize;

use crate::game::SCHEMAS;
use crate::limits::{MAX_CELLS, MAX_TABLE_BYTES};
use crate::problem::{Report, printable, quoted};
use crate::settings::Settings;
use crate::sheet::workbook::Workbook;
use crate::sheet::{Line, Sheet, delimited};
use crate::table::header::{self, Vocabulary};
use crate::table::layout::Layout;
use crate::{Files, Folder, Problem, files};

/// Rows that the printed summary shows.
const SHOWN_ROWS: usize = 10;

/// One table, without its titles, comments and notes.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TableSummary {
    /// The sheet's name, or the file's without its ending.
    pub name: String,
    /// The row that names the columns, unless the table is blank.
    pub header_row: Option<u32>,
    /// As the header spells them.
    pub columns: Vec<String>,
    /// The rows of data.
    pub rows: Vec<RowSummary>,
}

/// One row of data.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RowSummary {
    /// As a spreadsheet shows it.
    pub row: u32,
    /// One for each column.
    pub cells: Vec<String>,
}

pub(super) fn of_text(path: &Path) -> Result<Vec<TableSummary>, Problem> {
    let bytes = files::read_path(path, MAX_TABLE_BYTES)?;
    // The game beside the table may name its encoding. What else is wrong with that game is for `check` to say.
    let folder = Folder::around(path);
    let encoding = Settings::read(&folder, &folder.names().unwrap_or_default(), &mut Report::default()).encoding;
    let vocabulary = any_column();
    let sheet = delimited::read(&path.display().to_string(), &bytes, encoding, |line| vocabulary.score(line))?;
    Ok(vec![summarise(&path.file_stem().unwrap_or_default().to_string_lossy(), &sheet)?])
}

pub(super) fn of_workbook(path: &Path) -> Result<Vec<TableSummary>, Problem> {
    let mut workbook = Workbook::open(&path.display().to_string(), files::read_path(path, MAX_TABLE_BYTES)?)?;
    workbook.sheet_names().iter().map(|name| summarise(name, &workbook.sheet(name)?)).collect()
}

fn any_column() -> Vocabulary {
    Vocabulary::new(SCHEMAS.iter().flat_map(|schema| schema.columns).copied())
}

fn summarise(name: &str, sheet: &Sheet) -> Result<TableSummary, Problem> {
    let (lines, vocabulary) = (&sheet.lines, any_column());
    let known = header::find(lines, &vocabulary).filter(|&index| vocabulary.score(&lines[index]) > 1);
    let header = known.or_else(|| header::guess(lines));
    let layout = header.map(|header| Layout::new(lines, header, &vocabulary)).unwrap_or_default();
    if layout.data(lines).count().saturating_mul(layout.columns.len()) > MAX_CELLS {
        return Err(sheet.origin.problem(format!("the table has over {MAX_CELLS} cells, empty ones included")));
    }
    let row = |line: &Line| RowSummary {
        row: line.number,
        cells: layout.columns.iter().map(|column| column.text(line).into()).collect(),
    };
    Ok(TableSummary {
        name: name.into(),
        header_row: header.map(|_| layout.header_row),
        columns: layout.columns.iter().map(|column| column.name.clone()).collect(),
        rows: layout.data(lines).map(row).collect(),
    })
}

impl fmt::Display for TableSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "table {}: {} columns, {} rows", quoted(&self.name), self.columns.len(), self.rows.len())?;
        let header = self.header_row.map(|row| (row, &self.columns));
        for (row, cells) in header.into_iter().chain(self.rows.iter().take(SHOWN_ROWS).map(|row| (row.row, &row.cells)))
        {
            write!(f, "\n{row:>5}  {}", printable(&cells.join(" | ")).collect::<String>())?;
        }
        match self.rows.len().saturating_sub(SHOWN_ROWS) {
            0 => Ok(()),
            more => write!(f, "\n       and {more} more"),
        }
    }
}
