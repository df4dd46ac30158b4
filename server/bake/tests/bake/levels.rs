//! Collision and markers from OBJ, glTF and FBX.

use std::f32::consts::FRAC_PI_2;
use std::fmt::Write;
use std::sync::Arc;

use glam::Vec3;
use hitframe_bake::Problems;
use hitframe_shared::pack::Level;
use serde_json::json;

use crate::fixtures::*;
use crate::gltf_text::Gltf;

/// Two metres square, facing up, with a spawn point above it.
pub const SQUARE: &str = "\
mtllib gone.mtl
o floor
v 0 0 0
v 0 0 2
v 2 0 2
v 2 0 0
f 1 2 3 4
o Spawn.001
v 0 1 0
v 0 3 2
v 2 1 2
f 5 6 7
";

pub const TRIANGLE: [[f32; 3]; 3] = [[0.0; 3], [0.0, 0.0, 2.0], [1.0, 0.0, 0.0]];

fn scaled(name: &str, bytes: impl AsRef<[u8]>, scale: f32) -> Result<Arc<Level>, Problems> {
    let settings = toml::toml! { level = name level_scale = scale };
    Ok(hitframe_bake::load(folder_with(name, bytes).path(), &settings)?.level.unwrap())
}

fn level(name: &str, bytes: impl AsRef<[u8]>) -> Result<Arc<Level>, Problems> {
    scaled(name, bytes, 1.0)
}

fn corners(level: &Level) -> impl Iterator<Item = [Vec3; 3]> {
    level.triangles.iter().map(|triangle| triangle.map(|corner| level.vertices[corner as usize]))
}

/// The area that faces up, and the area that faces down.
fn areas(level: &Level) -> [f32; 2] {
    [1.0, -1.0].map(|up| corners(level).map(|[a, b, c]| ((b - a).cross(c - a).y * up / 2.0).max(0.0)).sum())
}

#[test]
fn gltf_and_fbx_give_the_same_level_from_blender() {
    for name in ["yard.glb", "yard.fbx"] {
        let level = level(name, exported(name)).unwrap();
        assert_eq!((level.triangles.len(), level.markers.len(), &*level.markers[0].name), (30, 1, "Spawn"));
        assert_near(areas(&level), [30.0, 2.0], 1e-4);
        // The crates hold this much only if the mirrored one still faces out.
        assert_near([corners(&level).map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()], [3.0], 1e-3);
        let spawn = level.markers[0].pose;
        assert_near(spawn.pos.extend(spawn.yaw).to_array(), [3.0, 0.0, -1.0, FRAC_PI_2], 1e-4);
    }
}

#[test]
fn a_spawn_object_marks_its_bottom_centre_and_is_not_solid() {
    let level = scaled("a.obj", SQUARE, 0.5).unwrap();
    assert_eq!((level.triangles.len(), level.vertices.len(), areas(&level)), (2, 4, [1.0, 0.0]));
    assert_eq!((&*level.markers[0].name, level.markers[0].pose.pos), ("Spawn.001", Vec3::splat(0.5)));
}

#[test]
fn an_obj_is_the_same_however_it_was_saved() {
    let saved = [
        utf16(SQUARE),
        format!("\u{feff}{}\u{1a}", SQUARE.replace('\n', "\r\n")).into(),
        SQUARE.replace('\n', "\r").replace(' ', " \t").into(),
        [b"# \xb9\xd8\xbf\xa8 C:\\\n", SQUARE.as_bytes()].concat(),
        SQUARE.replace("f 1 2 3 4", "f -4/1 -3//2 \\\n -2/1/1 -1 # the floor\nf 1 1 2\nl 1 2").into(),
        SQUARE.replace("v 2 0 2", "v 2,0 +0 2e0 0.5 0.5 0.5").into(),
        SQUARE.replace("o Spawn.001", "o Spawn.001\ng Spawn.001_Cube").into(),
        SQUARE.replace("o Spawn.001", "o Spawn.001_Cube.003").into(),
        SQUARE.replace("o Spawn.001", "g default").replace("f 5", "g Spawn.001 group1\nf 5").into(),
    ];
    for bytes in saved {
        assert_eq!(level("a.OBJ", &bytes), level("a.obj", SQUARE), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_concave_face_is_covered_exactly_from_any_corner_and_either_way_round() {
    let comb = [[0, 0], [0, 3], [1, 3], [1, 1], [2, 1], [2, 3], [3, 3], [3, 1], [4, 1], [4, 3], [5, 3], [5, 0], [2, 0]];
    let vertices = String::from_iter(comb.map(|[x, z]| format!("v {} 7 {z}\n", x + 9000)));
    for first in 0..comb.len() {
        let mut face = Vec::from_iter((0..comb.len()).map(|at| ((first + at) % comb.len() + 1).to_string()));
        for expected in [[11.0, 0.0], [0.0, 11.0]] {
            assert_eq!(areas(&level("a.obj", format!("{vertices}f {}", face.join(" "))).unwrap()), expected);
            face.reverse();
        }
    }
}

#[test]
fn strips_fans_and_instances_are_solid_but_lines_and_other_scenes_are_not() {
    let strip = [[0.0, 0.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0], [1.0, 0.0, 1.0], [2.0, 0.0, 0.0]];
    let mut file = Gltf::new(json!([{"mesh": 0}, {"mesh": 1}, {"mesh": 2}, {"mesh": 0}]))
        .with_mesh(5, &strip)
        .with_mesh(6, &[strip[0], strip[1], strip[3], strip[2]])
        .with_mesh(1, &strip)
        .with("scenes", json!([{"nodes": [3]}, {"nodes": [0, 1, 2]}, {}]))
        .with("scene", json!(1));
    let places = file.floats(&[[0.0, 1.0, 0.0], [0.0, 2.0, 0.0], [0.0, 3.0, 0.0]]);
    file.json["nodes"][1]["extensions"] = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": places}}});
    assert_eq!(areas(&level("a.gltf", file.text()).unwrap()), [4.5, 0.0]);
}

#[test]
fn colliders_named_for_unreal_or_godot_are_solid_in_place_of_the_rest() {
    let solid = |names: [&str; 3]| {
        let node = |at: usize| json!({"name": names[at], "mesh": 0, "scale": [1 << at, 1, 1]});
        let file = Gltf::new(json!([node(0), node(1), node(2)])).with_mesh(4, &TRIANGLE);
        areas(&level("a.gltf", file.text()).unwrap())[0]
    };
    assert_eq!(solid(["Wall", "stone_col", "Floor"]), 7.0);
    assert_eq!(solid(["Wall", "UCX_Wall_01", "Floor"]), 6.0);
    assert_eq!(solid(["Grass", "Wall-colonly", "Floor-col.001"]), 6.0);
    assert_eq!(solid(["Wall", "PlayerStart", "Floor"]), 5.0);
}

#[test]
fn a_level_that_cannot_be_used_is_refused_with_the_place_and_the_fix() {
    let one = || Gltf::new(json!([{"mesh": 0}])).with_mesh(4, &TRIANGLE);
    let crowd = Gltf::new(json!(vec![json!({"mesh": 0}); 5001])).with_mesh(4, &TRIANGLE.repeat(1000));
    for (name, text, cause) in [
        ("a.obj", SQUARE.replace("f 1 2 3 4", "f 1 2 9"), "a.obj:7: a face uses vertex 9"),
        ("a.obj", SQUARE.replace("f 1 2 3 4", "f 0 1 2"), "numbered from 1 to 4"),
        ("a.obj", SQUARE.replace("v 0 0 2", "v 0 nan 2"), "a.obj:4: `nan` is not a finite number"),
        ("a.obj", SQUARE.replace("v 0 0 2", "v 0 2"), "a.obj:4: a vertex needs three numbers"),
        ("a.obj", SQUARE.replace("v 0 0 2", "v 0 0 90000"), "set `level_scale` to 0.01"),
        ("a.obj", SQUARE.replace("f 1 2 3 4", "f 1 2 2"), "no faces to stand on"),
        ("a.glb", "version https://git-lfs.github.com/spec/v1\n".into(), "git lfs pull"),
        ("a.fbx", SQUARE.into(), "not a whole FBX file"),
        ("a.blend", SQUARE.into(), "export it as one"),
        ("a.gltf", one().with("extensionsRequired", json!(["KHR_draco_mesh_compression"])).text(), "with Draco"),
        ("a.gltf", crowd.text(), "over 5000000 triangles"),
    ] {
        assert_says(level(name, text).unwrap_err(), cause);
    }
}

#[test]
fn inspect_reports_a_level_beside_the_clips() {
    let found = hitframe_bake::inspect(&folder([("a.obj", SQUARE)]).path().join("a.obj"), 60, &[]).unwrap();
    let markers = json!([{"name": "Spawn.001", "pose": {"pos": [1.0, 1.0, 1.0], "yaw": 0.0}}]);
    let level =
        json!({"triangles": 2, "vertices": 4, "bounds": [[0.0, 0.0, 0.0], [2.0, 0.0, 2.0]], "markers": markers});
    assert_eq!(json!(found), json!({"clips": [], "joint_names": [], "level": level}));
    assert_says(found, "spawn   `Spawn.001` at [1.000, 1.000, 1.000]");
}

#[test]
fn a_grid_shares_its_corners() {
    let mut text = String::new();
    for (x, z) in (0..100).flat_map(|x| (0..100).map(move |z| (x, z))) {
        let (east, south) = (x + 1, z + 1);
        writeln!(text, "v {x} 0 {z}\nv {x} 0 {south}\nv {east} 0 {south}\nv {east} 0 {z}\nf -4 -3 -2 -1").unwrap();
    }
    let level = level("a.obj", text).unwrap();
    assert_eq!((level.triangles.len(), level.vertices.len()), (20_000, 101 * 101));
}
