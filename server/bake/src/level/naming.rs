//! Which meshes are solid, going by the names that engines have taught artists to give them.

use std::collections::HashSet;

use hitframe_shared::pack::Marker;

use crate::scene::short_name;

/// Unreal: `UCX_Wall_01` is solid in place of `Wall`.
const STAND_IN_PREFIXES: [&str; 4] = ["UCX_", "UBX_", "UCP_", "USP_"];
/// Godot: only the meshes that are marked so are solid.
const SOLID_SUFFIXES: [&str; 4] = ["-col", "-colonly", "-convcol", "-convcolonly"];

/// What Blender calls the mesh of a new object, in English and in Chinese.
#[rustfmt::skip]
const MESH_NAMES: [&str; 16] = [
    "Cube", "Plane", "Circle", "Sphere", "Icosphere", "Cylinder", "Cone", "Torus", "Grid", "Suzanne", "Mesh",
    "立方体", "平面", "球体", "柱体", "锥体",
];

/// What the names of a file's meshes say together.
pub(super) struct Naming<'a> {
    replaced: HashSet<&'a str>,
    only_marked: bool,
}

impl<'a> Naming<'a> {
    pub fn new(names: impl Iterator<Item = &'a str> + Clone) -> Self {
        let replaced = names.clone().filter_map(stands_in_for);
        let replaced = replaced.flat_map(|name| [name, without_number(without_number(name, '.'), '_')]).collect();
        Self { replaced, only_marked: names.into_iter().any(is_marked) }
    }

    pub fn is_solid(&self, name: &str) -> bool {
        let is_plain_and_solid = || !self.only_marked && !self.replaced.contains(short_name(name));
        !Marker::names_a_spawn_point(name) && (has_meaning(name) || is_plain_and_solid())
    }
}

/// Whether the name says that its object is a spawn point or a collider.
pub(super) fn has_meaning(name: &str) -> bool {
    Marker::names_a_spawn_point(name) || is_marked(name) || stands_in_for(name).is_some()
}

/// An object's own name, where Blender's OBJ exporter has added that of its mesh: `Spawn_Cube.001`.
pub(super) fn without_mesh_name(name: &str) -> &str {
    let split = name.rsplit_once('_').filter(|(_, mesh)| MESH_NAMES.contains(&without_number(mesh, '.')));
    split.map_or(name, |(object, _)| object)
}

fn stands_in_for(name: &str) -> Option<&str> {
    STAND_IN_PREFIXES.iter().find_map(|prefix| short_name(name).strip_prefix(prefix))
}

fn is_marked(name: &str) -> bool {
    // Blender numbers its copies: `Wall-col.001`.
    let name = without_number(name, '.').to_lowercase();
    SOLID_SUFFIXES.iter().any(|suffix| name.ends_with(suffix))
}

fn without_number(name: &str, separator: char) -> &str {
    name.rsplit_once(separator).filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(name, |(rest, _)| rest)
}
