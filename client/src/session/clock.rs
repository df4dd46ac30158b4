//! The server's clock, and how long messages take each way.
//!
//! Times are seconds on a clock of the client's own, which is set roughly to the server's at login. A transit is an arrival
//! less a departure, on two clocks, so it holds their difference too: added one way, and subtracted the other.

use std::collections::VecDeque;
use std::time::Duration;

/// How long a transit counts for.
const MEMORY: f64 = 4.0;
/// The share of messages that must be in time.
const COVERED: f64 = 0.98;
/// The most jitter that is waited for. It counts from the quickest of the last few, so that a new route is followed at once.
const MOST_JITTER: f64 = 0.1;
const RECENT: usize = 8;
/// Only a flood of datagrams brings more within the memory.
const MOST_SAMPLES: usize = 2_048;
/// The most by which the synchronised clock runs fast or slow.
const SLEW: f64 = 0.05;

#[derive(Clone, Copy, Debug)]
pub struct Transit {
    pub least: f64,
    /// What nearly all messages stay within.
    pub high: f64,
}

#[derive(Clone, Debug, Default)]
struct Samples {
    /// Each with the time at which it was taken.
    taken: VecDeque<(f64, f64)>,
    summary: Option<Transit>,
}

impl Samples {
    fn add(&mut self, now: f64, seconds: f64) {
        while self.taken.len() >= RECENT && self.taken.pop_front_if(|&mut (then, _)| then < now - MEMORY).is_some() {}
        if self.taken.len() == MOST_SAMPLES {
            self.taken.pop_front();
        }
        self.taken.push_back((now, seconds));
        let mut all: Vec<_> = self.taken.iter().map(|&(_, seconds)| seconds).collect();
        let least = |some: &[f64]| some.iter().copied().fold(seconds, f64::min);
        let (least, recent) = (least(&all), least(&all[all.len().saturating_sub(RECENT)..]));
        let place = (all.len() as f64 * COVERED) as usize;
        let high = *all.select_nth_unstable_by(place, f64::total_cmp).1;
        self.summary = Some(Transit { least, high: high.clamp(recent, recent + MOST_JITTER) });
    }
}

#[derive(Clone, Debug)]
pub struct Clock {
    /// What is added to the game's time to give this clock's.
    base: f64,
    /// As the transport had it at login.
    first_round_trip: f64,
    ups: Samples,
    downs: Samples,
    /// The server's clock less this one, and when that was.
    offset: Option<(f64, f64)>,
}

impl Clock {
    pub fn new(now: Duration, server_seconds: f64, round_trip: Duration) -> Self {
        let (ups, downs, offset) = Default::default();
        Self {
            base: server_seconds - now.as_secs_f64(),
            first_round_trip: round_trip.as_secs_f64(),
            ups,
            downs,
            offset,
        }
    }

    pub fn seconds(&self, now: Duration) -> f64 {
        now.as_secs_f64() + self.base
    }

    /// Takes an update that was due at `sent` on the server's clock, and a transit `up` that the server has measured.
    pub fn hear(&mut self, now: f64, sent: f64, up: Option<f64>) {
        self.offset = self.offset_at(now).map(|offset| (offset, now));
        self.downs.add(now, now - sent);
        if let Some(up) = up {
            self.ups.add(now, up);
            self.offset.get_or_insert((self.true_offset(), now));
        }
    }

    pub fn down(&self) -> Transit {
        self.downs.summary.unwrap_or(Transit { least: 0.0, high: 0.0 })
    }

    pub fn up(&self) -> Transit {
        let guess = self.first_round_trip - self.down().least;
        self.ups.summary.unwrap_or(Transit { least: guess, high: guess })
    }

    /// Whether a round trip has been measured.
    pub fn is_set(&self) -> bool {
        self.offset.is_some()
    }

    /// The quickest messages each way are taken to have been as quick as each other.
    fn true_offset(&self) -> f64 {
        (self.up().least - self.down().least) / 2.0
    }

    fn offset_at(&self, now: f64) -> Option<f64> {
        let (offset, then) = self.offset?;
        let most = SLEW * (now - then).max(0.0);
        Some(offset + (self.true_offset() - offset).clamp(-most, most))
    }

    pub fn server_seconds(&self, now: f64) -> Option<f64> {
        self.offset_at(now).map(|offset| now + offset)
    }
}
