//! The `hitframe` binary as users run it, with real sockets on loopback.

mod content;
mod crowds;
mod designing;
mod links;
mod network;
mod plain;
mod reloads;
mod resuming;
mod rules;
mod safety;
mod scenarios;
mod stage;
mod user;
#[cfg(all(feature = "viewer", target_os = "linux"))]
mod window;
