//! The `hitframe` binary as users run it, with real sockets on loopback.

mod content;
mod designing;
mod links;
mod network;
mod reloads;
mod rules;
mod safety;
mod scenarios;
mod user;
#[cfg(all(feature = "viewer", target_os = "linux"))]
mod window;
