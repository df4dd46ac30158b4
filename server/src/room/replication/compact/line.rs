//! What one client of the compact encoding has been sent, and what it says that it has received and predicted.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::time::Duration;

use hitframe_shared::Tick;
use hitframe_shared::compact::{Digester, Own, ParcelWriter, REMEMBERED_UPDATES, Status};
use hitframe_shared::wire::Receipt;
use hitframe_sim::Actor;

use crate::room::intake::Intake;
use crate::room::replication::Moment;

/// More than the ticks by which a client can be ahead.
const CLAIMS: usize = 256;

/// A parcel whose fate is not known.
#[derive(Clone, Debug)]
pub struct Sent {
    pub update: u64,
    pub slots: RangeInclusive<usize>,
}

#[derive(Debug)]
pub struct Line {
    /// The number of the last parcel. Those that are pending are the last so many.
    pub(super) sequence: u64,
    pub(super) pending: VecDeque<Sent>,
    lost: Vec<Sent>,
    /// The parcels of the last update, with the low bits of its tick and its span.
    pub(super) previous: (Vec<ParcelWriter>, u16, u32),
    lossy: bool,
    transit: Option<i32>,
    predicts: bool,
    /// By tick, wrapping: the low bits of that tick, and the digest that the client predicted.
    claims: Box<[Option<(u16, u16)>; CLAIMS]>,
    digester: Digester,
    /// The ids of the projectiles that it knows of, in rising order.
    pub(super) projectiles: Vec<u32>,
}

impl Default for Line {
    fn default() -> Self {
        let (sequence, pending, lost, previous, lossy, transit, digester, projectiles) = Default::default();
        let claims = Box::new([None; CLAIMS]);
        Self { sequence, pending, lost, previous, lossy, transit, predicts: false, claims, digester, projectiles }
    }
}

impl Line {
    /// Takes a receipt that arrived at that time on the server's clock.
    pub fn hear(&mut self, receipt: &Receipt, arrived: Duration) {
        let transit = (arrived.as_micros() as u32).wrapping_sub(receipt.stamp).cast_signed();
        (self.transit, self.lossy) = (Some(transit.div_euclid(Status::TRANSIT_STEP)), receipt.lossy);
        self.predicts = receipt.predicted_tick.is_some();
        let ticks = (0..=receipt.predicted_tick.unwrap_or(0)).rev();
        for (tick, digest) in ticks.zip(receipt.digests.as_chunks().0).take(CLAIMS) {
            self.claims[tick as usize % CLAIMS] = Some((tick as u16, u16::from_le_bytes(*digest)));
        }
        self.settle(receipt);
    }

    /// A client applies nothing that is older than the newest update it has, so the fate of all before that is known.
    fn settle(&mut self, receipt: &Receipt) {
        let first = self.sequence + 1 - self.pending.len() as u64;
        let newest = receipt.newest.checked_sub(first).and_then(|index| self.pending.get(usize::try_from(index).ok()?));
        let Some(&Sent { update: newest, .. }) = newest else { return };
        let missing = receipt.missing.as_chunks().0;
        for sequence in first.. {
            let Some(sent) = self.pending.pop_front_if(|sent| sent.update < newest) else { break };
            let back = (receipt.newest - sequence) as u32;
            if missing.iter().any(|&[start, length]| back <= start && start - back < length) {
                self.lost.push(sent);
            }
        }
    }

    /// The parcels that the client has missed, or has not spoken of for as long as it would remember.
    pub(super) fn take_lost(&mut self, update: u64) -> impl Iterator<Item = Sent> {
        while let Some(sent) = self.pending.pop_front_if(|sent| update - sent.update >= REMEMBERED_UPDATES.into()) {
            self.lost.push(sent);
        }
        self.lost.drain(..)
    }

    pub(super) fn forget_parcels(&mut self) {
        self.pending.clear();
        self.lost.clear();
        self.previous.0.clear();
    }

    pub(super) fn is_lossy(&self) -> bool {
        self.lossy
    }

    pub fn status(&mut self, viewer: &Actor, intake: &Intake, moment: Moment, now: Tick) -> Status {
        let claim = self.claims[now.0 as usize % CLAIMS];
        let is_wrong = self.predicts && claim != Some((now.0 as u16, self.digester.digest(&viewer.motor)));
        Status {
            watched: moment.watched,
            acknowledged: intake.acknowledged() as u16,
            waiting: intake.sequences_waiting(),
            transit: self.transit.take(),
            own: is_wrong.then(|| Own::new(&viewer.motor, intake.lateness.orders, intake.lateness.ticks)),
        }
    }
}
