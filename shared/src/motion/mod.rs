//! The one motion step: an actor's state machine, and how a tick moves it among other bodies.

mod blocking;
mod gauge;
mod half_planes;
mod intent;
mod motor;
mod on_level;
mod passing;
mod reeling;
mod scout;
mod step;
mod stride;
mod surroundings;
mod taking;
mod walker;

use blocking::Nobody;
pub use blocking::{Blocker, Crowd, Standing};
pub use gauge::Gauge;
pub use motor::{Activity, Motor, Playing};
pub use reeling::Impact;
pub use scout::Scout;
pub(crate) use stride::SAME_MOMENT;
pub use stride::Stride;
pub use taking::{Refusal, Started};
