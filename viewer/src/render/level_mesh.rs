//! A level on the graphics adapter. It is sent once, and is then one draw however large it is.

use std::sync::Arc;

use hitframe_shared::pack::Level;

use super::meshes::Mesh;

#[derive(Default)]
pub struct LevelMesh(Option<(Arc<Level>, Mesh)>);

impl LevelMesh {
    /// The mesh of `level`, which replaces that of any other.
    pub fn of(&mut self, device: &wgpu::Device, level: Option<&Arc<Level>>) -> Option<&Mesh> {
        self.0.take_if(|(sent, _)| level.is_none_or(|level| !Arc::ptr_eq(sent, level)));
        let level = level?;
        let (_, mesh) = self.0.get_or_insert_with(|| {
            let corners: Vec<_> = level.vertices.iter().map(|corner| corner.to_array()).collect();
            (level.clone(), Mesh::new(device, &corners, level.triangles.as_flattened()))
        });
        Some(mesh)
    }
}
