//! What `view` and `ctl` say to a server, on one stream.
//!
//! The first message is the debug key's 32 bytes and then the release's version as text. Later ones are postcard, which
//! names no fields, so both ends must be the same release.

use std::sync::Arc;

use anyhow::Result;
use hitframe_client::quic::{read_message, write_message};
use hitframe_shared::frame::{Control, Frame};
use quinn::{RecvStream, SendStream};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Standing;

pub const ALPN: &[u8] = b"hitframe-debug/1";
pub const RELEASE: &str = env!("CARGO_PKG_VERSION");

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Request {
    /// Answered by [`Reply::Status`] once the control, if there is one, has taken effect.
    Status(Option<Control>),
    /// Not answered, so that a pause can cut steps short.
    Control(Control),
    /// Answered by a pack and then by frames, with a new pack after each reload.
    Watch,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    Status(Standing),
    /// The pack file that the next frames belong to.
    Pack(Vec<u8>),
    Frame(Arc<Frame>),
}

pub async fn send(stream: &mut SendStream, message: &impl Serialize) -> Result<()> {
    Ok(write_message(stream, &postcard::to_stdvec(message)?).await?)
}

pub async fn receive<T: DeserializeOwned>(stream: &mut RecvStream, limit: usize) -> Result<T> {
    Ok(postcard::from_bytes(&read_message(stream, limit).await?)?)
}
