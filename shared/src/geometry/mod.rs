//! How far apart shapes are, standing still and moving.

mod carried;
mod figure;
mod grid;
mod mount;
mod separation;
mod sweep;
mod terrain;
mod upright;

pub use carried::{Carried, Clip, Posture};
pub use figure::{Figures, HurtShape};
pub use grid::{Circle, Grid, Handle};
pub use mount::Mount;
pub use separation::{Separation, nearest_point, separation};
pub use sweep::Sweep;
pub(crate) use terrain::{Face, Sole, Terrain};
pub use upright::{Footprint, Upright};
