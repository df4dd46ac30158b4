//! Other people's files, which are not in this repository. `HITFRAME_CORPUS` names a folder with one for each kind
//! of file, and an `expected.json` of values in each file's own axes.

use std::path::{Path, PathBuf};

use hitframe_bake::{Inspection, inspect};
use serde_json::Value;

use crate::fixtures::*;

/// The reference samples at quarters of a clip, which this rate meets at 20, 30 and 60 frames a second.
const RATE: u32 = 960;

fn corpus() -> PathBuf {
    std::env::var_os("HITFRAME_CORPUS").expect("set HITFRAME_CORPUS to the folder of real files").into()
}

fn numbers<const N: usize>(list: &Value) -> [f32; N] {
    std::array::from_fn(|index| list[index].as_f64().unwrap_or(0.0) as f32)
}

fn assert_clip_agrees(file: &Path, expected: &Value) {
    println!("{}", file.display());
    let Inspection::Clips(clips) = inspect(file, RATE, &[]).unwrap() else { panic!("not a clip") };
    let clip = &clips[0];
    assert_eq!(clip.name, expected["name"]);
    assert_near([clip.seconds], [expected["duration"].as_f64().unwrap() as f32], 1e-5);
    let events = expected["events"].as_array().unwrap();
    assert_eq!(clip.events.len(), events.len());
    for (event, expected) in clip.events.iter().zip(events) {
        assert_eq!(
            (&*event.name, event.time),
            (expected["name"].as_str().unwrap(), expected["time"].as_f64().unwrap() as f32)
        );
    }

    let track = ["Motion", "Root", "transform:"].iter().find_map(|name| expected["tracks"].get(name));
    let track = track.unwrap_or(&Value::Null);
    let [x0, y0, z0] = numbers(&track["positions"][0]);
    for quarter in 0..5 {
        let at = clip.seconds * RATE as f32 * quarter as f32 / 4.0;
        let [before, after] = [at as usize, at as usize + 1].map(|index| clip.root[index.min(clip.root.len() - 1)]);
        let actual = [0, 1, 2].map(|axis| before[axis] + (after[axis] - before[axis]) * at.fract());
        let [x, y, z] = numbers(&track["positions"][quarter]);
        assert_near(actual, [x0 - x, y - y0, z - z0], 1e-4);
    }
    let yaw = clip.root.last().unwrap()[3].to_degrees();
    assert_near([-yaw], [track["yaw_net_deg"].as_f64().unwrap_or(0.0) as f32], 0.05);
}

fn expected_clips(kind: &str) -> serde_json::Map<String, Value> {
    let expected: Value = serde_json::from_slice(&std::fs::read(corpus().join("expected.json")).unwrap()).unwrap();
    expected[kind].as_object().filter(|clips| !clips.is_empty()).unwrap().clone()
}

#[test]
#[ignore = "needs the real files that HITFRAME_CORPUS names"]
fn real_unity_clips_agree_with_the_reference() {
    for (file, expected) in expected_clips("unity") {
        assert_clip_agrees(&corpus().join(file), &expected);
    }
}

#[test]
#[ignore = "needs the real files that HITFRAME_CORPUS names"]
fn real_humanoid_clips_without_motion_t_agree_with_the_references_root_t() {
    for (file, mut expected) in expected_clips("unity") {
        if expected["tracks"].as_object_mut().unwrap().remove("Motion").is_some() {
            let text =
                std::fs::read_to_string(corpus().join(file)).unwrap().replace("attribute: Motion", "attribute: X");
            assert_clip_agrees(&folder([("a.anim", text)]).path().join("a.anim"), &expected);
        }
    }
}

#[test]
#[ignore = "needs the real files that HITFRAME_CORPUS names"]
fn real_tables_are_read_from_their_header_or_refused_with_the_fix() {
    for (file, first_column, first_cell) in [
        ("egameplay_AbilityConfig.xlsx", "Id", "101"),
        ("luban_demo_item.xlsx", "id", "1001"),
        ("luban_items.xlsx", "minor_type", "投掷物"),
        ("luban_multi_level_title.xlsx", "id", "1"),
    ] {
        let Ok(Inspection::Tables(tables)) = inspect(&corpus().join("tables").join(file), 60, &[]) else {
            panic!("{file}")
        };
        assert_eq!((&*tables[0].columns[0], &*tables[0].rows[0].cells[0]), (first_column, first_cell));
    }
    assert_says(inspect(&corpus().join("tables/luban_gb2312.csv"), 60, &[]).unwrap_err(), "name its encoding");
}

#[test]
#[ignore = "needs the real files that HITFRAME_CORPUS names"]
fn real_gltf_clips_agree_with_the_reference() {
    // The reference samples at 0.37 of a clip. At this rate a straight line between samples is near enough.
    const RATE: u32 = 1000;
    for (file, expected) in expected_clips("gltf") {
        let expected = expected["clips"].as_array().unwrap();
        let places = expected.iter().flat_map(|clip| clip["world_positions"].as_object().unwrap().keys());
        let joints = Vec::from_iter(std::collections::BTreeSet::from_iter(places.map(String::as_str)));
        let clips = scene(&corpus().join(&file), RATE, &joints).unwrap().clips;
        assert_eq!(clips.len(), expected.len());
        for (clip, expected) in clips.iter().zip(expected) {
            println!("{file}#{}", clip.name);
            assert_eq!(clip.name, expected["name"]);
            assert_near([clip.seconds], [expected["duration"].as_f64().unwrap() as f32], 1e-5);
            for (joint, places) in expected["world_positions"].as_object().unwrap() {
                let path = Vec::from_iter(clip.joints[joint].iter().map(|&place| glam::Vec3::from(place)));
                let at = clip.seconds * 0.37 * RATE as f32;
                let between = path[at as usize].lerp(path[(at as usize + 1).min(path.len() - 1)], at.fract());
                for (index, place) in [path[0], between, path[path.len() - 1]].into_iter().enumerate() {
                    assert_near(place.into(), numbers(&places[index]), 1e-4 * place.abs().max_element().max(1.0));
                }
            }
        }
    }
}

#[test]
#[ignore = "needs the real files that HITFRAME_CORPUS names"]
fn a_real_gltf_root_travels_as_far_as_its_unity_twin() {
    const HUMAN_SCALE: f32 = 1.027232;
    let clips = scene(&corpus().join("gltf/AnimationLibrary_Godot_Standard.gltf"), 60, &[]).unwrap().clips;
    for (name, twin) in [("Roll_RM", "humanoid_roll_rm"), ("Sword_Attack_RM", "humanoid_sword_attack_rm")] {
        let Ok(Inspection::Clips(twin)) = inspect(&corpus().join(format!("unity/{twin}.anim")), 60, &[]) else {
            panic!("{twin}")
        };
        let clip = clips.iter().find(|clip| clip.name == name).unwrap();
        assert_near(*clip.root.last().unwrap(), twin[0].root.last().unwrap().map(|part| part * HUMAN_SCALE), 1e-3);
    }
}

#[test]
#[ignore = "needs the real files that HITFRAME_CORPUS names"]
fn a_real_fbx_is_the_same_as_text_and_as_binary() {
    let [text, binary] = ["ascii", "binary"].map(|form| {
        let file = corpus().join(format!("fbx/maya_transform_animation_7500_{form}.fbx"));
        scene(&file, 60, &[]).unwrap().clips.remove(0).root
    });
    assert!(text.len() == binary.len() && text.last() != text.first());
    text.into_iter().zip(binary).for_each(|(text, binary)| assert_near(text, binary, 1e-5));
}

#[test]
#[ignore = "needs the real files that HITFRAME_CORPUS names"]
fn every_real_clip_and_level_is_read() {
    let folders = ["unity", "gltf", "fbx", "levels"].map(|kind| std::fs::read_dir(corpus().join(kind)).unwrap());
    for file in folders.into_iter().flatten().map(|entry| entry.unwrap().path()) {
        match (file.extension().unwrap().to_str().unwrap(), inspect(&file, 60, &[])) {
            ("bin", found) => assert_says(found.unwrap_err(), "give a clip or a level"),
            ("anim", Ok(Inspection::Clips(clips))) => assert!(!clips.is_empty()),
            ("obj", Ok(Inspection::Scene(scene))) => assert!(scene.level.unwrap().triangles > 1000),
            ("gltf" | "glb" | "fbx", Ok(Inspection::Scene(scene))) => assert!(!scene.clips.is_empty()),
            (_, found) => panic!("{}: {found:?}", file.display()),
        }
    }
}

#[test]
#[ignore = "needs the real files that HITFRAME_CORPUS names"]
fn real_humanoid_clips_say_that_a_bone_needs_the_model() {
    for (file, _) in expected_clips("unity").into_iter().filter(|(file, _)| file.contains("humanoid")) {
        assert_says(inspect(&corpus().join(file), 60, &["Hand".into()]).unwrap_err(), "needs the glTF or FBX");
    }
}
