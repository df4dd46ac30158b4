//! An FBX file in our axes and in metres, by ufbx.

use glam::{Affine3A, Quat, Vec3};
use ufbx::{AllocatorOpts, LoadOpts, SceneRoot};

use super::Tree;
use crate::limits::{MAX_FBX_MEMORY_BYTES, MAX_NODE_DEPTH};
use crate::problem::printable;

/// Which half of a file is wanted. The other is not decoded.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Part {
    Animation,
    Geometry,
}

/// The scene, and its nodes in the order of `nodes`. The first is ufbx's own, which converts axes and units.
pub(crate) fn load(bytes: &[u8], part: Part) -> Result<(SceneRoot, Tree), String> {
    let bounded = || AllocatorOpts { memory_limit: MAX_FBX_MEMORY_BYTES, ..Default::default() };
    let options = LoadOpts {
        temp_allocator: bounded(),
        result_allocator: bounded(),
        file_format: ufbx::FileFormat::Fbx,
        ignore_geometry: part == Part::Animation,
        ignore_animation: part == Part::Geometry,
        ignore_embedded: true,
        skip_skin_vertices: true,
        skip_mesh_parts: true,
        node_depth_limit: MAX_NODE_DEPTH as u32,
        index_error_handling: ufbx::IndexErrorHandling::NoIndex,
        target_axes: ufbx::axes_right_handed_y_up(),
        target_unit_meters: 1.0,
        handedness_conversion_axis: ufbx::MirrorAxis::X,
        // With these, a node's place is the plain product of the transforms above it, also in Maya's skeletons.
        inherit_mode_handling: ufbx::InheritModeHandling::HelperNodes,
        ..Default::default()
    };
    let scene = ufbx::load_memory(bytes, options).map_err(|error| {
        let cause: String = printable(&error.description).collect();
        format!("this is not a whole FBX file ({}); export it again", cause.to_lowercase())
    })?;
    let tree = Tree::new(scene.nodes.iter().map(|node| (&*node.element.name, node.parent.as_deref().map(index))))?;
    Ok((scene, tree))
}

/// A node's place in the tree.
pub(crate) fn index(node: &ufbx::Node) -> usize {
    node.element.typed_id as usize
}

/// For each node, whether it is a bone or something is skinned to it.
pub(crate) fn joints(scene: &ufbx::Scene) -> Vec<bool> {
    let mut joints: Vec<_> = scene.nodes.iter().map(|node| node.bone.is_some()).collect();
    for node in scene.skin_clusters.iter().filter_map(|cluster| cluster.bone_node.as_deref()) {
        joints[index(node)] = true;
    }
    joints
}

pub(crate) fn vector(vector: ufbx::Vec3) -> Vec3 {
    Vec3::new(vector.x as f32, vector.y as f32, vector.z as f32)
}

pub(crate) fn transform(ufbx::Transform { translation, rotation, scale }: ufbx::Transform) -> Affine3A {
    let rotation = Quat::from_array([rotation.x, rotation.y, rotation.z, rotation.w].map(|part| part as f32));
    super::transform(vector(translation), rotation, vector(scale))
}

pub(crate) fn matrix(m: &ufbx::Matrix) -> Affine3A {
    let columns = [m.m00, m.m10, m.m20, m.m01, m.m11, m.m21, m.m02, m.m12, m.m22, m.m03, m.m13, m.m23];
    Affine3A::from_cols_array(&columns.map(|part| part as f32))
}
