//! What a glTF, FBX or OBJ file holds: clips, a level, or both.

use std::fmt;

use glam::Vec3;
use hitframe_shared::pack::{Level, Marker};
use serde::Serialize;

use super::ClipSummary;
use crate::cache::Reading;
use crate::files::stem_and_extension;
use crate::problem::{printable, quoted};
use crate::{Files, Problem, clip, level};

/// A file as a skill would read it, and as `level` would.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SceneSummary {
    /// In the file's order.
    pub clips: Vec<ClipSummary>,
    /// Every node that the clips can place.
    pub joint_names: Vec<String>,
    /// Its meshes, unless it is no level.
    pub level: Option<LevelSummary>,
    /// Why a file that has clips is no level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level_problem: Option<String>,
}

/// A level before `level_scale`, in our axes.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct LevelSummary {
    /// The solid ones.
    pub triangles: usize,
    /// Their corners, each counted once.
    pub vertices: usize,
    /// The lowest and the highest x, y and z.
    pub bounds: [Vec3; 2],
    /// In the file's order.
    pub markers: Vec<Marker>,
}

pub(super) fn read(files: &dyn Files, name: &str, rate: f64, joints: &[String]) -> Result<SceneSummary, Problem> {
    let placed = |cause: String| Problem::new(files.label(name), cause);
    let reading = &mut Reading::new(files);
    let can_hold_clips = clip::EXTENSIONS.contains(&stem_and_extension(name).1.as_str());
    let clips = if can_hold_clips { clip::read(reading, name)? } else { Vec::new() };
    let level = match level::read(reading, name, 1.0) {
        Err(problem) if clips.is_empty() => return Err(problem),
        _ if clips.is_empty() && !joints.is_empty() => {
            return Err(placed("the file holds no animation, and only clips have joints".into()));
        }
        read => read.map(|read| read.level),
    };
    Ok(SceneSummary {
        clips: super::clips::summarise(&clips, rate, joints).map_err(placed)?,
        joint_names: clips.first().map(clip::Clip::joint_names).unwrap_or_default(),
        level_problem: level.as_ref().err().map(|problem| problem.message.clone()),
        level: level.as_deref().ok().map(summary),
    })
}

fn summary(level: &Level) -> LevelSummary {
    let bounds = [Vec3::min, Vec3::max].map(|outer| level.vertices.iter().copied().reduce(outer).unwrap_or_default());
    LevelSummary {
        triangles: level.triangles.len(),
        vertices: level.vertices.len(),
        bounds,
        markers: level.markers.clone(),
    }
}

impl SceneSummary {
    pub(super) fn paragraphs(&self) -> Vec<String> {
        let names = format!("joints: {}", printable(&self.joint_names.join(", ")).collect::<String>());
        let clips = self.clips.iter().map(ToString::to_string).chain((!self.joint_names.is_empty()).then_some(names));
        let problem = self.level_problem.iter().map(|problem| format!("not a level: {problem}"));
        clips.chain(self.level.iter().map(ToString::to_string)).chain(problem).collect()
    }
}

impl fmt::Display for LevelSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [low, high] = self.bounds;
        writeln!(f, "as a level: {} triangles, {} vertices", self.triangles, self.vertices)?;
        write!(f, "  bounds  {low:.3} to {high:.3}")?;
        self.markers.iter().try_for_each(|Marker { name, pose }| {
            let kind = if Marker::names_a_spawn_point(name) { "spawn " } else { "marker" };
            write!(f, "\n  {kind}  {} at {:.3}, facing {:.0} degrees", quoted(name), pose.pos, pose.yaw.to_degrees())
        })
    }
}
