//! What one bake keeps for the next.

use std::collections::HashMap;
use std::hash::Hash;

use xxhash_rust::xxh3::xxh3_64;

use crate::{Files, Problem, files};

/// Values that stay for as long as each bake uses them.
pub(crate) struct Memo<K, V> {
    used: HashMap<K, V>,
    earlier: HashMap<K, V>,
}

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self { used: HashMap::new(), earlier: HashMap::new() }
    }
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    /// The value for `key`. At its first use in a bake, `renew` makes it, given what an earlier bake made.
    pub fn get(&mut self, key: K, renew: impl FnOnce(Option<V>) -> V) -> V {
        self.used.entry(key).or_insert_with_key(|key| renew(self.earlier.remove(key))).clone()
    }

    /// Ends a bake. One that failed may have stopped early, so what it did not use is kept.
    pub fn finish(&mut self, succeeded: bool) {
        if succeeded {
            self.earlier.clear();
        }
        self.earlier.extend(self.used.drain());
    }
}

/// A file as it was read: by its content, since two saves can share a size and a time.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Seen {
    name: String,
    max_bytes: usize,
    hash: Result<u64, String>,
}

/// Reads files, and notes what was in them.
pub(crate) struct Reading<'a> {
    pub files: &'a dyn Files,
    seen: Vec<Seen>,
}

impl<'a> Reading<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        Self { files, seen: Vec::new() }
    }

    /// The whole of a clip, a level or a buffer.
    pub fn read(&mut self, name: &str, max_bytes: usize) -> Result<Vec<u8>, Problem> {
        let bytes = files::read(self.files, name, max_bytes).and_then(|bytes| match bytes.starts_with(LFS_POINTER) {
            true => Err(Problem::new(self.files.label(name), "this is only a Git LFS pointer; run `git lfs pull`")),
            false => Ok(bytes),
        });
        let hash = bytes.as_deref().map(xxh3_64).map_err(Problem::to_string);
        self.seen.push(Seen { name: name.into(), max_bytes, hash });
        bytes
    }
}

const LFS_POINTER: &[u8] = b"version https://git-lfs";

/// What was made of some files.
#[derive(Clone)]
pub(crate) struct Parsed<T> {
    pub value: Result<T, Problem>,
    seen: Vec<Seen>,
}

impl<T> Parsed<T> {
    /// `earlier` if its files are as they were, else what `parse` makes of them now.
    pub fn renew(
        earlier: Option<Self>,
        files: &dyn Files,
        parse: impl FnOnce(&mut Reading<'_>) -> Result<T, Problem>,
    ) -> Self {
        let is_unchanged = |seen: &Seen| {
            let mut again = Reading::new(files);
            drop(again.read(&seen.name, seen.max_bytes));
            again.seen[0] == *seen
        };
        earlier.filter(|earlier| earlier.value.is_ok() && earlier.seen.iter().all(is_unchanged)).unwrap_or_else(|| {
            let mut reading = Reading::new(files);
            Self { value: parse(&mut reading), seen: reading.seen }
        })
    }

    /// A number that changes when any of the files does.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
        self.seen.hash(&mut hasher);
        hasher.digest()
    }
}
