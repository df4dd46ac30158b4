//! A room and its clients together, on virtual time.

mod orders;
mod rig;
mod sessions;
mod smoothing;
