//! The path that an actor took through one tick.

use serde::{Deserialize, Serialize};

use crate::pack::{Pack, RootTrack};
use crate::{Pose, SkillIndex, Turn};

/// Time within a tick runs from 0 to 1. Shares this close are the same moment.
pub(crate) const SAME_MOMENT: f32 = 1e-4;

/// One tick of an actor's motion. A turn that an order asked for is over before it starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stride {
    /// Where it began.
    pub from: Pose,
    /// Where it ended. The yaws are not wrapped: their difference is the whole angle turned.
    pub to: Pose,
    pub(super) bend: Option<Bend>,
}

/// The tick held several samples of a clip, so its path is not straight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Bend {
    pub skill: SkillIndex,
    pub elapsed: u32,
    /// The share of the clip's travel that was not blocked.
    pub kept: f32,
}

/// The part of a root track that one tick plays.
#[derive(Clone, Copy)]
pub(super) struct Played<'a> {
    track: &'a RootTrack,
    elapsed: f64,
    samples_per_tick: f64,
}

impl<'a> Played<'a> {
    #[inline]
    pub fn new(pack: &'a Pack, skill: SkillIndex, elapsed: u32) -> Option<Self> {
        let track = pack[skill].root.as_ref()?;
        Some(Self {
            track,
            elapsed: elapsed.into(),
            samples_per_tick: f64::from(track.rate) / f64::from(pack.rules.tick_rate),
        })
    }

    #[inline]
    pub fn at(self, time: f32) -> Pose {
        self.track.at_place(self.place(time))
    }

    /// The first sample after `time` that is inside the tick.
    #[inline]
    pub fn corner_after(self, time: f32) -> Option<f32> {
        let place = self.track.sample_after(self.place(time + SAME_MOMENT))?;
        (place < self.place(1.0 - SAME_MOMENT)).then(|| (place / self.samples_per_tick - self.elapsed) as f32)
    }

    #[inline]
    fn place(self, time: f32) -> f64 {
        (self.elapsed + f64::from(time)) * self.samples_per_tick
    }
}

impl Stride {
    /// A tick spent standing at `pose`.
    pub fn still(pose: Pose) -> Self {
        Self { from: pose, to: pose, bend: None }
    }

    /// A straight tick from one pose to another, turning the short way round.
    pub fn straight(from: Pose, to: Pose) -> Self {
        Self { from, to: Pose { yaw: from.yaw + crate::wrap_angle(to.yaw - from.yaw), ..to }, bend: None }
    }

    /// The same, had it ended at `right` and not at `reached`.
    pub(super) fn amended(self, reached: Pose, right: Pose) -> Self {
        Self { to: Pose { pos: right.pos, yaw: self.to.yaw + crate::wrap_angle(right.yaw - reached.yaw) }, ..self }
    }

    /// The pose at `time`, from 0 to 1.
    #[inline]
    pub fn at(&self, pack: &Pack, time: f32) -> Pose {
        let between =
            |a: Pose, b: Pose| Pose { pos: a.pos + (b.pos - a.pos) * time, yaw: a.yaw + (b.yaw - a.yaw) * time };
        let straight = between(self.from, self.to);
        let Some((played, kept)) = self.played(pack) else { return straight };
        let (start, root) = (played.at(0.0), played.at(time));
        let chord = between(start, played.at(1.0));
        Pose {
            pos: straight.pos + Turn::new(self.from.yaw - start.yaw).apply(root.pos - chord.pos) * kept,
            yaw: straight.yaw + root.yaw - chord.yaw,
        }
    }

    /// The end of the straight piece that starts at `time`.
    #[inline]
    pub fn corner_after(&self, pack: &Pack, time: f32) -> f32 {
        self.played(pack).and_then(|(played, _)| played.corner_after(time)).unwrap_or(1.0)
    }

    /// The furthest that any point of it is from either end, or more.
    #[inline]
    pub fn extent(&self, pack: &Pack) -> f32 {
        if self.bend.is_none() { self.from.pos.distance(self.to.pos) } else { self.bent_length(pack) }
    }

    #[cold]
    fn bent_length(self, pack: &Pack) -> f32 {
        let (mut time, mut last, mut length) = (0.0, self.from.pos, 0.0);
        while time < 1.0 {
            time = self.corner_after(pack, time);
            let pos = self.at(pack, time).pos;
            length += std::mem::replace(&mut last, pos).distance(pos);
        }
        length
    }

    #[inline]
    fn played<'a>(&self, pack: &'a Pack) -> Option<(Played<'a>, f32)> {
        let bend = self.bend?;
        Some((Played::new(pack, bend.skill, bend.elapsed)?, bend.kept))
    }
}
