//! Shows what is read from one file, with no game around it.

mod clips;
mod scene;
mod tables;

use std::fmt;
use std::path::Path;

use serde::Serialize;

pub use clips::{ClipEvent, ClipSummary};
pub use scene::{LevelSummary, SceneSummary};
pub use tables::{RowSummary, TableSummary};

use crate::cache::Reading;
use crate::files::stem_and_extension;
use crate::sheet::workbook;
use crate::{Folder, Problem, Problems, clip, level};

/// What a file holds. It serialises as `{"clips": [..]}` or `{"tables": [..]}`, and prints as a summary.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Inspection {
    /// Of a Unity clip.
    Clips(Vec<ClipSummary>),
    /// Of a text table or a workbook.
    Tables(Vec<TableSummary>),
    /// Of a glTF, FBX or OBJ file. It serialises as `clips` with more keys beside it.
    #[serde(untagged)]
    Scene(SceneSummary),
}

/// Reads clips, sampled `rate` times a second with the paths of `joints`, a level or a table.
pub fn inspect(file: &Path, rate: impl Into<f64>, joints: &[String]) -> Result<Inspection, Problems> {
    let rate = rate.into();
    let refusal = |cause: String| Problem::new(file.display().to_string(), cause);
    let (folder, name) = (Folder::around(file), file.file_name().unwrap_or_default().to_string_lossy());
    let (_, extension) = stem_and_extension(&name);
    if level::EXTENSIONS.contains(&extension.as_str()) {
        return Ok(Inspection::Scene(scene::read(&folder, &name, rate, joints)?));
    } else if clip::EXTENSIONS.contains(&extension.as_str()) {
        let clips = clip::read(&mut Reading::new(&folder), &name)?;
        return Ok(Inspection::Clips(clips::summarise(&clips, rate, joints).map_err(refusal)?));
    }
    let tables = match extension.as_str() {
        other if crate::table::TEXT_EXTENSIONS.contains(&other) => tables::of_text(file),
        other if workbook::EXTENSIONS.contains(&other) => tables::of_workbook(file),
        "tmx" | "tmj" | "map" | "json" => Err(refusal("this version does not support tile maps yet".into())),
        _ => Err(refusal(
            "give a clip or a level (.anim, .gltf, .glb, .fbx or .obj) or a table (.csv, .tsv, .txt or .xlsx)".into(),
        )),
    }?;
    if !joints.is_empty() {
        return Err(refusal("this is a table, and only clips have joints".into()).into());
    }
    Ok(Inspection::Tables(tables))
}

impl fmt::Display for Inspection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<_> = match self {
            Self::Clips(clips) => clips.iter().map(ToString::to_string).collect(),
            Self::Scene(scene) => scene.paragraphs(),
            Self::Tables(tables) => tables.iter().map(ToString::to_string).collect(),
        };
        f.write_str(&parts.join("\n\n"))
    }
}
