//! A small clean game, and ways to vary it.

use std::path::Path;

use hitframe_bake::{Inspection, Problems, SceneSummary, bake_texts, inspect, load};
use hitframe_shared::pack::Pack;
use tempfile::TempDir;

pub const ROLES: &str = "\
name,hp,walk_speed,run_speed,body,skills
knight,100,1.5,4.25,capsule 0.3 1.8,jab duck
post,1500,0,0,cylinder 0.1 2,
";

pub const SKILLS: &str = "\
id,name,frames,cooldown,lock_range
2,duck,20,60,
1,jab,30,,2.5
";

pub const TIMELINE: &str = "\
skill,kind,from,to,shape,offset,arc,damage
jab,hit,10,12,box 0.4 0.5 1,0 1.2 -0.5,-22.5 45,20
jab,cancel,20,30,,,,
duck,invulnerable,1,12,,,,
";

pub const TABLES: [(&str, &str); 3] = [("roles.csv", ROLES), ("skills.csv", SKILLS), ("timeline.csv", TIMELINE)];

pub fn clean() -> Pack {
    bake_with(&[]).unwrap()
}

/// The clean game with some files replaced or added.
pub fn bake_with(files: &[(&str, &str)]) -> Result<Pack, Problems> {
    let kept = TABLES.into_iter().filter(|(name, _)| files.iter().all(|file| file.0 != *name));
    bake_texts(&files.iter().copied().chain(kept).collect::<Vec<_>>())
}

/// What is printed for a game that must be refused.
pub fn refusal(files: &[(&str, &str)]) -> String {
    bake_with(files).expect_err("the game was accepted").to_string()
}

pub fn folder<B: AsRef<[u8]>>(files: impl IntoIterator<Item = (&'static str, B)>) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

/// The clean game on disk, with one file replaced or added.
pub fn folder_with(name: &str, bytes: impl AsRef<[u8]>) -> TempDir {
    let folder = folder(TABLES);
    std::fs::write(folder.path().join(name), bytes).unwrap();
    folder
}

pub fn load_plain(game: impl AsRef<Path>) -> Result<Pack, Problems> {
    load(game.as_ref(), &toml::Table::new())
}

pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[track_caller]
pub fn assert_says(message: impl ToString, part: &str) {
    let message = message.to_string();
    assert!(message.contains(part), "expected {part:?} in:\n{message}");
}

#[track_caller]
pub fn assert_near<const N: usize>(actual: [f32; N], expected: [f32; N], within: f32) {
    assert!(actual.iter().zip(expected).all(|(a, b)| (a - b).abs() <= within), "{actual:?} is not {expected:?}");
}

/// A file that `scripts/blender/make_fixtures.py` exported.
pub fn exported(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)).unwrap()
}

/// What `inspect` reads from a glTF, an FBX or an OBJ.
pub fn scene(file: &Path, rate: u32, joints: &[&str]) -> Result<SceneSummary, Problems> {
    match inspect(file, rate, &Vec::from_iter(joints.iter().map(|&joint| joint.into())))? {
        Inspection::Scene(scene) => Ok(scene),
        other => panic!("{other}"),
    }
}
