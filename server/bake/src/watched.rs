//! A game on disk, and whether it has been saved since it was loaded.
//!
//! It asks the file system rather than waiting to be told, so it also works on network shares and in containers, and
//! a save by rename or a link that is pointed elsewhere is a change like any other.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use hitframe_shared::pack::Pack;

use crate::{Baker, Files, Folder, Problems, load, table};

/// FAT keeps times in steps of this, and other old file systems in whole seconds.
const COARSEST_TIME_STEP: Duration = Duration::from_secs(2);

/// A game folder or a pack that is loaded again and again.
pub struct WatchedGame {
    path: PathBuf,
    baker: Baker,
    loaded: Snapshot,
}

/// How a game's files stood at one time. Two differ if one of the files was saved, added or removed between them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Snapshot {
    /// The files that would be looked at for settings and tables.
    listed: Vec<String>,
    /// Those that were read or missed, wherever they are.
    sources: BTreeMap<PathBuf, Option<Stamp>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stamp {
    bytes: u64,
    modified: Option<SystemTime>,
    /// It could be saved again and keep its time, so it counts as changed once more when that is over.
    is_unsettled: bool,
    /// The inode and when it changed, which tell a copy that keeps its size and time.
    #[cfg(unix)]
    node: (u64, i64, i64),
}

impl WatchedGame {
    /// The game at a path that [`load`](fn@load) takes. Nothing is read yet.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), baker: Baker::default(), loaded: Snapshot::default() }
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Loads it as it is now, parsing only the clips and the level that have changed.
    pub fn load(&mut self) -> Result<Pack, Problems> {
        let Some(folder) = load::folder_of(&self.path) else {
            self.loaded = Snapshot { listed: Vec::new(), sources: [(self.path.clone(), stamp(&self.path))].into() };
            return load::load(&self.path, &toml::Table::new());
        };
        let snapshot = RefCell::new(Snapshot { listed: self.listed(), ..Snapshot::default() });
        let pack = self.baker.bake(&Stamping { folder, snapshot: &snapshot }, &toml::Table::new());
        self.loaded = snapshot.into_inner();
        pack
    }

    /// How its files stand now, if that is not as the last [`load`](Self::load) found them. It reads none of them.
    pub fn changes(&self) -> Option<Snapshot> {
        let sources = self.loaded.sources.keys().map(|path| (path.clone(), stamp(path))).collect();
        Some(Snapshot { listed: self.listed(), sources }).filter(|now| *now != self.loaded)
    }

    fn listed(&self) -> Vec<String> {
        let mut names = load::folder_of(&self.path).and_then(|folder| folder.names().ok()).unwrap_or_default();
        names.retain(|name| name.eq_ignore_ascii_case(crate::settings::FILE_NAME) || table::may_hold_a_table(name));
        names.sort();
        names
    }
}

fn stamp(path: &Path) -> Option<Stamp> {
    #[cfg(unix)]
    use std::os::unix::fs::MetadataExt;

    let file = fs::metadata(path).ok()?;
    let is_coarse =
        |time: &SystemTime| time.duration_since(SystemTime::UNIX_EPOCH).is_ok_and(|t| t.subsec_nanos() == 0);
    let age = file.modified().ok().filter(is_coarse).and_then(|time| time.elapsed().ok());
    Some(Stamp {
        bytes: file.len(),
        modified: file.modified().ok(),
        is_unsettled: age.is_some_and(|age| age < COARSEST_TIME_STEP),
        #[cfg(unix)]
        node: (file.ino(), file.ctime(), file.ctime_nsec()),
    })
}

/// Stamps each file before it is first read, so that a save during a bake still shows as a change.
struct Stamping<'a> {
    folder: Folder,
    snapshot: &'a RefCell<Snapshot>,
}

impl Files for Stamping<'_> {
    fn names(&self) -> io::Result<Vec<String>> {
        self.folder.names()
    }

    fn open(&self, name: &str) -> io::Result<Box<dyn Read + '_>> {
        self.snapshot.borrow_mut().sources.entry(self.folder.path_of(name)).or_insert_with_key(|path| stamp(path));
        self.folder.open(name)
    }

    fn nearest(&self, name: &str) -> Option<String> {
        self.folder.nearest(name)
    }

    fn label(&self, name: &str) -> String {
        self.folder.label(name)
    }
}
