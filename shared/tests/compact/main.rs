//! The compact encoding's writer and reader, against each other and against the page that specifies them.

mod round_trips;
mod vectors;

use hitframe_shared::compact::{Bits, Entry, EntryWriter, Header, Parcel, ParcelWriter, Writer};

fn bytes_of(value: &impl Bits, order: u32) -> Vec<u8> {
    let mut out = Writer::default();
    value.write(&mut out, order);
    out.to_bytes()
}

/// A datagram, through the writers that the server uses.
fn datagram(header: &Header, parcels: &[Parcel]) -> Vec<u8> {
    let (mut out, mut parcel, mut entry) = (Writer::default(), ParcelWriter::default(), EntryWriter::default());
    header.write(&mut out, 0);
    for Parcel { head, entries } in parcels {
        parcel.restart(entries.last().map_or(1, |(slot, _)| slot / entries.len()));
        for (slot, news) in entries {
            entry.clear();
            let bits = match news {
                Entry::Snapshot(snapshot) => entry.snapshot(snapshot),
                Entry::Changes(changes) => {
                    changes.iter().for_each(|(place, change)| entry.add(*place, change));
                    entry.changes(head.span).unwrap()
                }
            };
            let padded = [bits.as_bytes(), &[0; 8]].concat();
            parcel.fill([(*slot, &padded[..], bits.bits())].into_iter(), usize::MAX);
        }
        parcel.write(*head, &mut out);
    }
    out.to_bytes()
}
