//! Where a game's files come from.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::Problem;
use crate::problem::quoted;
use crate::suggest::nearest;

/// The files of one game, on disk or in memory.
pub trait Files {
    /// The names of the files at the top of the game.
    fn names(&self) -> io::Result<Vec<String>>;

    /// Opens a file by its path from the top of the game, which has `/` between its parts.
    fn open(&self, name: &str) -> io::Result<Box<dyn Read + '_>>;

    /// The path of a file that is there, and that `name` may be a slip for.
    fn nearest(&self, name: &str) -> Option<String> {
        nearest(name, self.names().ok()?.iter().map(String::as_str)).map(Into::into)
    }

    /// What messages call the file, or for an empty name, the game.
    fn label(&self, name: &str) -> String {
        if name.is_empty() { "game".into() } else { name.into() }
    }
}

/// A game folder on disk.
#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

impl Folder {
    /// The folder at `path`. An empty path is the current folder.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// The folder that `file` is in.
    pub(crate) fn around(file: &Path) -> Self {
        Self::new(file.parent().unwrap_or(file))
    }

    pub(crate) fn path_of(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    fn path(&self) -> &Path {
        if self.0.as_os_str().is_empty() { Path::new(".") } else { &self.0 }
    }
}

impl Files for Folder {
    fn names(&self) -> io::Result<Vec<String>> {
        let mut names = Vec::new();
        for entry in fs::read_dir(self.path())? {
            let entry = entry?;
            if !entry.path().is_dir() {
                names.extend(entry.file_name().into_string());
            }
        }
        Ok(names)
    }

    fn open(&self, name: &str) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(open_plain_file(&self.path_of(name))?))
    }

    fn nearest(&self, name: &str) -> Option<String> {
        let mut path = String::new();
        for part in name.split('/') {
            if self.path_of(&format!("{path}{part}/")).is_dir() {
                path += part;
            } else {
                let entries = fs::read_dir(self.path().join(&path)).ok()?.flatten();
                let names: Vec<_> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
                path += nearest(part, names.iter().map(String::as_str))?;
            }
            path.push('/');
        }
        path.pop();
        self.path_of(&path).is_file().then_some(path)
    }

    fn label(&self, name: &str) -> String {
        if name.is_empty() { self.path().display().to_string() } else { self.path_of(name).display().to_string() }
    }
}

/// Files as pairs of name and text.
pub(crate) struct Texts<'a>(pub &'a [(&'a str, &'a str)]);

impl Files for Texts<'_> {
    fn names(&self) -> io::Result<Vec<String>> {
        Ok(self.0.iter().filter(|(name, _)| !name.contains('/')).map(|&(name, _)| name.into()).collect())
    }

    fn open(&self, name: &str) -> io::Result<Box<dyn Read + '_>> {
        let (_, text) = self.0.iter().find(|file| file.0 == name).ok_or(io::ErrorKind::NotFound)?;
        Ok(Box::new(text.as_bytes()))
    }
}

/// The whole of one of a game's files.
pub(crate) fn read(files: &dyn Files, name: &str, max_bytes: usize) -> Result<Vec<u8>, Problem> {
    let source = files.open(name);
    let meant =
        source.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::NotFound).then(|| files.nearest(name));
    let advice = meant.flatten().map(|meant| format!("; did you mean {}?", quoted(&meant))).unwrap_or_default();
    read_bounded(source, max_bytes).map_err(|cause| Problem::new(files.label(name), cause + &advice))
}

/// The whole of a file on disk.
pub(crate) fn read_path(path: &Path, max_bytes: usize) -> Result<Vec<u8>, Problem> {
    read_bounded(open_plain_file(path), max_bytes).map_err(|cause| Problem::new(path.display().to_string(), cause))
}

/// A path as a user typed it, in the form that [`Files`] takes.
pub(crate) fn plain_path(typed: &str) -> String {
    typed.replace('\\', "/").trim_start_matches("./").into()
}

/// A file name without its ending, and the ending, both in lower case.
pub(crate) fn stem_and_extension(name: &str) -> (String, String) {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    (stem.to_lowercase(), extension.to_lowercase())
}

// Opening a pipe would wait for ever.
fn open_plain_file(path: &Path) -> io::Result<File> {
    if fs::metadata(path)?.is_file() { File::open(path) } else { Err(io::Error::other("it is not a file")) }
}

fn read_bounded(source: io::Result<impl Read>, max_bytes: usize) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    match source.and_then(|source| source.take(max_bytes as u64 + 1).read_to_end(&mut bytes)) {
        Ok(size) if size > max_bytes => Err(format!("the file is larger than the limit of {} MiB", max_bytes >> 20)),
        Ok(_) => Ok(bytes),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err("no such file or folder".into()),
        Err(error) => Err(format!("cannot be read: {error}")),
    }
}
