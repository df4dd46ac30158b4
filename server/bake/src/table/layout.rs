//! Which columns and rows of a sheet are data, given its header.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::header::{Vocabulary, folded, is_type};
use crate::sheet::{Cell, Line};

/// A named column. Under a merged header it is several columns of the sheet.
#[derive(Clone)]
pub(crate) struct Column {
    /// As the header spells it.
    pub name: String,
    first: u32,
    last: u32,
}

impl Column {
    pub fn cells<'a>(&self, line: &'a Line) -> &'a [Cell] {
        let start = line.cells.partition_point(|cell| cell.column < self.first);
        &line.cells[start..line.cells.partition_point(|cell| cell.column <= self.last)]
    }

    pub fn text<'a>(&self, line: &'a Line) -> Cow<'a, str> {
        match self.cells(line) {
            [cell] => Cow::Borrowed(&cell.text),
            cells => cells.iter().map(|cell| &*cell.text).collect::<Vec<_>>().join(" ").into(),
        }
    }
}

#[derive(Default)]
pub(crate) struct Layout {
    /// From 1, or 0 if the sheet has no header.
    pub header_row: u32,
    /// From left to right, without notes.
    pub columns: Vec<Column>,
    /// The columns of the sheet, as first and last, that have any header: a name or a note.
    headed: Vec<(u32, u32)>,
    /// Columns with no header that are described in a row next to it. Luban and ET keep notes in them.
    described: BTreeSet<u32>,
    /// Indices of lines.
    data: Vec<usize>,
}

impl Layout {
    pub fn new(lines: &[Line], header_index: usize, vocabulary: &Vocabulary) -> Self {
        let (above, header, below) = (&lines[..header_index], &lines[header_index], &lines[header_index + 1..]);
        let titles = above.last().filter(|line| !line.is_comment() && line.number + 1 == header.number);
        let luban = below.iter().take_while(|line| line.cells[0].text.starts_with("##"));
        let mut layout = Self {
            header_row: header.number,
            columns: named_columns(above, header, vocabulary),
            headed: header.cells.iter().map(|cell| (cell.column, cell.last_column)).collect(),
            described: titles.into_iter().chain(luban).flat_map(|line| &line.cells).map(|cell| cell.column).collect(),
            data: Vec::new(),
        };
        let is_data = |line: &Line| {
            let has_values = line.cells.iter().any(|cell| layout.is_named(cell) || layout.is_stray(cell));
            has_values && !line.is_comment() && !repeats(header, line)
        };
        let mut data: Vec<_> = (header_index + 1..lines.len()).filter(|&index| is_data(&lines[index])).collect();
        if data.first().is_some_and(|&first| layout.is_row_of_types(&lines[first])) {
            data.remove(0);
        }
        layout.data = data;
        layout
    }

    /// The lines of data among the `lines` that the layout was made from.
    pub fn data<'a>(&'a self, lines: &'a [Line]) -> impl Iterator<Item = &'a Line> {
        self.data.iter().map(|&index| &lines[index])
    }

    /// Whether the cell would be lost for want of a header. The margin left of the table may hold anything.
    pub fn is_stray(&self, cell: &Cell) -> bool {
        let headers_to_the_left = self.headed.partition_point(|&(first, _)| first <= cell.column);
        let is_outside = self.headed[..headers_to_the_left].last().is_some_and(|&(_, last)| last < cell.column);
        is_outside && !cell.is_note() && !self.described.contains(&cell.column)
    }

    fn is_named(&self, cell: &Cell) -> bool {
        let to_the_left = self.columns.partition_point(|column| column.first <= cell.column);
        self.columns[..to_the_left].last().is_some_and(|column| cell.column <= column.last)
    }

    fn is_row_of_types(&self, line: &Line) -> bool {
        let mut types = line.cells.iter().filter(|cell| self.is_named(cell));
        types.clone().count() > 1 && types.all(|cell| is_type(&cell.text))
    }
}

fn named_columns(above: &[Line], header: &Line, vocabulary: &Vocabulary) -> Vec<Column> {
    // ET switches a column off with a `#` above its name.
    let is_switched_off = |cell: &Cell| {
        let marks = |line: &Line| {
            let mark = line.cell(cell.column).filter(|mark| mark.is_note() && mark.column > 0);
            mark.is_some_and(|mark| &*mark.text == "#" || !line.is_comment())
        };
        vocabulary.lookup(&cell.text).is_none() && above.iter().any(marks)
    };
    let column = |cell: &Cell, name: &str| Column { name: name.into(), first: cell.column, last: cell.last_column };
    let named = header.cells.iter().filter(|cell| !cell.is_note() && !is_switched_off(cell));
    let mut columns: Vec<_> = named.map(|cell| column(cell, &cell.text)).collect();

    // In `#id,name` the `#` belongs to the row, not to the first column.
    let first = &header.cells[0];
    if first.is_note()
        && let Some(name) = vocabulary.lookup(first.text.trim_start_matches('#'))
        && columns.iter().all(|column| vocabulary.lookup(&column.name) != Some(name))
    {
        columns.insert(0, column(first, name));
    }
    columns
}

/// Whether the line is the header again, as where two tables were joined.
fn repeats(header: &Line, line: &Line) -> bool {
    let same = |cell: &Cell| header.cell(cell.column).is_some_and(|name| folded(&name.text).eq(folded(&cell.text)));
    line.cells.iter().all(same)
}
