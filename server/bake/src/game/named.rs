//! The rows of a table, for other tables to refer to by name.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Index, IndexMut};

use crate::problem::quoted;
use crate::suggestion;
use crate::table::{LIST_SEPARATORS, Row, unwrapped};

pub(super) struct Named<T> {
    /// What a row is, for messages.
    kind: &'static str,
    most: usize,
    sound: Vec<T>,
    by_name: BTreeMap<String, Entry>,
    /// If a name could not be read, a reference that leads nowhere may be right, and is not reported.
    has_every_name: bool,
}

struct Entry {
    row: u32,
    /// Into the sound rows, unless this one is wrong.
    index: Option<usize>,
}

impl<T> Named<T> {
    pub fn new(kind: &'static str, most: usize) -> Self {
        Self { kind, most, sound: Vec::new(), by_name: BTreeMap::new(), has_every_name: true }
    }

    /// Stands for a table that could not be read.
    pub fn unknown() -> Self {
        Self { has_every_name: false, ..Self::new("", 0) }
    }

    /// Reads the row's `name`, and keeps what `read` makes of the rest.
    pub fn add(&mut self, row: &mut Row<'_>, read: impl FnOnce(&mut Row<'_>, Option<String>) -> Option<T>) {
        let name = row.required("name", |field| field.name());
        let first = name.as_ref().and_then(|name| self.by_name.get(name)).map(|first| first.row);
        if let Some((first, name)) = first.zip(name.as_ref()) {
            row.refuse("name", format!("row {first} already has a {} named {}", self.kind, quoted(name)));
        } else if self.by_name.len() == self.most {
            row.refuse("name", format!("a game has at most {} {}s", self.most, self.kind));
        }
        let item = read(row, name.clone());
        match name {
            Some(_) if first.is_some() => {}
            Some(name) => {
                self.by_name
                    .insert(name, Entry { row: row.number(), index: item.is_some().then_some(self.sound.len()) });
                self.sound.extend(item);
            }
            None => self.has_every_name = false,
        }
    }

    /// The index of what a cell names. If there is none, a problem has been reported, here or at its row.
    pub fn find(&self, name: &str, row: &mut Row<'_>, column: &str) -> Option<usize> {
        let entry = self.by_name.get(name);
        if entry.is_none() && self.has_every_name && !row.is_report_full() {
            let advice = suggestion(name, self.by_name.keys().map(String::as_str));
            row.refuse(column, format!("no {} is named {}{advice}", self.kind, quoted(name)));
        }
        entry?.index
    }

    /// What a cell names, unless it is empty.
    pub fn optional(&self, row: &mut Row<'_>, column: &str) -> Option<usize> {
        row.optional(column, |field| field.name()).and_then(|name| self.find(&name, row, column))
    }

    /// What a cell must name.
    pub fn required(&self, row: &mut Row<'_>, column: &str) -> Option<usize> {
        row.required(column, |field| field.name()).and_then(|name| self.find(&name, row, column))
    }

    /// All that a cell lists.
    pub fn list(&self, row: &mut Row<'_>, column: &str) -> Vec<usize> {
        let list = row.optional(column, |field| Ok(field.text.to_owned())).unwrap_or_default();
        // A name may hold spaces, so spaces split only what is not a name as it stands.
        let names = list.split(LIST_SEPARATORS).map(str::trim).flat_map(|item| {
            match [item, unwrapped(item)].into_iter().find(|&name| self.by_name.contains_key(name)) {
                Some(name) => vec![name],
                None => item.split_whitespace().map(unwrapped).filter(|name| !name.is_empty()).collect(),
            }
        });
        let (mut seen, mut found) = (BTreeSet::new(), Vec::new());
        for name in names {
            if seen.insert(name) {
                found.extend(self.find(name, row, column));
            } else {
                row.refuse(column, format!("{} is listed twice", quoted(name)));
            }
        }
        found
    }

    /// The sound ones in order of name, each with the number of its row.
    pub fn rows(&self) -> impl Iterator<Item = (u32, &T)> {
        self.by_name.values().filter_map(|entry| Some((entry.row, &self.sound[entry.index?])))
    }

    pub fn into_vec(self) -> Vec<T> {
        self.sound
    }
}

impl<T> Index<usize> for Named<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        &self.sound[index]
    }
}

impl<T> IndexMut<usize> for Named<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.sound[index]
    }
}
