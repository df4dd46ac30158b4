//! The Hitframe client SDK.
//!
//! ```no_run
//! use hitframe_client::{Client, Login, Order};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let address = std::env::args().nth(1).ok_or("give the join address")?.parse()?;
//! let mut client = Client::connect(&address, Login { name: "Ada".into(), ..Login::default() })?;
//! client.order(Order::run(0.0))?;
//! loop {
//!     let picture = client.draw()?;
//!     for actor in &picture.actors {
//!         println!("{} plays {} at {}", actor.name, actor.animation, actor.pose.pos);
//!     }
//!     client.report_drawn(picture.poses());
//!     std::thread::sleep(std::time::Duration::from_millis(16));
//! }
//! # }
//! ```
//!
//! [`Session`] is the core, with no I/O and no clock. [`Client`] runs it over QUIC, with the default feature `quic`.

#[cfg(feature = "quic")]
pub mod quic;

#[cfg(feature = "quic")]
mod client;
mod error;
mod link;
mod session;

#[cfg(feature = "quic")]
pub use client::{Client, Dialer, Joining, Traffic};
pub use error::Error;
pub use hitframe_shared::wire::{CustomMessage, Login, RoleInfo, SkillInfo};
pub use hitframe_shared::{
    ActorId, Address, Custom, Link, LinkHandle, Order, Pose, SkillId, State, Value, VerdictKind,
};
pub use link::Pipe;
pub use session::{ActorPicture, Catalogue, Event, Picture, ProjectilePicture, Session, Smoothing, Stats, Touch};
