//! Clips and joints from glTF, FBX and generic Unity files.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Mat4, Quat, Vec3};
use hitframe_bake::{ClipSummary, Inspection, Problems, inspect};
use serde_json::json;

use crate::fixtures::*;
use crate::gltf_text::Gltf;
use crate::unity_text::{clip, vector_ramp};

fn clips(file: &Gltf, rate: u32, joints: &[&str]) -> Result<Vec<ClipSummary>, Problems> {
    Ok(scene(&folder([("a.gltf", file.text())]).path().join("a.gltf"), rate, joints)?.clips)
}

fn travel(clip: &ClipSummary) -> Vec<f32> {
    clip.root.iter().map(|sample| sample[2]).collect()
}

#[test]
fn the_fbx_reader_agrees_with_the_gltf_reader_on_one_rig_from_blender() {
    let joints = ["root", "hips", "spine", "head", "arm.L", "hand.L", "arm.R", "hand.R", "leg.L", "leg.R"];
    let [glb, fbx] = ["fighter.glb", "fighter.fbx"]
        .map(|name| scene(&folder([(name, exported(name))]).path().join(name), 30, &joints).unwrap().clips);
    assert_eq!((glb.len(), fbx.len()), (6, 6));
    for (glb, fbx) in glb.iter().zip(&fbx) {
        assert_eq!((&fbx.name, fbx.root_joint.as_deref()), (&format!("Fighter|{}", glb.name), Some("root")));
        assert_eq!(glb.root.len(), fbx.root.len());
        glb.root.iter().zip(&fbx.root).for_each(|(&glb, &fbx)| assert_near(fbx, glb, 1e-4));
        let places = |clip: &ClipSummary| clip.joints.values().flatten().copied().collect::<Vec<_>>();
        places(glb).into_iter().zip(places(fbx)).for_each(|(glb, fbx)| assert_near(fbx, glb, 1e-4));
    }
    let whirl = glb.iter().find(|clip| clip.name == "Whirl").unwrap();
    assert_near(*whirl.root.last().unwrap(), [0.0, 0.0, 1.0, TAU], 1e-4);
    assert_near(whirl.joints["hand.R"][0], [-0.25, 0.9, 0.0], 1e-4);
}

#[test]
fn gltf_keys_are_stepped_linear_or_splines_and_hold_before_the_first() {
    let mut file = Gltf::new(json!([{}]));
    let plain = file.floats(&[[0.0; 3], [0.0, 0.0, 4.0]]);
    let spline = file.floats(&[[9.0; 3], [0.0; 3], [0.0, 0.0, 3.0], [0.0, 0.0, 1.0], [0.0, 0.0, 4.0], [9.0; 3]]);
    for (interpolation, output) in [("STEP", plain), ("LINEAR", plain), ("CUBICSPLINE", spline)] {
        file.clip(0, "translation", interpolation, &[1.0, 3.0], output);
    }
    let read = Vec::from_iter(clips(&file, 1, &[]).unwrap().iter().map(travel));
    assert_eq!(read, [[0.0, 0.0, 0.0, 4.0], [0.0, 0.0, 2.0, 4.0], [0.0, 0.0, 2.5, 4.0]]);
}

#[test]
fn unnamed_nodes_and_clips_go_by_index_and_a_matrix_above_them_applies() {
    let above = Mat4::from_scale_rotation_translation(Vec3::splat(0.5), Quat::from_rotation_y(FRAC_PI_2), Vec3::Y);
    let nodes = json!([{"matrix": above, "children": [1]}, {"children": [2]}, {"translation": [0, 2, 0]}]);
    let clip = clips(&Gltf::new(nodes).with_stride(1), 1, &["#2"]).unwrap().remove(0);
    assert_eq!(clip.name, "#0");
    assert_near(clip.root[1], [1.0, 0.0, 0.0, 0.0], 1e-6);
    assert_near(clip.joints["#2"][1], [1.0, 2.0, 0.0], 1e-6);
}

#[test]
fn the_root_is_the_top_joint_of_the_skeleton_that_the_clip_moves() {
    let nodes = json!([{"children": [1, 3]}, {"children": [2]}, {}, {"children": [4, 5]}, {}, {}]);
    let file = || Gltf::new(nodes.clone()).with_stride(2).with_stride(4).with_stride(1);
    let roots = |file| Vec::from_iter(clips(&file, 1, &[]).unwrap().into_iter().filter_map(|clip| clip.root_joint));
    let skins = json!([{"joints": [2, 1], "skeleton": 0}, {"joints": [3, 4, 5]}]);
    assert_eq!(roots(file().with("skins", skins.clone())), ["#1", "#3", "#1"]);
    assert_eq!(roots(file()), ["#1", "#4", "#1"]);
    let carried = clips(&Gltf::new(nodes.clone()).with_stride(0).with("skins", skins), 1, &[]).unwrap();
    assert_eq!((carried[0].root_joint.as_deref(), travel(&carried[0])), (Some("#3"), vec![0.0, 2.0]));
}

#[test]
fn sparse_and_normalised_accessors_are_decoded_and_a_clip_may_have_no_length() {
    let mut file = Gltf::new(json!([{}]));
    let (place, value) = (file.view([1]), file.view([0.0_f32, 0.0, 3.0].into_iter().flat_map(f32::to_le_bytes)));
    let sparse =
        json!({"count": 1, "indices": {"bufferView": place, "componentType": 5121}, "values": {"bufferView": value}});
    let sparse = file.push("accessors", json!({"count": 2, "componentType": 5126, "type": "VEC3", "sparse": sparse}));
    file.clip(0, "translation", "LINEAR", &[0.0, 1.0], sparse);
    let view = file.view([0, 0, 0, 32767, 0, -23170, 0, 23170].into_iter().flat_map(i16::to_le_bytes));
    let shorts = json!({"bufferView": view, "count": 2, "componentType": 5122, "normalized": true, "type": "VEC4"});
    let shorts = file.push("accessors", shorts);
    file.clip(0, "rotation", "LINEAR", &[0.0, 1.0], shorts);
    let pose = file.floats(&[[1.0; 3]]);
    file.clip(0, "translation", "STEP", &[0.0], pose);
    let read = clips(&file, 1, &["#0"]).unwrap();
    assert_near([read[0].root[1][2], read[1].root[1][3]], [3.0, -FRAC_PI_2], 1e-4);
    assert_eq!((read[2].seconds, &read[2].joints["#0"]), (0.0, &vec![[1.0; 3]]));
}

#[test]
fn events_come_from_an_animations_extras() {
    let listed = json!([{"name": "Step", "time": 0.75}, {"name": "Hit", "time": 0.5}, {"name": "Step", "time": 0.25}]);
    for events in [listed, json!({"Hit": 0.5, "Step": [0.25, 0.75]})] {
        let mut file = Gltf::new(json!([{}])).with_stride(0);
        file.json["animations"][0]["extras"] = json!({"events": events});
        let events = clips(&file, 1, &[]).unwrap().remove(0).events;
        let events = Vec::from_iter(events.iter().map(|event| (&*event.name, event.time)));
        assert_eq!(events, [("Step", 0.25), ("Hit", 0.5), ("Step", 0.75)]);
    }
}

#[test]
fn a_joint_is_found_without_its_namespace_and_twins_by_their_parent() {
    let hand = |x: i32| json!({"name": "Hand", "translation": [x, 0, 0]});
    let nodes = json!([{"name": "rig:Hips", "children": [1, 2]}, hand(1), {"name": "Arm", "children": [3]}, hand(2)]);
    let file = Gltf::new(nodes).with_stride(0);
    let joints = clips(&file, 1, &["Hips", "Arm/Hand", "#1"]).unwrap().remove(0).joints;
    assert_eq!(["Hips", "#1", "Arm/Hand"].map(|name| joints[name][0][0]), [0.0, 1.0, 2.0]);
    assert_says(clips(&file, 1, &["Hand"]).unwrap_err(), "one of `#1` (under `rig:Hips`), `#3` (under `Arm`)");
    assert_says(clips(&file, 1, &["hip"]).unwrap_err(), "no joint `hip`; did you mean `Hips`?");
}

#[test]
fn a_skill_names_its_clip_by_name_by_index_or_without_the_armature() {
    let game = folder_with("f.fbx", exported("fighter.fbx"));
    let travel = |clip: &str| {
        std::fs::write(game.path().join("skills.csv"), format!("id,name,clip,frames\n1,jab,{clip},99\n2,duck,,20"))
            .unwrap();
        load_plain(&game).map(|pack| pack.skills[0].root.as_ref().unwrap().at(9.0).pos.z)
    };
    for clip in ["f.fbx#Fighter|Run", "f.fbx#Run", "f.fbx#1", "f.fbx##1"] {
        assert_near([travel(clip).unwrap()], [3.0], 1e-4);
    }
    assert_says(travel("f.fbx").unwrap_err(), "write FILE#NAME");
    assert_says(travel("f.fbx#Slahs").unwrap_err(), "did you mean `Slash`?");
}

#[test]
fn a_buffer_is_read_from_beside_its_file_and_images_are_not() {
    let file = Gltf::new(json!([{}])).with_stride(0).with("images", json!([{"uri": "gone.png"}]));
    let read = |uri| {
        let files = folder([("a.gltf", file.text_beside(uri).into_bytes()), ("剑 1.bin", file.buffer.clone())]);
        scene(&files.path().join("a.gltf"), 1, &[])
    };
    assert_eq!(travel(&read("./%E5%89%91%201.bin").unwrap().clips[0]), [0.0, 2.0]);
    assert_says(read("b.bin").unwrap_err(), "its buffer `b.bin`: no such file");
    assert_says(read("scheme://b.bin").unwrap_err(), "is not downloaded");
}

#[test]
fn a_gltf_that_cannot_be_trusted_is_refused_with_the_cause() {
    let keyed = |times: &[f32], value: f32| {
        let mut file = Gltf::new(json!([{}]));
        let output = file.floats(&[[value; 3]; 2]);
        file.clip(0, "translation", "LINEAR", times, output);
        file
    };
    let whole = || keyed(&[0.0, 1.0], 0.0);
    for (file, cause) in [
        (whole().with("nodes", json!([{"children": [1]}, {"children": [0]}])), "form a loop"),
        (whole().with("nodes", json!([{"children": [2]}, {"children": [2]}, {}])), "node 2 has two parents"),
        (whole().with("nodes", json!([])), "refers to node 0"),
        (whole().with("extensionsRequired", json!(["EXT_meshopt_compression"])), "compression turned off"),
        (Gltf { buffer: vec![0; 9], ..whole() }, "cut short or stale"),
        (keyed(&[1.0, 0.5], 0.0), "out of order"),
        (keyed(&[0.0, 1.0, 2.0], 0.0), "2 values for 3 keys"),
        (keyed(&[0.0, 1.0], f32::NAN), "not finite"),
        (keyed(&[0.0, 1e9], 0.0), "the limit is 3600"),
    ] {
        assert_says(clips(&file, 1, &[]).unwrap_err(), cause);
    }
}

#[test]
fn a_generic_unity_clip_places_a_joint_if_it_holds_the_whole_chain() {
    let entry = |list: &str, path: &str, to| vector_ramp(list, path, to, 4).replacen(&format!("  {list}:\n"), "", 1);
    let place = |paths: &[&str], joint: &str| {
        let list =
            |list, to| format!("  {list}:\n{}", String::from_iter(paths.iter().map(|path| entry(list, path, to))));
        let text = clip(&(list("m_PositionCurves", [0.0, 0.0, 1.0]) + &list("m_EulerCurves", [0.0, 90.0, 0.0])), "");
        let Inspection::Clips(clips) = inspect(&folder([("a.anim", text)]).path().join("a.anim"), 1, &[joint.into()])?
        else {
            panic!("not a clip")
        };
        Ok::<_, Problems>(clips[0].joints[joint][1])
    };
    assert_near(place(&["Arm/Hand", "Arm"], "Hand").unwrap(), [-1.0, 0.0, 1.0], 1e-6);
    assert_near(place(&["", "Arm", "Arm/Hand"], "Arm/Hand").unwrap(), [-1.0, 0.0, 0.0], 1e-6);
    assert_says(place(&["Arm/Hand"], "Hand").unwrap_err(), "no position or rotation curve for `Arm`");
}
