//! An authoritative server for 3D action combat, with a live hitbox debugger.
//!
//! ```text
//! clients ⇄ transport (quinn) ⇄ bounded channels ⇄ driver, stepping a room ── frames ──▶ viewers
//!                                                     ▲────────────────── controls ──── viewers, ctl
//! ```

pub mod bots;
pub mod cli;
pub mod room;
pub mod scenario;

mod credentials;
mod driver;
mod server;
mod transport;

pub use credentials::{Credentials, DebugKey, Home};
pub use server::{Server, Settings, Tap};
pub use transport::DebugLink;
