//! What the viewer remembers of the frames that it was sent.

use std::collections::VecDeque;
use std::sync::Arc;

use hitframe_shared::Tick;
use hitframe_shared::frame::{Frame, Timing};

use super::verdict_log::VerdictLog;

/// Ticks that an attack glows for after it was tested.
const AFTERGLOW_TICKS: u64 = 8;
/// Frames that are kept for a window that has yet to draw them.
const MAX_UNDRAWN_FRAMES: usize = 32;

/// The latest frame, and a bounded digest of those before it.
#[derive(Default)]
pub struct History {
    /// Oldest first.
    frames: VecDeque<Arc<Frame>>,
    timings: VecDeque<(Tick, Timing)>,
    verdicts: VerdictLog,
    /// The tick on the screen at the last redraw.
    drawn: Option<Tick>,
    lost_frames: u64,
    disconnected: bool,
}

impl History {
    /// Ticks whose timing is kept.
    pub const TIMINGS: usize = 240;

    pub fn push(&mut self, frame: Arc<Frame>) {
        let tick = frame.status.tick;
        match self.latest().map(|latest| latest.status.tick) {
            Some(last) if tick == last => {
                self.frames.pop_back();
                self.frames.push_back(frame);
                return;
            }
            // Time runs backwards only when a server has started anew.
            Some(last) if tick < last => *self = Self::default(),
            Some(last) if self.drawn.is_some() => {
                self.lost_frames = self.lost_frames.saturating_add(tick.since(last) - 1);
            }
            _ => {}
        }
        self.verdicts.record(&frame);
        if self.timings.len() == Self::TIMINGS {
            self.timings.pop_front();
        }
        self.timings.push_back((tick, frame.timing));
        if self.frames.len() == MAX_UNDRAWN_FRAMES {
            self.frames.pop_front();
        }
        self.frames.push_back(frame);
    }

    /// Notes a redraw. Frames are let go only here, so an attack between two slow redraws still flashes.
    pub fn mark_drawn(&mut self) {
        let Some(now) = self.latest().map(|latest| latest.status.tick) else { return };
        self.drawn = Some(now);
        self.frames.retain(|frame| now.since(frame.status.tick) <= AFTERGLOW_TICKS);
    }

    pub fn mark_disconnected(&mut self) {
        self.disconnected = true;
    }

    pub fn latest(&self) -> Option<&Arc<Frame>> {
        self.frames.back()
    }

    /// Earlier frames whose attacks still glow, newest first, each with a strength above 0 and below 1.
    pub fn afterglow(&self) -> impl Iterator<Item = (&Frame, f32)> {
        let now = self.latest().map_or(Tick(0), |latest| latest.status.tick);
        self.frames.iter().rev().skip(1).filter_map(move |frame| {
            let age = now.since(frame.status.tick);
            let undrawn = self.drawn.is_some_and(|drawn| frame.status.tick > drawn);
            let strength = 1.0 - age.min(AFTERGLOW_TICKS) as f32 / (AFTERGLOW_TICKS + 2) as f32;
            (age <= AFTERGLOW_TICKS || undrawn).then_some((&**frame, strength))
        })
    }

    /// Oldest first.
    pub fn timings(&self) -> &VecDeque<(Tick, Timing)> {
        &self.timings
    }

    pub fn verdicts(&self) -> &VerdictLog {
        &self.verdicts
    }

    /// Ticks that never arrived, since the first redraw.
    pub fn lost_frames(&self) -> u64 {
        self.lost_frames
    }

    pub fn is_disconnected(&self) -> bool {
        self.disconnected
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{duel, history_of};

    fn glowing(history: &History) -> Vec<u64> {
        history.afterglow().map(|(frame, _)| frame.status.tick.0).collect()
    }

    #[test]
    fn gaps_count_as_lost_only_after_the_first_redraw() {
        let mut history = history_of([duel(1), duel(50)]);
        assert_eq!(history.lost_frames(), 0);
        history.mark_drawn();
        for tick in [51, 55, 55, 57] {
            history.push(duel(tick).into());
        }
        assert_eq!(history.lost_frames(), 4);
    }

    #[test]
    fn a_tick_that_is_published_again_updates_the_status_and_lists_nothing_twice() {
        let mut again = duel(7);
        again.status.paused = true;
        let history = history_of([duel(7), again]);
        assert!(history.latest().unwrap().status.paused);
        assert_eq!(history.verdicts().newest_first().count(), duel(7).verdicts.len());
        assert_eq!(history.timings().len(), 1);
    }

    #[test]
    fn a_server_that_starts_anew_clears_the_past() {
        let history = history_of([duel(900), duel(1)]);
        assert!(history.verdicts().newest_first().all(|entry| entry.verdict.tick == Tick(1)));
        assert!(glowing(&history).is_empty());
    }

    #[test]
    fn a_frame_between_two_slow_redraws_glows_once() {
        let mut history = history_of([duel(1)]);
        history.mark_drawn();
        (2..=20).for_each(|tick| history.push(duel(tick).into()));
        assert_eq!(glowing(&history), (2..20).rev().collect::<Vec<_>>());
        history.mark_drawn();
        assert_eq!(glowing(&history), (12..20).rev().collect::<Vec<_>>());
    }

    #[test]
    fn memory_is_bounded_while_nothing_is_drawn() {
        let history = history_of((1..5_000).map(duel));
        assert_eq!(history.frames.len(), MAX_UNDRAWN_FRAMES);
        assert_eq!(history.timings().len(), History::TIMINGS);
        assert_eq!(history.verdicts().newest_first().count(), VerdictLog::CAPACITY);
    }
}
