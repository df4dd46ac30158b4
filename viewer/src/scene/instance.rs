//! Placed shapes in the form that the shaders take, sorted by kind so that each kind is one draw.

use bytemuck::{Pod, Zeroable};
use egui::Color32;
use hitframe_shared::Shape;
use hitframe_shared::frame::Solid;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShapeKind {
    Box,
    Sphere,
    Cylinder,
    Capsule,
}

impl ShapeKind {
    pub const ALL: [Self; 4] = [Self::Box, Self::Sphere, Self::Cylinder, Self::Capsule];

    fn of(shape: Shape) -> Self {
        match shape {
            Shape::Box { .. } => Self::Box,
            Shape::Sphere { .. } => Self::Sphere,
            Shape::Cylinder { .. } => Self::Cylinder,
            Shape::Capsule { .. } => Self::Capsule,
        }
    }
}

/// Laid out as `instance.wgsl` reads it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    centre: [f32; 3],
    stretch: f32,
    rotation: [f32; 4],
    scale: [f32; 3],
    pub colour: [u8; 4],
    pub style: [u8; 4],
}

impl Instance {
    pub fn new(solid: &Solid, colour: Color32, opacity: f32, style: [u8; 4]) -> Self {
        let half = solid.shape.half_extents();
        let stretch = if ShapeKind::of(solid.shape) == ShapeKind::Capsule { (half.y - half.x).max(0.0) } else { 0.0 };
        Self {
            centre: solid.centre.to_array(),
            stretch,
            rotation: solid.rotation.to_array(),
            scale: [half.x, half.y - stretch, half.z],
            colour: [colour.r(), colour.g(), colour.b(), (opacity * 255.0) as u8],
            style,
        }
    }
}

/// Shapes that are drawn in the same way.
#[derive(Default)]
pub struct Layer([Vec<Instance>; 4]);

impl Layer {
    pub fn add(&mut self, solid: &Solid, colour: Color32, opacity: f32, style: [u8; 4]) {
        self.0[ShapeKind::of(solid.shape) as usize].push(Instance::new(solid, colour, opacity, style));
    }

    pub fn of_kind(&self, kind: ShapeKind) -> &[Instance] {
        &self.0[kind as usize]
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }
}
