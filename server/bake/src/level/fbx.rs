//! The nodes of an FBX scene.

use std::rc::Rc;

use super::assemble::Object;
use super::mesh::{Mesh, check_count};
use crate::problem::quoted;
use crate::scene::fbx;

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Object>, String> {
    let (scene, _) = fbx::load(bytes, fbx::Part::Geometry)?;
    check_count(scene.meshes.iter().map(|mesh| mesh.num_triangles).sum())?;
    let meshes = scene.meshes.iter().map(|source| {
        mesh(source).map(Rc::new).map_err(|cause| format!("the mesh {}: {cause}", quoted(&source.element.name)))
    });
    let (meshes, joints) = (meshes.collect::<Result<Vec<_>, _>>()?, fbx::joints(&scene));
    let object = |node: &ufbx::Ref<ufbx::Node>| Object {
        name: node.element.name.to_string(),
        place: fbx::matrix(&node.node_to_world),
        is_bare: node.mesh.is_none() && node.children.is_empty() && !joints[fbx::index(node)],
        mesh: node.mesh.as_ref().map(|mesh| meshes[mesh.element.typed_id as usize].clone()),
        copies: vec![fbx::matrix(&node.geometry_to_world)],
    };
    Ok(scene.nodes.iter().map(object).collect())
}

fn mesh(source: &ufbx::Mesh) -> Result<Mesh, String> {
    let mut mesh = Mesh { vertices: source.vertices.iter().copied().map(fbx::vector).collect(), ..Mesh::default() };
    for face in source.faces.iter() {
        let corners = source.vertex_indices.get(face.index_begin as usize..);
        let corners = corners.and_then(|rest| rest.get(..face.num_indices as usize));
        mesh.add_face(corners.ok_or("a face has no corners")?)?;
    }
    Ok(mesh)
}
