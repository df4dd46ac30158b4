//! Bodies on a level, with parry3d as the judge of what is inside what.

mod corpus;
mod dashing;
mod judge;
#[path = "../../../benches/crowd/mesh.rs"]
mod mesh;
mod placing;
mod queries;
mod roaming;
mod walking;

use std::sync::Arc;

use hitframe_shared::pack::{Level, Marker, Pack};

use self::mesh::Mesh;
use crate::stage::game;

/// Each shape, as the stage's roles have them.
const ROLES: [&str; 5] = ["fighter", "pill", "ball", "drum", "plank"];

fn level(mesh: &Mesh, markers: Vec<Marker>) -> Level {
    Level::new(mesh.vertices.iter().map(|&vertex| vertex.into()).collect(), mesh.triangles.clone(), markers)
}

fn game_on(mesh: &Mesh, tick_rate: u32) -> Pack {
    Pack { level: Some(Arc::new(level(mesh, Vec::new()))), ..game(&format!("tick_rate = {tick_rate}")) }
}

/// A slab 1 km wide, with its top at y = 0.
fn floor() -> Mesh {
    Mesh::default().block([-500.0, -1.0, -500.0], [500.0, 0.0, 500.0]).clone()
}
