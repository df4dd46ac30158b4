//! The one motion step: an actor's state machine, and how a tick moves it among other bodies.

mod blocking;
mod half_planes;
mod intent;
mod motor;
mod on_level;
mod passing;
mod scout;
mod step;
mod stride;
mod surroundings;
mod walker;

use blocking::Nobody;
pub use blocking::{Blocker, Crowd, Standing};
pub use motor::{Activity, Motor, Playing, Refusal};
pub use scout::Scout;
pub use stride::Stride;
