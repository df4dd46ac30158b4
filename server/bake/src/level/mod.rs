//! A level's collision mesh and markers, from OBJ, glTF or FBX.

mod assemble;
mod fbx;
mod gltf;
mod mesh;
mod naming;
mod obj;

use std::sync::Arc;

use hitframe_shared::Pose;
use hitframe_shared::pack::{Level, Marker};

use crate::cache::{Memo, Parsed, Reading};
use crate::files::{plain_path, stem_and_extension};
use crate::limits::MAX_SCENE_BYTES;
use crate::scene::gltf::Gltf;
use crate::{Files, Problem};

/// The endings of level files, in lower case.
pub(crate) const EXTENSIONS: [&str; 4] = ["obj", "gltf", "glb", "fbx"];

/// What is read from a level's file.
#[derive(Clone)]
pub(crate) struct LevelFile {
    pub level: Arc<Level>,
    /// The middle of the top of each solid mesh that has a name. Only tables use them, so they stay out of the pack.
    tops: Arc<[Marker]>,
}

impl LevelFile {
    pub fn places(&self) -> impl Iterator<Item = &Marker> {
        self.level.markers.iter().chain(&*self.tops)
    }

    pub fn place(&self, name: &str) -> Option<Pose> {
        let exact = self.places().find(|place| place.name == name);
        exact
            .or_else(|| self.places().find(|place| naming::without_mesh_name(&place.name) == name))
            .map(|place| place.pose)
    }
}

/// The level of the last bake, by its file and scale.
#[derive(Default)]
pub(crate) struct LevelCache(Memo<(String, u32), Parsed<LevelFile>>);

impl LevelCache {
    /// The level in the file `name`, multiplied by `scale`. If nothing has changed it has the same `Arc` as before.
    pub fn read(&mut self, files: &dyn Files, name: &str, scale: f32) -> Result<LevelFile, Problem> {
        let name = plain_path(name);
        let parse = |reading: &mut Reading<'_>| read(reading, &name, scale);
        self.0.get((name.clone(), scale.to_bits()), |earlier| Parsed::renew(earlier, files, parse)).value
    }

    /// Ends a bake.
    pub fn finish(&mut self, succeeded: bool) {
        self.0.finish(succeeded);
    }
}

/// The level in the file `name`, multiplied by `scale`. It has at least one triangle.
pub(crate) fn read(reading: &mut Reading<'_>, name: &str, scale: f32) -> Result<LevelFile, Problem> {
    let (file, extension) = (reading.files.label(name), stem_and_extension(name).1);
    let placed = |cause: String| Problem::new(&file, cause);
    if !EXTENSIONS.contains(&extension.as_str()) {
        return Err(placed("a level is an .obj, .gltf, .glb or .fbx file; export it as one".into()));
    }
    let bytes = reading.read(name, MAX_SCENE_BYTES)?;
    let objects = match extension.as_str() {
        "obj" => obj::read(&file, &bytes)?,
        "fbx" => fbx::read(&bytes).map_err(placed)?,
        _ => Gltf::load(name, &bytes, reading).and_then(|file| gltf::read(&file)).map_err(placed)?,
    };
    assemble::level(&objects, scale).map_err(placed)
}
