//! Animation clips, and the root motion that skills take from them. Each file format has a folder.

mod library;
mod twist;
mod unity;

use glam::{Quat, Vec3};
use hitframe_shared::Pose;
use hitframe_shared::limits::MAX_CLIP_SECONDS;

pub(crate) use library::Library;

use crate::{ClipEvent, Problem};

/// How far a stored length may overshoot a whole sample and still end on it.
const LENGTH_SLACK_SECONDS: f64 = 2e-5;

/// One clip, in our axes and its own units.
pub(crate) struct Clip {
    pub name: String,
    pub seconds: f32,
    /// In order of time.
    pub events: Vec<ClipEvent>,
    root: Box<dyn RootCurve>,
    playback: Playback,
}

/// The root as it was authored.
trait RootCurve {
    fn position(&self, seconds: f64) -> Vec3;

    /// Interpolated, but not normalised.
    fn rotation(&self, seconds: f64) -> Quat;
}

/// The clip's own settings for how its root moves an actor.
struct Playback {
    moves_level: bool,
    moves_up: bool,
    turns: bool,
    /// Radians by which the whole path is turned.
    heading: f32,
    /// Left and right are swapped, after the path is turned.
    mirrored: bool,
}

/// A kind of clip file.
#[derive(Clone, Copy)]
pub(crate) enum Format {
    Unity,
}

impl Format {
    /// The format with that lower-case file ending, or if it is known but cannot be read, the reason.
    pub fn of(extension: &str) -> Option<Result<Self, String>> {
        match extension {
            "anim" => Some(Ok(Self::Unity)),
            "gltf" | "glb" | "fbx" => {
                Some(Err(format!("this version does not support .{extension} clips yet; use a Unity .anim file")))
            }
            _ => None,
        }
    }

    /// The clips in a file: at least one.
    pub fn read(self, file: &str, bytes: &[u8]) -> Result<Vec<Clip>, Problem> {
        let clips = match self {
            Self::Unity => unity::read(file, bytes)?,
        };
        match clips.iter().find(|clip| clip.seconds > MAX_CLIP_SECONDS) {
            Some(long) => {
                Err(Problem::new(file, format!("the clip lasts {} s; the limit is {MAX_CLIP_SECONDS}", long.seconds)))
            }
            None => Ok(clips),
        }
    }
}

impl Clip {
    /// The root less its first sample: `rate` times a second, and at the clip's end.
    pub fn authored_root(&self, rate: u32) -> Result<Vec<Pose>, String> {
        let steps = step_count(self.seconds, rate);
        let between = (0..steps).map(|step| step as f64 / f64::from(rate));
        let times: Vec<_> = between.chain([f64::from(self.seconds)]).collect();
        let start = self.root.position(times[0]);
        let yaws = twist::yaws(&times, |seconds| self.root.rotation(seconds));
        // Adding 0 turns -0 into 0.
        let pose = |(&seconds, yaw): (&f64, f64)| Pose {
            pos: self.root.position(seconds) - start + 0.0,
            yaw: yaw as f32 + 0.0,
        };
        let samples: Vec<_> = times.iter().zip(yaws).map(pose).collect();
        match samples.iter().all(|sample| sample.is_finite()) {
            true => Ok(samples),
            false => Err("the root curve reaches values too large to be a place".into()),
        }
    }
}

/// The gaps between the samples of a curve that lasts `seconds`.
fn step_count(seconds: f32, rate: u32) -> usize {
    ((f64::from(seconds) - LENGTH_SLACK_SECONDS) * f64::from(rate)).ceil() as usize
}
