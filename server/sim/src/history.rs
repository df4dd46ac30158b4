//! Where everyone was in the last ticks, and in what posture, for hits that are rewound.

use std::ops::Range;

use hitframe_shared::geometry::Posture;
use hitframe_shared::motion::Stride;
use hitframe_shared::pack::{Pack, Rules};
use hitframe_shared::{Pose, Tick};
use serde::{Deserialize, Serialize};

use crate::actor::Actor;

/// A ring with one row for each tick that a rewind can reach, and one for the current tick.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct History {
    rows: Vec<Row>,
    keeps_postures: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Row {
    /// By slot.
    pub strides: Vec<Stride>,
    /// By slot, or none in a game where they do not matter.
    pub postures: Vec<Posture>,
    /// The extent of the longest stride.
    pub longest: f32,
}

/// How far back to look, in ticks.
#[derive(Clone, Copy, Debug)]
pub struct Rewind {
    whole: u64,
    part: f32,
}

impl Rewind {
    pub fn new(rules: &Rules, ms: f32) -> Self {
        let ticks = f64::from(ms.min(rules.max_rewind_ms as f32)) * f64::from(rules.tick_rate) / 1_000.0;
        Self { whole: ticks as u64, part: (ticks - ticks as u64 as f64) as f32 }
    }

    fn oldest(self) -> u64 {
        self.whole + u64::from(self.part > 0.0)
    }
}

impl History {
    pub fn new(rules: &Rules, keeps_postures: bool) -> Self {
        Self { rows: vec![Row::default(); rules.ticks_for_ms(rules.max_rewind_ms) as usize + 1], keeps_postures }
    }

    /// The row of `tick`, with room for `slots` actors.
    pub fn row_mut(&mut self, tick: Tick, slots: usize) -> &mut Row {
        let index = self.index(tick);
        self.rows[index].strides.resize(slots, Stride::default());
        self.rows[index].postures.resize(if self.keeps_postures { slots } else { 0 }, Posture::default());
        &mut self.rows[index]
    }

    /// Starts the history of `actor` anew, where it was placed.
    pub fn begin(&mut self, actor: &Actor, slots: usize) {
        let row = self.row_mut(actor.placed, slots);
        row.strides[actor.id.slot()] = Stride::still(actor.motor.pose());
        if let Some(posture) = row.postures.get_mut(actor.id.slot()) {
            *posture = Posture::default();
        }
    }

    /// What `actor` did in `tick`. Before it was placed, it stands where it was placed.
    #[inline]
    pub fn stride(&self, actor: &Actor, tick: Tick) -> &Stride {
        &self.rows[self.index(tick.max(actor.placed))].strides[actor.id.slot()]
    }

    /// The stretches of history in which someone who is `rewind` behind sees `actor` alive, in `time` of tick `now`.
    #[inline]
    pub fn legs(&self, actor: &Actor, now: Tick, rewind: Rewind, time: Range<f32>) -> impl Iterator<Item = Leg<'_>> {
        let seam = rewind.part;
        let earlier = (rewind.oldest(), 1.0 - seam, time.start..time.end.min(seam));
        let later = (rewind.whole, -seam, time.start.max(seam)..time.end);
        let (revived, died) = (actor.revived, actor.motor.is_dead().then(|| actor.motor.state_started()));
        let counts = move |(back, _, time): &(u64, f32, Range<f32>)| {
            let tick = Tick(now.0.saturating_sub(*back));
            time.start < time.end && revived < Some(tick) && died.is_none_or(|died| tick <= died)
        };
        [earlier, later].into_iter().filter(counts).map(move |(back, shift, time)| {
            let row = &self.rows[self.index(Tick(now.0.saturating_sub(back)).max(actor.placed))];
            let posture = row.postures.get(actor.id.slot()).copied().unwrap_or_default();
            Leg { stride: &row.strides[actor.id.slot()], posture, time: time.start + shift..time.end + shift, shift }
        })
    }

    /// Where someone who is `rewind` behind sees `actor` as tick `now` ends, if alive.
    pub fn pose(&self, pack: &Pack, actor: &Actor, now: Tick, rewind: Rewind) -> Option<Pose> {
        let is_back = actor.revived <= Some(Tick(now.0.saturating_sub(rewind.oldest())));
        is_back.then(|| self.stride(actor, Tick(now.0.saturating_sub(rewind.whole))).at(pack, 1.0 - rewind.part))
    }

    /// The furthest that any leg can be from where its actor is at the end of tick `now`.
    pub fn reach(&self, now: Tick, rewind: Rewind) -> f32 {
        (now.0.saturating_sub(rewind.oldest())..=now.0).map(|tick| self.rows[self.index(Tick(tick))].longest).sum()
    }

    #[inline]
    fn index(&self, tick: Tick) -> usize {
        (tick.0 % self.rows.len() as u64) as usize
    }
}

/// A part of one past tick of one actor.
#[derive(Clone, Debug)]
pub struct Leg<'a> {
    pub stride: &'a Stride,
    pub posture: Posture,
    /// In that tick's own time.
    pub time: Range<f32>,
    /// That time, less the time in the current tick.
    pub shift: f32,
}
