//! Which columns and rows of a sheet are data, given its header.

use std::collections::BTreeSet;

use super::column::{Column, is_component_name};
use super::header::{Vocabulary, folded, is_type};
use crate::sheet::{Cell, Line};

/// What the title of a column of notes has in it.
const NOTE_WORDS: &[&str] =
    &["note", "comment", "remark", "memo", "descr", "备注", "備註", "注释", "说明", "描述", "備考", "メモ", "비고"];

#[derive(Default)]
pub(crate) struct Layout {
    /// From 1, or 0 if the sheet has no header.
    pub header_row: u32,
    /// From left to right, without notes.
    pub columns: Vec<Column>,
    /// The columns of the sheet, as first and last, that have any header: a name or a note.
    headed: Vec<(u32, u32)>,
    /// Columns whose title says that they hold notes. Luban and ET give those no name.
    notes: BTreeSet<u32>,
    /// Columns in a row of titles directly above the header.
    titled: BTreeSet<u32>,
    /// Indices of lines.
    data: Vec<usize>,
}

impl Layout {
    pub fn new(lines: &[Line], header_index: usize, vocabulary: &Vocabulary) -> Self {
        let (above, header, below) = (&lines[..header_index], &lines[header_index], &lines[header_index + 1..]);
        let titles = above.last().filter(|line| !line.is_comment() && line.number + 1 == header.number);
        let goes_on = |line: &&Line| line.cells[0].text.starts_with("##") || names_components(header, line);
        let lower_header = &below[..below.iter().take_while(goes_on).count()];
        let columns = named_columns(above, header, vocabulary);
        let columns: Vec<_> = columns.into_iter().map(|column| divided(column, header, lower_header)).collect();

        let last_of = |cell: &Cell| match columns.binary_search_by_key(&cell.column, |column| column.first) {
            Ok(index) => columns[index].last,
            Err(_) => cell.last_column,
        };
        let descriptions = titles.into_iter().chain(lower_header).flat_map(|line| &line.cells);
        let marks = above.iter().flat_map(|line| &line.cells).filter(|cell| &*cell.text == "#");
        let titles = titles.filter(|line| line.cells.len() > 1).into_iter().flat_map(|line| &line.cells);
        let mut layout = Self {
            header_row: header.number,
            headed: header.cells.iter().map(|cell| (cell.column, last_of(cell))).collect(),
            columns,
            notes: descriptions.filter(|cell| is_title_of_notes(cell)).chain(marks).map(|cell| cell.column).collect(),
            titled: titles.map(|cell| cell.column).collect(),
            data: Vec::new(),
        };
        let is_data = |line: &Line| {
            let has_values = line.cells.iter().any(|cell| layout.is_named(cell) || layout.is_stray(cell));
            has_values && !line.is_comment() && !repeats(header, line)
        };
        let first = header_index + 1 + lower_header.len();
        let mut data: Vec<_> = (first..lines.len()).filter(|&index| is_data(&lines[index])).collect();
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

    /// Whether the cell would be lost for want of a header. The margin left of the table may hold anything, unless it
    /// has a title as the columns do.
    pub fn is_stray(&self, cell: &Cell) -> bool {
        let headers_to_the_left = self.headed.partition_point(|&(first, _)| first <= cell.column);
        let is_outside = match self.headed[..headers_to_the_left].last() {
            Some(&(_, last)) => last < cell.column,
            None => self.titled.contains(&cell.column),
        };
        is_outside && !cell.is_note() && !self.notes.contains(&cell.column)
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
    let named = header.cells.iter().filter(|cell| !cell.is_note() && !is_switched_off(cell));
    let mut columns: Vec<_> = named.map(|cell| Column::new(cell, &cell.text)).collect();

    // In `#id,name` the `#` belongs to the row, not to the first column.
    let first = &header.cells[0];
    if first.is_note()
        && let Some(name) = vocabulary.lookup(first.text.trim_start_matches('#'))
        && columns.iter().all(|column| vocabulary.lookup(&column.name) != Some(name))
    {
        columns.insert(0, Column::new(first, name));
    }
    columns
}

/// The column with the names that the header's lower rows put under it, up to the next name in the header itself.
fn divided(mut column: Column, header: &Line, lower_header: &[Line]) -> Column {
    let next = header.cells_in(column.first + 1..=u32::MAX).first();
    let span = column.first..=next.map_or(u32::MAX, |next| next.column - 1);
    let names = lower_header.iter().find_map(|line| {
        let names: Vec<_> = line.cells_in(span.clone()).iter().filter(|cell| !cell.is_note()).collect();
        // Luban's other rows hold types and comments.
        let has_names = ["##var", "##+"].iter().any(|mark| line.cells[0].text.eq_ignore_ascii_case(mark));
        (names.len() > 1 && (has_names || names.iter().all(|cell| is_component_name(&cell.text)))).then_some(names)
    });
    if let Some(names) = names {
        column.divide(&names);
    }
    column
}

/// Whether the line is such as `X`, `Y`, `Z`, with nothing else but header cells that are merged down into it.
fn names_components(header: &Line, line: &Line) -> bool {
    let mut own = line.cells.iter().filter(|cell| !is_in_header(header, cell) && !cell.is_note());
    own.clone().count() > 1 && own.all(|cell| is_component_name(&cell.text))
}

fn is_title_of_notes(cell: &Cell) -> bool {
    let title = cell.text.to_lowercase();
    cell.is_note() || NOTE_WORDS.iter().any(|word| title.contains(word))
}

/// Whether the line is the header again, as where two tables were joined.
fn repeats(header: &Line, line: &Line) -> bool {
    line.cells.iter().all(|cell| is_in_header(header, cell))
}

fn is_in_header(header: &Line, cell: &Cell) -> bool {
    header.cell(cell.column).is_some_and(|name| folded(&name.text).eq(folded(&cell.text)))
}
