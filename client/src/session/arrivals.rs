//! Which parcels to apply, and which to report as missing.

use std::collections::VecDeque;
use std::ops::Range;

use hitframe_shared::compact::ParcelHead;

/// How long a link counts as lossy after a loss.
const LOSSY_SECONDS: f64 = 10.0;
/// As many runs as a receipt holds. Beyond this the oldest are joined, which only costs snapshots.
const MOST_RUNS: usize = 16;
/// Likewise, as many as are kept.
const MOST_KEPT_RUNS: usize = 1_024;

#[derive(Clone, Debug, Default)]
pub struct Arrivals {
    /// The highest parcel that has been applied, and the first of its update.
    pub newest: u64,
    first: u64,
    /// Each with the time at which it was missed.
    missing: VecDeque<(Range<u64>, f64)>,
    /// The last of that update's parcels, once it has come.
    last: Option<u64>,
    lost_at: Option<f64>,
}

impl Arrivals {
    /// Notes the parcel numbered `sequence`, unless it is a repeat or a newer update has been applied.
    pub fn admit(&mut self, now: f64, sequence: u64, head: ParcelHead) -> bool {
        let first = sequence.saturating_sub(head.before.into());
        if first < self.first || (sequence <= self.newest && !self.fill(sequence)) {
            return false;
        }
        let is_second_copy = head.last && head.back > 0;
        let has_skipped = self.newest > 0 && first > self.first && (first > self.newest + 1 || self.has_holes());
        if is_second_copy || has_skipped {
            self.lost_at = Some(now);
        }
        if sequence > self.newest + 1 {
            self.missing.push_back((self.newest + 1..sequence, now));
        }
        if self.missing.len() > MOST_KEPT_RUNS {
            self.missing[1].0.start = self.missing[0].0.start;
            self.missing.pop_front();
        }
        self.last = head.last.then_some(sequence).or(self.last.filter(|_| first == self.first));
        (self.first, self.newest) = (first, self.newest.max(sequence));
        true
    }

    fn fill(&mut self, sequence: u64) -> bool {
        let Some(index) = self.missing.iter().position(|(run, _)| run.contains(&sequence)) else { return false };
        let (run, time) = self.missing[index].clone();
        self.missing[index].0.end = sequence;
        self.missing.insert(index + 1, (sequence + 1..run.end, time));
        self.missing.retain(|(run, _)| !run.is_empty());
        true
    }

    fn has_holes(&self) -> bool {
        self.missing.back().is_some_and(|(run, _)| run.end > self.first)
    }

    /// Whether all of the newest update has been applied.
    pub fn is_whole(&self) -> bool {
        self.last.is_some() && !self.has_holes()
    }

    pub fn is_lossy(&self, now: f64) -> bool {
        self.lost_at.is_some_and(|then| now < then + LOSSY_SECONDS)
    }

    /// The runs that were missed after `since`, as a receipt holds them.
    pub fn missing(&mut self, since: f64) -> Vec<u32> {
        self.missing.retain(|(run, time)| *time > since || run.end > self.first);
        let joined = self.missing.len().saturating_sub(MOST_RUNS);
        let runs = self.missing.iter().enumerate().skip(joined).flat_map(|(index, (run, _))| {
            let start = if index == joined { self.missing[0].0.start } else { run.start };
            [(self.newest - start) as u32, (run.end - start) as u32]
        });
        runs.collect()
    }
}
