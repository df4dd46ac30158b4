//! A room and its clients together, on virtual time.

mod bots;
mod orders;
mod rig;
mod sessions;
mod smoothing;
