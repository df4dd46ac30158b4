//! The nodes of a glTF's scene, at rest.

use std::collections::HashMap;
use std::rc::Rc;

use glam::{Affine3A, Quat, Vec3};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;

use super::assemble::Object;
use super::mesh::{Mesh, check_count};
use crate::scene::gltf::{Gltf, entry, json};
use crate::scene::transform;

pub(super) fn read(file: &Gltf) -> Result<Vec<Object>, String> {
    file.refuse_extension("draco_mesh_compression", "Draco")?;
    let (joints, mut meshes, mut objects) = (file.joints(), HashMap::new(), Vec::new());
    // Instances are counted as they come, since a small file can ask for very many.
    let mut drawn = 0_usize;
    let mut waiting: Vec<_> = top_nodes(file)?.into_iter().rev().map(|node| (node, Affine3A::IDENTITY)).collect();
    let mut is_done = vec![false; file.tree.len()];
    while let Some((index, parent)) = waiting.pop() {
        let node = entry(&file.json.nodes, index, "node")?;
        if std::mem::replace(&mut is_done[index], true) {
            continue;
        }
        let place = parent * node.rest();
        waiting.extend(node.children.iter().rev().map(|&child| (child, place)));
        if let Some(index) = node.mesh.filter(|index| !meshes.contains_key(index)) {
            meshes.insert(index, Rc::new(mesh(file, index).map_err(|cause| format!("mesh {index}: {cause}"))?));
        }
        let mesh = node.mesh.map(|index| meshes[&index].clone());
        let copies: Vec<_> = instances(file, node)?.into_iter().map(|instance| place * instance).collect();
        drawn += mesh.as_ref().map_or(0, |mesh| mesh.triangles.len()).max(1) * copies.len();
        check_count(drawn)?;
        let is_bare = mesh.is_none() && node.children.is_empty() && !joints[index];
        objects.push(Object { name: node.name.clone().unwrap_or_default(), place, is_bare, mesh, copies });
    }
    Ok(objects)
}

/// Those of the default scene, else of the first, else all that have no parent.
fn top_nodes(file: &Gltf) -> Result<Vec<usize>, String> {
    match file.json.scenes.is_empty() {
        true => Ok((0..file.tree.len()).filter(|&node| file.tree.parent(node).is_none()).collect()),
        false => Ok(entry(&file.json.scenes, file.json.scene.unwrap_or(0), "scene")?.nodes.clone()),
    }
}

/// Where a node's mesh is drawn within the node.
fn instances(file: &Gltf, node: &json::Node) -> Result<Vec<Affine3A>, String> {
    let Some(instancing) = &node.extensions.instancing else { return Ok(vec![Affine3A::IDENTITY]) };
    let accessor = |name: &str| instancing.attributes.get(name).copied();
    let places = accessor("TRANSLATION").map_or(Ok(Vec::new()), |index| file.vectors::<3>(index))?;
    let turns = accessor("ROTATION").map_or(Ok(Vec::new()), |index| file.vectors::<4>(index))?;
    let sizes = accessor("SCALE").map_or(Ok(Vec::new()), |index| file.vectors::<3>(index))?;
    let instance = |at: usize| {
        transform(
            places.get(at).copied().map_or(Vec3::ZERO, Vec3::from),
            turns.get(at).copied().map_or(Quat::IDENTITY, Quat::from_array),
            sizes.get(at).copied().map_or(Vec3::ONE, Vec3::from),
        )
    };
    let count = places.len().max(turns.len()).max(sizes.len());
    check_count(count)?;
    Ok((0..count).map(instance).collect())
}

fn mesh(file: &Gltf, index: usize) -> Result<Mesh, String> {
    let mut mesh = Mesh::default();
    // The primitives of a mesh often share their vertices, and differ in material.
    let mut loaded = HashMap::new();
    for primitive in &entry(&file.json.meshes, index, "mesh")?.primitives {
        let Some(positions) = primitive.attributes.get(&Valid(Semantic::Positions)) else { continue };
        if !matches!(primitive.mode, Valid(Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)) {
            continue;
        }
        let (first, count) = match loaded.get(&positions.value()) {
            Some(&range) => range,
            None => {
                let vertices = file.vectors::<3>(positions.value())?;
                let range = (mesh.vertices.len() as u32, vertices.len() as u32);
                mesh.vertices.extend(vertices.into_iter().map(Vec3::from));
                check_count(mesh.vertices.len() / 3)?;
                range
            }
        };
        loaded.insert(positions.value(), (first, count));
        for triangle in triangles(file, primitive, count)? {
            mesh.add_face(&triangle.map(|corner| first + corner))?;
        }
    }
    Ok(mesh)
}

fn triangles(file: &Gltf, primitive: &Primitive, vertices: u32) -> Result<Vec<[u32; 3]>, String> {
    let corners = primitive.indices.map_or_else(|| Ok((0..vertices).collect()), |index| file.indices(index.value()))?;
    if let Some(corner) = corners.iter().find(|&&corner| corner >= vertices) {
        return Err(format!("a face uses vertex {corner}, and there are only {vertices}"));
    }
    let runs = corners.windows(3);
    Ok(match primitive.mode {
        Valid(Mode::TriangleStrip) => {
            runs.enumerate().map(|(at, run)| [run[0], run[1 + at % 2], run[2 - at % 2]]).collect()
        }
        Valid(Mode::TriangleFan) => runs.map(|run| [corners[0], run[1], run[2]]).collect(),
        _ => corners.as_chunks().0.to_vec(),
    })
}
