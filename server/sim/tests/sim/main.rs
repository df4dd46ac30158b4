//! The rules of the simulation, by example and by seeded property.

mod blows;
mod combat;
mod combos;
mod dojo;
mod melee;
mod monsters;
mod projectiles;
mod reloads;
mod continuous_hits;
mod crowds;
mod determinism;
mod distances;
mod levels;
mod oracle;
mod orders;
mod stage;
