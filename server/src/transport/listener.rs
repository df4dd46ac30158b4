//! The network thread: it accepts connections and delivers the room's mail.

use std::net::SocketAddr;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use hitframe_client::quic::{ReadError, bind, crypto_provider, read_message, server_endpoint, transport_config};
use hitframe_shared::limits::{LOGIN_SECONDS, MAX_CLIENT_MESSAGE_BYTES, MAX_CONNECTIONS};
use hitframe_shared::wire::ALPN;
use quinn::crypto::rustls::{HandshakeData, QuicServerConfig};
use quinn::{Endpoint, Incoming, ServerConfig};
use tokio::runtime::{Builder, Runtime};
use tokio::sync::mpsc;
use tokio::task::{LocalSet, spawn_local};
use tokio::time::timeout;

use super::{Switchboard, debug_protocol, debug_service, player, refuse};
use crate::room::Mail;
use crate::{Credentials, DebugKey};

/// What a stranger can make the server hold, on its stream and again in datagrams.
const RECEIVE_BYTES: u32 = 64 << 10;
/// Past this many connections, a newcomer must first prove that its address is its own.
const UNPROVEN_CONNECTIONS: usize = 2_000;
const LINGER: Duration = Duration::from_millis(300);

pub struct Listener {
    runtime: Runtime,
    endpoint: Endpoint,
    stop_on_signal: bool,
}

impl Listener {
    pub fn bind(address: SocketAddr, credentials: Credentials, key: &DebugKey, stop_on_signal: bool) -> Result<Self> {
        let mut tls = rustls::ServerConfig::builder_with_provider(crypto_provider())
            .with_protocol_versions(&[&rustls::version::TLS13])?
            .with_no_client_auth()
            .with_single_cert(credentials.chain, credentials.key)
            .context("cannot use the certificate with that private key")?;
        tls.alpn_protocols = vec![ALPN.to_vec(), debug_protocol::ALPN.to_vec()];
        let mut transport = transport_config();
        transport
            .max_concurrent_bidi_streams(1_u32.into())
            .receive_window(RECEIVE_BYTES.into())
            .stream_receive_window(RECEIVE_BYTES.into())
            .datagram_receive_buffer_size(Some(RECEIVE_BYTES as usize));
        let mut config = ServerConfig::with_crypto(Arc::new(QuicServerConfig::try_from(tls)?));
        config.transport_config(Arc::new(transport));

        let socket = bind(address).with_context(|| format!("cannot listen on {address}"))?;
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let endpoint = runtime.block_on(async { server_endpoint(socket, config, &key.0) })?;
        Ok(Self { runtime, endpoint, stop_on_signal })
    }

    pub fn local_address(&self) -> std::io::Result<SocketAddr> {
        self.endpoint.local_addr()
    }

    /// Serves until the driver lets go of `mail`.
    pub fn serve(self, switchboard: Switchboard, mut mail: mpsc::Receiver<Vec<Mail>>) {
        let (switchboard, endpoint) = (Rc::new(switchboard), &self.endpoint);
        LocalSet::new().block_on(&self.runtime, async {
            if self.stop_on_signal {
                let switchboard = switchboard.clone();
                spawn_local(async move {
                    if signalled().await.is_ok() {
                        switchboard.stop_server();
                    }
                });
            }
            loop {
                tokio::select! {
                    batch = mail.recv() => match batch {
                        Some(batch) => switchboard.deliver(batch),
                        None => break,
                    },
                    Some(incoming) = endpoint.accept() => match endpoint.open_connections() {
                        MAX_CONNECTIONS.. => incoming.refuse(),
                        UNPROVEN_CONNECTIONS.. if !incoming.remote_address_validated() => _ = incoming.retry(),
                        _ => _ = spawn_local(welcome(incoming, switchboard.clone())),
                    },
                }
            }
            endpoint.close(0_u32.into(), b"the server has stopped");
            let _ = timeout(LINGER, endpoint.wait_idle()).await;
        });
    }
}

/// Reads a connection's first message, and hands it to the service that it asked for.
async fn welcome(incoming: Incoming, switchboard: Rc<Switchboard>) {
    let patience = Duration::from_secs(LOGIN_SECONDS);
    let Ok(Ok(connection)) = timeout(patience, incoming.into_future()).await else { return };
    let opening = timeout(patience, async {
        let (send, mut receive) = connection.accept_bi().await.map_err(std::io::Error::from)?;
        Ok::<_, ReadError>((read_message(&mut receive, MAX_CLIENT_MESSAGE_BYTES).await?, (send, receive)))
    });
    let protocol = connection.handshake_data().and_then(|data| data.downcast::<HandshakeData>().ok()?.protocol);
    let ended = match opening.await {
        Err(_) => format!("no login came within {LOGIN_SECONDS} seconds"),
        Ok(Err(error)) => error.to_string(),
        Ok(Ok((first, streams))) if protocol.as_deref() == Some(debug_protocol::ALPN) => {
            debug_service::serve(&first, streams, &switchboard).await
        }
        Ok(Ok((first, streams))) => player::serve(&connection, &first, streams, &switchboard).await,
    };
    refuse(&connection, &ended);
}

#[cfg(unix)]
async fn signalled() -> std::io::Result<()> {
    let mut terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    tokio::select! { interrupted = tokio::signal::ctrl_c() => interrupted, _ = terminate.recv() => Ok(()) }
}

#[cfg(not(unix))]
async fn signalled() -> std::io::Result<()> {
    tokio::signal::ctrl_c().await
}
