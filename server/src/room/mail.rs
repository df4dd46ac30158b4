//! What passes between a room and the transport.

use std::time::Duration;

use bytes::Bytes;
use hitframe_shared::wire::{ClientMessage, Login, ServerMessage, server_message};
use prost::Message;

use super::Secret;

/// Names one connection for as long as the server runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ConnectionId(pub u64);

/// What a connection brings.
#[derive(Clone, Debug)]
pub enum Inbound {
    /// Its first message.
    Login {
        /// Who it wants to be.
        login: Login,
        /// The largest datagram that it takes, or 0 if it takes none.
        datagram_bytes: usize,
        /// Random bytes, with which it can come back if it asks to.
        secret: Secret,
    },
    /// Any later one.
    Message {
        /// The message.
        message: ClientMessage,
        /// The connection's round trip, as the transport measures it.
        round_trip: Duration,
        /// When it came, on the clock whose tick periods [`Room::beat`](super::Room::beat) counts.
        arrived: Duration,
    },
    /// One end has closed it.
    Closed,
    /// It has fallen silent.
    Lost,
}

/// What to send to one connection.
#[derive(Clone, Debug)]
pub struct Mail {
    /// Which one.
    pub to: ConnectionId,
    /// Bytes for its stream: whole messages, each with its length.
    pub stream: Vec<Bytes>,
    /// The datagrams of one update. They may be dropped.
    pub datagrams: Vec<Bytes>,
    /// Close it once the stream has been delivered.
    pub close: bool,
}

impl Mail {
    pub(super) fn empty(to: ConnectionId) -> Self {
        Self { to, stream: Vec::new(), datagrams: Vec::new(), close: false }
    }

    pub(super) fn on_stream(to: ConnectionId, body: server_message::Body) -> Self {
        Self { stream: vec![ServerMessage::from(body).encode_length_delimited_to_vec().into()], ..Self::empty(to) }
    }
}
