//! Other people's files, which are not in this repository. `HITFRAME_CORPUS` names a folder with `unity/`, `tables/`
//! and an `expected.json` of values in Unity's axes.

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

fn expected_clips() -> serde_json::Map<String, Value> {
    let expected: Value = serde_json::from_slice(&std::fs::read(corpus().join("expected.json")).unwrap()).unwrap();
    expected["unity"].as_object().filter(|clips| !clips.is_empty()).unwrap().clone()
}

#[test]
#[ignore = "needs the real files that HITFRAME_CORPUS names"]
fn real_unity_clips_agree_with_the_reference() {
    for (file, expected) in expected_clips() {
        assert_clip_agrees(&corpus().join(file), &expected);
    }
}

#[test]
#[ignore = "needs the real files that HITFRAME_CORPUS names"]
fn real_humanoid_clips_without_motion_t_agree_with_the_references_root_t() {
    for (file, mut expected) in expected_clips() {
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
