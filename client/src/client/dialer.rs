//! Connecting and logging in.

use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Arc, OnceLock};

use hitframe_shared::limits::MAX_SERVER_MESSAGE_BYTES;
use hitframe_shared::wire::{ALPN, ClientMessage, Login, LoginRes, ServerMessage, client_message, server_message};
use hitframe_shared::{Address, LinkHandle};
use prost::Message;
use quinn::{Connection, RecvStream, SendStream};

use super::Client;
use super::live::{Guard, Live};
use crate::quic::{Network, ReadError, explain, read_message, write_message};
use crate::{Catalogue, Error, Session};

/// Makes any number of clients of one server, which share a thread, a socket and the game's pack.
#[derive(Clone, Debug)]
pub struct Dialer {
    network: Arc<Network>,
    known: Arc<OnceLock<Catalogue>>,
}

impl Dialer {
    /// Looks `address` up. Pass `None` for the network as it is, or a [`Link`](crate::Link) or a [`LinkHandle`] to simulate one.
    pub fn new(address: &Address, link: impl Into<Option<LinkHandle>>) -> Result<Self, Error> {
        Ok(Self { network: Arc::new(Network::new(address, ALPN, link)?), known: Arc::default() })
    }

    /// Moves its clients to a new source port, as a change of network does. Their sessions go on.
    pub fn rebind(&self) -> Result<(), Error> {
        self.network.route().rebind()
    }

    /// Starts to connect and log in, and returns at once.
    pub fn join(&self, login: Login) -> Joining {
        let ((done, outcome), route, known) = (sync_channel(1), self.network.route().clone(), self.known.clone());
        self.network.spawn(async move {
            let had = known.get();
            let joined = log_in(route.dial(), Session::login(login, had)).await;
            match joined.and_then(|(answer, line)| Ok((Live::new(answer, &line.connection, had)?, line))) {
                Ok((live, line)) => {
                    known.get_or_init(|| live.state().session.catalogue().clone());
                    if done.send(Ok(Guard(live.clone()))).is_ok() {
                        live.run(line, &route).await;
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

/// A connection that is logged in.
pub(super) struct Line {
    pub connection: Connection,
    pub send: SendStream,
    pub receive: RecvStream,
}

pub(super) async fn log_in(
    dialling: impl Future<Output = Result<Connection, Error>>,
    login: Login,
) -> Result<(LoginRes, Line), Error> {
    let connection = dialling.await?;
    let exchange = async {
        let (mut send, mut receive) = connection.open_bi().await.map_err(std::io::Error::from)?;
        write_message(&mut send, &ClientMessage::from(client_message::Body::Login(login)).encode_to_vec()).await?;
        Ok::<_, ReadError>((read_message(&mut receive, MAX_SERVER_MESSAGE_BYTES).await?, send, receive))
    };
    let (answer, send, receive) = exchange.await.map_err(|error| {
        Error::Disconnected(connection.close_reason().map_or_else(|| error.to_string(), |reason| explain(&reason)))
    })?;
    let Ok(ServerMessage { body: Some(server_message::Body::LoginRes(answer)) }) = ServerMessage::decode(&*answer)
    else {
        return Err(Error::Protocol("the server's first message is not the answer to the login".into()));
    };
    Ok((*answer, Line { connection, send, receive }))
}
