//! What actors stand on and walk into.

use std::fmt;
use std::sync::OnceLock;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::Pose;
use crate::geometry::Terrain;
use crate::limits::{MAX_LEVEL_MARKERS, MAX_LEVEL_TRIANGLES, WORLD_EXTENT};

/// A level's collision mesh, in metres. It need not be closed, and a triangle blocks from both sides.
///
/// The first query builds a tree of the mesh, so change the mesh only before that, or in a clone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Level {
    /// The corners.
    pub vertices: Vec<Vec3>,
    /// Each as three places in `vertices`.
    pub triangles: Vec<[u32; 3]>,
    /// The named places in its file: nodes that have no mesh, and spawn points.
    pub markers: Vec<Marker>,
    #[serde(skip)]
    terrain: Derived,
}

impl Level {
    /// A level of that mesh. It must have no [fault](Self::fault) before it is queried.
    pub fn new(vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>, markers: Vec<Marker>) -> Self {
        Self { vertices, triangles, markers, terrain: Derived::default() }
    }

    /// Why the level cannot be used, if it cannot.
    pub fn fault(&self) -> Option<String> {
        let outside = |pos: Vec3| !pos.is_finite() || pos.abs().max_element() > WORLD_EXTENT;
        let dangles = |triangle: &[u32; 3]| triangle.iter().any(|&index| index as usize >= self.vertices.len());
        if !(1..=MAX_LEVEL_TRIANGLES).contains(&self.triangles.len()) {
            Some(format!("it has {} triangles, and must have from 1 to {MAX_LEVEL_TRIANGLES}", self.triangles.len()))
        } else if self.markers.len() > MAX_LEVEL_MARKERS {
            Some(format!("it has {} markers, and may have {MAX_LEVEL_MARKERS}", self.markers.len()))
        } else if let Some(index) = self.triangles.iter().position(dangles) {
            Some(format!("triangle {index} names a vertex that is not there"))
        } else if let Some(vertex) = self.vertices.iter().find(|&&vertex| outside(vertex)) {
            Some(format!("the vertex at {vertex} is not within {WORLD_EXTENT} metres of the origin"))
        } else {
            let marker = self.markers.iter().find(|marker| outside(marker.pose.pos) || !marker.pose.is_finite())?;
            Some(format!("the marker {:?} is not within {WORLD_EXTENT} metres of the origin", marker.name))
        }
    }

    /// The markers that are spawn points.
    pub fn spawn_points(&self) -> impl Iterator<Item = &Marker> {
        self.markers.iter().filter(|marker| Marker::names_a_spawn_point(&marker.name))
    }

    /// Builds the tree now, so that no tick has to.
    pub fn prepare(&self) {
        self.terrain();
    }

    /// The share of the way from `from` to `to` at which the level first cuts that segment.
    pub fn cast_ray(&self, from: Vec3, to: Vec3) -> Option<f32> {
        self.terrain().cast_ray(from, to).map(|(share, _)| share)
    }

    /// The height of its lowest point.
    pub fn lowest(&self) -> f32 {
        self.terrain().lowest()
    }

    #[inline]
    pub(crate) fn terrain(&self) -> &Terrain {
        self.terrain.0.get_or_init(|| Terrain::new(&self.vertices, &self.triangles))
    }
}

/// No part of a level's value: a clone builds its own.
#[derive(Default)]
struct Derived(OnceLock<Terrain>);

impl Clone for Derived {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for Derived {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for Derived {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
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
