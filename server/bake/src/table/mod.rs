//! A sheet read as one of a game's tables: its columns known by name, its cells as typed values.

pub(crate) mod header;
pub(crate) mod layout;

mod column;
mod field;
mod near_miss;
mod row;
mod source;

pub(crate) use field::{Field, LIST_SEPARATORS, unwrapped};
pub(crate) use row::Row;
pub(crate) use source::{Sources, TEXT_EXTENSIONS, may_hold_a_table};

use crate::problem::{Report, quoted};
use crate::sheet::{Line, Sheet, column_letters};
use crate::suggest::{nearest, some_of, suggestion_or_list};
use column::Column;
use header::Vocabulary;
use layout::Layout;

/// What a table is called, and the columns that it may have.
pub(crate) struct Schema {
    pub name: &'static str,
    pub columns: &'static [&'static str],
}

impl Schema {
    fn vocabulary(&self) -> Vocabulary {
        Vocabulary::new(self.columns.iter().copied())
    }
}

#[derive(Default)]
pub(crate) struct Table {
    sheet: Sheet,
    layout: Layout,
    /// The schema's columns that the header names.
    columns: Vec<(&'static str, Column)>,
    /// Those that it seems to have misspelt, whose absence needs no second message.
    misspelt: Vec<&'static str>,
}

impl Table {
    /// Finds the header and checks its names.
    fn new(sheet: Sheet, schema: &Schema, report: &mut Report) -> Option<Self> {
        let vocabulary = schema.vocabulary();
        // An empty file is what a save that failed leaves behind, so it is not a table with no rows.
        let Some(header) = header::find(&sheet.lines, &vocabulary) else {
            let (name, columns) = (schema.name, schema.columns.join(", "));
            let finding = if sheet.lines.is_empty() { "the table is blank" } else { "there is no header row" };
            let cause = format!("{finding}; `{name}` needs a row with its column names: {columns}");
            let row = sheet.lines.iter().find(|line| !line.is_comment()).map_or(1, |line| line.number);
            report.add(sheet.origin.problem(cause).at_row(row));
            return None;
        };
        let layout = Layout::new(&sheet.lines, header, &vocabulary);
        let mut table = Self { sheet, layout, columns: Vec::new(), misspelt: Vec::new() };
        table.bind_columns(schema, &vocabulary, report);
        table.check_for_strays(report);
        Some(table)
    }

    /// Calls `read` for each row of data, until the report is full.
    pub fn for_each_row(&self, report: &mut Report, mut read: impl FnMut(&mut Row<'_>)) {
        for line in self.lines() {
            if report.is_full() {
                return;
            }
            read(&mut Row::new(self, line, report));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.lines().next().is_none()
    }

    /// A problem with the table as a whole, placed at its header.
    pub fn problem(&self, message: impl Into<String>) -> crate::Problem {
        self.sheet.origin.problem(message).at_row(self.layout.header_row.max(1))
    }

    fn lines(&self) -> impl Iterator<Item = &Line> {
        self.layout.data(&self.sheet.lines)
    }

    fn column(&self, name: &str) -> Option<&Column> {
        self.columns.iter().find(|column| column.0 == name).map(|column| &column.1)
    }

    fn bind_columns(&mut self, schema: &Schema, vocabulary: &Vocabulary, report: &mut Report) {
        for column in &self.layout.columns {
            let cause = match vocabulary.lookup(&column.name) {
                Some(name) if !column.unknown_names.is_empty() => {
                    self.misspelt.push(name);
                    let names: Vec<_> = column.unknown_names.iter().map(|name| &**name).collect();
                    format!("the names under it are {}; use `x`, `y` and `z`, or one cell for it all", some_of(&names))
                }
                Some(name) if self.column(name).is_none() => {
                    self.columns.push((name, column.clone()));
                    continue;
                }
                Some(name) => format!("the header names `{name}` twice"),
                // ET and Luban want a key in every table.
                None if column.name.eq_ignore_ascii_case("id") => continue,
                None if report.is_full() => return,
                None => {
                    self.misspelt.extend(nearest(&column.name, schema.columns.iter().copied()));
                    let advice = suggestion_or_list(&column.name, schema.columns);
                    format!("unknown column{advice} (a column of notes starts with `#`)")
                }
            };
            report.add(self.problem(cause).in_column(&column.name));
        }
    }

    fn check_for_strays(&self, report: &mut Report) {
        for line in self.lines() {
            if let Some(cell) = line.cells.iter().find(|cell| self.layout.is_stray(cell)) {
                let cause = format!(
                    "{} is under no header; name the column (`#` for notes), or put quotes around a cell that holds \
                     the delimiter",
                    quoted(&cell.text)
                );
                report.add(self.sheet.origin.problem(cause).at_row(line.number).in_column(column_letters(cell.column)));
            }
        }
    }
}
