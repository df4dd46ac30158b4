//! A named column, which under a merged header or a second row of names is several columns of the sheet.

use std::borrow::Cow;

use super::header::{folded, split_separators};
use crate::sheet::{Cell, Line};

/// The names that the numbers of one value can have, in the order in which they are read.
const COMPONENTS: [&[&str]; 2] = [&["x", "y", "z"], &["from", "to"]];

#[derive(Clone)]
pub(crate) struct Column {
    /// As the header spells it.
    pub name: String,
    pub(super) first: u32,
    pub(super) last: u32,
    /// The sheet's column for each component, if they are named.
    components: Vec<u32>,
    /// Names under it that say nothing of the order of its cells.
    pub(super) unknown_names: Vec<Box<str>>,
}

impl Column {
    pub(super) fn new(header: &Cell, name: &str) -> Self {
        let (components, unknown_names) = Default::default();
        Self { name: name.into(), first: header.column, last: header.last_column, components, unknown_names }
    }

    /// Takes in the cells under `names`, since a text table cannot merge its header over them.
    pub(super) fn divide(&mut self, names: &[&Cell]) {
        self.last = names.iter().map(|cell| cell.last_column).fold(self.last, u32::max);
        let place = |name: &&str| names.iter().find(|cell| folded(&cell.text).eq(name.chars())).map(|cell| cell.column);
        let mut sets = COMPONENTS.iter().filter(|set| set.len() == names.len());
        match sets.find_map(|set| set.iter().map(place).collect()) {
            Some(components) => self.components = components,
            // The items of a list are numbered.
            None if names.iter().all(|cell| cell.text.parse::<u32>().is_ok()) => {}
            None => self.unknown_names = names.iter().map(|cell| cell.text.clone()).collect(),
        }
    }

    pub fn cells<'a>(&self, line: &'a Line) -> &'a [Cell] {
        line.cells_in(self.first..=self.last)
    }

    pub fn text<'a>(&self, line: &'a Line) -> Cow<'a, str> {
        let cells = self.cells(line);
        let is_component = |cell: &Cell| self.components.contains(&cell.column);
        let text: Cow<'_, str> = match cells {
            [] => "".into(),
            [cell] if !is_component(cell) || cell.text.starts_with(char::is_alphabetic) => (*cell.text).into(),
            _ if cells.iter().all(is_component) => {
                let component = |&column: &u32| line.cell(column).map_or("0", |cell| &cell.text);
                self.components.iter().map(component).collect::<Vec<_>>().join(" ").into()
            }
            _ => cells.iter().map(|cell| &*cell.text).collect::<Vec<_>>().join(" ").into(),
        };
        match split_separators(&self.name).1 {
            "" => text,
            separators => text.replace(|letter| separators.contains(letter), ";").into(),
        }
    }
}

/// Whether the text names one number of a value, as `X` does.
pub(super) fn is_component_name(text: &str) -> bool {
    COMPONENTS.into_iter().flatten().any(|name| folded(text).eq(name.chars()))
}
