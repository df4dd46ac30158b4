//! The one motion step: an actor's state machine, and how a tick moves it among other bodies.

mod blocking;
mod half_planes;
mod gauge;
mod intent;
mod reeling;
mod taking;
mod motor;
mod on_level;
mod passing;
mod scout;
mod surroundings;
mod walker;
mod step;
mod stride;

pub use blocking::{Blocker, Crowd, Standing};
use blocking::Nobody;
pub use gauge::Gauge;
pub use scout::Scout;
pub use motor::{Activity, Motor, Playing};
pub use reeling::Impact;
pub use taking::{Refusal, Started};
pub(crate) use stride::SAME_MOMENT;
pub use stride::Stride;
