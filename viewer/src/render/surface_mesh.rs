//! The triangles of the unit shapes.

use std::f32::consts::{FRAC_PI_2, TAU};

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use crate::scene::ShapeKind;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct SurfaceVertex {
    /// The last number is the half of a capsule that it belongs to.
    point: [f32; 4],
    normal: [f32; 3],
}

/// A circle about the Y axis: its (radius, height), its normal in the same terms, and its half.
type Ring = (Vec2, Vec2, f32);

/// Round shapes get `sides` facets. Triangles run anticlockwise, seen from outside.
pub fn surface_mesh(kind: ShapeKind, sides: u16) -> (Vec<SurfaceVertex>, Vec<u16>) {
    match kind {
        ShapeKind::Box => cube(),
        ShapeKind::Cylinder => {
            let (low, high) = (Vec2::new(1.0, -1.0), Vec2::ONE);
            let strips = [[-Vec2::Y, low, -Vec2::Y], [low, high, Vec2::X], [high, Vec2::Y, Vec2::Y]];
            let rings = strips.map(|[from, to, normal]| [(from, normal, 0.0), (to, normal, 0.0)]);
            lathe(rings.as_flattened(), sides)
        }
        ShapeKind::Sphere | ShapeKind::Capsule => {
            let steps = sides.div_ceil(4);
            let dome = |half: f32, start: f32| {
                (0..=steps).map(move |step| {
                    let point = Vec2::from_angle(start + FRAC_PI_2 * f32::from(step) / f32::from(steps));
                    (point, point, half)
                })
            };
            lathe(&dome(-1.0, -FRAC_PI_2).chain(dome(1.0, 0.0)).collect::<Vec<_>>(), sides)
        }
    }
}

fn lathe(rings: &[Ring], sides: u16) -> (Vec<SurfaceVertex>, Vec<u16>) {
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    for (index, &(point, normal, half)) in rings.iter().enumerate() {
        let joins_previous = index > 0 && (rings[index - 1].0, rings[index - 1].2) != (point, half);
        let first = vertices.len() as u16;
        for side in 0..sides {
            let (sin, cos) = (TAU * f32::from(side) / f32::from(sides)).sin_cos();
            let turned = |flat: Vec2| Vec3::new(flat.x * sin, flat.y, flat.x * cos);
            vertices.push(SurfaceVertex { point: turned(point).extend(half).into(), normal: turned(normal).into() });
            if joins_previous {
                let (here, next) = (first + side, first + (side + 1) % sides);
                indices.extend([here - sides, next - sides, next, here - sides, next, here]);
            }
        }
    }
    (vertices, indices)
}

fn cube() -> (Vec<SurfaceVertex>, Vec<u16>) {
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    for normal in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let across = Vec3::new(normal.y, normal.z, normal.x);
        let up = normal.cross(across);
        indices.extend([0, 1, 2, 0, 2, 3].map(|corner| vertices.len() as u16 + corner));
        for corner in [-across - up, across - up, across + up, up - across] {
            vertices.push(SurfaceVertex { point: (normal + corner).extend(0.0).into(), normal: normal.into() });
        }
    }
    (vertices, indices)
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use super::*;

    #[test]
    fn each_mesh_faces_outwards_and_encloses_its_shapes_volume() {
        for (kind, expected) in ShapeKind::ALL.into_iter().zip([8.0, PI * 4.0 / 3.0, TAU, PI * 4.0 / 3.0 + TAU]) {
            let (vertices, indices) = surface_mesh(kind, 32);
            let stretch = if kind == ShapeKind::Capsule { Vec3::Y } else { Vec3::ZERO };
            let at = |index: u16| {
                let point = vertices[usize::from(index)].point;
                Vec3::from_slice(&point) + stretch * point[3]
            };
            let volume: f32 = indices.chunks(3).map(|t| at(t[0]).dot(at(t[1]).cross(at(t[2]))) / 6.0).sum();
            assert!((volume / expected - 1.0).abs() < 0.02, "{kind:?} holds {volume}");
        }
    }
}
