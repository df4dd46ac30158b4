//! What clips and levels have in common: a tree of nodes, and the glTF and FBX files that hold one.

pub(crate) mod fbx;
pub(crate) mod gltf;
mod tree;

use glam::{Affine3A, Mat3, Quat, Vec3};

pub(crate) use tree::{Tree, name_or_index, short_name};

/// The rotation in a transform, whatever its scale. Y, along which bones lie, is kept, and a mirror flips X.
pub(crate) fn rotation_of(transform: &Affine3A) -> Quat {
    let axes = || {
        let y = Vec3::from(transform.y_axis).try_normalize()?;
        let x = y.cross(Vec3::from(transform.z_axis).try_normalize()?).try_normalize()?;
        Some(Mat3::from_cols(x, y, x.cross(y)))
    };
    axes().map_or(Quat::IDENTITY, |axes| Quat::from_mat3(&axes).normalize())
}

/// A transform from parts whose rotation may be of any length, as an interpolated or rounded one is.
pub(crate) fn transform(translation: Vec3, rotation: Quat, scale: Vec3) -> Affine3A {
    let rotation = if rotation.length_squared() == 0.0 { Quat::IDENTITY } else { rotation.normalize() };
    Affine3A::from_scale_rotation_translation(scale, rotation, translation)
}
