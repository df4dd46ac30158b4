//! Where everyone was in the last ticks, for hits that are rewound.

use std::ops::Range;

use hitframe_shared::motion::Stride;
use hitframe_shared::pack::{Pack, Rules};
use hitframe_shared::{Pose, Tick};
use serde::{Deserialize, Serialize};

use crate::actor::Actor;

/// A ring with one row for each tick that a rewind can reach, and one for the current tick.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct History {
    rows: Vec<Row>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Row {
    /// By slot.
    pub strides: Vec<Stride>,
    /// The extent of the longest of them.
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
        let ticks = f64::from(ms) * f64::from(rules.tick_rate) / 1_000.0;
        Self { whole: ticks as u64, part: (ticks - ticks as u64 as f64) as f32 }
    }

    fn oldest(self) -> u64 {
        self.whole + u64::from(self.part > 0.0)
    }
}

impl History {
    pub fn new(rules: &Rules) -> Self {
        Self { rows: vec![Row::default(); rules.ticks_for_ms(rules.max_rewind_ms) as usize + 1] }
    }

    /// The row of `tick`, with room for `slots` actors.
    pub fn row_mut(&mut self, tick: Tick, slots: usize) -> &mut Row {
        let index = self.index(tick);
        self.rows[index].strides.resize(slots, Stride::default());
        &mut self.rows[index]
    }

    /// What `actor` did in `tick`. Before it spawned, it stands where it spawned.
    #[inline]
    pub fn stride(&self, actor: &Actor, tick: Tick) -> Stride {
        self.rows[self.index(tick.max(actor.spawned))].strides[actor.id.slot()]
    }

    /// The path of `actor` through tick `now`, as someone who is `rewind` behind sees it.
    #[inline]
    pub fn trail(&self, actor: &Actor, now: Tick, rewind: Rewind) -> Trail {
        let back = |ticks: u64| self.stride(actor, Tick(now.0.saturating_sub(ticks)));
        Trail { earlier: back(rewind.oldest()), later: back(rewind.whole), seam: rewind.part }
    }

    /// The furthest that any trail can be from where its actor is at the end of tick `now`.
    pub fn reach(&self, now: Tick, rewind: Rewind) -> f32 {
        (now.0.saturating_sub(rewind.oldest())..=now.0).map(|tick| self.rows[self.index(Tick(tick))].longest).sum()
    }

    #[inline]
    fn index(&self, tick: Tick) -> usize {
        (tick.0 % self.rows.len() as u64) as usize
    }
}

/// The end of one stride and the start of the next, joined at `seam` into one tick's time.
#[derive(Clone, Copy, Debug)]
pub struct Trail {
    earlier: Stride,
    later: Stride,
    seam: f32,
}

impl Trail {
    /// The straight piece that starts `time`: when it ends, and its two poses.
    #[inline]
    pub fn piece(&self, pack: &Pack, time: Range<f32>) -> (f32, Pose, Pose) {
        let (stride, shift, last) = if time.start < self.seam {
            (&self.earlier, 1.0 - self.seam, self.seam)
        } else {
            (&self.later, -self.seam, 1.0)
        };
        let corner = stride.corner_after(pack, time.start + shift);
        let end = if corner < 1.0 { corner - shift } else { last }.min(time.end);
        (end, stride.at(pack, time.start + shift), stride.at(pack, end + shift))
    }

    /// The pose as the tick ends.
    pub fn end(&self, pack: &Pack) -> Pose {
        self.later.at(pack, 1.0 - self.seam)
    }
}
