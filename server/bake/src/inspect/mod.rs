//! Shows what is read from one file, with no game around it.

mod clips;
mod tables;

use std::fmt;
use std::path::Path;

use serde::Serialize;

pub use clips::{ClipEvent, ClipSummary};
pub use tables::{RowSummary, TableSummary};

use crate::clip::Format;
use crate::files::stem_and_extension;
use crate::sheet::workbook;
use crate::{Problem, Problems};

/// What a file holds. It serialises as `{"clips": [..]}` or `{"tables": [..]}`, and prints as a summary.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Inspection {
    /// Of a clip file.
    Clips(Vec<ClipSummary>),
    /// Of a text table or a workbook.
    Tables(Vec<TableSummary>),
}

/// Reads a clip, sampled `rate` times a second with the paths of `joints`, or a table.
pub fn inspect(file: &Path, rate: u32, joints: &[String]) -> Result<Inspection, Problems> {
    let refusal = |cause: String| Problem::new(file.display().to_string(), cause);
    let (_, extension) = stem_and_extension(&file.file_name().unwrap_or_default().to_string_lossy());
    if let Some(format) = Format::of(&extension) {
        return Ok(Inspection::Clips(clips::read(file, format.map_err(refusal)?, rate, joints)?));
    }
    let tables = match extension.as_str() {
        "csv" | "tsv" | "txt" => tables::of_text(file),
        other if workbook::EXTENSIONS.contains(&other) => tables::of_workbook(file),
        "obj" | "tmx" | "tmj" | "map" | "json" => {
            Err(refusal("this version does not support levels and maps yet".into()))
        }
        _ => Err(refusal("give a clip (.anim) or a table (.csv, .tsv, .txt or .xlsx)".into())),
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
            Self::Tables(tables) => tables.iter().map(ToString::to_string).collect(),
        };
        f.write_str(&parts.join("\n\n"))
    }
}
