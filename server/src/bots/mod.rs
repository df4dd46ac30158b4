//! Bots that fight: inside a room, or as real clients. Both kinds have the same brain and give the same orders as players.

mod brain;
mod client_bot;
mod defences;
mod footing;
mod playbook;
mod report;
mod residents;
mod swarm;
mod swings;

pub use client_bot::{ClientBot, Study, Tally};
pub use report::Report;
pub(crate) use residents::Residents;
pub use swarm::Swarm;
