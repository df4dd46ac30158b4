//! Connects the tasks of the network thread to the driver.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use bytes::Bytes;
use crossbeam_channel::Sender;
use hitframe_client::quic::DATAGRAM_BUFFER_BYTES;
use hitframe_shared::limits::{MAX_DATAGRAM_BYTES, MAX_UNREAD_BATCHES};
use quinn::Connection;
use tokio::sync::mpsc;

use super::{refuse, send_when_room};
use crate::DebugKey;
use crate::driver::{DebugRequest, Shared};
use crate::room::{ConnectionId, Inbound, Mail};

/// How many updates may wait for a slow link. More would only make each one older when it arrives.
const WAITING_UPDATES: usize = 3;

struct Line {
    connection: Connection,
    /// Dropped to close the connection once its stream is delivered.
    stream: mpsc::Sender<Vec<Bytes>>,
}

pub struct Switchboard {
    room: Sender<(ConnectionId, Inbound)>,
    driver: Sender<DebugRequest>,
    pub(super) debug_key: DebugKey,
    shared: Arc<Shared>,
    lines: RefCell<BTreeMap<ConnectionId, Line>>,
    connections: Cell<u64>,
}

impl Switchboard {
    pub fn new(
        room: Sender<(ConnectionId, Inbound)>,
        driver: Sender<DebugRequest>,
        debug_key: DebugKey,
        shared: Arc<Shared>,
    ) -> Self {
        Self { room, driver, debug_key, shared, lines: RefCell::default(), connections: Cell::new(0) }
    }

    /// Registers a player. Its stream's mail comes out of the receiver.
    pub(super) fn connect(&self, connection: Connection) -> (ConnectionId, mpsc::Receiver<Vec<Bytes>>) {
        self.connections.update(|count| count + 1);
        let (id, (stream, mail)) = (ConnectionId(self.connections.get()), mpsc::channel(MAX_UNREAD_BATCHES));
        self.lines.borrow_mut().insert(id, Line { connection, stream });
        (id, mail)
    }

    pub(super) async fn disconnect(&self, id: ConnectionId, how: Inbound) {
        self.lines.borrow_mut().remove(&id);
        self.tell_room(id, how).await;
    }

    /// The time on the server's clock.
    pub(super) fn now(&self) -> Duration {
        self.shared.start.elapsed()
    }

    pub(super) async fn tell_room(&self, from: ConnectionId, inbound: Inbound) {
        send_when_room(&self.room, (from, inbound)).await;
    }

    pub(super) async fn ask_driver(&self, request: DebugRequest) {
        send_when_room(&self.driver, request).await;
    }

    pub(super) fn stop_server(&self) {
        self.shared.stop.store(true, Ordering::Relaxed);
    }

    pub(super) fn deliver(&self, batch: Vec<Mail>) {
        let mut lines = self.lines.borrow_mut();
        for Mail { to, stream, datagrams, close } in batch {
            let Some(line) = lines.get(&to) else { continue };
            if !stream.is_empty() && matches!(line.stream.try_send(stream), Err(mpsc::error::TrySendError::Full(_))) {
                refuse(&line.connection, "the client does not read its stream");
            }
            if !datagrams.is_empty() && !send_update(&line.connection, datagrams) {
                self.shared.dropped_updates.fetch_add(1, Ordering::Relaxed);
            }
            if close {
                lines.remove(&to);
            }
        }
    }
}

fn send_update(connection: &Connection, datagrams: Vec<Bytes>) -> bool {
    let waiting = DATAGRAM_BUFFER_BYTES.saturating_sub(connection.datagram_send_buffer_space());
    if waiting > WAITING_UPDATES * datagrams.iter().map(Bytes::len).sum::<usize>() + MAX_DATAGRAM_BYTES {
        return false;
    }
    // Sizes fit the smallest path, so this fails only on a closed connection, whose task is about to say so.
    datagrams.into_iter().for_each(|datagram| _ = connection.send_datagram(datagram));
    true
}
