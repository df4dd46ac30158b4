//! Packs actors that are already encoded into the datagrams of one update.
//!
//! ```text
//! key of ServerMessage.update | length | the WorldUpdate's other fields | (key of WorldUpdate.actors | length | actor)...
//! ```

use std::ops::Range;

use bytes::Bytes;
use hitframe_shared::wire::{Projectile, ServerOrder, WorldUpdate};
use prost::Message;
use prost::encoding::{bytes as bytes_field, message};

/// `ServerMessage.update`, `WorldUpdate.actors` and `WorldUpdate.projectiles`.
const UPDATE_FIELD: u32 = 3;
const ACTORS_FIELD: u32 = 2;
const PROJECTILES_FIELD: u32 = 6;
/// The key, and a length of up to 16,383.
const ENVELOPE_BYTES: usize = 3;

/// Appends `actor` as an entry of an update, and returns where it is.
pub fn encode_actor(actor: &ServerOrder, buffer: &mut Vec<u8>) -> Range<usize> {
    encode_entry(ACTORS_FIELD, actor, buffer)
}

/// The same for a projectile.
pub fn encode_projectile(projectile: &Projectile, buffer: &mut Vec<u8>) -> Range<usize> {
    encode_entry(PROJECTILES_FIELD, projectile, buffer)
}

fn encode_entry(field: u32, entry: &impl Message, buffer: &mut Vec<u8>) -> Range<usize> {
    let start = buffer.len();
    message::encode(field, entry, buffer);
    start..buffer.len()
}

pub struct Datagrams {
    limit: usize,
    header_bytes: usize,
    update: Vec<u8>,
    done: Vec<Bytes>,
}

impl Datagrams {
    pub fn new(header: &WorldUpdate, limit: usize) -> Self {
        let mut update = Vec::with_capacity(limit);
        header.encode_raw(&mut update);
        Self { limit, header_bytes: update.len(), update, done: Vec::new() }
    }

    /// A projectile with a long name may not fit the tiny datagrams that a client can ask for, and is left out.
    pub fn add(&mut self, entry: &[u8]) {
        if ENVELOPE_BYTES + self.header_bytes + entry.len() > self.limit {
            return;
        } else if ENVELOPE_BYTES + self.update.len() + entry.len() > self.limit {
            self.seal();
        }
        self.update.extend_from_slice(entry);
    }

    /// At least one, so that a client hears the tick when nothing has changed.
    pub fn finish(mut self) -> Vec<Bytes> {
        self.seal();
        self.done
    }

    fn seal(&mut self) {
        let mut datagram = Vec::with_capacity(ENVELOPE_BYTES + self.update.len());
        bytes_field::encode(UPDATE_FIELD, &self.update, &mut datagram);
        self.done.push(datagram.into());
        self.update.truncate(self.header_bytes);
    }
}
