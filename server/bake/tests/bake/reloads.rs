//! A `Baker` gives what a fresh bake would, and redoes only what changed.

use std::cell::RefCell;
use std::sync::Arc;
use std::{fs, io};

use hitframe_bake::{Baker, Files, Folder, Problems};
use hitframe_shared::pack::Pack;
use serde_json::json;
use tempfile::TempDir;

use crate::fixtures::*;
use crate::gltf_text::Gltf;
use crate::levels::SQUARE;

/// A game with a level, and a clip in a folder of its own whose keys are in a second file.
struct Desk {
    folder: TempDir,
    baker: Baker,
}

struct Counting(Folder, RefCell<Vec<String>>);

impl Files for Counting {
    fn names(&self) -> io::Result<Vec<String>> {
        self.0.names()
    }

    fn open(&self, name: &str) -> io::Result<Box<dyn io::Read + '_>> {
        self.1.borrow_mut().push(name.into());
        self.0.open(name)
    }
}

fn stride() -> Gltf {
    Gltf::new(json!([{}])).with_stride(0)
}

impl Desk {
    fn new() -> Self {
        let desk = Self { folder: folder_with("game.toml", "level = 'a.obj'"), baker: Baker::default() };
        fs::create_dir(desk.folder.path().join("clips")).unwrap();
        desk.save("skills.csv", "id,name,clip\n1,jab,clips/a.gltf\n2,duck,clips/a.gltf");
        desk.save("a.obj", SQUARE);
        desk.save("clips/a.gltf", stride().text_beside("a.bin"));
        desk.save("clips/a.bin", stride().buffer);
        desk
    }

    fn save(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.folder.path().join(name), bytes).unwrap();
    }

    fn bake(&mut self) -> Result<Pack, Problems> {
        let pack = self.baker.bake(&Folder::new(self.folder.path()), &toml::Table::new());
        assert_eq!(pack, load_plain(&self.folder));
        pack
    }
}

#[test]
fn an_unchanged_level_is_the_same_one_even_after_a_broken_save() {
    let mut desk = Desk::new();
    let first = desk.bake().unwrap().level.unwrap();
    desk.save("game.toml", "level = ");
    desk.bake().unwrap_err();
    desk.save("game.toml", "level = 'a.obj'\ntick_rate = 30");
    desk.save("a.obj", SQUARE);
    assert!(Arc::ptr_eq(&first, &desk.bake().unwrap().level.unwrap()));
}

#[test]
fn a_level_is_read_again_when_it_or_its_scale_changes_and_dropped_when_unused() {
    let mut desk = Desk::new();
    let first = desk.bake().unwrap().level.unwrap();
    desk.save("a.obj", SQUARE.replace("v 2 0 2", "v 3 0 2"));
    let second = desk.bake().unwrap().level.unwrap();
    desk.save("game.toml", "level = 'a.obj'\nlevel_scale = 2");
    let third = desk.bake().unwrap().level.unwrap();
    assert!(first != second && second != third);
    desk.save("game.toml", "");
    desk.bake().unwrap();
    assert_eq!([first, second, third].each_ref().map(Arc::strong_count), [1; 3]);
}

#[test]
fn a_change_to_a_clips_buffer_or_to_the_clip_rate_counts() {
    let mut desk = Desk::new();
    let first = desk.bake().unwrap();
    let mut longer = stride().buffer;
    longer[20..24].copy_from_slice(&3.0_f32.to_le_bytes());
    desk.save("clips/a.bin", longer);
    let second = desk.bake().unwrap();
    desk.save("game.toml", "level = 'a.obj'\nclip_rate = 10");
    assert!(first != second && second != desk.bake().unwrap());
}

#[test]
fn an_unchanged_file_is_only_compared_and_a_changed_one_is_parsed() {
    let mut desk = Desk::new();
    desk.bake().unwrap();
    desk.save("a.obj", SQUARE.replace("floor", "ground"));
    let files = Counting(Folder::new(desk.folder.path()), RefCell::default());
    desk.baker.bake(&files, &toml::Table::new()).unwrap();
    let opened = |name| files.1.borrow().iter().filter(|opened| *opened == name).count();
    assert_eq!(["clips/a.gltf", "clips/a.bin", "a.obj"].map(opened), [1, 1, 2]);
}

#[test]
fn the_sources_are_all_that_was_read_or_missed() {
    fn sendable(baker: impl Send) {
        drop(baker);
    }
    let mut desk = Desk::new();
    let all = ["a.obj", "clips/a.bin", "clips/a.gltf", "game.toml", "roles.csv", "skills.csv", "timeline.csv"];
    for _ in 0..2 {
        desk.bake().unwrap();
        assert_eq!(desk.baker.sources(), all);
    }
    fs::remove_file(desk.folder.path().join("clips/a.bin")).unwrap();
    assert_says(desk.bake().unwrap_err(), "its buffer `a.bin`: no such file");
    assert_eq!(desk.baker.sources(), all);
    desk.save("clips/a.bin", stride().buffer);
    desk.bake().unwrap();
    sendable(desk.baker);
}
