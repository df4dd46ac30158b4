//! The outlines of the unit shapes, as segments that `outline.wgsl` widens on the screen.

use std::f32::consts::{PI, TAU};

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};

use crate::scene::ShapeKind;

const SEGMENTS_PER_TURN: f32 = 28.0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct OutlineVertex {
    start: [f32; 4],
    end: [f32; 4],
    place: [f32; 4],
}

/// How a segment moves with the eye. The numbers are those in `outline.wgsl`.
#[derive(Clone, Copy)]
enum Turning {
    Fixed = 0,
    /// About the shape's axis, as the sides of a cylinder do.
    AboutAxis = 1,
    /// To face it squarely, as the rim of a ball does.
    Facing = 2,
}

#[derive(Default)]
struct Outline {
    vertices: Vec<OutlineVertex>,
    indices: Vec<u16>,
}

/// A box shows its edges, and a round shape its silhouette.
pub fn outline_mesh(kind: ShapeKind) -> (Vec<OutlineVertex>, Vec<u16>) {
    let mut outline = Outline::default();
    match kind {
        ShapeKind::Box => {
            for axis in Vec3::AXES {
                let (u, v) = (Vec3::new(axis.y, axis.z, axis.x), Vec3::new(axis.z, axis.x, axis.y));
                for middle in [u + v, u - v, v - u, -u - v] {
                    outline.segment((middle - axis).extend(0.0), (middle + axis).extend(0.0), 0.0, Turning::Fixed);
                }
            }
        }
        ShapeKind::Cylinder => {
            for sign in [-1.0, 1.0] {
                outline.arc(TAU, Turning::Fixed, |sin, cos| Vec4::new(cos, sign, sin, 0.0));
                let side = |y| Vec4::new(sign, y, 0.0, 0.0);
                outline.segment(side(-1.0), side(1.0), 0.0, Turning::AboutAxis);
            }
        }
        ShapeKind::Sphere => outline.arc(TAU, Turning::Facing, |sin, cos| Vec4::new(cos, sin, 0.0, 0.0)),
        ShapeKind::Capsule => {
            for sign in [-1.0, 1.0] {
                outline.arc(PI, Turning::Facing, |sin, cos| Vec4::new(cos, sin * sign, 0.0, sign));
                let side = |half| Vec4::new(sign, 0.0, 0.0, half);
                outline.segment(side(-1.0), side(1.0), 0.0, Turning::Facing);
            }
        }
    }
    (outline.vertices, outline.indices)
}

impl Outline {
    fn arc(&mut self, radians: f32, turning: Turning, point: impl Fn(f32, f32) -> Vec4) {
        let step = TAU / SEGMENTS_PER_TURN;
        let at = |angle: f32| point(angle.sin(), angle.cos());
        for index in 0..(radians / step).round() as u16 {
            let angle = f32::from(index) * step;
            self.segment(at(angle), at(angle + step), angle, turning);
        }
    }

    fn segment(&mut self, start: Vec4, end: Vec4, radians_before: f32, turning: Turning) {
        self.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| self.vertices.len() as u16 + corner));
        for (along, side) in [(0.0, -1.0), (1.0, -1.0), (1.0, 1.0), (0.0, 1.0)] {
            let place = [along, side, radians_before, f32::from(turning as u8)];
            self.vertices.push(OutlineVertex { start: start.into(), end: end.into(), place });
        }
    }
}
