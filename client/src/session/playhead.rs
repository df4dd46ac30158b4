//! Which moments of the server's time to draw: one for the others, in the past, and one for the own actor, in the future.

use super::Catalogue;
use super::clock::Clock;
use super::outbox::LEAST_PAUSE;

/// For the rounding of times, and a thread that wakes late.
const SPARE_SECONDS: f64 = 0.003;
/// The time over which a lead or a lag is worked off.
const SLEW_SECONDS: f64 = 0.25;
const FASTEST: f64 = 1.25;
/// A lag that only an outage leaves. Playing it out would keep the player in the past for seconds.
const SKIP_SECONDS: f64 = 0.4;
/// A lag that is left until a skill is over, since the server rewinds all of a skill alike.
const BEARABLE_SECONDS: f64 = 0.03;
/// How far past the newest update others are drawn, and how far past its usual lead the own actor is, before they wait.
const GUESS_SECONDS: f64 = 0.25;
const PREDICT_SECONDS: f64 = 1.0;
/// The longest round trip that is predicted across. The server reports half of it, and could say anything.
const LEAD_SECONDS: f64 = 4.0;

/// How ticks map onto the server's clock.
#[derive(Clone, Copy, Debug)]
pub struct Anchor {
    pub tick: u64,
    pub beat: u64,
    pub speed: f64,
}

/// Both moments, as fractional ticks. They change pace and never go back, through pauses, steps and slow motion.
#[derive(Clone, Debug)]
pub struct Playheads {
    /// That of the newest update.
    pub anchor: Anchor,
    pub others: f64,
    pub own: f64,
    moved: f64,
}

impl Playheads {
    pub fn new(now: f64, anchor: Anchor) -> Self {
        Self { anchor, others: anchor.tick as f64, own: anchor.tick as f64, moved: now }
    }

    /// Moves both to `now`. The others are drawn with so many `updates` in hand.
    pub fn advance(&mut self, now: f64, clock: &Clock, catalogue: &Catalogue, updates: u32, in_skill: bool) {
        let (rate, Anchor { tick, beat, speed }) = (f64::from(catalogue.tick_rate), self.anchor);
        let (newest, seconds) = (tick as f64, (now - self.moved).max(0.0));
        self.moved += seconds;
        let tick_at = |time: f64| newest + speed * (time * rate - beat as f64);
        let follow = |head: &mut f64, target: f64, limit: f64, skip: f64| {
            let (target, pace) = (target.min(limit), rate * speed * seconds);
            let lag = target - *head - pace;
            let step = match speed {
                0.0 => lag.min(rate * seconds),
                _ if in_skill && lag.abs() < BEARABLE_SECONDS * rate => pace,
                _ => pace + lag * (seconds / SLEW_SECONDS).min(1.0),
            };
            *head = head.max(limit.min(*head + step.min(FASTEST * rate * seconds)));
            if target - *head > skip * rate {
                *head = target;
            }
        };

        // An order is for the tick after the one on screen, and may wait for the next datagram after one that left early.
        let (up, down) = (clock.up(), clock.down());
        let round_trip = (up.high + down.least).min(LEAD_SECONDS) + LEAST_PAUSE.as_secs_f64();
        let lead = (round_trip + SPARE_SECONDS) * rate + f64::from(catalogue.ticks_per_receipt() - 1);

        // Waiting for a second update is not worth hits that the server cannot rewind far enough for.
        let [least, wanted] =
            [1, updates].map(|count| f64::from(count * catalogue.ticks_per_update()) / rate + SPARE_SECONDS);
        let rewindable = f64::from(catalogue.pack.rules.max_rewind_ms) / 1e3 - lead / rate - (down.high - down.least);
        let in_hand = if rewindable < least { wanted } else { wanted.min(rewindable) };
        // In slow motion the next tick is further off than the next update.
        let drawn = tick_at(now - down.high - in_hand) - if speed == 0.0 { 0.0 } else { 1.0 - speed };
        let guess = if speed == 1.0 && clock.is_set() { GUESS_SECONDS * rate } else { 0.0 };
        follow(&mut self.others, drawn, newest + guess, SKIP_SECONDS + in_hand);

        let limit = newest + lead + (PREDICT_SECONDS * rate).max(2.0 * f64::from(catalogue.ticks_per_update()));
        follow(&mut self.own, tick_at(now - down.least) + lead, limit, if clock.is_set() { SKIP_SECONDS } else { 0.0 });
    }
}
