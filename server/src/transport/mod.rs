//! QUIC, for players and for the debug side. No quinn type leaves this module.

mod debug_link;
mod debug_protocol;
mod debug_service;
mod listener;
mod player;
mod switchboard;

pub use debug_link::DebugLink;
pub use listener::Listener;
pub use switchboard::Switchboard;

/// Closes a connection that broke a rule. The other end gets the reason.
fn refuse(connection: &quinn::Connection, reason: &str) {
    tracing::debug!(peer = %connection.remote_address(), reason, "closed a connection");
    connection.close(1_u32.into(), reason.as_bytes());
}

/// A thread that empties its channel once a tick or a redraw wakes nobody, so a full channel is tried again shortly.
async fn send_when_room<T>(channel: &crossbeam_channel::Sender<T>, mut message: T) {
    while let Err(crossbeam_channel::TrySendError::Full(returned)) = channel.try_send(message) {
        message = returned;
        tokio::time::sleep(std::time::Duration::from_millis(4)).await;
    }
}
