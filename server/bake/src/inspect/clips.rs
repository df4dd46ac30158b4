//! What a clip file holds.

use std::collections::BTreeMap;
use std::fmt;

use glam::Vec3;
use hitframe_shared::limits::RATE;
use serde::Serialize;

use crate::clip::Clip;
use crate::limits::MAX_ROOT_SAMPLES;
use crate::problem::quoted;

/// One clip as it was authored, in our axes and the file's units.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ClipSummary {
    /// Its name, or `#INDEX` if it has none.
    pub name: String,
    /// Its length.
    pub seconds: f32,
    /// X, y, z and yaw in radians, less the first sample.
    pub root: Vec<[f32; 4]>,
    /// In a glTF or an FBX, the joint that is the root.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub root_joint: Option<String>,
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
    /// In a Unity clip, the string that it passes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parameter: Option<String>,
    /// In seconds from the clip's start.
    pub time: f32,
}

impl ClipEvent {
    /// `NAME:PARAMETER`, or its name if it has no parameter.
    pub(crate) fn full_name(&self) -> String {
        self.parameter.as_ref().map_or_else(|| self.name.clone(), |parameter| format!("{}:{parameter}", self.name))
    }

    /// Whether a table means it by `text`.
    pub(crate) fn is_called(&self, text: &str) -> bool {
        self.name == text || self.parameter.as_deref() == Some(text) || self.full_name() == text
    }
}

pub(super) fn summarise(clips: &[Clip], rate: f64, joints: &[String]) -> Result<Vec<ClipSummary>, String> {
    if !(f64::from(*RATE.start())..=f64::from(*RATE.end())).contains(&rate) {
        return Err(format!("the rate must be from {} to {}, not {rate}", RATE.start(), RATE.end()));
    } else if clips.iter().map(|clip| clip.sample_count(rate) * (1 + joints.len())).sum::<usize>() > MAX_ROOT_SAMPLES {
        return Err(format!("that would be over {MAX_ROOT_SAMPLES} samples; lower the rate"));
    }
    clips.iter().map(|clip| summary(clip, rate, joints)).collect()
}

fn summary(clip: &Clip, rate: f64, joints: &[String]) -> Result<ClipSummary, String> {
    let path =
        |name: &String| Ok((name.clone(), clip.authored_joint(name, rate)?.iter().map(Vec3::to_array).collect()));
    Ok(ClipSummary {
        name: clip.name.clone(),
        seconds: clip.seconds,
        root: clip.authored_root(rate)?.iter().map(|sample| sample.pos.extend(sample.yaw).to_array()).collect(),
        root_joint: clip.root_joint().map(Into::into),
        events: clip.events.clone(),
        joints: joints.iter().map(path).collect::<Result<_, String>>()?,
    })
}

impl fmt::Display for ClipSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [left, up, forward, yaw] = self.root.last().copied().unwrap_or_default();
        let highest = self.root.iter().map(|sample| sample[1]).fold(0.0, f32::max);
        writeln!(f, "clip {}: {:.3} s, {} samples", quoted(&self.name), self.seconds, self.root.len())?;
        if let Some(joint) = &self.root_joint {
            writeln!(f, "  root    {}", quoted(joint))?;
        }
        writeln!(f, "  travel  {forward:.3} forward, {left:.3} left, {up:.3} up (highest {highest:.3})")?;
        write!(f, "  turn    {:.1} degrees to the left", yaw.to_degrees())?;
        for (name, path) in &self.joints {
            let [from, to] = [path.first(), path.last()].map(|place| Vec3::from(place.copied().unwrap_or_default()));
            write!(f, "\n  joint   {} from {from:.3} to {to:.3}", quoted(name))?;
        }
        self.events
            .iter()
            .try_for_each(|event| write!(f, "\n  event   {} at {:.3} s", quoted(&event.full_name()), event.time))
    }
}
