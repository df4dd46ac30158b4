//! A shape that an actor's animation moves through one tick.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Mount, Sweep};
use crate::motion::{SAME_MOMENT, Stride};
use crate::pack::{BoneTrack, Frames, Pack, Placement, Rules};
use crate::{Pose, SkillIndex};

/// What an actor's animation does in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Posture {
    /// What plays.
    pub clip: Clip,
    /// Its whole ticks that passed before this one.
    pub elapsed: u32,
    /// It stands where that tick ended.
    pub frozen: bool,
}

/// What moves an actor's shapes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Clip {
    /// Nothing.
    #[default]
    Rest,
    /// The idle, walk or run clip, by its place in [`Part::loops`](crate::pack::Part::loops).
    Loop(u8),
    /// A skill.
    Skill(SkillIndex),
}

impl Posture {
    /// The tick that follows `elapsed` whole ticks of `skill`.
    pub fn in_skill(skill: SkillIndex, elapsed: u32) -> Self {
        Self { clip: Clip::Skill(skill), elapsed, frozen: false }
    }

    /// The animation's time in ticks, at `time` in the tick.
    fn ticks(self, time: f32) -> f64 {
        f64::from(self.elapsed) + if self.frozen { 1.0 } else { f64::from(time) }
    }

    /// The part of the tick in which a window of its skill is open.
    pub(super) fn open(self, rules: &Rules, frames: Frames) -> Option<Range<f32>> {
        let span = rules.span(frames, self.elapsed)?;
        if self.frozen { (span.end == 1.0).then_some(0.0..1.0) } else { Some(span.start..span.end) }
    }
}

/// A shape with all that moves it in its actor's frame. Time runs from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct Carried<'a> {
    mount: &'a Mount,
    arc: Option<(&'a Placement, Frames)>,
    bone: Option<&'a BoneTrack>,
    posture: Posture,
}

impl<'a> Carried<'a> {
    /// A shape that only `bone` moves, if anything does.
    #[inline]
    pub fn on_bone(mount: &'a Mount, bone: Option<&'a BoneTrack>, posture: Posture) -> Self {
        Self { mount, arc: None, bone, posture }
    }

    /// The shape of a timeline row. `mount` is [made](Mount::placed) from `place`.
    #[inline]
    pub fn in_window(mount: &'a Mount, place: &'a Placement, frames: Frames, posture: Posture) -> Self {
        Self { mount, arc: Some((place, frames)), bone: place.bone.as_deref(), posture }
    }

    /// The end of the piece that starts at `time`, in which actor and bone both move steadily.
    #[inline]
    pub fn corner_after(&self, pack: &Pack, stride: &Stride, time: f32) -> f32 {
        let corner = stride.corner_after(pack, time);
        let Some(track) = self.bone.filter(|_| !self.posture.frozen) else { return corner };
        let soon = time + SAME_MOMENT;
        let seconds = self.seconds(pack, soon) - self.lap_start(pack, track, soon);
        let key = track.key_after(seconds as f32);
        key.map_or(corner, |key| {
            corner.min(soon + (f64::from(key) - seconds).max(0.0) as f32 * pack.rules.tick_rate as f32)
        })
    }

    /// Its motion through `time`, which holds no [corner](Self::corner_after).
    #[inline]
    pub fn sweep(&self, pack: &Pack, stride: &Stride, time: Range<f32>) -> Sweep<'a> {
        let bone = self.bone.map(|track| {
            let lap_start = self.lap_start(pack, track, (time.start + time.end) / 2.0);
            [time.start, time.end].map(|time| track.at((self.seconds(pack, time) - lap_start) as f32))
        });
        Sweep {
            mount: self.mount,
            from: self.pose(pack, stride, time.start),
            to: self.pose(pack, stride, time.end),
            bone,
        }
    }

    #[inline]
    fn pose(&self, pack: &Pack, stride: &Stride, time: f32) -> Pose {
        let pose = stride.at(pack, time);
        let frame_time = || self.seconds(pack, time) * f64::from(pack.rules.frame_rate);
        Pose { yaw: pose.yaw + self.arc.map_or(0.0, |(place, frames)| place.arc_at(frames, frame_time)), ..pose }
    }

    fn seconds(&self, pack: &Pack, time: f32) -> f64 {
        self.posture.ticks(time) / f64::from(pack.rules.tick_rate)
    }

    /// When a looping clip last started again.
    fn lap_start(&self, pack: &Pack, track: &BoneTrack, time: f32) -> f64 {
        let lap = track.keys.last().map_or(0.0, |key| f64::from(key.seconds));
        let loops = matches!(self.posture.clip, Clip::Loop(_)) && lap > 0.0;
        if loops { (self.seconds(pack, time) / lap).floor() * lap } else { 0.0 }
    }
}
