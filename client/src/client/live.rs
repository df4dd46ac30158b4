//! What the game's thread and the network's share, and the network's side of it.

use std::convert::Infallible;
use std::future::pending;
use std::ops::Deref;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use hitframe_shared::limits::MAX_SERVER_MESSAGE_BYTES;
use hitframe_shared::wire::{LoginRes, ServerMessage};
use prost::Message;
use quinn::{Connection, ConnectionError, RecvStream, SendStream};
use tokio::sync::Notify;
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::dialer::{Line, log_in};
use crate::quic::{ReadError, Route, explain, read_message, write_message};
use crate::{Catalogue, Error, Session};

/// A burst of custom messages must stay within the server's rate.
const MESSAGE_PAUSE: Duration = Duration::from_millis(8);
/// QUIC backs off between its tries, so a new dial finds a network that has come back sooner.
const REDIAL: Duration = Duration::from_secs(2);

#[derive(Debug)]
pub struct State {
    pub session: Session,
    pub connection: Connection,
    /// Why it is over.
    ended: Option<Error>,
}

#[derive(Debug)]
pub struct Live {
    state: Mutex<State>,
    start: Instant,
    pub has_unsent: Notify,
    /// The next datagram may be due sooner.
    pub reschedule: Notify,
}

/// Logs out when the game lets go of it, though the network's thread still has it.
#[derive(Debug)]
pub struct Guard(pub Arc<Live>);

impl Deref for Guard {
    type Target = Live;

    fn deref(&self) -> &Live {
        &self.0
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        self.end(Error::Disconnected("goodbye".into()));
    }
}

impl Live {
    pub fn new(answer: LoginRes, connection: &Connection, known: Option<&Catalogue>) -> Result<Arc<Self>, Error> {
        let start = Instant::now();
        let session = Session::new(Duration::ZERO, answer, connection.rtt(), known)?;
        let state = Mutex::new(State { session, connection: connection.clone(), ended: None });
        Ok(Arc::new(Self { state, start, has_unsent: Notify::new(), reschedule: Notify::new() }))
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn end(&self, why: Error) {
        let mut state = self.state();
        state.connection.close(0_u32.into(), why.to_string().as_bytes());
        state.ended.get_or_insert(why);
    }

    /// Calls the core, then sends what it has to say.
    pub fn with_session<T>(&self, call: impl FnOnce(&mut Session, Duration) -> T) -> Result<T, Error> {
        let State { session, connection, ended } = &mut *self.state();
        ended.clone().map_or(Ok(()), Err)?;
        let result = call(session, self.start.elapsed());
        while let Some(message) = session.poll_transmit(self.start.elapsed()) {
            // It fails only on a closed connection, which the network's thread is about to see.
            let _ = connection.send_datagram(message.encode_to_vec().into());
        }
        Ok(result)
    }

    /// Carries the session over `line`, and over the connections that take its place, until it ends.
    pub async fn run(&self, mut line: Line, route: &Route) {
        let why = loop {
            let Line { connection, send, receive } = line;
            let closed = tokio::select! {
                error = self.read_stream(receive) => break error,
                closed = self.read_datagrams(&connection) => closed,
                never = self.write_stream(send) => match never {},
                error = self.keep_sending() => break error,
            };
            // A server that gave the connection up first resets it, and may still hold the actor.
            if !matches!(closed, ConnectionError::TimedOut | ConnectionError::Reset) {
                break Error::Disconnected(explain(&closed));
            }
            let grace = self.state().session.catalogue().pack.rules.reconnect_grace_ms;
            match timeout(Duration::from_millis(grace.into()), self.come_back(route)).await {
                Ok(Ok(next)) => line = next,
                Ok(Err(error)) => break error,
                Err(_) => {
                    let cause = explain(&closed);
                    break Error::Disconnected(format!("{cause}, and was not reached again within {grace} ms"));
                }
            }
        };
        self.end(why);
    }

    async fn come_back(&self, route: &Route) -> Result<Line, Error> {
        loop {
            let (login, next) = (self.with_session(|session, _| session.login_to_resume())?, Instant::now() + REDIAL);
            if let Ok(dialled) = timeout(REDIAL, route.dial()).await
                && let Ok((answer, line)) = log_in(async { dialled }, login).await
            {
                self.with_session(|session, now| session.resume(now, answer, line.connection.rtt()))??;
                self.state().connection = line.connection.clone();
                return Ok(line);
            }
            sleep_until(next).await;
        }
    }

    async fn read_stream(&self, mut receive: RecvStream) -> Error {
        loop {
            let message = match read_message(&mut receive, MAX_SERVER_MESSAGE_BYTES).await {
                Ok(bytes) => ServerMessage::decode(&*bytes).map_err(|error| Error::Protocol(error.to_string())),
                Err(error @ ReadError::TooLong(_)) => Err(Error::Protocol(error.to_string())),
                // The connection ends next, with the reason.
                Err(ReadError::Ended(_)) => pending().await,
            };
            if let Err(error) = message.and_then(|message| self.state().session.handle_stream(message)) {
                return error;
            }
        }
    }

    async fn read_datagrams(&self, connection: &Connection) -> ConnectionError {
        loop {
            match connection.read_datagram().await {
                Ok(bytes) => _ = self.with_session(|session, now| session.handle_datagram(now, &bytes)),
                Err(closed) => return closed,
            }
        }
    }

    async fn write_stream(&self, mut send: SendStream) -> Infallible {
        loop {
            let next = self.state().session.poll_stream();
            match next {
                Some(message) if write_message(&mut send, &message.encode_to_vec()).await.is_err() => pending().await,
                Some(_) => sleep(MESSAGE_PAUSE).await,
                None => self.has_unsent.notified().await,
            }
        }
    }

    async fn keep_sending(&self) -> Error {
        loop {
            let due = self.with_session(|_, _| ()).map(|()| self.state().session.next_transmit(self.start.elapsed()));
            match due {
                Ok(due) => {
                    tokio::select! { () = sleep_until(self.start + due) => {}, () = self.reschedule.notified() => {} }
                }
                Err(error) => return error,
            }
        }
    }
}
