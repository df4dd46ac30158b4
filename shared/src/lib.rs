//! What both ends of a Hitframe game must agree on. Nothing here does I/O or reads a clock.
//!
//! Units are metres, seconds and radians. Axes are right-handed with Y up; yaw 0 faces +Z.

pub mod compact;
pub mod frame;
pub mod geometry;
pub mod limits;
pub mod motion;
pub mod pack;
pub mod wire;

mod address;
mod custom;
mod ids;
mod link;
mod order;
mod pose;
mod shape;
mod team;
mod verdict;

pub use address::{Address, AddressError, Digest};
pub use custom::{Custom, Value};
pub use ids::{ActorId, EffectIndex, PartIndex, RoleIndex, SkillId, SkillIndex, Tick};
pub use link::{Link, LinkHandle};
pub use order::{Order, State};
pub use pose::{Pose, Turn, wrap_angle, yaw_of};
pub use shape::Shape;
pub use team::are_hostile;
pub use verdict::{Verdict, VerdictKind};
