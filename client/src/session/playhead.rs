//! Which moment of the server's time to draw.

use std::time::Duration;

use super::Catalogue;

/// With two updates in hand, one can be lost. The rest is for jitter.
const SPARE_SECONDS: f64 = 0.01;
/// The time over which a lead or a lag is worked off.
const SLEW_SECONDS: f64 = 0.25;
const FASTEST: f64 = 1.25;
/// A lag that only an outage leaves. Playing it out would keep the player in the past for seconds.
const SKIP_SECONDS: f64 = 0.4;

/// Follows the newest update at a delay. It changes pace and never goes back, through pauses, steps and slow motion.
#[derive(Clone, Debug)]
pub struct Playhead {
    tick_rate: f64,
    delay_seconds: f64,
    newest: u64,
    heard: Duration,
    speed: f64,
    tick: f64,
    drawn: Option<Duration>,
}

impl Playhead {
    pub fn new(now: Duration, tick: u64, catalogue: &Catalogue) -> Self {
        let tick_rate = f64::from(catalogue.tick_rate);
        let delay_seconds = 2.0 / f64::from(catalogue.send_rate) + SPARE_SECONDS;
        Self { tick_rate, delay_seconds, newest: tick, heard: now, speed: 1.0, tick: tick as f64, drawn: None }
    }

    pub fn tick(&self) -> f64 {
        self.tick
    }

    /// The tick on screen, once anything has been drawn.
    pub fn drawn_tick(&self) -> Option<f64> {
        self.drawn.map(|_| self.tick)
    }

    pub fn hear(&mut self, now: Duration, tick: u64, speed: f32) {
        if tick > self.newest {
            (self.newest, self.heard) = (tick, now);
        }
        if tick == self.newest && (0.0..=1.0).contains(&speed) {
            self.speed = speed.into();
        }
    }

    pub fn advance(&mut self, now: Duration) -> f64 {
        let seconds = self.drawn.replace(now).map_or(0.0, |drawn| now.saturating_sub(drawn).as_secs_f64());
        let (newest, pace) = (self.newest as f64, self.tick_rate * self.speed);
        let (target, step) = if self.speed == 0.0 {
            (newest, self.tick_rate * seconds)
        } else {
            // In slow motion the next tick is further off than the next update.
            let delay = pace * self.delay_seconds + 1.0 - self.speed;
            let target = newest.min(newest + pace * now.saturating_sub(self.heard).as_secs_f64() - delay);
            let lag = target - self.tick - pace * seconds;
            (target, pace * seconds + lag * (seconds / SLEW_SECONDS).min(1.0))
        };
        self.tick = newest.min(self.tick + step.clamp(0.0, FASTEST * self.tick_rate * seconds));
        if target - self.tick > (SKIP_SECONDS + self.delay_seconds) * self.tick_rate {
            self.tick = target;
        }
        self.tick
    }
}
