//! Which row of a sheet is its header.

use std::collections::BTreeSet;

use super::field::narrowed;
use crate::limits::MAX_ROWS_TO_HEADER;
use crate::sheet::Line;

/// The words that Luban and ET use in a row of types.
const TYPES: &[&str] = &[
    "bool", "byte", "short", "int", "uint", "long", "ulong", "float", "double", "number", "string", "str", "text",
    "enum", "list", "array", "set", "map", "vector", "datetime",
];

/// The column names that a header is recognised by.
pub(crate) struct Vocabulary(Vec<(String, &'static str)>);

impl Vocabulary {
    pub fn new(names: impl IntoIterator<Item = &'static str>) -> Self {
        Self(names.into_iter().map(|name| (folded(name).collect(), name)).collect())
    }

    /// The column that a header cell names.
    pub fn lookup(&self, text: &str) -> Option<&'static str> {
        let text: String = folded(split_separators(text).0).collect();
        self.0.iter().find(|known| known.0 == text).map(|known| known.1)
    }

    /// How many different columns the line names.
    pub fn score(&self, line: &Line) -> usize {
        let first = line.cells[0].text.trim_start_matches('#');
        let texts = std::iter::once(first).chain(line.cells[1..].iter().map(|cell| &*cell.text));
        texts.filter_map(|text| self.lookup(text)).collect::<BTreeSet<_>>().len()
    }
}

/// The index of the first line that names columns.
pub(crate) fn find(lines: &[Line], vocabulary: &Vocabulary) -> Option<usize> {
    let lines = &lines[..lines.len().min(MAX_ROWS_TO_HEADER)];
    if let Some(marked) = lines.iter().position(|line| line.cells[0].text.eq_ignore_ascii_case("##var")) {
        return Some(marked);
    }
    let scores: Vec<_> = lines.iter().map(|line| vocabulary.score(line)).collect();
    let Some(first) = scores.iter().position(|&score| score > 1) else {
        // With one known name to go by, the widest line is the header rather than a title.
        let named = (0..lines.len()).rev().filter(|&index| scores[index] == 1);
        return named.max_by_key(|&index| lines[index].cells.len());
    };
    // A comment about the columns, or ET's row of titles, reads like a header but has the real one next.
    let next = (first + 1..lines.len()).find(|&index| !lines[index].is_comment());
    let to_beat = if lines[first].is_comment() { 2 } else { scores[first] };
    Some(next.filter(|&next| scores[next] >= to_beat).unwrap_or(first))
}

/// The likeliest header of a sheet that is not one of a game's tables.
pub(crate) fn guess(lines: &[Line]) -> Option<usize> {
    let lines = &lines[..lines.len().min(MAX_ROWS_TO_HEADER)];
    let luban = || lines.iter().position(|line| line.cells[0].text.starts_with("##") && line.cells.len() > 1);
    let above_types = || lines.iter().skip(1).position(|line| line.cells.iter().all(|cell| is_type(&cell.text)));
    let widest = || (0..lines.len()).rev().max_by_key(|&index| (!lines[index].is_comment(), lines[index].cells.len()));
    luban().or_else(above_types).or_else(widest)
}

/// Whether the text is a type such as `int`, `int32`, `float?`, `string[]` or `list,string`.
pub(super) fn is_type(text: &str) -> bool {
    let word = text.trim_start_matches('(').split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
    TYPES.iter().any(|name| name.eq_ignore_ascii_case(word))
}

/// A header cell as its name, and the characters that Luban's `offset#sep=;` puts between the items of its cells.
pub(super) fn split_separators(text: &str) -> (&str, &str) {
    let split = text.split_once("#sep=").or_else(|| text.split_once("&sep="));
    split.filter(|(_, separators)| !separators.contains(char::is_alphanumeric)).unwrap_or((text, ""))
}

/// `Walk Speed`, `WalkSpeed` and `walk_speed` are one name.
pub(super) fn folded(name: &str) -> impl Iterator<Item = char> {
    let letters = name.chars().map(narrowed).filter(|&letter| !letter.is_whitespace() && !matches!(letter, '_' | '-'));
    letters.flat_map(char::to_lowercase)
}
