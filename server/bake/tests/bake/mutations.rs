//! Damaged files give a sound pack or located problems, and never a panic.

use hitframe_bake::Problems;
use hitframe_shared::pack::Pack;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::clips::stride;
use crate::fixtures::*;
use crate::gltf_text::Gltf;
use crate::levels::{SQUARE, TRIANGLE};
use crate::workbooks::{game_workbook, rewritten};

const PIECES: &[&str] = &[
    "",
    ",",
    ";",
    "\t",
    "\n",
    "\r",
    "\"",
    "#",
    "##var",
    "-",
    "0",
    "9",
    "99999999999",
    "1e38",
    "1e-38",
    "e9",
    "NaN",
    "inf",
    ".",
    " ",
    ":",
    "{",
    "[",
    "*a",
    "=",
    "剑",
    "\u{feff}",
    "A",
    "ZZZZZZZZ",
    "<",
    "sep=",
];

/// Where to cut, how many bytes, and what to put there.
type Edit = (Index, usize, &'static str);

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    prop::collection::vec((any::<Index>(), 0..4_usize, select(PIECES)), 1..4)
}

fn edited(bytes: impl Into<Vec<u8>>, edits: &[Edit]) -> Vec<u8> {
    let mut bytes = bytes.into();
    for (at, cut, piece) in edits {
        let at = at.index(bytes.len() + 1);
        bytes.splice(at..(at + cut).min(bytes.len()), piece.bytes());
    }
    bytes
}

fn assert_sound_or_located(result: Result<Pack, Problems>) {
    match result {
        Ok(pack) => assert_eq!(Pack::from_bytes(&pack.to_bytes()).unwrap(), pack),
        Err(problems) => assert!(!problems.to_string().contains("the pack is not valid"), "{problems}"),
    }
}

/// Uses a file as a level and as a clip, and inspects it.
fn assert_scene_is_sound_or_located(name: &str, bytes: &[u8]) {
    let game = folder_with(name, bytes);
    assert_sound_or_located(hitframe_bake::load(game.path(), &toml::toml! { level = name }));
    std::fs::write(game.path().join("skills.csv"), format!("id,name,clip\n1,jab,{name}#0\n2,duck,{name}#0")).unwrap();
    assert_sound_or_located(load_plain(&game));
    if let Ok(scene) = scene(&game.path().join(name), 5, &["#1"]) {
        let joints = scene.clips.iter().flat_map(|clip| clip.joints.values().flatten());
        assert!(joints.flatten().all(|number| number.is_finite()));
    }
}

/// The JSON pointer of everything in `value`.
fn pointers(value: &Value, at: String) -> Vec<String> {
    let fields = value.as_object().into_iter().flatten().map(|(key, value)| (key.clone(), value));
    let items = value.as_array().into_iter().flatten().enumerate().map(|(index, value)| (index.to_string(), value));
    fields.chain(items).flat_map(|(key, value)| pointers(value, format!("{at}/{key}"))).chain([at.clone()]).collect()
}

#[test]
fn no_wrong_value_anywhere_in_a_gltf_panics() {
    let nodes = json!([{"children": [1], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]}, {"mesh": 0, "name": "a"}]);
    let file = Gltf::new(nodes).with_stride(0).with_mesh(4, &TRIANGLE);
    let mut file = file.with("skins", json!([{"joints": [0]}])).with("scenes", json!([{"nodes": [0]}]));
    file.json["bufferViews"][2]["byteStride"] = json!(12);
    let whole: Value = serde_json::from_str(&file.text()).unwrap();
    for pointer in pointers(&whole, String::new()) {
        for wrong in json!([0, 1, 99, 5120, u64::MAX, 3e38, null, []]).as_array().unwrap() {
            let mut damaged = whole.clone();
            *damaged.pointer_mut(&pointer).unwrap() = wrong.clone();
            assert_scene_is_sound_or_located("a.gltf", damaged.to_string().as_bytes());
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_damaged_text_file_never_panics(file in 0..4_usize, edits in edits()) {
        let (name, text) = *TABLES.get(file).unwrap_or(&("game.toml", "tick_rate = 30\nview_range = 9.5\n"));
        assert_sound_or_located(load_plain(folder_with(name, edited(text, &edits))));
    }

    #[test]
    fn a_damaged_clip_never_panics(edits in edits(), frames in 1..90_u32, rate in 1..200_u32) {
        let game = folder_with("a.anim", edited(stride("m_OrientationOffsetY: 10"), &edits));
        let skills = format!("id,name,clip,frames\n1,jab,a.anim\n2,duck,a.anim,30\n3,cut,a.anim,{frames}");
        std::fs::write(game.path().join("skills.csv"), skills).unwrap();
        assert_sound_or_located(hitframe_bake::load(game.path(), &toml::toml! { clip_rate = rate }));
    }

    #[test]
    fn a_damaged_obj_never_panics(edits in edits()) {
        assert_scene_is_sound_or_located("a.obj", &edited(SQUARE, &edits));
    }

    #[test]
    fn a_damaged_glb_or_fbx_never_panics(
        name in select(&["fighter.glb", "fighter.fbx", "yard.glb", "yard.fbx"][..]),
        changes in prop::collection::vec(any::<(Index, u8)>(), 1..6),
        end in prop::option::weighted(0.1, any::<Index>()),
    ) {
        let mut bytes = exported(name);
        changes.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
        assert_scene_is_sound_or_located(name, &bytes[..end.map_or(bytes.len(), |end| end.index(bytes.len()))]);
    }

    #[test]
    fn a_damaged_workbook_never_panics(
        part in select(&["sheet2.xml", "sheet4.xml", "sharedStrings.xml", "workbook.xml", "styles.xml", "zip"][..]),
        edits in edits(),
    ) {
        let workbook = match part {
            "zip" => edited(game_workbook(), &edits),
            _ => rewritten(&game_workbook(), |name, xml| if name.ends_with(part) { edited(xml, &edits) } else { xml }),
        };
        assert_sound_or_located(load_plain(folder([("game.xlsx", workbook)])));
    }
}
