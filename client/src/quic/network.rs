//! A thread and a socket that talk to one server.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use hitframe_shared::Address;
use quinn::crypto::rustls::QuicClientConfig;
use quinn::{ClientConfig, Connection, ConnectionError, Endpoint};
use tokio::runtime::{Builder, Handle};
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::relay::Relay;
use super::tuning::client_endpoint;
use super::{bind, transport_config, trust};
use crate::{Error, LinkHandle};

const CONNECT_TIME: Duration = Duration::from_secs(hitframe_shared::limits::LOGIN_SECONDS);
/// How long dropping waits for goodbyes to leave.
const LINGER: Duration = Duration::from_millis(250);

/// Dropping it closes its connections and joins its thread.
#[derive(Debug)]
pub struct Network {
    route: Arc<Route>,
    thread: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

/// The way to the server, which a task can keep to dial again.
#[derive(Debug)]
pub(crate) struct Route {
    address: Address,
    endpoint: Endpoint,
    server: SocketAddr,
    link: Option<LinkHandle>,
    /// One for each connection on a simulated link, so that each has its own bandwidth and bursts.
    relays: Mutex<Vec<Relay>>,
    runtime: Handle,
}

impl Network {
    /// Prepares to reach `address` with the protocol `alpn`, over `link`.
    pub fn new(address: &Address, alpn: &[u8], link: impl Into<Option<LinkHandle>>) -> Result<Self, Error> {
        Self::start(address, alpn, link.into()).map_err(|cause| cannot_connect(address, cause))
    }

    fn start(address: &Address, alpn: &[u8], link: Option<LinkHandle>) -> Result<Self, Box<dyn std::error::Error>> {
        // IPv4 comes first, since `localhost` has both and a server listens on 127.0.0.1 by default.
        let found = (address.host.as_str(), address.port).to_socket_addrs()?;
        let server = found.min_by_key(SocketAddr::is_ipv6).ok_or("the host has no address")?;
        let mut config =
            ClientConfig::new(Arc::new(QuicClientConfig::try_from(trust::tls_config(address.digest, alpn)?)?));
        config.transport_config(Arc::new(transport_config()));

        let runtime = Builder::new_current_thread().enable_all().build()?;
        let entered = runtime.enter();
        let socket = bind(if link.is_some() { loopback(server) } else { local_side(server) })?;
        let mut endpoint = client_endpoint(socket)?;
        endpoint.set_default_client_config(config);
        drop(entered);

        let ((stop, stopped), handle, closing) = (oneshot::channel(), runtime.handle().clone(), endpoint.clone());
        let last_link = link.clone();
        let thread = std::thread::Builder::new().name("hitframe-client".into()).spawn(move || {
            runtime.block_on(async {
                let _ = stopped.await;
                closing.close(0_u32.into(), b"goodbye");
                let round_trip = last_link.map_or(Duration::ZERO, |link| link.get().round_trip);
                let _ = timeout(LINGER + round_trip / 2, closing.wait_idle()).await;
            });
        })?;
        let route =
            Route { address: address.clone(), endpoint, server, link, relays: Mutex::default(), runtime: handle };
        Ok(Self { route: Arc::new(route), thread: Some((stop, thread)) })
    }

    /// The server that it talks to.
    pub fn address(&self) -> &Address {
        &self.route.address
    }

    /// Runs `task` on the network's thread.
    pub fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        self.route.runtime.spawn(task);
    }

    /// A connection whose certificate has been verified. Await it in a [spawned](Self::spawn) task.
    pub fn dial(&self) -> impl Future<Output = Result<Connection, Error>> + Send + use<> {
        self.route.dial()
    }

    pub(crate) fn route(&self) -> &Arc<Route> {
        &self.route
    }
}

impl Route {
    pub fn dial(&self) -> impl Future<Output = Result<Connection, Error>> + Send + use<> {
        let (endpoint, peer, address) = (self.endpoint.clone(), self.entrance(), self.address.clone());
        async move {
            let failed = |cause: String| cannot_connect(&address, cause);
            let peer = peer.map_err(|error| failed(error.to_string()))?;
            let connecting = endpoint.connect(peer, &address.host).map_err(|error| failed(error.to_string()))?;
            let connected = timeout(CONNECT_TIME, connecting).await.unwrap_or(Err(ConnectionError::TimedOut));
            connected.map_err(|error| match error {
                ConnectionError::TimedOut => failed("no answer; is the server running, and its UDP port open?".into()),
                ConnectionError::TransportError(error) if address.digest.is_none() => {
                    failed(format!("{}; a self-signed server needs the #digest of its join address", error.reason))
                }
                error => failed(explain(&error)),
            })
        }
    }

    /// Moves every connection to a new source port.
    pub fn rebind(&self) -> Result<(), Error> {
        let _entered = self.runtime.enter();
        let moved = match self.link {
            Some(_) => self.relays().iter().try_for_each(Relay::rebind),
            None => bind(local_side(self.server)).and_then(|socket| self.endpoint.rebind(socket)),
        };
        moved.map_err(|cause| cannot_connect(&self.address, cause))
    }

    /// Where a new connection sends its packets.
    fn entrance(&self) -> io::Result<SocketAddr> {
        let Some(link) = self.link.clone() else { return Ok(self.server) };
        let _entered = self.runtime.enter();
        let (relay, entrance) = Relay::start(link, self.endpoint.local_addr()?, local_side(self.server), self.server)?;
        self.relays().push(relay);
        Ok(entrance)
    }

    fn relays(&self) -> MutexGuard<'_, Vec<Relay>> {
        let mut relays = self.relays.lock().unwrap_or_else(PoisonError::into_inner);
        relays.retain(|relay| !relay.has_ended());
        relays
    }
}

fn cannot_connect(address: &Address, cause: impl ToString) -> Error {
    Error::Connect { place: address.place(), cause: cause.to_string() }
}

/// Why a connection ended, in words that are safe to print.
pub fn explain(error: &ConnectionError) -> String {
    match error {
        ConnectionError::ApplicationClosed(close) => {
            String::from_utf8_lossy(&close.reason).replace(|c: char| c.is_control(), " ")
        }
        ConnectionError::TransportError(error) => error.reason.trim_start_matches("unexpected error: ").to_owned(),
        ConnectionError::TimedOut => "the other end stopped answering".into(),
        ConnectionError::Reset => "the other end has restarted, or given the connection up".into(),
        error => error.to_string().replace(|c: char| c.is_control(), " "),
    }
}

/// A loopback server is reached from loopback, so that no port opens to the outside for it.
fn local_side(server: SocketAddr) -> SocketAddr {
    let any: IpAddr = if server.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { Ipv6Addr::UNSPECIFIED.into() };
    if server.ip().is_loopback() { loopback(server) } else { (any, 0).into() }
}

/// A free port on the loopback of `server`'s family.
fn loopback(server: SocketAddr) -> SocketAddr {
    if server.is_ipv4() { (Ipv4Addr::LOCALHOST, 0).into() } else { (Ipv6Addr::LOCALHOST, 0).into() }
}

impl Drop for Network {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.thread.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}
