//! All that a game and a transport do to a session, as data. `scripts/wasm` builds this file too.

use std::fmt::{Debug, Write};
use std::time::Duration;

use hitframe_client::{Order, Picture, Session, Smoothing};
use hitframe_shared::motion::fingerprint;
use hitframe_shared::wire::{ClientMessage, ServerMessage, server_message};
use prost::Message;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

const ROUND_TRIP: Duration = Duration::from_millis(120);
const WAYS: [Smoothing; 4] = [
    Smoothing::Interpolate,
    Smoothing::Lerp { half_life: 0.05 },
    Smoothing::MoveTowards { speed: 8.0 },
    Smoothing::SmoothDamp { seconds: 0.1 },
];

/// Each call, with its time.
pub type Tape = Vec<(Duration, Call)>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Call {
    /// A `ServerMessage`. The first is the answer to the login.
    Stream(Vec<u8>),
    Datagram(Vec<u8>),
    Order(Order),
    /// Picks a way of smoothing, wrapping.
    Smooth(usize),
    /// Draws, and takes the events and the datagrams that are due.
    Frame,
}

/// What a frame gives.
#[derive(Debug)]
pub struct Frame {
    pub picture: Picture,
    pub events: Vec<hitframe_client::Event>,
    pub sent: Vec<ClientMessage>,
}

impl Call {
    /// An error on the stream ends the session, as it does in a transport.
    pub fn make(&self, now: Duration, live: &mut Option<Session>) -> Option<Frame> {
        match (self, live.as_mut()) {
            (Self::Stream(bytes), session) => match (ServerMessage::decode(&bytes[..]).ok()?, session) {
                (ServerMessage { body: Some(server_message::Body::LoginRes(answer)) }, _) => {
                    *live = Session::new(now, *answer, ROUND_TRIP, None).ok();
                }
                (message, session) => _ = session?.handle_stream(message).map_err(|_| *live = None),
            },
            (Self::Datagram(bytes), session) => session?.handle_datagram(now, bytes),
            (Self::Order(order), session) => session?.order(now, *order).ok()?,
            (Self::Smooth(way), session) => session?.set_smoothing(WAYS[way % WAYS.len()]).ok()?,
            (Self::Frame, session) => {
                let session = session?;
                let picture = session.draw(now);
                session.report_drawn(now, picture.poses());
                let events = std::iter::from_fn(|| session.poll_event()).collect();
                let sent = std::iter::from_fn(|| session.poll_transmit(now)).collect();
                return Some(Frame { picture, events, sent });
            }
        }
        None
    }
}

/// `Debug` prints each float so that it reads back to the bit.
fn hash(value: &impl Debug) -> u64 {
    xxh3_64(format!("{value:?}").as_bytes())
}

/// A line of hashes for each frame of `tape`, and then the motion's fingerprint.
pub fn replay(tape: &Tape) -> String {
    let (mut live, mut lines) = (None, String::new());
    for (now, call) in tape {
        let Some(Frame { picture, events, sent }) = call.make(*now, &mut live) else { continue };
        let sent = Vec::from_iter(sent.iter().map(|message| message.encode_to_vec()));
        let (picture, events, sent) = (hash(&picture), hash(&events), hash(&sent));
        writeln!(lines, "{now:.3?} picture {picture:016x} events {events:016x} sent {sent:016x}").unwrap();
    }
    let session = live.expect("the session has been refused, or has ended");
    lines + &format!("motion {:016x}\n", fingerprint(&session.catalogue().pack))
}
