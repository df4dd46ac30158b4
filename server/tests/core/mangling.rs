//! What a hostile server makes of an honest message. Most of it can still be read, and so gets past the decoder.

use hitframe_shared::compact::*;
use hitframe_shared::wire::{LoginRes, PlayerInfo, ServerMessage, server_message};
use prost::Message;
use rand::seq::{IndexedMutRandom, IndexedRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

const REALS: [f32; 9] = [f32::NAN, f32::INFINITY, f32::MAX, f32::MIN, 1e20, -1e9, 31_000.0, 900.0, 1e-42];

pub struct Mangler(pub Pcg32);

/// A datagram of `header` and one parcel.
pub fn datagram(header: &Header, head: ParcelHead, entries: &[(usize, Entry)]) -> Vec<u8> {
    let (mut out, mut parcel) = (Writer::default(), ParcelWriter::default());
    header.write(&mut out, 0);
    for (slot, news) in entries {
        let mut entry = EntryWriter::default();
        let bits = match news {
            Entry::Snapshot(snapshot) => Some(entry.snapshot(snapshot)),
            Entry::Changes(changes) => {
                changes.iter().filter(|(place, _)| *place < head.span).for_each(|(place, it)| entry.add(*place, it));
                entry.changes(head.span)
            }
        };
        let Some(bits) = bits else { continue };
        let padded = [bits.as_bytes(), &[0; 8]].concat();
        parcel.fill([(*slot, &padded[..], bits.bits())].into_iter(), usize::MAX);
    }
    parcel.write(head, &mut out);
    out.to_bytes()
}

impl Mangler {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    /// Of any length, and often the largest.
    fn whole(&mut self) -> u32 {
        if self.0.random_ratio(1, 4) { u32::MAX } else { self.0.random::<u32>() >> self.0.random_range(0..32) }
    }

    fn tick(&mut self) -> u64 {
        u64::MAX >> *[0, 1, 17, 24, 32, 50, 63].choose(&mut self.0).unwrap()
    }

    fn real(&mut self) -> f32 {
        *REALS.choose(&mut self.0).unwrap()
    }

    /// `value` with an odd number written over its bits somewhere, or one put in there.
    fn bits<T: Bits>(&mut self, value: T) -> T {
        let mut honest = Writer::default();
        value.write(&mut honest, 0);
        let bytes = honest.to_bytes();
        let mut attempt = |_| {
            let (mut from, mut out) = (Reader::new(&bytes), Writer::default());
            (0..self.0.random_range(0..honest.bits())).for_each(|_| out.put(from.get(1).unwrap(), 1));
            match self.0.random_range(0..3) {
                0 => self.whole().write(&mut out, self.0.random_range(0..8)),
                1 => self.real().write(&mut out, 0),
                _ => Some(self.real()).write(&mut out, 0),
            }
            from.get(*[0, 1, 4, 32].choose(&mut self.0).unwrap());
            std::iter::from_fn(|| from.get(1)).for_each(|bit| out.put(bit, 1));
            (0..8).for_each(|_| out.put(self.0.random(), 32));
            T::read(&mut Reader::new(&out.to_bytes()), 0)
        };
        (0..20).find_map(&mut attempt).unwrap_or(value)
    }

    fn bytes(&mut self, bytes: &mut Vec<u8>) {
        let place = self.0.random_range(0..=bytes.len());
        match self.0.random_range(0..3) {
            0 => bytes.truncate(place),
            1 => bytes[place..].iter_mut().for_each(|byte| *byte = self.0.random()),
            _ => bytes.choose_mut(&mut self.0).into_iter().for_each(|byte| *byte ^= 1 << self.0.random_range(0..8)),
        }
    }

    /// A motor with one float, or one number of a byte, replaced.
    pub fn motor(&mut self, mut bytes: Vec<u8>) -> Vec<u8> {
        let place = self.0.random_range(0..bytes.len());
        let (length, odd) = match self.0.random_range(0..4) {
            0 => (1, postcard::to_stdvec(&self.whole()).unwrap()),
            1 => (1, postcard::to_stdvec(&self.tick()).unwrap()),
            _ => (4, self.real().to_le_bytes().into()),
        };
        bytes.splice(place..bytes.len().min(place + length), odd);
        bytes
    }

    pub fn datagram(&mut self, honest: &[u8]) -> Vec<u8> {
        let Update { mut header, mut parcels, .. } = Update::read(honest).unwrap();
        let Parcel { mut head, mut entries } = parcels.pop().unwrap();
        let status = header.status.get_or_insert_default();
        match self.0.random_range(0..24) {
            0 => return Vec::from_iter((0..self.0.random_range(0..200)).map(|_| self.0.random::<u8>())),
            1 | 2 => {
                let mut bytes = honest.to_vec();
                self.bytes(&mut bytes);
                return bytes;
            }
            3 => header = self.bits(header),
            4 => head = self.bits(head),
            5 => header.tick = self.0.random(),
            6 => status.transit = Some(self.whole().cast_signed() >> 1),
            _ => {
                if let Some(own) = &mut status.own {
                    let bytes = self.motor(own.motor.iter().map(|byte| byte.unwrap_or(0)).collect());
                    own.motor = bytes.into_iter().map(Some).collect();
                }
                for (_, entry) in &mut entries {
                    match entry {
                        Entry::Snapshot(snapshot) => *snapshot = self.bits(*snapshot),
                        Entry::Changes(changes) => changes.iter_mut().for_each(|(_, it)| *it = self.bits(*it)),
                    }
                }
            }
        }
        datagram(&header, ParcelHead { span: head.span.min(200), ..head }, &entries)
    }

    fn player(&mut self, player: &mut PlayerInfo) {
        match self.0.random_range(0..4) {
            0 => player.tick = self.tick(),
            1 => player.actor_id = self.whole().cast_signed(),
            2 => (player.hp, player.direction) = (self.whole().cast_signed(), self.real()),
            _ => player.transform = Some(glam::Vec3::new(self.real(), self.real(), self.real()).into()),
        }
    }

    fn answer(&mut self, answer: &mut LoginRes) {
        match self.0.random_range(0..6) {
            0 => answer.beat = self.tick(),
            1 => (answer.acknowledged, answer.acted) = (self.whole(), self.whole()),
            2 => answer.other_players.iter_mut().for_each(|player| self.player(player)),
            3 => answer.my_player.iter_mut().for_each(|player| self.player(player)),
            _ => answer.own = self.motor(answer.own.to_vec()).into(),
        }
    }

    pub fn stream(&mut self, honest: &[u8]) -> Vec<u8> {
        let mut message = ServerMessage::decode(honest).unwrap();
        match message.body.as_mut().unwrap() {
            server_message::Body::LoginRes(answer) | server_message::Body::Reloaded(answer) => self.answer(answer),
            server_message::Body::Online(online) => online.player.iter_mut().for_each(|player| self.player(player)),
            server_message::Body::Happenings(bytes) => {
                let mut out = Writer::default();
                self.bits(Happenings::read(&mut Reader::new(bytes), 0).unwrap()).write(&mut out, 0);
                let mut odd = out.to_bytes();
                if self.0.random_ratio(1, 50) {
                    self.bytes(&mut odd);
                }
                *bytes = odd.into();
            }
            _ => {}
        }
        message.encode_to_vec()
    }
}
