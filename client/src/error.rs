//! What can go wrong for a client.

use hitframe_shared::SkillId;
use hitframe_shared::limits::{MAX_CUSTOM_BYTES, MAX_NAME_CHARS};

/// Why a call failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The server was not reached, or did not prove who it is.
    #[error("cannot connect to {place}: {cause}")]
    Connect {
        /// Its host and port.
        place: String,
        /// What happened.
        cause: String,
    },
    /// The server turned the login down, or this SDK cannot play with it.
    #[error("the login was refused: {0}")]
    Refused(String),
    /// The connection has ended.
    #[error("disconnected: {0}")]
    Disconnected(String),
    /// The other end sent something that the protocol does not allow.
    #[error("protocol error: {0}")]
    Protocol(String),
    /// An angle in the order is not finite, or its throttle is not from 0 to 1.
    #[error("an angle in the order is not finite, or its throttle is not from 0 to 1")]
    UnsoundOrder,
    /// The number in a [`Smoothing`](crate::Smoothing) is not finite and above 0.
    #[error("the number in a smoothing must be finite and above 0")]
    UnsoundSmoothing,
    /// The player's role has no such skill.
    #[error("the role has no skill with id {}", .0.0)]
    UnknownSkill(SkillId),
    /// A custom message is past its limits.
    #[error("a custom message has at most {MAX_NAME_CHARS} characters of name and {MAX_CUSTOM_BYTES} bytes")]
    MessageTooLarge,
    /// Too many custom messages or taps are waiting to be sent.
    #[error("too many messages are waiting to be sent; try again later")]
    Backlog,
}
