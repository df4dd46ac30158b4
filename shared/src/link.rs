//! What a simulated network link is asked to do. The client SDK plays it, and the viewer adjusts it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// What a simulated link does to UDP packets, the same each way. The default does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Link {
    /// There and back. Each way takes half.
    pub round_trip: Duration,
    /// The most by which a round trip is longer or shorter. Each way takes half, so packets can overtake each other.
    pub jitter: Duration,
    /// The share of packets lost, from 0 to 1.
    pub loss: f64,
    /// The mean number of packets lost in a row. If chance alone gives as many, each is lost independently.
    pub burst: f64,
    /// The share of packets that arrive twice.
    pub duplication: f64,
    /// The share of packets that are held back by [`Link::HOLD`], so that later ones overtake them.
    pub reordering: f64,
    /// Kilobits of UDP payload in a second. Left out: no limit.
    pub bandwidth_kbps: Option<u32>,
    /// Nothing that is sent arrives.
    pub blackout: bool,
    /// Makes the faults repeatable.
    pub seed: u64,
}

impl Link {
    /// How late a reordered packet is: longer than the time between two updates.
    pub const HOLD: Duration = Duration::from_millis(60);
    /// The router's queue. A packet that would wait longer for its turn at the bandwidth is dropped.
    pub const QUEUE: Duration = Duration::from_millis(200);

    /// Whether it leaves every packet alone.
    pub fn is_clean(&self) -> bool {
        Self { burst: 0.0, seed: 0, ..*self } == Self::default()
    }
}

/// A link that can be changed while clients use it. Clones are the same link.
#[derive(Clone, Debug)]
pub struct LinkHandle(Arc<Mutex<Shared>>);

#[derive(Debug)]
struct Shared {
    link: Link,
    users: u64,
}

impl LinkHandle {
    /// Starts as `link`.
    pub fn new(link: Link) -> Self {
        Self(Arc::new(Mutex::new(Shared { link, users: 0 })))
    }

    /// The link as it is now.
    pub fn get(&self) -> Link {
        self.lock().link
    }

    /// Holds for each packet sent from now on.
    pub fn set(&self, link: Link) {
        self.lock().link = link;
    }

    /// The link with a seed for one more client, so that no two meet the same faults.
    pub fn for_next_client(&self) -> Link {
        let mut shared = self.lock();
        shared.users += 1;
        Link { seed: shared.link.seed.wrapping_add(shared.users), ..shared.link }
    }

    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A clean link that nobody can change needs no simulating.
impl From<Link> for Option<LinkHandle> {
    fn from(link: Link) -> Self {
        (!link.is_clean()).then(|| LinkHandle::new(link))
    }
}
