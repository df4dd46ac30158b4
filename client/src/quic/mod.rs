//! The QUIC plumbing beneath [`Client`](crate::Client), which the server's transport shares. Games do not need it.

mod framing;
mod network;
mod relay;
mod trust;
mod tuning;

pub use framing::{ReadError, read_message, write_message};
pub(crate) use network::Route;
pub use network::{Network, explain};
pub use trust::{crypto_provider, digest_of};
pub use tuning::{DATAGRAM_BUFFER_BYTES, bind, server_endpoint, transport_config};
