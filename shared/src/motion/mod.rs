//! The one motion step: an actor's state machine, and how a tick moves it among other bodies.

mod blocking;
mod half_planes;
mod intent;
mod motor;
mod step;
mod stride;

pub use blocking::{Blocker, Crowd, Standing};
pub use motor::{Activity, Motor, Playing, Refusal};
pub use stride::Stride;
