//! The rules of the simulation, by example and by seeded property.

mod combat;
mod continuous_hits;
mod crowds;
mod determinism;
mod distances;
mod levels;
mod oracle;
mod orders;
mod stage;
