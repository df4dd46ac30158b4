//! A model of a bad network link.

use std::time::Duration;

use rand::{Rng, RngExt};

/// What a simulated link does to UDP packets. The default does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Link {
    /// There and back. Each way takes half.
    pub round_trip: Duration,
    /// The most by which a round trip is longer or shorter. Each way takes half, so packets can overtake each other.
    pub jitter: Duration,
    /// The share of packets lost each way, from 0 to 1.
    pub loss: f64,
    /// Makes the faults repeatable.
    pub seed: u64,
}

impl Link {
    /// Whether it leaves every packet alone.
    pub fn is_clean(&self) -> bool {
        self.round_trip.is_zero() && self.jitter.is_zero() && self.loss == 0.0
    }

    /// How long one packet takes one way, or none if it is lost.
    pub fn delay(&self, random: &mut impl Rng) -> Option<Duration> {
        let round_trip =
            (self.round_trip + self.jitter.mul_f64(2.0 * random.random::<f64>())).saturating_sub(self.jitter);
        (random.random::<f64>() >= self.loss).then_some(round_trip / 2)
    }
}
