//! The clips that a game names. Each file is read once, and only what is used is sampled.

use std::ops::Range;
use std::sync::Arc;

use glam::{Quat, Vec3};
use hitframe_shared::limits::MAX_SPEED;
use hitframe_shared::pack::{BoneTrack, RootTrack};
use hitframe_shared::{Pose, Shape};

use super::bone::{self, Attachment};
use super::playback::{check_speed, moves};
use super::{Clip, RootMoves, reference, step_count};
use crate::cache::{Memo, Parsed};
use crate::limits::{MAX_BONE_SAMPLES, MAX_ROOT_SAMPLES};
use crate::problem::quoted;
use crate::{ClipEvent, Files};

/// Metres a second below which a cycle is taken to be in place.
const IN_PLACE_SPEED: f32 = 0.05;
/// How far outside its clip rounding can put an event on the first or the last frame.
const EVENT_SLACK_SECONDS: f32 = 0.001;

pub(crate) struct Library<'a> {
    files: &'a dyn Files,
    rate: u32,
    cache: ClipCache,
    root_budget: Budget,
    bone_budget: Budget,
}

/// What a library has made, for the next bake of the same game.
#[derive(Default)]
pub(crate) struct ClipCache {
    files: Memo<String, Parsed<Arc<[Clip]>>>,
    roots: Memo<(UseKey, u32), WholeRoot>,
    bones: Memo<BoneRequest, Result<Fitted, String>>,
}

/// The root that an actor plays through a whole clip, unless it stands still.
type WholeRoot = Result<Option<Arc<RootTrack>>, String>;

/// A clip, and how a skill or a role plays it.
#[derive(Clone)]
pub(crate) struct ClipUse {
    file: Arc<[Clip]>,
    key: UseKey,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct UseKey {
    fingerprint: u64,
    index: usize,
    scale_bits: u32,
    moves: RootMoves,
}

#[derive(PartialEq, Eq, Hash)]
struct BoneRequest {
    clip: UseKey,
    rate: u32,
    bone: String,
    /// The shape, the offset, the rotation and the times. Floats print exactly.
    numbers: String,
}

#[derive(Clone)]
struct Fitted {
    track: Arc<BoneTrack>,
    samples: usize,
}

/// The samples that may still be made. A few small files could otherwise ask for hours of them.
///
/// What comes from the cache is paid for too, so that a reload refuses what a fresh bake would.
struct Budget {
    left: usize,
    refusal: String,
}

impl<'a> Library<'a> {
    pub fn new(files: &'a dyn Files, rate: u32) -> Self {
        let budget = |left, what| Budget { left, refusal: format!("the game needs over {left} samples of {what}") };
        Self {
            files,
            rate,
            cache: ClipCache::default(),
            root_budget: budget(MAX_ROOT_SAMPLES, "root motion; lower `clip_rate`"),
            bone_budget: budget(MAX_BONE_SAMPLES, "bones; use fewer or shorter windows with a `bone`"),
        }
    }

    /// Takes over a cache before the first clip, and hands it back after the last.
    pub fn swap_cache(&mut self, cache: &mut ClipCache) {
        std::mem::swap(&mut self.cache, cache);
    }

    /// The clip `FILE` or `FILE#NAME`. `scale` takes it to metres, and `moves` applies on top of its own settings.
    pub fn clip(&mut self, reference: &str, scale: f32, moves: RootMoves) -> Result<ClipUse, String> {
        let (file, name) = reference::split(reference);
        let renew = |earlier| Parsed::renew(earlier, self.files, |reading| Ok(super::read(reading, &file)?.into()));
        let parsed = self.cache.files.get(file.clone(), renew);
        let fingerprint = parsed.fingerprint();
        let file = parsed.value.map_err(|problem| problem.to_string())?;
        let key = UseKey { fingerprint, index: reference::pick(&file, name)?, scale_bits: scale.to_bits(), moves };
        Ok(ClipUse { file, key })
    }

    /// Where the clip takes the actor, up to `cut` seconds if it is longer. Nothing if it does not move the actor.
    pub fn root(&mut self, clip: &ClipUse, cut: Option<f32>) -> Result<Option<RootTrack>, String> {
        let Some(whole) = self.whole_root(clip)? else { return Ok(None) };
        let seconds = cut.map_or(whole.seconds, |cut| cut.min(whole.seconds));
        let steps = step_count(seconds, self.rate).max(1);
        self.root_budget.spend(steps + 1)?;
        let samples = whole.samples[..steps].iter().copied().chain([whole.at(seconds.into())]).collect();
        let root = RootTrack { rate: self.rate, seconds, samples };
        check_speed(&root)?;
        Ok(Some(root).filter(moves))
    }

    /// `root`, and on top of it a steady move along `way` through `seconds`.
    pub fn moved(&mut self, root: Option<&RootTrack>, way: Vec3, seconds: Range<f32>) -> Result<RootTrack, String> {
        let end = root.map_or(seconds.end, |root| root.seconds.max(seconds.end));
        let steps = step_count(end, self.rate).max(1);
        self.root_budget.spend(steps + 1)?;
        let samples = (0..steps).map(|step| step as f32 / self.rate as f32).chain([end]).map(|time| {
            let pose = root.map(|root| root.at(time.into())).unwrap_or_default();
            let pos = pose.pos + way * ((time - seconds.start) / (seconds.end - seconds.start)).clamp(0.0, 1.0);
            Pose { pos: pos.with_y(pos.y.max(0.0)) + 0.0, ..pose }
        });
        let root = RootTrack { rate: self.rate, seconds: end, samples: samples.collect() };
        let too_fast = |_| format!("that is faster than the limit of {MAX_SPEED} m/s; give it more frames");
        check_speed(&root).map_err(too_fast).map(|()| root)
    }

    /// The metres a second of a walk or run cycle, from where its root starts to where it ends.
    pub fn speed(&mut self, used: &ClipUse) -> Result<f32, String> {
        let (clip, name) = (used.clip(), quoted(&used.clip().name));
        let root = clip.root()?;
        let speed = (root(clip.seconds.into()).0 - root(0.0).0).with_y(0.0).length() * used.scale() / clip.seconds;
        match speed {
            IN_PLACE_SPEED..=MAX_SPEED => Ok(speed),
            MAX_SPEED.. => Err(format!(
                "the clip {name} moves at {speed:.0} m/s, and the limit is {MAX_SPEED}; if it is in centimetres, set \
                 `scale` to 0.01"
            )),
            _ => Err(format!("the clip {name} stays in place, so it has no speed; type the speed in metres a second")),
        }
    }

    /// A shape on a bone through `seconds` of the clip, relative to the root motion that the actor plays.
    ///
    /// `offset` is in metres along the bone's axes, whatever the scale of the clip or its nodes.
    pub fn bone(
        &mut self,
        clip: &ClipUse,
        bone: &str,
        shape: Shape,
        offset: Vec3,
        rotation: Quat,
        seconds: Range<f32>,
    ) -> Result<Arc<BoneTrack>, String> {
        let played = self.whole_root(clip)?;
        let numbers = format!("{:?}", (shape, offset, rotation, &seconds));
        let request = BoneRequest { clip: clip.key, rate: self.rate, bone: bone.into(), numbers };
        let budget = &mut self.bone_budget;
        let fitted = self.cache.bones.get(request, |earlier| {
            if let Some(Ok(earlier)) = earlier {
                return budget.spend(earlier.samples).map(|()| earlier);
            }
            let (attachment, before) = (Attachment { bone, shape, offset, rotation }, budget.left);
            let spend = &mut |samples| budget.spend(samples);
            let track = bone::track(clip.clip(), clip.scale(), played.as_deref(), &attachment, seconds, spend)?;
            Ok(Fitted { track: Arc::new(track), samples: before - budget.left })
        });
        Ok(fitted?.track)
    }

    fn whole_root(&mut self, used: &ClipUse) -> WholeRoot {
        let (clip, rate) = (used.clip(), self.rate);
        self.cache.roots.get((used.key, rate), |earlier| {
            self.root_budget.spend(clip.sample_count(rate))?;
            if let Some(Ok(earlier)) = earlier {
                return Ok(earlier);
            }
            let played = |sample| clip.playback.pose(sample, used.key.moves, used.scale());
            let samples = clip.authored_root(rate)?.into_iter().map(played).collect();
            Ok(Some(RootTrack { rate, seconds: clip.seconds, samples }).filter(moves).map(Arc::new))
        })
    }
}

impl ClipCache {
    /// Ends a bake.
    pub fn finish(&mut self, succeeded: bool) {
        self.files.finish(succeeded);
        self.roots.finish(succeeded);
        self.bones.finish(succeeded);
    }
}

impl ClipUse {
    pub fn seconds(&self) -> f32 {
        self.clip().seconds
    }

    /// In order of time, without those that a trimmed clip leaves out. One at either end may be past it by rounding.
    pub fn events(&self) -> &[ClipEvent] {
        let Clip { events, seconds, .. } = self.clip();
        let before = |time: f32| events.partition_point(|event| event.time < time);
        &events[before(-EVENT_SLACK_SECONDS)..before(seconds + EVENT_SLACK_SECONDS)]
    }

    fn clip(&self) -> &Clip {
        &self.file[self.key.index]
    }

    fn scale(&self) -> f32 {
        f32::from_bits(self.key.scale_bits)
    }
}

impl Budget {
    fn spend(&mut self, samples: usize) -> Result<(), String> {
        self.left = self.left.checked_sub(samples).ok_or_else(|| self.refusal.clone())?;
        Ok(())
    }
}
