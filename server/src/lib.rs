//! An authoritative server for 3D action combat, with a live hitbox debugger.
//!
//! ```text
//! clients ⇄ transport (quinn) ⇄ bounded channels ⇄ driver, stepping a room ── frames ──▶ viewers
//!                                                     ▲────────────────── controls ──── viewers, ctl
//! ```

pub mod bots;
pub mod cli;
pub mod frame_data;
pub mod room;
pub mod scenario;

mod credentials;
mod driver;
mod reloader;
mod server;
mod starter;
mod transport;

pub use credentials::{Credentials, DebugKey, Home};
pub use driver::Standing;
pub use glam::Vec3;
pub use hitframe_bake::WatchedGame;
pub use hitframe_shared::pack::{self, Pack};
pub use hitframe_shared::{ActorId, Custom, Order, Pose, RoleIndex, SkillId, State, Tick, Value, Verdict, VerdictKind};
pub use hitframe_sim::{Actor, Command, GameRules, Join, Message, Rejected, Rulebook, World};
pub use server::{Server, Settings, Tap};
pub use transport::DebugLink;

/// The whole `hitframe` command, viewer included, with a game's own rules in every world that it serves or tests.
///
/// ```no_run
/// #[derive(Clone, serde::Serialize, serde::Deserialize)]
/// struct DoubleDamage;
///
/// impl hitframe::GameRules for DoubleDamage {
///     fn damage(&mut self, _: &hitframe::World, verdict: &hitframe::Verdict) -> i32 {
///         verdict.damage * 2
///     }
/// }
///
/// fn main() -> std::process::ExitCode {
///     hitframe::main(DoubleDamage)
/// }
/// ```
pub fn main(rules: impl GameRules + Clone + serde::Serialize + serde::de::DeserializeOwned) -> std::process::ExitCode {
    cli::main(Rulebook::new(rules))
}
