//! What actors stand on and walk into.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::Pose;

/// A level's collision mesh, in metres. It need not be closed, and a triangle blocks from both sides.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Level {
    /// The corners.
    pub vertices: Vec<Vec3>,
    /// Each as three places in `vertices`.
    pub triangles: Vec<[u32; 3]>,
    /// The named places in its file: nodes that have no mesh, and spawn points.
    pub markers: Vec<Marker>,
}

/// A named place in a level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Marker {
    /// As in the file.
    pub name: String,
    /// Where it is, and which way it faces.
    pub pose: Pose,
}

impl Marker {
    /// Whether a node or an object of this name marks where players start.
    pub fn names_a_spawn_point(name: &str) -> bool {
        let name = name.to_lowercase();
        let rest = ["spawn", "playerstart", "player_start"].iter().find_map(|word| name.strip_prefix(word));
        rest.is_some_and(|rest| rest.replacen("point", "", 1).chars().all(|letter| !letter.is_alphabetic()))
    }
}
