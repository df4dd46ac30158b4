//! Hitframe's built-in games. Each is an ordinary game folder, embedded in the binary.

use std::io::{self, Read};

use hitframe_bake::Files;
use hitframe_shared::pack::Pack;
use include_dir::{Dir, include_dir};

static ARENA: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/arena");

/// The arena that `hitframe` serves when it is given no game.
pub fn arena() -> Pack {
    hitframe_bake::bake(&Embedded(&ARENA), &Default::default()).expect("this crate's tests bake the arena")
}

struct Embedded(&'static Dir<'static>);

impl Files for Embedded {
    fn names(&self) -> io::Result<Vec<String>> {
        Ok(self.0.files().map(|file| file.path().display().to_string()).collect())
    }

    fn open(&self, name: &str) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(self.0.get_file(name).ok_or(io::ErrorKind::NotFound)?.contents()))
    }
}
