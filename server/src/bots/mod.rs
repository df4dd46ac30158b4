//! Bots that fight: inside a room, or as real clients. Both kinds have the same brain and give the same orders as players.

mod agreement;
mod brain;
mod footing;
mod playbook;
mod residents;
mod swarm;

pub(crate) use residents::Residents;
pub use swarm::{Report, Swarm};
