//! Hitframe's world and its phases: pure and deterministic.
//!
//! The files read like a tick: `orders`, `motion`, `hits`, `publish`. The same pack and commands give the same
//! [`World::hash`] on every platform, watched or not.

mod actor;
mod bodies;
mod history;
mod hits;
mod lock_on;
mod motion;
mod orders;
mod placing;
mod publish;
mod spawning;
mod world;

pub use actor::Actor;
pub use orders::{Command, Join, Rejected};
pub use world::World;
