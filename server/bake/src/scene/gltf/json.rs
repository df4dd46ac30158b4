//! The parts of a glTF document that we use.
//!
//! The `gltf` crate's own root is refused for a fault in any image or material, and it requires some fields that the
//! specification leaves optional.

use std::collections::BTreeMap;

use glam::{Affine3A, Mat4, Quat, Vec3};
use gltf::json;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Root {
    pub scene: Option<usize>,
    #[serde(default)]
    pub scenes: Vec<Scene>,
    #[serde(default)]
    pub nodes: Vec<Node>,
    #[serde(default)]
    pub skins: Vec<json::Skin>,
    #[serde(default)]
    pub meshes: Vec<json::Mesh>,
    #[serde(default)]
    pub animations: Vec<Animation>,
    #[serde(default)]
    pub accessors: Vec<json::Accessor>,
    #[serde(default)]
    pub buffer_views: Vec<json::buffer::View>,
    #[serde(default)]
    pub buffers: Vec<json::Buffer>,
    #[serde(default)]
    pub extensions_required: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Scene {
    pub nodes: Vec<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Node {
    pub name: Option<String>,
    pub children: Vec<usize>,
    pub mesh: Option<usize>,
    pub extensions: NodeExtensions,
    matrix: Option<Mat4>,
    translation: Vec3,
    rotation: Quat,
    scale: Option<Vec3>,
}

#[derive(Default, Deserialize)]
pub(crate) struct NodeExtensions {
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub instancing: Option<Instancing>,
}

#[derive(Deserialize)]
pub(crate) struct Instancing {
    pub attributes: BTreeMap<String, usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Animation {
    pub name: Option<String>,
    pub channels: Vec<Channel>,
    pub samplers: Vec<json::animation::Sampler>,
    pub extras: json::Value,
}

#[derive(Deserialize)]
pub(crate) struct Channel {
    pub sampler: usize,
    pub target: Target,
}

#[derive(Deserialize)]
pub(crate) struct Target {
    /// Left out where an extension animates something else.
    pub node: Option<usize>,
    pub path: String,
}

impl Node {
    /// Its place in its parent where nothing animates it.
    pub fn rest(&self) -> Affine3A {
        let (translation, rotation, scale) = self.rest_parts();
        self.matrix.map_or_else(|| crate::scene::transform(translation, rotation, scale), Affine3A::from_mat4)
    }

    /// The same as translation, rotation and scale.
    pub fn rest_parts(&self) -> (Vec3, Quat, Vec3) {
        match self.matrix.map(|matrix| matrix.to_scale_rotation_translation()) {
            Some((scale, rotation, translation)) => (translation, rotation, scale),
            None => (self.translation, self.rotation, self.scale.unwrap_or(Vec3::ONE)),
        }
    }
}
