//! Sockets and QUIC settings for a game. quinn's defaults suit downloads.

use std::any::Any;
use std::io;
use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;
use std::time::{Duration, Instant};

use hitframe_shared::limits::IDLE_SECONDS;
use quinn::congestion::{Controller, ControllerFactory, CubicConfig};
use quinn::{AckFrequencyConfig, Endpoint, EndpointConfig, ServerConfig, TokioRuntime, TransportConfig, VarInt};
use quinn_proto::{HashedConnectionIdGenerator, RttEstimator};
use ring::hmac;

/// The room for datagrams that have yet to be sent.
pub const DATAGRAM_BUFFER_BYTES: usize = 1 << 20;
/// One update with thousands of actors. A reader that falls further behind loses the oldest.
const UNREAD_DATAGRAM_BYTES: usize = 256 << 10;
/// A burst of updates to a thousand clients must fit. The system may grant less.
const SOCKET_BUFFER_BYTES: usize = 8 << 20;
/// A few seconds of a client's updates, so that an outage does not fill the window and leave only backed-off probes.
const WINDOW_FLOOR_BYTES: u64 = 256 << 10;
/// An acknowledgement waits this long, and for this many packets, to leave with an update or with orders. quinn cuts the
/// wait to the round trip, but not below 25 ms.
const ACK_WAIT: Duration = Duration::from_millis(60);
const ACK_WAIT_PACKETS: u32 = 10;

/// A non-blocking UDP socket with large buffers.
pub fn bind(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = UdpSocket::bind(address)?;
    let options = socket2::SockRef::from(&socket);
    // Linux cuts a size that it does not allow, but macOS refuses it, and the default still works.
    let _ = options.set_recv_buffer_size(SOCKET_BUFFER_BYTES);
    let _ = options.set_send_buffer_size(SOCKET_BUFFER_BYTES);
    socket.set_nonblocking(true)?;
    Ok(socket)
}

/// A client's endpoint on `socket`, driven by the current tokio runtime.
pub(super) fn client_endpoint(socket: UdpSocket) -> io::Result<Endpoint> {
    Endpoint::new(EndpointConfig::default(), None, socket, Arc::new(TokioRuntime))
}

/// A server's. After a restart at the same address with the same `secret`, it can tell its old clients so at once.
pub fn server_endpoint(socket: UdpSocket, server: ServerConfig, secret: &[u8]) -> io::Result<Endpoint> {
    let (secret, address) = (hmac::Key::new(hmac::HMAC_SHA256, secret), socket.local_addr()?);
    let derive = |purpose: &str| hmac::sign(&secret, format!("{purpose} at {address}").as_bytes());
    let mut config = EndpointConfig::new(Arc::new(hmac::Key::new(hmac::HMAC_SHA256, derive("resets").as_ref())));
    // quinn answers only for a connection id that it could have made.
    let ids = u64::from_le_bytes(derive("connection ids").as_ref().as_chunks().0[0]);
    config.cid_generator(move || Box::new(HashedConnectionIdGenerator::from_key(ids)));
    Endpoint::new(config, Some(server), socket, Arc::new(TokioRuntime))
}

/// The settings that both ends share. The peer may open no stream.
pub fn transport_config() -> TransportConfig {
    let mut acks = AckFrequencyConfig::default();
    acks.max_ack_delay(Some(ACK_WAIT))
        .ack_eliciting_threshold(ACK_WAIT_PACKETS.into())
        .reordering_threshold(0_u32.into());
    let mut config = TransportConfig::default();
    config
        .ack_frequency_config(Some(acks))
        .max_concurrent_bidi_streams(VarInt::from_u32(0))
        .max_concurrent_uni_streams(VarInt::from_u32(0))
        .max_idle_timeout(Some(VarInt::from_u32(IDLE_SECONDS as u32 * 1_000).into()))
        .keep_alive_interval(Some(Duration::from_secs(1)))
        .initial_rtt(Duration::from_millis(100))
        .mtu_discovery_config(None)
        .datagram_receive_buffer_size(Some(UNREAD_DATAGRAM_BYTES))
        .datagram_send_buffer_size(DATAGRAM_BUFFER_BYTES)
        .congestion_controller_factory(Arc::new(FlooredCubicFactory));
    config
}

struct FlooredCubicFactory;

impl ControllerFactory for FlooredCubicFactory {
    fn build(self: Arc<Self>, now: Instant, current_mtu: u16) -> Box<dyn Controller> {
        Box::new(Floored(Arc::new(CubicConfig::default()).build(now, current_mtu)))
    }
}

struct Floored(Box<dyn Controller>);

impl Controller for Floored {
    fn on_ack(&mut self, now: Instant, sent: Instant, bytes: u64, app_limited: bool, rtt: &RttEstimator) {
        self.0.on_ack(now, sent, bytes, app_limited, rtt);
    }

    fn on_congestion_event(&mut self, now: Instant, sent: Instant, is_persistent: bool, lost_bytes: u64) {
        self.0.on_congestion_event(now, sent, is_persistent, lost_bytes);
    }

    fn on_mtu_update(&mut self, new_mtu: u16) {
        self.0.on_mtu_update(new_mtu);
    }

    fn window(&self) -> u64 {
        self.0.window().max(WINDOW_FLOOR_BYTES)
    }

    fn clone_box(&self) -> Box<dyn Controller> {
        Box::new(Self(self.0.clone_box()))
    }

    fn initial_window(&self) -> u64 {
        WINDOW_FLOOR_BYTES
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }
}
