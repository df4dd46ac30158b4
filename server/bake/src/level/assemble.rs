//! A file's objects, made into one mesh in the world.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use glam::{Affine3A, Vec3, Vec3Swizzles};
use hitframe_shared::Pose;
use hitframe_shared::limits::WORLD_EXTENT;
use hitframe_shared::pack::{Level, Marker};
use hitframe_shared::yaw_of;

use super::LevelFile;
use super::mesh::{Mesh, check_count};
use super::naming::Naming;
use crate::problem::quoted;

/// A triangle that is lower than this over its longest side is a line.
const LEAST_HEIGHT_METRES: f32 = 1e-6;

/// A node of a scene, or an object of an OBJ.
pub(super) struct Object {
    /// Empty if it has none.
    pub name: String,
    /// Its origin and axes in the world.
    pub place: Affine3A,
    /// It is there only to mark its place: it has no mesh and no children, and is no joint.
    pub is_bare: bool,
    pub mesh: Option<Rc<Mesh>>,
    /// From the mesh to the world, for each time that it is drawn.
    pub copies: Vec<Affine3A>,
}

#[derive(Default)]
struct Builder {
    level: Level,
    /// Exporters repeat a corner for each normal that it has. The key is its bits.
    welded: HashMap<[u32; 3], u32>,
    /// For each vertex of a mesh, what it last became. This spares most look-ups in a map too large for any cache.
    recent: Vec<u32>,
}

pub(super) fn level(objects: &[Object], scale: f32) -> Result<LevelFile, String> {
    let meshes = objects.iter().filter_map(|object| Some((object, object.mesh.as_deref()?)));
    let naming = Naming::new(meshes.clone().map(|(object, _)| object.name.as_str()));
    let solid = meshes.filter(|(object, _)| naming.is_solid(&object.name));
    let counts = solid.clone().map(|(object, mesh)| mesh.triangles.len().saturating_mul(object.copies.len()));
    check_count(counts.fold(0, usize::saturating_add))?;

    let named = |object: &Object, cause: String| match object.name.as_str() {
        "" => cause,
        name => format!("{}: {cause}", quoted(name)),
    };
    let (mut builder, mut tops) = (Builder::default(), Vec::new());
    for (object, mesh) in solid {
        let first = builder.level.triangles.len();
        for copy in &object.copies {
            builder.add(mesh, copy, scale).map_err(|cause| named(object, cause))?;
        }
        let top = builder.top_from(first).filter(|_| !object.name.is_empty());
        tops.extend(
            top.map(|pos| Marker { name: object.name.clone(), pose: Pose { pos, yaw: facing(&object.place) } }),
        );
    }
    if builder.level.triangles.is_empty() {
        return Err("the file has no faces to stand on; export the level's meshes with it".into());
    }
    for object in objects.iter().filter(|object| !object.name.is_empty()) {
        let pos = within_world(Vec3::from(object.place.translation) * scale);
        let pos = match pos {
            _ if Marker::names_a_spawn_point(&object.name) => pos.map_err(|cause| named(object, cause))?,
            Ok(pos) if object.is_bare => pos,
            // A sun or a camera may be anywhere.
            _ => continue,
        };
        let pose = Pose { pos, yaw: facing(&object.place) };
        builder.level.markers.push(Marker { name: object.name.clone(), pose });
    }
    Ok(LevelFile { level: Arc::new(builder.level), tops: tops.into() })
}

impl Builder {
    fn add(&mut self, mesh: &Mesh, world_from_mesh: &Affine3A, scale: f32) -> Result<(), String> {
        let is_mirrored = world_from_mesh.matrix3.determinant() < 0.0;
        let place =
            |corner: u32| within_world(world_from_mesh.transform_point3(mesh.vertices[corner as usize]) * scale);
        self.recent.resize(self.recent.len().max(mesh.vertices.len()), 0);
        for &[a, b, c] in &mesh.triangles {
            let corners = if is_mirrored { [a, c, b] } else { [a, b, c] };
            let places @ [a, b, c] = [place(corners[0])?, place(corners[1])?, place(corners[2])?];
            let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
            if (b - a).cross(c - a).length() > LEAST_HEIGHT_METRES * longest {
                let triangle = [0, 1, 2].map(|at| self.weld(corners[at], places[at]));
                self.level.triangles.push(triangle);
            }
        }
        Ok(())
    }

    /// The middle of the top of the box round the triangles from `first` on.
    fn top_from(&self, first: usize) -> Option<Vec3> {
        let corners =
            self.level.triangles[first..].iter().flatten().map(|&corner| self.level.vertices[corner as usize]);
        let (low, high) = corners.map(|corner| (corner, corner)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        Some(low.midpoint(high).with_y(high.y))
    }

    fn weld(&mut self, corner: u32, place: Vec3) -> u32 {
        let (vertices, recent) = (&mut self.level.vertices, &mut self.recent[corner as usize]);
        if vertices.get(*recent as usize) != Some(&place) {
            *recent = *self.welded.entry(place.to_array().map(f32::to_bits)).or_insert_with(|| {
                vertices.push(place);
                vertices.len() as u32 - 1
            });
        }
        *recent
    }
}

fn within_world(place: Vec3) -> Result<Vec3, String> {
    match place.abs().max_element() {
        _ if !place.is_finite() => Err("a position is not a finite number".into()),
        // Adding 0 turns -0 into 0.
        ..=WORLD_EXTENT => Ok(place + 0.0),
        far => Err(format!(
            "a point is {far:.0} m from the origin, and the limit is {WORLD_EXTENT}; if the file is in centimetres, \
             set `level_scale` to 0.01"
        )),
    }
}

/// The yaw of a node's +Z. One from a program with Z up still has its own Z upright, and its front is -Y.
fn facing(place: &Affine3A) -> f32 {
    let [y, z] = [place.y_axis, place.z_axis].map(|axis| axis.normalize_or_zero());
    let front = if z.y.abs() > y.y.abs() { -y * z.y.signum() } else { z };
    yaw_of(front.xz() + 0.0)
}
