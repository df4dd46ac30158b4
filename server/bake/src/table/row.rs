//! One row of a table, read cell by cell. Each wrong cell is reported, and reading goes on.

use super::{Field, Table};
use crate::problem::Report;
use crate::sheet::Line;

pub(crate) struct Row<'a> {
    table: &'a Table,
    line: &'a Line,
    report: &'a mut Report,
    problems: usize,
}

impl<'a> Row<'a> {
    pub(super) fn new(table: &'a Table, line: &'a Line, report: &'a mut Report) -> Self {
        Self { table, line, report, problems: 0 }
    }

    /// As a spreadsheet shows it.
    pub fn number(&self) -> u32 {
        self.line.number
    }

    /// Whether the cell holds anything, right or wrong.
    pub fn has(&self, column: &str) -> bool {
        self.table.column(column).is_some_and(|column| !column.cells(self.line).is_empty())
    }

    /// The cell's value, or nothing if it is empty or wrong.
    pub fn optional<T>(&mut self, name: &str, parse: impl FnOnce(Field<'_>) -> Result<T, String>) -> Option<T> {
        let column = self.table.column(name).filter(|_| self.has(name))?;
        let value = match column.cells(self.line).iter().find_map(|cell| Some(cell.fault?.explain(&cell.text))) {
            Some(cause) => Err(cause),
            None => parse(Field { text: &column.text(self.line), decimal_comma: self.table.sheet.decimal_comma }),
        };
        value.map_err(|cause| self.refuse(name, cause)).ok()
    }

    /// The cell's value. If there is none, that has been reported.
    pub fn required<T>(&mut self, name: &str, parse: impl FnOnce(Field<'_>) -> Result<T, String>) -> Option<T> {
        if !self.has(name) {
            self.refuse_missing(name, "a value is needed");
        }
        self.optional(name, parse)
    }

    /// Reports an empty cell, or once for the table, that the column is not there.
    pub fn refuse_missing(&mut self, name: &str, cause: &str) {
        if self.table.column(name).is_some() {
            self.refuse(name, format!("the cell is empty, and {cause}"));
        } else if !self.table.misspelt.contains(&name) {
            self.report.add(self.table.problem(format!("the header lacks this column, and {cause}")).in_column(name));
        }
    }

    pub fn refuse(&mut self, column: &str, cause: impl Into<String>) {
        self.problems += 1;
        self.report.add(self.table.sheet.origin.problem(cause).at_row(self.line.number).in_column(column));
    }

    /// How many of its cells have been refused so far.
    pub fn problems(&self) -> usize {
        self.problems
    }

    /// Whether further problems would be dropped.
    pub fn is_report_full(&self) -> bool {
        self.report.is_full()
    }
}
