//! A level's triangles in parry3d's tree, and the questions that are asked of them.

mod areas;
mod face;
mod sole;

use glam::Vec3;
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhNode};
use parry3d::query::Ray;

pub(crate) use face::Face;
pub(crate) use sole::Sole;

/// The tree is searched in `f32`, so each box is larger than any rounding within the world. It also gives flat faces
/// the volume that the tree's builder weighs them by.
const PADDING: f32 = 0.02;

/// All that is derived from a level's mesh.
pub(crate) struct Terrain {
    faces: Vec<Face>,
    tree: Bvh,
    lowest: f32,
}

impl Terrain {
    /// Triangles with no area are left out.
    pub fn new(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Self {
        let corners = triangles.iter().map(|triangle| triangle.map(|index| vertices[index as usize]));
        let faces: Vec<_> = corners.filter_map(Face::new).collect();
        let bounds = faces
            .iter()
            .map(|Face { corners: [a, b, c], .. }| Aabb::new(a.min(*b).min(*c) - PADDING, a.max(*b).max(*c) + PADDING));
        let tree = Bvh::from_iter(BvhBuildStrategy::Binned, bounds.enumerate());
        let lowest = faces.iter().map(|face| face.low).reduce(f32::min).unwrap_or(0.0);
        Self { faces, tree, lowest }
    }

    pub fn lowest(&self) -> f32 {
        self.lowest
    }

    /// Fills `found` with at least each face that touches the box, moved so that the box's axis is at x = z = 0.
    #[inline]
    pub fn gather(&self, around: Vec3, radius: f32, [low, high]: [f32; 2], found: &mut Vec<Face>) {
        let (low, high) = ((around - radius).with_y(low), (around + radius).with_y(high));
        // parry3d's own test is not inlined, and took a third of a tick.
        let touches = |node: &BvhNode| (node.mins().cmple(high) & node.maxs().cmpge(low)).all();
        found.clear();
        found.extend(self.tree.leaves(touches).map(|face| self.faces[face as usize].seen_from(around)));
    }

    /// The first face that cuts the segment, and the share of the way at which it does.
    pub fn cast_ray(&self, from: Vec3, to: Vec3) -> Option<(f32, &Face)> {
        let cut = |face: u32, _| self.faces[face as usize].cut(from, to);
        // The tree leaves out a hit at its limit, and `cut` has the real one.
        let (face, share) = self.tree.cast_ray(&Ray::new(from, to - from), 1.001, cut)?;
        Some((share, &self.faces[face as usize]))
    }
}
