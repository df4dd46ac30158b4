//! The unit shapes on the graphics adapter.

use std::ops::Range;

use bytemuck::Pod;
use wgpu::util::{BufferInitDescriptor, DeviceExt};

use super::outline_mesh::outline_mesh;
use super::surface_mesh::surface_mesh;
use crate::scene::ShapeKind;

/// Up to that many shapes of a kind, round ones get that many facets.
const DETAIL_LEVELS: [(usize, u16); 3] = [(120, 28), (800, 12), (usize::MAX, 6)];

pub struct Mesh {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    index_count: u32,
}

impl Mesh {
    fn of_shape<V: Pod>(device: &wgpu::Device, (vertices, indices): (Vec<V>, Vec<u16>)) -> Self {
        Self::new(device, &vertices, &indices.into_iter().map(u32::from).collect::<Vec<_>>())
    }

    pub fn new<V: Pod>(device: &wgpu::Device, vertices: &[V], indices: &[u32]) -> Self {
        let upload =
            |contents, usage| device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage });
        Self {
            vertices: upload(bytemuck::cast_slice(vertices), wgpu::BufferUsages::VERTEX),
            indices: upload(bytemuck::cast_slice(indices), wgpu::BufferUsages::INDEX),
            index_count: indices.len() as u32,
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, instances: Range<u32>) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..self.index_count, 0, instances);
    }
}

pub struct Meshes {
    surfaces: [[Mesh; DETAIL_LEVELS.len()]; 4],
    outlines: [Mesh; 4],
}

impl Meshes {
    pub fn new(device: &wgpu::Device) -> Self {
        let levels = |kind| DETAIL_LEVELS.map(|(_, sides)| Mesh::of_shape(device, surface_mesh(kind, sides)));
        Self {
            surfaces: ShapeKind::ALL.map(levels),
            outlines: ShapeKind::ALL.map(|kind| Mesh::of_shape(device, outline_mesh(kind))),
        }
    }

    /// The more shapes are in view the smaller each is, so a crowd gets coarser ones.
    pub fn surface(&self, kind: ShapeKind, count: usize) -> &Mesh {
        &self.surfaces[kind as usize][DETAIL_LEVELS.partition_point(|&(most, _)| most < count)]
    }

    pub fn outline(&self, kind: ShapeKind) -> &Mesh {
        &self.outlines[kind as usize]
    }
}
