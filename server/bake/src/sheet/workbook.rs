//! Excel workbooks. Cells are streamed, so that one far-off cell costs no more than a near one.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, Dimensions, Reader, SheetType, Xlsx};
use zip::ZipArchive;

use super::{Budget, Cell, Fault, Line, Origin, Sheet};
use crate::Problem;
use crate::limits::MAX_UNZIPPED_BYTES;

/// File endings, in lower case.
pub(crate) const EXTENSIONS: &[&str] = &["xlsx", "xlsm"];

/// Cells by row, then column, both from 0.
type Rows = BTreeMap<u32, BTreeMap<u32, Cell>>;

pub(crate) struct Workbook {
    file: String,
    xlsx: Xlsx<Cursor<Vec<u8>>>,
    /// A library wrote it, and left the formulas for a spreadsheet to calculate.
    is_uncalculated: bool,
    budget: Budget,
}

impl Workbook {
    pub fn open(file: &str, bytes: Vec<u8>) -> Result<Self, Problem> {
        let unreadable = |cause: String| {
            Problem::new(file, format!("not a workbook that can be read ({cause}); save it as .xlsx with no password"))
        };
        let mut archive = ZipArchive::new(Cursor::new(&bytes[..])).map_err(|error| unreadable(error.to_string()))?;
        if !fits_unzipped(&mut archive).map_err(|error| unreadable(error.to_string()))? {
            return Err(Problem::new(file, format!("the workbook unzips to over {} MiB", MAX_UNZIPPED_BYTES >> 20)));
        }
        let is_uncalculated = asks_to_be_calculated(&mut archive);
        let xlsx = Xlsx::new(Cursor::new(bytes)).map_err(|error| unreadable(error.to_string()))?;
        Ok(Self { file: file.into(), xlsx, is_uncalculated, budget: Budget::default() })
    }

    /// The sheets of cells, in the order of their tabs.
    pub fn sheet_names(&self) -> Vec<String> {
        let sheets = self.xlsx.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
        sheets.map(|sheet| sheet.name.clone()).collect()
    }

    pub fn sheet(&mut self, name: &str) -> Result<Sheet, Problem> {
        let origin = Origin { file: self.file.clone(), sheet: Some(name.into()) };
        let rows = self.rows(name).map_err(|cause| origin.problem(format!("cannot be read: {cause}")))?;
        let line = |(row, cells): (u32, BTreeMap<_, _>)| Line {
            number: row.saturating_add(1),
            cells: cells.into_values().collect(),
        };
        Ok(Sheet { origin, decimal_comma: false, lines: rows.into_iter().map(line).collect() })
    }

    fn rows(&mut self, name: &str) -> Result<Rows, Box<dyn std::error::Error>> {
        let mut rows = Rows::new();
        let mut reader = self.xlsx.worksheet_cells_reader(name)?;
        while let Some(read) = reader.next_cell_with_formula_metadata()? {
            let (row, column) = read.pos;
            // Such libraries save either nothing or 0 as the result.
            let is_placeholder =
                read.value == DataRef::Empty || (self.is_uncalculated && read.value == DataRef::Float(0.0));
            let cell = match read.formula {
                Some(_) if is_placeholder => Some(Cell::with_fault(column, "(formula)", Fault::NeverCalculated)),
                _ => cell(column, &read.value),
            };
            if let Some(cell) = cell {
                self.budget.spend(&cell)?;
                rows.entry(row).or_default().insert(column, cell);
            }
        }
        drop(reader);
        for area in self.xlsx.merge_cells_by_sheet_name(name)? {
            spread(area, &mut rows, &mut self.budget)?;
        }
        Ok(rows)
    }
}

/// Unzips every part and keeps none, since the sizes that an archive declares need not be true.
fn fits_unzipped(archive: &mut ZipArchive<Cursor<&[u8]>>) -> io::Result<bool> {
    let mut room = MAX_UNZIPPED_BYTES as u64 + 1;
    for index in 0..archive.len() {
        room -= io::copy(&mut archive.by_index(index)?.take(room), &mut io::sink())?;
    }
    Ok(room > 0)
}

fn asks_to_be_calculated(archive: &mut ZipArchive<Cursor<&[u8]>>) -> bool {
    let settings = archive.by_name("xl/workbook.xml").map_err(io::Error::from).and_then(io::read_to_string);
    settings.is_ok_and(|xml| xml.contains(r#"fullCalcOnLoad="1""#))
}

fn cell(column: u32, value: &DataRef<'_>) -> Option<Cell> {
    match value {
        DataRef::Empty => None,
        DataRef::String(text) => Cell::with_text(column, text),
        DataRef::SharedString(text) => Cell::with_text(column, text),
        DataRef::Int(number) => Cell::with_text(column, &number.to_string()),
        DataRef::Float(number) => Cell::with_text(column, &number.to_string()),
        DataRef::Bool(flag) => Cell::with_text(column, &flag.to_string()),
        DataRef::Error(error) => Some(Cell::with_fault(column, &error.to_string(), Fault::FormulaError)),
        DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => {
            Some(Cell::with_fault(column, "(date)", Fault::Date))
        }
    }
}

/// Gives the value of a merged area, which the file holds once, to each row that the area reaches into.
fn spread(area: Dimensions, rows: &mut Rows, budget: &mut Budget) -> Result<(), String> {
    let ((top, left), (bottom, right)) = (area.start, area.end);
    let Some(corner) = rows.get(&top).and_then(|row| row.get(&left)) else { return Ok(()) };
    let merged = Cell { last_column: right.max(left), ..corner.clone() };
    for (_, row) in rows.range_mut(top..=bottom.max(top)) {
        budget.spend(&merged)?;
        row.insert(left, merged.clone());
    }
    Ok(())
}
