//! Baking one game again and again, as its files are saved.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io::{self, Read};

use hitframe_shared::pack::Pack;

use crate::clip::ClipCache;
use crate::level::LevelCache;
use crate::{Files, Problems, game};

/// Bakes a game, and on later calls parses and samples only the clips and the level that have changed.
#[derive(Default)]
pub struct Baker {
    cache: Cache,
    sources: BTreeSet<String>,
}

/// The slow parts of a game.
#[derive(Default)]
pub(crate) struct Cache {
    pub clips: ClipCache,
    pub level: LevelCache,
}

impl Baker {
    /// Gives what [`bake`] would. A level or a bone's track that has not changed is the very same `Arc`.
    pub fn bake(&mut self, files: &dyn Files, overrides: &toml::Table) -> Result<Pack, Problems> {
        let files = Logged { files, opened: RefCell::default() };
        let pack = game::bake(&files, overrides, &mut self.cache);
        self.cache.clips.finish(pack.is_ok());
        self.cache.level.finish(pack.is_ok());
        self.sources = files.opened.into_inner();
        pack
    }

    /// Every file that the last bake read or tried to read, by its name in [`Files`]. Some may be outside the folder.
    pub fn sources(&self) -> Vec<String> {
        self.sources.iter().cloned().collect()
    }
}

/// Bakes a game, or lists all that is wrong with it. `overrides` are keys that win over those in `game.toml`.
pub fn bake(files: &dyn Files, overrides: &toml::Table) -> Result<Pack, Problems> {
    Baker::default().bake(files, overrides)
}

struct Logged<'a> {
    files: &'a dyn Files,
    opened: RefCell<BTreeSet<String>>,
}

impl Files for Logged<'_> {
    fn names(&self) -> io::Result<Vec<String>> {
        self.files.names()
    }

    fn open(&self, name: &str) -> io::Result<Box<dyn Read + '_>> {
        self.opened.borrow_mut().insert(name.into());
        self.files.open(name)
    }

    fn nearest(&self, name: &str) -> Option<String> {
        self.files.nearest(name)
    }

    fn label(&self, name: &str) -> String {
        self.files.label(name)
    }
}
