//! A room and its clients together, on virtual time.

mod bots;
mod fights;
mod orders;
mod rig;
mod sessions;
mod smoothing;
