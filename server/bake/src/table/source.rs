//! Which file or sheet of a game folder holds a table.

use encoding_rs::Encoding;

use super::near_miss::{FOREIGN_EXTENSIONS, resembles};
use super::{Schema, Table, header};
use crate::files::{self, stem_and_extension};
use crate::limits::MAX_TABLE_BYTES;
use crate::problem::{Report, quoted};
use crate::sheet::workbook::{self, Workbook};
use crate::sheet::{Sheet, delimited};
use crate::suggest::nearest;
use crate::{Files, Problem};

pub(crate) const TEXT_EXTENSIONS: [&str; 3] = ["csv", "tsv", "txt"];

/// Whether a file of that name at the top of a game is looked at for tables.
pub(crate) fn may_hold_a_table(name: &str) -> bool {
    let extension = &*stem_and_extension(name).1;
    let kinds = [&TEXT_EXTENSIONS[..], workbook::EXTENSIONS, &FOREIGN_EXTENSIONS];
    !is_lock_file(name) && kinds.iter().any(|kind| kind.contains(&extension))
}

/// Spreadsheets keep these beside what they have open.
fn is_lock_file(name: &str) -> bool {
    name.starts_with(['~', '.'])
}

/// The places in a folder that may hold tables.
pub(crate) struct Sources<'a> {
    files: &'a dyn Files,
    encoding: &'static Encoding,
    names: Vec<&'a str>,
    workbooks: Vec<(&'a str, Result<Workbook, Problem>)>,
}

enum Source<'a> {
    Text(&'a str),
    /// An index into the workbooks, and the sheet with the table's name unless only the file has it.
    Workbook(usize, Option<String>),
}

impl<'a> Sources<'a> {
    pub fn new(files: &'a dyn Files, names: &'a [String], encoding: &'static Encoding) -> Self {
        let names: Vec<_> = names.iter().map(String::as_str).filter(|name| !is_lock_file(name)).collect();
        let open = |name| Workbook::open(&files.label(name), files::read(files, name, MAX_TABLE_BYTES)?);
        let workbooks = names.iter().filter(|name| workbook::EXTENSIONS.contains(&&*stem_and_extension(name).1));
        Self { files, encoding, workbooks: workbooks.map(|&name| (name, open(name))).collect(), names }
    }

    pub fn table(&mut self, schema: &Schema, report: &mut Report) -> Option<Table> {
        let sheet = match self.find(schema.name).as_slice() {
            [] => Err(self.missing(schema)),
            [source] => self.read(source, schema),
            [first, second, ..] => {
                let (table, first, second) = (schema.name, self.describe(first), self.describe(second));
                let cause = format!("the table `{table}` is in both {first} and {second}; keep one");
                Err(Problem::new(self.files.label(""), cause))
            }
        };
        Table::new(report.take(sheet)?, schema, report)
    }

    /// A table that a game may leave out, and that then has no rows.
    pub fn optional_table(&mut self, schema: &Schema, report: &mut Report) -> Option<Table> {
        if self.find(schema.name).is_empty() && self.near_miss(schema).is_none() {
            return Some(Table::default());
        }
        self.table(schema, report)
    }

    /// A file or a sheet with a name like the table's, unless its header shows that it is something else.
    fn near_miss(&mut self, schema: &Schema) -> Option<String> {
        let mut alike = Vec::new();
        for &name in self.names.iter().filter(|name| may_hold_a_table(name) && resembles(name, schema.name)) {
            if FOREIGN_EXTENSIONS.contains(&&*stem_and_extension(name).1) {
                return Some(name.into());
            }
            let workbook = self.workbooks.iter().position(|workbook| workbook.0 == name);
            alike.push((name.to_owned(), workbook.map_or(Source::Text(name), |index| Source::Workbook(index, None))));
        }
        for (index, (_, workbook)) in self.workbooks.iter().enumerate() {
            let sheets = workbook.iter().flat_map(Workbook::sheet_names).filter(|sheet| resembles(sheet, schema.name));
            alike.extend(sheets.map(|sheet| (sheet.clone(), Source::Workbook(index, Some(sheet)))));
        }
        let mut may_be_it = |source| self.read(source, schema).ok().is_none_or(|sheet| has_header(&sheet, schema));
        alike.iter().find(|(_, source)| may_be_it(source)).map(|(name, _)| name.clone())
    }

    fn sheet_names(&self) -> impl Iterator<Item = String> {
        self.workbooks.iter().flat_map(|(_, workbook)| workbook).flat_map(Workbook::sheet_names)
    }

    fn find(&self, table: &str) -> Vec<Source<'a>> {
        let texts = |extension: &'static str| {
            let is_it = move |name: &&&str| stem_and_extension(name) == (table.into(), extension.into());
            self.names.iter().filter(is_it).map(|name| Source::Text(name))
        };
        let mut found: Vec<_> = texts("csv").chain(texts("tsv")).collect();
        for (index, (name, workbook)) in self.workbooks.iter().enumerate() {
            let mut sheets = workbook.iter().flat_map(Workbook::sheet_names);
            let sheet = sheets.find(|sheet| sheet.trim().eq_ignore_ascii_case(table));
            if sheet.is_some() || stem_and_extension(name).0 == table {
                found.push(Source::Workbook(index, sheet));
            }
        }
        // Excel's "Unicode Text" ends in .txt, but so do notes, so it is the last resort.
        if found.is_empty() { texts("txt").collect() } else { found }
    }

    fn read(&mut self, source: &Source<'_>, schema: &Schema) -> Result<Sheet, Problem> {
        let vocabulary = schema.vocabulary();
        match source {
            Source::Text(name) => {
                let bytes = files::read(self.files, name, MAX_TABLE_BYTES)?;
                delimited::read(&self.files.label(name), &bytes, self.encoding, |line| vocabulary.score(line))
            }
            Source::Workbook(index, sheet) => {
                let (name, workbook) = &mut self.workbooks[*index];
                let workbook = workbook.as_mut().map_err(|problem| problem.clone())?;
                match sheet {
                    Some(sheet) => workbook.sheet(sheet),
                    None => sheet_with_header(workbook, &self.files.label(name), schema),
                }
            }
        }
    }

    fn describe(&self, source: &Source<'_>) -> String {
        match source {
            Source::Text(name) => quoted(name),
            Source::Workbook(index, _) => quoted(self.workbooks[*index].0),
        }
    }

    fn missing(&mut self, schema: &Schema) -> Problem {
        let (table, near_miss) = (schema.name, self.near_miss(schema));
        let mut unreadable = self.workbooks.iter().filter_map(|(_, workbook)| workbook.as_ref().err());
        if let Some(unreadable) = unreadable.next().filter(|_| near_miss.is_none()) {
            return unreadable.clone();
        }
        let mut names = self.names.iter().map(|&name| name.to_owned()).chain(self.sheet_names());
        let is_near = |name: &String| nearest(name.split('.').next().unwrap_or_default(), [table]).is_some();
        let advice = near_miss.or_else(|| names.find(is_near)).map(|name| {
            let name = quoted(&name);
            format!(
                "; if {name} is meant, rename it or save it in one of these forms, and if not, start its name with `#`"
            )
        });
        let forms = format!("{table}.csv, {table}.xlsx or a sheet `{table}` in a workbook");
        Problem::new(
            self.files.label(""),
            format!("the table `{table}` is missing: add {forms}{}", advice.unwrap_or_default()),
        )
    }
}

fn has_header(sheet: &Sheet, schema: &Schema) -> bool {
    let vocabulary = schema.vocabulary();
    header::find(&sheet.lines, &vocabulary).is_some_and(|index| vocabulary.score(&sheet.lines[index]) > 1)
}

/// The table in a workbook that is named after it and whose sheets are not.
fn sheet_with_header(workbook: &mut Workbook, file: &str, schema: &Schema) -> Result<Sheet, Problem> {
    let (mut first, mut headed) = (None, None);
    for name in workbook.sheet_names().iter().filter(|name| !name.starts_with('#')) {
        let sheet = workbook.sheet(name)?;
        if !has_header(&sheet, schema) {
            first = first.filter(|first: &Sheet| !first.lines.is_empty()).or(Some(sheet));
        } else if headed.replace(sheet).is_some() {
            let cause = format!("several sheets look like the table; name the one to use `{}`", schema.name);
            return Err(Problem::new(file, cause));
        }
    }
    headed.or(first).ok_or_else(|| Problem::new(file, format!("the workbook has no sheet `{}`", schema.name)))
}
