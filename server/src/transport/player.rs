//! One player's connection.

use std::cell::Cell;
use std::future::pending;
use std::time::Duration;

use bytes::Bytes;
use hitframe_client::quic::{ReadError, read_message};
use hitframe_shared::limits::{LOGIN_SECONDS, MAX_CLIENT_MESSAGE_BYTES, MAX_CLIENT_MESSAGES_PER_SECOND};
use hitframe_shared::wire::{ClientMessage, client_message};
use prost::Message;
use quinn::{Connection, ConnectionError, RecvStream, SendStream};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, timeout};

use super::Switchboard;
use crate::room::{Inbound, Secret};

/// How often the room is told the round trip of a client that sends no receipts.
const ROUND_TRIP_PAUSE: Duration = Duration::from_millis(100);

/// Carries messages both ways, and returns why it ended.
pub async fn serve(
    connection: &Connection,
    first: &[u8],
    (send, mut receive): (SendStream, RecvStream),
    switchboard: &Switchboard,
) -> String {
    let Ok(ClientMessage { body: Some(client_message::Body::Login(login)) }) = ClientMessage::decode(first) else {
        return "the first message must be a ClientMessage that holds a Login".into();
    };
    let Ok(secret) = ring::rand::generate(&ring::rand::SystemRandom::new()).map(|random| Secret(random.expose()))
    else {
        return "the server's system gives no random numbers".into();
    };
    let (id, mail) = switchboard.connect(connection.clone());
    let (datagram_bytes, sends_receipts) = (connection.max_datagram_size().unwrap_or(0), login.compact != 0);
    switchboard.tell_room(id, Inbound::Login { login, datagram_bytes, secret }).await;

    let allowance = Allowance::new();
    let pass_on = |message| {
        switchboard
            .tell_room(id, Inbound::Message { message, round_trip: connection.rtt(), arrived: switchboard.now() })
    };
    let stream = async {
        loop {
            let message = match read_message(&mut receive, MAX_CLIENT_MESSAGE_BYTES).await {
                Ok(bytes) => ClientMessage::decode(&*bytes),
                Err(error @ ReadError::TooLong(_)) => return error.to_string(),
                // A client may finish its side of the stream and play on by datagram.
                Err(ReadError::Ended(_)) => pending().await,
            };
            let Ok(message) = message else { return "a message on the stream is not a ClientMessage".into() };
            while !allowance.take() {
                sleep(Duration::from_millis(10)).await;
            }
            pass_on(message).await;
        }
    };
    let datagrams = async {
        while let Ok(bytes) = connection.read_datagram().await {
            if allowance.take()
                && let Ok(message) = ClientMessage::decode(bytes)
            {
                pass_on(message).await;
            }
        }
        "the connection has closed".to_owned()
    };
    // The throttle goes by the round trip, and a plain client may only read.
    let round_trips = async {
        loop {
            sleep(ROUND_TRIP_PAUSE).await;
            pass_on(ClientMessage::default()).await;
        }
    };
    let ended: String = tokio::select! {
        ended = stream => ended,
        ended = datagrams => ended,
        ended = write(send, mail) => ended,
        ended = round_trips, if !sends_receipts => ended,
    };
    let was_lost = matches!(connection.close_reason(), Some(ConnectionError::TimedOut | ConnectionError::Reset));
    switchboard.disconnect(id, if was_lost { Inbound::Lost } else { Inbound::Closed }).await;
    ended
}

async fn write(mut send: SendStream, mut mail: mpsc::Receiver<Vec<Bytes>>) -> String {
    while let Some(mut chunks) = mail.recv().await {
        if let Err(error) = send.write_all_chunks(&mut chunks).await {
            return error.to_string();
        }
    }
    // Closing would throw away the answer that says why, so the client gets a moment to read it.
    let _ = send.finish();
    let _ = timeout(Duration::from_secs(LOGIN_SECONDS), send.stopped()).await;
    sleep(Duration::from_secs(1)).await;
    "the game has refused or removed the player, or it has come back on another connection".into()
}

/// Keeps one player's messages from crowding out the others'. It saves up for a second at most.
struct Allowance {
    spent_until: Cell<Instant>,
}

impl Allowance {
    fn new() -> Self {
        Self { spent_until: Cell::new(Instant::now()) }
    }

    fn take(&self) -> bool {
        let (now, second) = (Instant::now(), Duration::from_secs(1));
        let spent_until = self.spent_until.get().max(now) + second / MAX_CLIENT_MESSAGES_PER_SECOND;
        let allowed = spent_until <= now + second;
        if allowed {
            self.spent_until.set(spent_until);
        }
        allowed
    }
}
