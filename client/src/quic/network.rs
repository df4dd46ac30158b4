//! A thread and a socket that talk to one server.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use hitframe_shared::Address;
use quinn::crypto::rustls::QuicClientConfig;
use quinn::{ClientConfig, Connection, ConnectionError, Endpoint};
use tokio::runtime::{Builder, Handle};
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::{bind, endpoint, relay, transport_config, trust};
use crate::{Error, Link};

const CONNECT_TIME: Duration = Duration::from_secs(8);
/// How long dropping waits for goodbyes to leave.
const LINGER: Duration = Duration::from_millis(250);

/// Dropping it closes its connections and joins its thread.
#[derive(Debug)]
pub struct Network {
    address: Address,
    endpoint: Endpoint,
    peer: SocketAddr,
    runtime: Handle,
    thread: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Network {
    /// Prepares to reach `address` with the protocol `alpn`, over `link`.
    pub fn new(address: &Address, alpn: &[u8], link: Link) -> Result<Self, Error> {
        Self::start(address, alpn, link)
            .map_err(|cause| Error::Connect { place: address.place(), cause: cause.to_string() })
    }

    fn start(address: &Address, alpn: &[u8], link: Link) -> Result<Self, Box<dyn std::error::Error>> {
        // IPv4 comes first, since `localhost` has both and a server listens on 127.0.0.1 by default.
        let found = (address.host.as_str(), address.port).to_socket_addrs()?;
        let server = found.min_by_key(SocketAddr::is_ipv6).ok_or("the host has no address")?;
        let mut config =
            ClientConfig::new(Arc::new(QuicClientConfig::try_from(trust::tls_config(address.digest, alpn)?)?));
        config.transport_config(Arc::new(transport_config()));

        let runtime = Builder::new_current_thread().enable_all().build()?;
        let entered = runtime.enter();
        let socket = bind(if link.is_clean() { local_side(server) } else { (Ipv4Addr::LOCALHOST, 0).into() })?;
        let peer = if link.is_clean() {
            server
        } else {
            relay::start(link, socket.local_addr()?, local_side(server), server)?
        };
        let mut endpoint = endpoint(socket, None)?;
        endpoint.set_default_client_config(config);
        drop(entered);

        let ((stop, stopped), handle, closing) = (oneshot::channel(), runtime.handle().clone(), endpoint.clone());
        let thread = std::thread::Builder::new().name("hitframe-client".into()).spawn(move || {
            runtime.block_on(async {
                let _ = stopped.await;
                closing.close(0_u32.into(), b"goodbye");
                let _ = timeout(LINGER + link.round_trip / 2, closing.wait_idle()).await;
            });
        })?;
        Ok(Self { address: address.clone(), endpoint, peer, runtime: handle, thread: Some((stop, thread)) })
    }

    /// The server that it talks to.
    pub fn address(&self) -> &Address {
        &self.address
    }

    /// Runs `task` on the network's thread.
    pub fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        self.runtime.spawn(task);
    }

    /// A connection whose certificate has been verified. Await it in a [spawned](Self::spawn) task.
    pub fn dial(&self) -> impl Future<Output = Result<Connection, Error>> + Send + use<> {
        let (endpoint, peer, address) = (self.endpoint.clone(), self.peer, self.address.clone());
        async move {
            let failed = |cause: String| Error::Connect { place: address.place(), cause };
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
}

/// Why a connection ended, in words that are safe to print.
pub fn explain(error: &ConnectionError) -> String {
    match error {
        ConnectionError::ApplicationClosed(close) => {
            String::from_utf8_lossy(&close.reason).replace(|c: char| c.is_control(), " ")
        }
        ConnectionError::TransportError(error) => error.reason.trim_start_matches("unexpected error: ").to_owned(),
        ConnectionError::TimedOut => "the other end stopped answering".into(),
        error => error.to_string().replace(|c: char| c.is_control(), " "),
    }
}

/// A loopback server is reached from loopback, so that no port opens to the outside for it.
fn local_side(server: SocketAddr) -> SocketAddr {
    let ip: IpAddr = match (server.is_ipv4(), server.ip().is_loopback()) {
        (true, true) => Ipv4Addr::LOCALHOST.into(),
        (true, false) => Ipv4Addr::UNSPECIFIED.into(),
        (false, true) => Ipv6Addr::LOCALHOST.into(),
        (false, false) => Ipv6Addr::UNSPECIFIED.into(),
    };
    (ip, 0).into()
}

impl Drop for Network {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.thread.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}
