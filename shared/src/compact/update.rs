//! One datagram: a header, and parcels of entries.

use super::bits::layout;
use super::{Bits, Change, Own, Reader, Snapshot, Writer};
use crate::limits::{MAX_ACTORS, TICK_RATE};

/// The number nearest to `near` whose low `bits` are `low`.
pub fn unwrapped(low: u32, bits: u32, near: u64) -> u64 {
    let ahead = (low.wrapping_sub(near as u32) << (32 - bits)).cast_signed() >> (32 - bits);
    near.saturating_add_signed(ahead.into())
}

/// What every datagram starts with. Its counters are low bits, to be [`unwrapped`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Header {
    /// The number of the last parcel of this update.
    pub sequence: [u8; 3],
    /// The last tick that ran.
    pub tick: u16,
    /// The server's time when it was due, in tick periods. It goes on in a pause.
    pub beat: u16,
    /// Counts reloads, so that nothing is read by the wrong pack.
    pub epoch: u8,
    /// The share of full speed at which ticks run, if not all of it.
    pub speed: Option<f32>,
    /// In one datagram of each update.
    pub status: Option<Status>,
}

/// What an update says about the client itself.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Status {
    /// Someone has the viewer open.
    pub watched: bool,
    /// The low bits of the highest order sequence that has arrived.
    pub acknowledged: u16,
    /// By how much that is above the highest that has acted.
    pub waiting: u32,
    /// The arrival of the client's latest receipt, less its stamp, in [steps](Self::TRANSIT_STEP).
    pub transit: Option<i32>,
    /// Left out: it has predicted its state at this tick rightly, or does not predict.
    pub own: Option<Own>,
}

impl Status {
    /// In microseconds.
    pub const TRANSIT_STEP: i32 = 100;
}

/// Where a parcel belongs, relative to its datagram's header.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ParcelHead {
    /// How many parcels before the header's it is.
    pub back: u32,
    /// How many parcels of its update come before it.
    pub before: u32,
    /// It is the last of its update.
    pub last: bool,
    /// How many ticks before the header's its update was.
    pub ticks_back: u32,
    /// The ticks that its update covers.
    pub span: u32,
}

/// What a parcel says about one actor.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    /// Its changes, each with its place among the ticks of the span.
    Changes(Vec<(u32, Change)>),
    /// All of it, after the last of those ticks.
    Snapshot(Snapshot),
}

/// The part of an update that is acknowledged, lost or repeated as one.
#[derive(Clone, Debug, PartialEq)]
pub struct Parcel {
    /// Where it belongs.
    pub head: ParcelHead,
    /// In rising order of slot.
    pub entries: Vec<(usize, Entry)>,
}

/// A datagram, as a client reads it.
#[derive(Clone, Debug, PartialEq)]
pub struct Update {
    /// Its header.
    pub header: Header,
    /// The whole bytes that it takes.
    pub header_bytes: usize,
    /// Oldest first.
    pub parcels: Vec<Parcel>,
}

layout!(struct Header { sequence, tick, beat, epoch, speed, status });
layout!(struct Status { watched, acknowledged, waiting, transit @ 10, own });
layout!(struct ParcelHead { back, before, last, ticks_back, span @ 2 });

/// Writes one actor's entry as the ticks of a span go by.
#[derive(Clone, Debug, Default)]
pub struct EntryWriter {
    bits: Writer,
    ticks: u32,
}

impl EntryWriter {
    /// Adds the change of the tick at `place` in the span.
    #[inline]
    pub fn add(&mut self, place: u32, change: &Change) {
        self.skip_to(place);
        true.write(&mut self.bits, 0);
        change.write(&mut self.bits, 0);
        self.ticks += 1;
    }

    #[inline]
    fn skip_to(&mut self, place: u32) {
        if self.bits.bits() == 0 {
            false.write(&mut self.bits, 0);
        }
        (self.ticks..place).for_each(|_| false.write(&mut self.bits, 0));
        self.ticks = place;
    }

    /// The entry for a span of so many ticks, if anything changed in it.
    #[inline]
    pub fn changes(&mut self, span: u32) -> Option<&Writer> {
        (self.ticks > 0).then(|| {
            self.skip_to(span);
            &self.bits
        })
    }

    /// The entry that holds `snapshot` instead.
    pub fn snapshot(&mut self, snapshot: &Snapshot) -> &Writer {
        self.clear();
        true.write(&mut self.bits, 0);
        snapshot.write(&mut self.bits, 0);
        &self.bits
    }

    /// Starts a new span.
    #[inline]
    pub fn clear(&mut self) {
        self.bits.clear();
        self.ticks = 0;
    }
}

/// The bits that give the order of a parcel's gaps.
const ORDER_BITS: u32 = 4;

/// Writes the entries of one parcel, in rising order of slot.
#[derive(Clone, Debug, Default)]
pub struct ParcelWriter {
    entries: Writer,
    count: u32,
    order: u32,
    next_slot: usize,
}

impl ParcelWriter {
    /// The most bits that the slot of an entry takes.
    pub const SLOT_BITS: usize = 40;
    /// That, and the most that a parcel takes beside its entries.
    pub const SLACK_BITS: usize = Self::SLOT_BITS + 128;

    /// Starts a parcel whose slots are about `spacing` apart.
    pub fn restart(&mut self, spacing: usize) {
        self.entries.clear();
        (self.count, self.order, self.next_slot) = (0, (spacing * 2 / 3).max(1).ilog2().min(15), 0);
    }

    /// The bits of its entries so far.
    #[inline]
    pub fn bits(&self) -> usize {
        self.entries.bits()
    }

    /// Adds `entries` while it stays about within `most_bits`, and returns how many. Each is a slot, and bits as
    /// [`Writer::put_bytes`] takes them.
    #[inline]
    pub fn fill<'a>(&mut self, entries: impl Iterator<Item = (usize, &'a [u8], usize)>, most_bits: usize) -> usize {
        let (mut out, order, mut next_slot) = (std::mem::take(&mut self.entries), self.order, self.next_slot);
        let mut count = 0;
        for (slot, bytes, bits) in entries {
            if out.bits() + bits > most_bits {
                break;
            }
            ((slot - next_slot) as u32).write(&mut out, order);
            out.put_bytes(bytes, bits);
            (count, next_slot) = (count + 1, slot + 1);
        }
        (self.entries, self.count, self.next_slot) = (out, self.count + count, next_slot);
        count as usize
    }

    /// Adds it to a datagram.
    pub fn write(&self, head: ParcelHead, out: &mut Writer) {
        Some(head).write(out, 0);
        self.count.write(out, 3);
        out.put(self.order, ORDER_BITS);
        out.append(&self.entries);
    }
}

impl Parcel {
    fn read(from: &mut Reader) -> Option<Self> {
        let head = ParcelHead::read(from, 0).filter(|head| head.span <= *TICK_RATE.end())?;
        let (count, order, mut next) = (u32::read(from, 3)?, from.get(ORDER_BITS)?, 0_usize);
        let entry = |_| {
            let slot = next.checked_add(u32::read(from, order)? as usize).filter(|&slot| slot < MAX_ACTORS)?;
            next = slot + 1;
            if bool::read(from, 0)? {
                return Some((slot, Entry::Snapshot(Snapshot::read(from, 0)?)));
            }
            let mut changes = Vec::new();
            for place in 0..head.span {
                changes.extend(Option::<Change>::read(from, 0)?.map(|change| (place, change)));
            }
            Some((slot, Entry::Changes(changes)))
        };
        Some(Self { head, entries: (0..count).map(entry).collect::<Option<_>>()? })
    }
}

impl Update {
    /// Nothing if `datagram` is not one. Each parcel follows a 1, and a 0 or the datagram's end follows the last.
    pub fn read(datagram: &[u8]) -> Option<Self> {
        let from = &mut Reader::new(datagram);
        let mut update = Self { header: Header::read(from, 0)?, header_bytes: from.bytes_read(), parcels: Vec::new() };
        while bool::read(from, 0) == Some(true) {
            update.parcels.push(Parcel::read(from)?);
        }
        Some(update)
    }
}
