//! A [`Session`] over QUIC, for a game loop to call.

mod dialer;
mod live;

use std::sync::Arc;
use std::time::Duration;

use hitframe_shared::wire::Login;
use hitframe_shared::{ActorId, Address, Order, Pose};

pub use dialer::{Dialer, Joining};
use live::Guard;

use crate::quic::Network;
use crate::{Catalogue, Error, Event, Picture, Session, Smoothing, Stats};

/// A player on a server. No call but [`connect`](Self::connect) waits for the network. Dropping it logs out.
///
/// If the connection falls silent, it dials again and resumes the same actor, for as long as the game lets that wait.
#[derive(Debug)]
pub struct Client {
    live: Guard,
    _network: Arc<Network>,
}

/// What a client's connection has carried, in whole UDP payloads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "down is towards the client")]
pub struct Traffic {
    pub bytes_down: u64,
    pub bytes_up: u64,
    pub packets_down: u64,
    pub packets_up: u64,
}

impl Client {
    /// Connects, verifies the server's certificate and logs in.
    pub fn connect(address: &Address, login: Login) -> Result<Self, Error> {
        Dialer::new(address, None)?.join(login).wait()
    }

    /// The player's own actor.
    pub fn me(&self) -> ActorId {
        self.live.state().session.me()
    }

    /// What the server said about the game.
    pub fn catalogue(&self) -> Catalogue {
        self.live.state().session.catalogue().clone()
    }

    /// See [`Session::order`].
    pub fn order(&mut self, order: Order) -> Result<(), Error> {
        self.with_session(|session, now| session.order(now, order))?.inspect(|()| self.live.reschedule.notify_one())
    }

    /// See [`Session::send`].
    pub fn send(&mut self, name: &str, data: &[u8]) -> Result<(), Error> {
        self.with_session(|session, _| session.send(name, data))?.inspect(|()| self.live.has_unsent.notify_one())
    }

    /// See [`Session::draw`]. It fails once the session has ended.
    pub fn draw(&mut self) -> Result<Picture, Error> {
        self.with_session(Session::draw)
    }

    /// Runs `call` on the core with the time, and sends what that has to say. It fails once the session has ended.
    pub fn with_session<T>(&self, call: impl FnOnce(&mut Session, Duration) -> T) -> Result<T, Error> {
        self.live.with_session(call)
    }

    /// See [`Session::report_drawn`].
    pub fn report_drawn(&mut self, poses: impl IntoIterator<Item = (ActorId, Pose)>) {
        let _ = self.with_session(|session, now| session.report_drawn(now, poses));
    }

    /// See [`Session::poll_event`].
    pub fn poll_event(&mut self) -> Option<Event> {
        self.live.state().session.poll_event()
    }

    /// See [`Session::set_prediction`].
    pub fn set_prediction(&mut self, predicts: bool) {
        self.live.state().session.set_prediction(predicts);
    }

    /// See [`Session::set_smoothing`].
    pub fn set_smoothing(&mut self, smoothing: Smoothing) -> Result<(), Error> {
        self.live.state().session.set_smoothing(smoothing)
    }

    /// See [`Session::server_time`].
    pub fn server_time(&self) -> Option<Duration> {
        self.with_session(|session, now| session.server_time(now)).ok()?
    }

    /// The login with which another client, in another process even, takes over this one's actor. It holds a secret.
    pub fn login_to_resume(&self) -> Login {
        self.live.state().session.login_to_resume()
    }

    /// Counts since the login.
    pub fn stats(&self) -> Stats {
        self.live.state().session.stats()
    }

    /// Counts since the present connection began.
    pub fn traffic(&self) -> Traffic {
        let quinn::ConnectionStats { udp_rx: down, udp_tx: up, .. } = self.live.state().connection.stats();
        Traffic { bytes_down: down.bytes, bytes_up: up.bytes, packets_down: down.datagrams, packets_up: up.datagrams }
    }

    /// The smoothed round trip.
    pub fn round_trip(&self) -> Duration {
        self.live.state().connection.rtt()
    }
}
