//! The rules of the simulation, by example and by seeded property.

mod blows;
mod combat;
mod combos;
mod continuous_hits;
mod crowds;
mod determinism;
mod distances;
mod dojo;
mod grace;
mod levels;
mod melee;
mod monsters;
mod oracle;
mod orders;
mod projectiles;
mod reloads;
mod stage;
