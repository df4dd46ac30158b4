//! Lays the entries of one client's update in as few datagrams as hold them.

use bytes::Bytes;
use hitframe_shared::compact::{Bits, Header, ParcelHead, ParcelWriter, Writer};

use super::line::Sent;
use super::{Compact, Line};
use crate::room::replication::budget::Listing;

/// A header with no status.
const BARE_HEADER_BITS: usize = 128;

/// It is kept between clients only so that little is allocated.
#[derive(Debug, Default)]
pub struct Packer {
    parcels: Vec<ParcelWriter>,
    spare: Vec<ParcelWriter>,
    datagram: Writer,
}

impl Compact {
    pub fn pack(
        &mut self,
        mut header: Header,
        line: &mut Line,
        listed: &[Listing],
        update: u64,
        limit: usize,
    ) -> Vec<Bytes> {
        let (Packer { parcels, spare, datagram }, encoded) = (&mut self.packer, &self.replicas.bytes);
        let room = 8 * limit - ParcelWriter::SLACK_BITS;
        datagram.clear();
        header.write(datagram, 0);

        let spacing = listed.last().map_or(1, |last| last.slot as usize / listed.len());
        let (mut rest, mut taken) = (listed, datagram.bits());
        while parcels.is_empty() || !rest.is_empty() {
            let mut parcel = spare.pop().unwrap_or_default();
            parcel.restart(spacing);
            let free = room.saturating_sub(std::mem::replace(&mut taken, BARE_HEADER_BITS));
            let entries = rest.iter().map(|it| (it.slot as usize, &encoded[it.start as usize..], it.bits as usize));
            let count = parcel.fill(entries, free);
            let held = rest.split_off(..count).unwrap_or_default();
            let ends = held.first().zip(held.last());
            let slots = ends.map_or(usize::MAX..=usize::MAX, |(first, last)| first.slot as usize..=last.slot as usize);
            line.pending.push_back(Sent { update, slots });
            parcels.push(parcel);
        }

        line.sequence += parcels.len() as u64;
        let [low, middle, high, ..] = line.sequence.to_le_bytes();
        header.sequence = [low, middle, high];
        let (earlier, earlier_tick, earlier_span) = &line.previous;
        let repeated = if line.is_lossy() { &earlier[..] } else { &[] };
        let updates =
            [(repeated, header.tick.wrapping_sub(*earlier_tick), *earlier_span), (parcels, 0, self.replicas.span)];
        let (mut back, mut datagrams) = ((repeated.len() + parcels.len()) as u32, Vec::with_capacity(1));
        datagram.clear();
        header.write(datagram, 0);
        header.status = None;
        for (parcels, ticks_back, span) in updates {
            for (parcel, before) in parcels.iter().zip(0..) {
                if datagram.bits() + parcel.bits() > room + ParcelWriter::SLOT_BITS {
                    datagrams.push(datagram.to_bytes().into());
                    datagram.clear();
                    header.write(datagram, 0);
                }
                back -= 1;
                let last = before as usize + 1 == parcels.len();
                parcel.write(ParcelHead { back, before, last, ticks_back: ticks_back.into(), span }, datagram);
            }
        }
        datagrams.push(datagram.to_bytes().into());

        spare.append(&mut line.previous.0);
        line.previous.0.append(parcels);
        (line.previous.1, line.previous.2) = (header.tick, self.replicas.span);
        datagrams
    }
}
