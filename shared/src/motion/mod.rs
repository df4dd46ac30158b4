//! The one motion step: an actor's state machine, and how a tick moves it among other bodies.

mod aiming;
mod blocking;
mod drill;
mod fitting;
mod gauge;
mod half_planes;
mod intent;
mod look;
mod motor;
mod on_level;
mod passing;
mod reeling;
mod replica;
mod scout;
mod step;
mod stride;
mod surroundings;
mod taking;
mod walker;

pub use aiming::Aiming;
pub use blocking::{Blocker, Crowd, Nobody, Standing};
pub use drill::fingerprint;
pub use gauge::Gauge;
pub use look::Look;
pub use motor::{Activity, Motor, Playing};
pub use reeling::Impact;
pub use replica::{Original, Replica};
pub use scout::Scout;
pub(crate) use stride::SAME_MOMENT;
pub use stride::Stride;
pub use taking::{Refusal, Started};
