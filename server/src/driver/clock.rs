//! When each tick is due. Deadlines are counted from the start, so no error adds up.

use std::time::Duration;

/// After a stall, this many overdue ticks run back to back. The rest are given up.
const MOST_OVERDUE: u64 = 8;

#[derive(Clone, Copy, Debug)]
pub struct Clock {
    rate: u64,
    beat: u64,
    skipped: u64,
}

impl Clock {
    pub fn new(rate: u32) -> Self {
        Self { rate: rate.into(), beat: 0, skipped: 0 }
    }

    /// The next deadline. Both it and `now` are times since the start.
    pub fn next_deadline(&mut self, now: Duration) -> Duration {
        let due = (now.as_nanos() * u128::from(self.rate) / 1_000_000_000) as u64;
        let given_up = due.saturating_sub(self.beat + MOST_OVERDUE);
        self.skipped += given_up;
        self.beat += given_up + 1;
        Duration::from_secs(self.beat / self.rate) + Duration::from_secs(self.beat % self.rate) / self.rate as u32
    }

    /// The tick periods from the start to the last deadline.
    pub fn beat(&self) -> u64 {
        self.beat
    }

    /// All ticks that have been given up.
    pub fn skipped(&self) -> u64 {
        self.skipped
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_of_late_wakings_adds_no_drift() {
        let (mut clock, mut deadline) = (Clock::new(60), Duration::ZERO);
        for _ in 0..60 * 86_400 {
            deadline = clock.next_deadline(deadline + Duration::from_millis(3));
        }
        assert_eq!((deadline, clock.skipped()), (Duration::from_secs(86_400), 0));
    }

    #[test]
    fn after_a_stall_it_catches_up_a_few_ticks_and_reports_the_rest() {
        let (mut clock, now) = (Clock::new(100), Duration::from_secs(1));
        let overdue =
            std::iter::repeat_with(|| clock.next_deadline(now)).take_while(|&deadline| deadline <= now).count();
        assert_eq!((overdue as u64, clock.skipped()), (MOST_OVERDUE, 100 - MOST_OVERDUE));
    }
}
