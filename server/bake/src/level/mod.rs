//! A level's collision mesh and markers, from OBJ, glTF or FBX.

mod assemble;
mod fbx;
mod gltf;
mod mesh;
mod naming;
mod obj;

use std::sync::Arc;

use hitframe_shared::pack::Level;

use crate::cache::{Memo, Parsed, Reading};
use crate::files::{plain_path, stem_and_extension};
use crate::limits::MAX_SCENE_BYTES;
use crate::scene::gltf::Gltf;
use crate::{Files, Problem};

/// The endings of level files, in lower case.
pub(crate) const EXTENSIONS: [&str; 4] = ["obj", "gltf", "glb", "fbx"];

/// The level of the last bake, by its file and scale.
#[derive(Default)]
pub(crate) struct LevelCache(Memo<(String, u32), Parsed<Arc<Level>>>);

impl LevelCache {
    /// The level in the file `name`, multiplied by `scale`. If nothing has changed it is the same `Arc` as before.
    pub fn read(&mut self, files: &dyn Files, name: &str, scale: f32) -> Result<Arc<Level>, Problem> {
        let name = plain_path(name);
        let parse = |reading: &mut Reading<'_>| read(reading, &name, scale).map(Arc::new);
        self.0.get((name.clone(), scale.to_bits()), |earlier| Parsed::renew(earlier, files, parse)).value
    }

    /// Ends a bake.
    pub fn finish(&mut self, succeeded: bool) {
        self.0.finish(succeeded);
    }
}

/// The level in the file `name`, multiplied by `scale`. It has at least one triangle.
pub(crate) fn read(reading: &mut Reading<'_>, name: &str, scale: f32) -> Result<Level, Problem> {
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
