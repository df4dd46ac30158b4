//! How many bytes a client gets in one update, and whose news they go to.

use std::time::Duration;

use hitframe_shared::pack::Rules;

use super::interest::Known;

/// Actors within about this many metres matter alike.
const CLOSE: f32 = 2.0;
/// A round trip this much above the shortest means that updates are queueing on the way.
const QUEUEING: Duration = Duration::from_millis(100);
/// By how much the shortest round trip is let rise in each update, in case the route has changed.
const FORGETTING: Duration = Duration::from_micros(200);
const LEAST_BYTES: usize = 128;
const GROWTH_BYTES: usize = 8;
/// A round trip that holds this steady for so many of the smallest updates is a longer route, and no queue of ours.
const STEADY: Duration = Duration::from_millis(40);
const STEADY_UPDATES: u32 = 20;

/// One actor's news, as an encoder holds it.
#[derive(Clone, Copy, Debug)]
pub struct Listing {
    pub slot: u32,
    /// Its place in the view.
    pub known: u32,
    pub start: u32,
    pub bits: u32,
}

/// What an encoder leaves of a budget for the actors.
#[derive(Clone, Copy, Debug)]
pub struct Spare {
    /// The bytes that go to other things.
    pub less: usize,
    /// How often each entry is sent.
    pub copies: usize,
}

impl Spare {
    pub fn of(self, bytes: usize) -> usize {
        bytes.saturating_sub(self.less) / self.copies
    }
}

/// Keeps a client's budget below what its link carries.
#[derive(Clone, Copy, Debug, Default)]
pub struct Throttle {
    round_trip: Duration,
    shortest: Option<Duration>,
    /// Left out: the link has never been full.
    ceiling: Option<usize>,
    /// A round trip at the lowest ceiling, and the updates for which it has held.
    steady: (Duration, u32),
}

impl Throttle {
    pub fn hear(&mut self, round_trip: Duration) {
        self.round_trip = round_trip;
        self.shortest = Some(self.shortest.map_or(round_trip, |shortest| shortest.min(round_trip)));
    }

    /// The bytes of the next update, if there is a limit.
    pub fn bytes(&self, rules: &Rules) -> Option<usize> {
        let most = (rules.send_budget / rules.updates_per_second()) as usize;
        (rules.send_budget > 0).then(|| self.ceiling.map_or(most, |ceiling| ceiling.min(most)))
    }

    pub fn note_sent(&mut self, bytes: usize) {
        let Some(shortest) = &mut self.shortest else { return };
        let holds = self.ceiling == Some(LEAST_BYTES) && self.round_trip.abs_diff(self.steady.0) < STEADY;
        self.steady = if holds { (self.steady.0, self.steady.1 + 1) } else { (self.round_trip, 0) };
        let is_new_route = self.steady.1 == STEADY_UPDATES;
        *shortest = if is_new_route { self.round_trip } else { (*shortest + FORGETTING).min(self.round_trip) };
        self.ceiling = if self.round_trip > *shortest + QUEUEING {
            Some((self.ceiling.unwrap_or(bytes).min(bytes) * 15 / 16).max(LEAST_BYTES))
        } else {
            self.ceiling.map(|ceiling| ceiling.saturating_add(GROWTH_BYTES))
        };
    }
}

/// Leaves in `listed` what fits in `bytes`. The rest is owed, and matters more with each update.
///
/// The bytes go to what matters most for its size. But where news is `chained`, an actor who is passed over once costs a
/// snapshot. Then the nearest of those that are up to date get up to two thirds first, so that they stay true.
pub fn cut(
    listed: &mut Vec<Listing>,
    view: &mut [Known],
    bytes: Option<usize>,
    chained: bool,
    update: u64,
    distance: impl Fn(usize) -> f32,
) {
    if let Some(bits) = bytes.map(|bytes| 8 * bytes).filter(|&bits| listed.iter().map(cost).sum::<usize>() > bits) {
        let waited = |listing: &Listing| {
            Some(view[listing.known as usize].owed).filter(|&owed| owed > 0).map(|owed| update - owed)
        };
        // Positive floats are in the order of their bits.
        let far = |listing: &Listing| CLOSE + distance(listing.slot as usize);
        listed.sort_by_cached_key(|listing| (waited(listing).is_some(), far(listing).to_bits()));
        let current = listed.partition_point(|listing| waited(listing).is_none());
        let nearest = fitting(&listed[..current], if chained { bits * 2 / 3 } else { 0 });
        listed[nearest..].sort_by_cached_key(|listing| {
            (far(listing) * cost(listing) as f32 / (waited(listing).unwrap_or(0) + 1) as f32).to_bits()
        });
        let kept = fitting(listed, bits).max(nearest + 1).min(listed.len());
        listed.drain(kept..).for_each(|listing| view[listing.known as usize].owe(update));
        listed.sort_unstable_by_key(|listing| listing.slot);
    }
    for listing in listed {
        let known = &mut view[listing.known as usize];
        if known.owed != 0 {
            (known.owed, known.told) = (0, update);
        }
    }
}

/// Its bits, and a byte for saying whose it is.
fn cost(listing: &Listing) -> usize {
    listing.bits as usize + 8
}

/// How many of `listed` fit in so many `bits`.
fn fitting(listed: &[Listing], bits: usize) -> usize {
    let left = listed.iter().scan(bits, |left, listing| left.checked_sub(cost(listing)).inspect(|less| *left = *less));
    left.count()
}
