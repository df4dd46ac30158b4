//! The clips that a game's skills name, each read and sampled once.

use std::collections::HashMap;
use std::f32::consts::TAU;

use glam::Vec3;
use hitframe_shared::limits::{MAX_ARC_TURNS, MAX_SPEED};
use hitframe_shared::pack::RootTrack;
use hitframe_shared::{Pose, Turn};

use super::{Clip, Format, Playback, step_count};
use crate::files::{self, stem_and_extension};
use crate::limits::{MAX_CLIP_BYTES, MAX_ROOT_SAMPLES};
use crate::problem::quoted;
use crate::{Files, Problem, suggestion};

/// Metres or radians that count as standing still. Exporters leave noise of about this size.
const STILL: f32 = 1e-5;

pub(crate) struct Library<'a> {
    files: &'a dyn Files,
    rate: u32,
    by_file: HashMap<String, Result<Vec<Sampled>, String>>,
    budget: SampleBudget,
}

/// The samples that may still be made. A few small files could otherwise ask for hours of them.
struct SampleBudget(usize);

impl SampleBudget {
    fn spend(&mut self, samples: usize) -> Result<(), String> {
        let spent = || format!("the game needs over {MAX_ROOT_SAMPLES} samples of root motion; lower `clip_rate`");
        self.0 = self.0.checked_sub(samples).ok_or_else(spent)?;
        Ok(())
    }
}

/// What a skill takes from its clip.
pub(crate) struct Motion {
    pub clip_seconds: f32,
    /// Nothing if the clip does not move the actor.
    pub root: Option<RootTrack>,
}

/// A clip with its own settings applied, in its own units.
struct Sampled {
    name: String,
    seconds: f32,
    root: Option<RootTrack>,
}

impl<'a> Library<'a> {
    pub fn new(files: &'a dyn Files, rate: u32) -> Self {
        Self { files, rate, by_file: HashMap::new(), budget: SampleBudget(MAX_ROOT_SAMPLES) }
    }

    /// The motion of `FILE` or `FILE#NAME` in metres, up to `cut` seconds if the clip is longer.
    pub fn motion(&mut self, reference: &str, scale: f32, cut: Option<f32>) -> Result<Motion, String> {
        let (file, name) = split_reference(reference);
        if !self.by_file.contains_key(&file) {
            let clips = sample_file(self.files, &file, self.rate, &mut self.budget);
            self.by_file.insert(file.clone(), clips.map_err(|problem| problem.to_string()));
        }
        let clip = pick(self.by_file[&file].as_ref().map_err(String::clone)?, name)?;
        let Some(whole) = &clip.root else { return Ok(Motion { clip_seconds: clip.seconds, root: None }) };

        let seconds = cut.map_or(whole.seconds, |cut| cut.min(whole.seconds));
        let steps = step_count(seconds, self.rate).max(1);
        self.budget.spend(steps + 1)?;
        let samples = whole.samples[..steps].iter().copied().chain([whole.at(seconds.into())]);
        let samples = samples.map(|sample| Pose { pos: sample.pos * scale, ..sample }).collect();
        let root = RootTrack { rate: self.rate, seconds, samples };
        check_speed(&root)?;
        Ok(Motion { clip_seconds: clip.seconds, root: Some(root).filter(moves) })
    }
}

/// A folder or a file may have `#` in its name too, so the name starts at the `#` that follows a clip's ending.
fn split_reference(reference: &str) -> (String, Option<&str>) {
    let follows_a_clip = |&at: &usize| {
        let ending = reference[..at].rsplit(['.', '#']).next().unwrap_or_default();
        Format::of(&ending.trim_end().to_lowercase()).is_some()
    };
    let (file, name) = match reference.match_indices('#').map(|(at, _)| at).find(follows_a_clip) {
        Some(at) => (reference[..at].trim_end(), Some(reference[at + 1..].trim_start())),
        None => (reference, None),
    };
    (file.replace('\\', "/").trim_start_matches("./").into(), name)
}

fn pick<'a>(clips: &'a [Sampled], name: Option<&str>) -> Result<&'a Sampled, String> {
    let listed = || clips.iter().map(|clip| quoted(&clip.name)).take(10).collect::<Vec<_>>().join(", ");
    match (name, clips) {
        (None, [only]) => Ok(only),
        (None, _) => Err(format!("the file has several clips ({}); write FILE#NAME", listed())),
        (Some(name), _) => clips.iter().find(|clip| clip.name == name).ok_or_else(|| {
            let advice = suggestion(name, clips.iter().map(|clip| clip.name.as_str()));
            format!("the file has no clip {}, only {}{advice}", quoted(name), listed())
        }),
    }
}

fn sample_file(files: &dyn Files, name: &str, rate: u32, budget: &mut SampleBudget) -> Result<Vec<Sampled>, Problem> {
    let file = files.label(name);
    let unknown = || Err("a clip is a Unity .anim file; what clients play goes in the column `animation`".into());
    let format =
        Format::of(&stem_and_extension(name).1).unwrap_or_else(unknown).map_err(|cause| Problem::new(&file, cause))?;
    let clips = format.read(&file, &files::read(files, name, MAX_CLIP_BYTES)?)?;
    clips.into_iter().map(|clip| sample(clip, rate, budget).map_err(|cause| Problem::new(&file, cause))).collect()
}

fn sample(clip: Clip, rate: u32, budget: &mut SampleBudget) -> Result<Sampled, String> {
    budget.spend(step_count(clip.seconds, rate) + 1)?;
    let samples = clip.authored_root(rate)?.into_iter().map(|sample| played(sample, &clip.playback)).collect();
    let root = RootTrack { rate, seconds: clip.seconds, samples };
    let is_still = root.samples.iter().all(|&sample| sample == Pose::default());
    Ok(Sampled { name: clip.name, seconds: clip.seconds, root: (!is_still).then_some(root) })
}

fn played(authored: Pose, playback: &Playback) -> Pose {
    let side = if playback.mirrored { -1.0 } else { 1.0 };
    let turned = Turn::new(playback.heading).apply(authored.pos);
    let level = if playback.moves_level { Vec3::new(turned.x * side, 0.0, turned.z) } else { Vec3::ZERO };
    // The floor holds an actor up, however low its hips go.
    let height = if playback.moves_up { turned.y.max(0.0) } else { 0.0 };
    let yaw = if playback.turns { authored.yaw * side } else { 0.0 };
    Pose { pos: level.with_y(height) + 0.0, yaw: yaw + 0.0 }
}

fn moves(root: &RootTrack) -> bool {
    root.samples.iter().any(|sample| sample.pos.length() > STILL || sample.yaw.abs() > STILL)
}

fn check_speed(root: &RootTrack) -> Result<(), String> {
    for (index, pair) in root.samples.windows(2).enumerate() {
        let (step, seconds) = (pair[0].pos.distance(pair[1].pos), index as f32 / root.rate as f32);
        if step > MAX_SPEED / root.rate as f32 {
            let speed = step * root.rate as f32;
            return Err(format!(
                "the root moves at {speed:.0} m/s at {seconds:.2} s, and the limit is {MAX_SPEED}; if the clip is in \
                 centimetres, set `scale` to 0.01"
            ));
        } else if (pair[1].yaw - pair[0].yaw).abs() > MAX_ARC_TURNS * TAU {
            return Err(format!("the root turns over {MAX_ARC_TURNS} times in one sample at {seconds:.2} s"));
        }
    }
    Ok(())
}
