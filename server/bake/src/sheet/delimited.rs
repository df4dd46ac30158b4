//! Text tables, split by commas, semicolons or tabs.

use std::io::Read;

use encoding_rs::Encoding;

use super::{Budget, Cell, Line, Origin, Sheet};
use crate::limits::MAX_ROWS_TO_HEADER;
use crate::{Problem, text};

const ENCODING_FIX: &str =
    r#"save it as UTF-8 ("CSV UTF-8" in Excel), or name its encoding in game.toml, such as encoding = "gbk""#;

/// Follows the text. It is a record of its own unless a quote was left open, which the CSV reader does not report.
const END_MARK: &str = "\n\0";

/// Reads a text table. The delimiter is the one under which some line scores best as a header.
pub(crate) fn read(
    file: &str,
    bytes: &[u8],
    encoding: &'static Encoding,
    header_score: impl Fn(&Line) -> usize,
) -> Result<Sheet, Problem> {
    let origin = Origin { file: file.into(), sheet: None };
    let text = text::decode(file, bytes, encoding, ENCODING_FIX)?.replace("\r\n", "\n").replace('\r', "\n");
    let (delimiter, body) = declared_delimiter(&text).unwrap_or_else(|| (best_delimiter(&text, header_score), &text));

    let mut budget = Budget::default();
    let mut lines = Vec::new();
    for line in Lines::new(body, delimiter, &mut budget) {
        lines.push(line.map_err(|(row, cause)| origin.problem(cause).at_row(row))?);
    }
    Ok(Sheet { origin, decimal_comma: delimiter != b',', lines })
}

/// The delimiter that a first line such as `sep=;` names, and the text with that line left blank.
fn declared_delimiter(text: &str) -> Option<(u8, &str)> {
    let (first, rest) = text.split_at(text.find('\n').unwrap_or(text.len()));
    let (key, value) = first.trim_start_matches('"').split_once('=')?;
    let delimiter = value.bytes().next().filter(|byte| byte.is_ascii() && key.eq_ignore_ascii_case("sep"))?;
    Some((delimiter, rest))
}

fn best_delimiter(text: &str, header_score: impl Fn(&Line) -> usize) -> u8 {
    let score = |&delimiter: &u8| {
        let mut budget = Budget::default();
        let lines: Vec<_> =
            Lines::new(text, delimiter, &mut budget).map_while(Result::ok).take(MAX_ROWS_TO_HEADER).collect();
        // One known name is as likely to be a title, or a word in a comment.
        let header = lines.iter().map(&header_score).filter(|&names| names > 1).max();
        (header, lines.iter().filter(|line| !line.is_comment() && line.cells.len() > 1).count())
    };
    // Of equals the last wins.
    [b'|', b'\t', b';', b','].into_iter().max_by_key(score).unwrap_or(b',')
}

/// The lines that hold something, numbered as a spreadsheet would.
struct Lines<'a> {
    text: &'a str,
    reader: csv::Reader<std::io::Chain<&'a [u8], &'a [u8]>>,
    record: csv::StringRecord,
    number: u32,
    budget: &'a mut Budget,
}

impl<'a> Lines<'a> {
    fn new(text: &'a str, delimiter: u8, budget: &'a mut Budget) -> Self {
        let source = text.as_bytes().chain(END_MARK.as_bytes());
        let reader =
            csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(source);
        Self { text, reader, record: csv::StringRecord::new(), number: 0, budget }
    }

    /// The cells of the next record, or nothing at the end of the text.
    fn next_cells(&mut self) -> Result<Option<Vec<Cell>>, String> {
        // The reader passes over blank lines without counting them.
        let ahead = self.text.as_bytes().get(self.reader.position().byte() as usize..).unwrap_or_default();
        self.number += ahead.iter().take_while(|&&byte| byte == b'\n').count() as u32 + 1;

        let found = self.reader.read_record(&mut self.record).map_err(|error| error.to_string())?;
        if self.record.as_slice().ends_with(END_MARK) {
            return Err("a quotation mark opens a cell in this row and is never closed".into());
        } else if !found || self.record.as_slice() == "\0" {
            return Ok(None);
        }
        let cells = (0..).zip(&self.record).filter_map(|(column, field)| Cell::with_text(column, unquoted(field)));
        cells.map(|cell| self.budget.spend(&cell).map(|()| cell)).collect::<Result<_, _>>().map(Some)
    }
}

impl Iterator for Lines<'_> {
    type Item = Result<Line, (u32, String)>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.next_cells().transpose()? {
                Ok(cells) if cells.is_empty() => {}
                Ok(cells) => return Some(Ok(Line { number: self.number, cells })),
                Err(cause) => return Some(Err((self.number, cause))),
            }
        }
    }
}

/// The reader keeps the quotes of a field that has a space before them, as in `a, "b"`.
fn unquoted(field: &str) -> &str {
    let inner = field.strip_prefix(' ').and_then(|field| field.trim().strip_prefix('"')?.strip_suffix('"'));
    inner.unwrap_or(field)
}
