//! A [`Session`] over QUIC, for a game loop to call.

use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use hitframe_shared::limits::MAX_SERVER_MESSAGE_BYTES;
use hitframe_shared::wire::{ALPN, ClientMessage, Login, ServerMessage, client_message, server_message};
use hitframe_shared::{ActorId, Address, Order, Pose};
use prost::Message;
use quinn::{Connection, RecvStream, SendStream};
use tokio::sync::Notify;

use crate::quic::{Network, ReadError, explain, read_message, write_message};
use crate::{Catalogue, Error, Event, Link, LinkHandle, Picture, Session, Stats};

const MESSAGE_PAUSE: Duration = Duration::from_millis(8);

/// Makes any number of clients of one server, which share a thread and a socket.
#[derive(Clone, Debug)]
pub struct Dialer {
    network: Arc<Network>,
}

impl Dialer {
    /// Looks `address` up. Pass `Link::default()` for the network as it is, or a [`LinkHandle`] to change the link later.
    pub fn new(address: &Address, link: impl Into<Option<LinkHandle>>) -> Result<Self, Error> {
        Ok(Self { network: Arc::new(Network::new(address, ALPN, link)?) })
    }

    /// Moves its clients to a new source port, as a change of network does. Their sessions go on.
    pub fn rebind(&self) -> Result<(), Error> {
        self.network.rebind()
    }

    /// Starts to connect and log in, and returns at once.
    pub fn join(&self, login: Login) -> Joining {
        let ((done, outcome), dialling) = (sync_channel(1), self.network.dial());
        self.network.spawn(async move {
            match async { log_in(dialling.await?, login).await }.await {
                Ok((live, streams)) => {
                    if done.send(Ok(Guard(live.clone()))).is_ok() {
                        live.listen(streams).await;
                    }
                }
                Err(error) => drop(done.send(Err(error))),
            }
        });
        Joining { outcome, network: self.network.clone() }
    }
}

/// A login in progress.
#[derive(Debug)]
pub struct Joining {
    outcome: Receiver<Result<Guard, Error>>,
    network: Arc<Network>,
}

impl Joining {
    /// The outcome, once, when it is in.
    pub fn poll(&mut self) -> Option<Result<Client, Error>> {
        self.outcome.try_recv().ok().map(|outcome| self.finish(outcome))
    }

    /// Blocks until the outcome is in.
    pub fn wait(self) -> Result<Client, Error> {
        self.finish(
            self.outcome.recv().unwrap_or_else(|_| Err(Error::Disconnected("the login is already over".into()))),
        )
    }

    fn finish(&self, outcome: Result<Guard, Error>) -> Result<Client, Error> {
        outcome.map(|live| Client { live, _network: self.network.clone() })
    }
}

/// A player on a server. No call but [`connect`](Self::connect) waits for the network. Dropping it logs out.
#[derive(Debug)]
pub struct Client {
    live: Guard,
    _network: Arc<Network>,
}

impl Client {
    /// Connects, verifies the server's certificate and logs in.
    pub fn connect(address: &Address, login: Login) -> Result<Self, Error> {
        Dialer::new(address, Link::default())?.join(login).wait()
    }

    /// The player's own actor.
    pub fn me(&self) -> ActorId {
        self.live.0.session().me()
    }

    /// What the server said about the game.
    pub fn catalogue(&self) -> Catalogue {
        self.live.0.session().catalogue().clone()
    }

    /// See [`Session::order`].
    pub fn order(&mut self, order: Order) -> Result<(), Error> {
        self.live.0.check()?;
        self.live.0.with_session(|session, _| session.order(order))
    }

    /// See [`Session::send`].
    pub fn send(&mut self, name: &str, data: &[u8]) -> Result<(), Error> {
        self.live.0.check()?;
        self.live.0.session().send(name, data).inspect(|()| self.live.0.has_unsent.notify_one())
    }

    /// See [`Session::draw`]. It fails once the connection has ended.
    pub fn draw(&mut self) -> Result<Picture, Error> {
        self.live.0.check()?;
        Ok(self.live.0.with_session(Session::draw))
    }

    /// See [`Session::report_drawn`].
    pub fn report_drawn(&mut self, poses: impl IntoIterator<Item = (ActorId, Pose)>) {
        self.live.0.with_session(|session, now| session.report_drawn(now, poses));
    }

    /// See [`Session::poll_event`].
    pub fn poll_event(&mut self) -> Option<Event> {
        self.live.0.session().poll_event()
    }

    /// Counts since the login.
    pub fn stats(&self) -> Stats {
        self.live.0.session().stats()
    }

    /// The smoothed round trip.
    pub fn round_trip(&self) -> Duration {
        self.live.0.connection.rtt()
    }
}

/// Closes the connection when the game lets go of it, though the network's thread still has it.
#[derive(Debug)]
struct Guard(Arc<Live>);

impl Drop for Guard {
    fn drop(&mut self) {
        self.0.connection.close(0_u32.into(), b"goodbye");
    }
}

/// What the game's thread and the network's share.
#[derive(Debug)]
struct Live {
    connection: Connection,
    session: Mutex<Session>,
    epoch: Instant,
    has_unsent: Notify,
}

async fn log_in(connection: Connection, login: Login) -> Result<(Arc<Live>, (SendStream, RecvStream)), Error> {
    let exchange = async {
        let (mut send, mut receive) = connection.open_bi().await.map_err(std::io::Error::from)?;
        write_message(&mut send, &ClientMessage::from(client_message::Body::Login(login)).encode_to_vec()).await?;
        Ok::<_, ReadError>((read_message(&mut receive, MAX_SERVER_MESSAGE_BYTES).await?, (send, receive)))
    };
    let (answer, streams) = exchange.await.map_err(|error| {
        Error::Disconnected(connection.close_reason().map_or_else(|| error.to_string(), |reason| explain(&reason)))
    })?;
    let Ok(ServerMessage { body: Some(server_message::Body::LoginRes(answer)) }) = ServerMessage::decode(&*answer)
    else {
        return Err(Error::Protocol("the server's first message is not the answer to the login".into()));
    };
    let session = Mutex::new(Session::new(Duration::ZERO, *answer)?);
    Ok((Arc::new(Live { connection, session, epoch: Instant::now(), has_unsent: Notify::new() }), streams))
}

impl Live {
    fn session(&self) -> MutexGuard<'_, Session> {
        self.session.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn check(&self) -> Result<(), Error> {
        self.connection.close_reason().map_or(Ok(()), |reason| Err(Error::Disconnected(explain(&reason))))
    }

    /// Calls the core, then sends what it has to say.
    fn with_session<T>(&self, call: impl FnOnce(&mut Session, Duration) -> T) -> T {
        let mut session = self.session();
        let now = self.epoch.elapsed();
        let result = call(&mut session, now);
        while let Some(message) = session.poll_transmit(now) {
            // It fails only on a closed connection, which the next call reports.
            let _ = self.connection.send_datagram(message.encode_to_vec().into());
        }
        result
    }

    async fn listen(&self, (mut send, mut receive): (SendStream, RecvStream)) {
        let handle = |bytes: &[u8]| {
            ServerMessage::decode(bytes).map(|message| self.with_session(|session, now| session.handle(now, message)))
        };
        let stream = async {
            while read_message(&mut receive, MAX_SERVER_MESSAGE_BYTES).await.is_ok_and(|bytes| handle(&bytes).is_ok()) {
            }
        };
        let datagrams =
            async { while self.connection.read_datagram().await.is_ok_and(|bytes| handle(&bytes).is_ok()) {} };
        let writing = async {
            loop {
                let next = self.session().poll_stream();
                match next {
                    Some(message) if write_message(&mut send, &message.encode_to_vec()).await.is_err() => break,
                    // A burst must stay within the server's rate of messages.
                    Some(_) => tokio::time::sleep(MESSAGE_PAUSE).await,
                    None => self.has_unsent.notified().await,
                }
            }
        };
        tokio::select! { () = stream => {}, () = datagrams => {}, () = writing => {} }
        if self.connection.close_reason().is_none() {
            self.connection.close(1_u32.into(), b"the server sent a message that cannot be read");
        }
    }
}
