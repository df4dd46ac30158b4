//! Hitframe's world and its phases: pure and deterministic.
//!
//! The files read like a tick: `orders`, `motion`, `hits`, `publish`. The same pack and commands give the same
//! [`World::hash`] on every platform, watched or not.

mod actor;
mod bodies;
mod effects;
mod health;
mod history;
mod hits;
mod lock_on;
mod monsters;
mod motion;
mod orders;
mod placing;
mod publish;
mod reload;
mod rulebook;
mod sight;
mod spawning;
mod staging;
mod world;

pub use actor::Actor;
pub use hits::{Event, Projectile};
pub use orders::{Command, Join, Message, Rejected};
pub use rulebook::{GameRules, Rulebook};
pub use world::World;
