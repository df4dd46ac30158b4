//! What a clip file holds.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use hitframe_shared::limits::RATE;
use serde::Serialize;

use crate::clip::{Clip, Format};
use crate::limits::MAX_CLIP_BYTES;
use crate::problem::quoted;
use crate::{Problem, files};

/// One clip as it was authored, in our axes and the file's units.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ClipSummary {
    /// Its name, or `#INDEX` if it has none.
    pub name: String,
    /// Its length.
    pub seconds: f32,
    /// X, y, z and yaw in radians, less the first sample.
    pub root: Vec<[f32; 4]>,
    /// In order of time.
    pub events: Vec<ClipEvent>,
    /// The paths of the joints that were asked for.
    pub joints: BTreeMap<String, Vec<[f32; 3]>>,
}

/// A named moment of a clip.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ClipEvent {
    /// In a Unity clip, the function that it calls.
    pub name: String,
    /// In seconds from the clip's start.
    pub time: f32,
}

pub(super) fn read(path: &Path, format: Format, rate: u32, joints: &[String]) -> Result<Vec<ClipSummary>, Problem> {
    let file = path.display().to_string();
    if !RATE.contains(&rate) {
        return Err(Problem::new(
            file,
            format!("the rate must be from {} to {}, not {rate}", RATE.start(), RATE.end()),
        ));
    }
    let clips = format.read(&file, &files::read_path(path, MAX_CLIP_BYTES)?)?;
    if let Some(joint) = joints.first() {
        let cause = format!(
            "cannot place the joint {}: a Unity clip has no skeleton (a humanoid one holds muscles, not bones), so \
             joints need the glTF or FBX that it came from, which this version does not support yet",
            quoted(joint)
        );
        return Err(Problem::new(file, cause));
    }
    clips.into_iter().map(|clip| summarise(clip, rate).map_err(|cause| Problem::new(&file, cause))).collect()
}

fn summarise(clip: Clip, rate: u32) -> Result<ClipSummary, String> {
    let root = clip.authored_root(rate)?.iter().map(|sample| sample.pos.extend(sample.yaw).to_array()).collect();
    Ok(ClipSummary { name: clip.name, seconds: clip.seconds, root, events: clip.events, joints: BTreeMap::new() })
}

impl fmt::Display for ClipSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [left, up, forward, yaw] = self.root.last().copied().unwrap_or_default();
        let highest = self.root.iter().map(|sample| sample[1]).fold(0.0, f32::max);
        writeln!(f, "clip {}: {:.3} s, {} samples", quoted(&self.name), self.seconds, self.root.len())?;
        writeln!(f, "  travel  {forward:.3} forward, {left:.3} left, {up:.3} up (highest {highest:.3})")?;
        write!(f, "  turn    {:.1} degrees to the left", yaw.to_degrees())?;
        self.events.iter().try_for_each(|event| write!(f, "\n  event   {} at {:.3} s", quoted(&event.name), event.time))
    }
}
