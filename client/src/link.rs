//! One direction of a simulated [`Link`], with no I/O and no clock.

use std::collections::BTreeMap;
use std::time::Duration;

use hitframe_shared::Link;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// Past this, packets are dropped.
const MOST_IN_FLIGHT: usize = 65_536;

/// Packets on their way. Each waits its turn at the router, may be lost or doubled, and then travels.
#[derive(Clone, Debug)]
pub struct Pipe<T> {
    /// It can change between packets. Only its first seed counts.
    pub link: Link,
    random: Pcg64Mcg,
    lost_the_last: bool,
    /// When the router will have sent all that it holds.
    busy_until: Duration,
    in_flight: BTreeMap<(Duration, u64), T>,
    launched: u64,
}

impl<T: Clone> Pipe<T> {
    /// An empty pipe. Give the two directions of a link different seeds.
    pub fn new(link: Link) -> Self {
        Self {
            link,
            random: Pcg64Mcg::seed_from_u64(link.seed),
            lost_the_last: false,
            busy_until: Duration::ZERO,
            in_flight: BTreeMap::new(),
            launched: 0,
        }
    }

    /// Sends `packet`, which is `bytes` long. `now` is the time since any fixed moment.
    pub fn push(&mut self, now: Duration, bytes: usize, packet: T) {
        if self.link.blackout || self.in_flight.len() >= MOST_IN_FLIGHT {
            return;
        }
        let Some(departure) = self.queue(now, bytes) else { return };
        self.lost_the_last = self.happens(self.chance_of_loss());
        if self.lost_the_last {
            return;
        }
        if self.happens(self.link.duplication) {
            self.launch(departure, packet.clone());
        }
        self.launch(departure, packet);
    }

    /// The next packet that has arrived by `now`, and when it did.
    pub fn pop(&mut self, now: Duration) -> Option<(Duration, T)> {
        let ((due, _), packet) = self.in_flight.first_entry().filter(|first| first.key().0 <= now)?.remove_entry();
        Some((due, packet))
    }

    /// When the next packet arrives.
    pub fn next_due(&self) -> Option<Duration> {
        self.in_flight.first_key_value().map(|(&(due, _), _)| due)
    }

    /// When the router has sent the packet's last bit, unless its queue is full.
    fn queue(&mut self, now: Duration, bytes: usize) -> Option<Duration> {
        let Some(kbps) = self.link.bandwidth_kbps else { return Some(now) };
        if kbps == 0 || self.busy_until > now + Link::QUEUE {
            return None;
        }
        self.busy_until = self.busy_until.max(now) + Duration::from_millis(8 * bytes as u64) / kbps;
        Some(self.busy_until)
    }

    /// Gilbert's two states. A burst ends once in `burst` packets, and starts as often as makes up the mean loss.
    fn chance_of_loss(&self) -> f64 {
        let Link { loss, burst, .. } = self.link;
        if loss <= 0.0 || burst * (1.0 - loss) <= 1.0 {
            loss
        } else if self.lost_the_last {
            1.0 - 1.0 / burst
        } else {
            loss / (burst * (1.0 - loss))
        }
    }

    fn launch(&mut self, departure: Duration, packet: T) {
        let Link { round_trip, jitter, reordering, .. } = self.link;
        let round_trip = (round_trip + jitter.mul_f64(2.0 * self.random.random::<f64>())).saturating_sub(jitter);
        let held = if self.happens(reordering) { Link::HOLD } else { Duration::ZERO };
        self.launched += 1;
        self.in_flight.insert((departure + round_trip / 2 + held, self.launched), packet);
    }

    fn happens(&mut self, chance: f64) -> bool {
        self.random.random::<f64>() < chance
    }
}
