//! A room and its clients together, on virtual time.

mod bots;
mod events;
mod fights;
mod interest;
mod orders;
mod prediction;
mod recovery;
mod rewind;
mod rig;
mod sessions;
mod smoothing;
mod truth;
