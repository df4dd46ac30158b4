//! Bone tracks against the skeleton that they stand for.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};
use hitframe_shared::pack::{BoneKey, BoneTrack};
use hitframe_shared::{Shape, Turn};
use serde_json::json;

use super::{ClipCache, Library, RootMoves};
use crate::cache::Reading;
use crate::files::Texts;
use crate::scene::rotation_of;
use crate::{Files, Folder};

const SWORD: Shape = Shape::Box { width: 0.1, height: 1.6, depth: 0.04 };
const GRIP: Vec3 = Vec3::new(0.02, 0.7, 0.0);
const BALL: Shape = Shape::Sphere { radius: 0.1 };
const NONE: RootMoves = RootMoves { level: false, up: false, turns: false };

fn fixtures() -> Folder {
    Folder::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures"))
}

/// The furthest that a corner of a sword, carried by the played root, is from where the skeleton has it.
fn worst_error(library: &mut Library<'_>, clip: &super::Clip, file: &str, bone: &str, use_as: (f32, RootMoves)) -> f32 {
    let (scale, tilt) = (use_as.0, Quat::from_rotation_x(0.4));
    let used = library.clip(&format!("{file}#{}", clip.name), scale, use_as.1).unwrap();
    let root = library.root(&used, None).unwrap();
    let track = library.bone(&used, bone, SWORD, GRIP, tilt, 0.0..clip.seconds + 1.0).unwrap();
    for pair in track.keys.windows(2) {
        assert!(pair[0].seconds < pair[1].seconds && pair[0].rotation.dot(pair[1].rotation) >= 0.15_f32.cos());
    }
    let skeleton = clip.skeleton.as_ref().unwrap();
    let path = skeleton.path(skeleton.tree.find(bone).unwrap()).unwrap();
    let origin = clip.origin().unwrap();
    let error_at = |seconds: f32| {
        let bone = path(seconds.min(clip.seconds).into());
        let real =
            Affine3A::from_rotation_translation(rotation_of(&bone), (Vec3::from(bone.translation) - origin) * scale);
        let (actor, key) = (root.as_ref().map(|root| root.at(seconds.into())).unwrap_or_default(), track.at(seconds));
        let corners = [Vec3::ONE, Vec3::NEG_ONE, Vec3::new(1.0, -1.0, 1.0), Vec3::new(-1.0, 1.0, 1.0)];
        corners.map(|corner| corner * SWORD.half_extents()).map(|corner| {
            let baked = actor.pos + Turn::new(actor.yaw).apply(key.centre + key.rotation * corner);
            baked.distance(real.transform_point3(GRIP + tilt * corner))
        })
    };
    let times = (0..).map(|step| step as f32 * 0.000_37).take_while(|&seconds| seconds < clip.seconds + 0.1);
    times.flat_map(error_at).fold(0.0, f32::max)
}

fn worst_error_in_file(files: &dyn Files, file: &str, bone: &str, rate: u32, use_as: (f32, RootMoves)) -> f32 {
    let mut library = Library::new(files, rate);
    let clips = super::read(&mut Reading::new(files), file).unwrap();
    clips.iter().map(|clip| worst_error(&mut library, clip, file, bone, use_as)).reduce(f32::max).unwrap()
}

#[test]
fn the_played_root_and_the_track_give_the_bones_real_path_within_3_mm() {
    for (file, rate, use_as) in [
        ("fighter.glb", 60, (1.0, RootMoves::ALL)),
        ("fighter.glb", 7, (2.5, RootMoves::ALL)),
        ("fighter.glb", 60, (1.0, NONE)),
        ("fighter.fbx", 50, (1.0, RootMoves { turns: false, ..RootMoves::ALL })),
    ] {
        let error = worst_error_in_file(&fixtures(), file, "hand.R", rate, use_as);
        assert!(error <= 0.003, "{file} at {rate} Hz: {error}");
    }
}

#[test]
fn fbx_and_gltf_give_the_same_shape_on_the_same_bone() {
    let files = fixtures();
    let mut library = Library::new(&files, 60);
    for name in ["Slash", "Slam", "Whirl"] {
        let [glb, fbx] = ["glb", "fbx"].map(|format| {
            let clip = library.clip(&format!("fighter.{format}#{name}"), 1.0, RootMoves::ALL).unwrap();
            library.bone(&clip, "hand.R", SWORD, GRIP, Quat::IDENTITY, 0.0..2.0).unwrap()
        });
        // Between frames they differ, as FBX blends Euler angles and glTF rotations.
        for seconds in (0..40).map(|frame| frame as f32 / 30.0) {
            let (glb, fbx) = (glb.at(seconds), fbx.at(seconds));
            assert!(glb.centre.distance(fbx.centre) < 0.005, "{name}: {glb:?} and {fbx:?}");
            assert!(glb.rotation.angle_between(fbx.rotation) < 0.01, "{name}: {glb:?} and {fbx:?}");
        }
    }
}

#[test]
fn root_motion_counts_once_and_what_does_not_move_the_actor_stays_in_the_bone() {
    let files = fixtures();
    let mut library = Library::new(&files, 60);
    for (moves, root_travel, head_travel) in [(RootMoves::ALL, Some(2.0), 0.0), (NONE, None, 2.0)] {
        let walk = library.clip("fighter.glb#Walk", 1.0, moves).unwrap();
        assert_eq!(library.root(&walk, None).unwrap().map(|root| root.at(1.0).pos.z.round()), root_travel);
        let head = library.bone(&walk, "head", BALL, Vec3::Y * 0.1, Quat::IDENTITY, 0.5..9.0).unwrap();
        assert_eq!(head.keys.len(), 2);
        assert!(head.at(5.0).centre.distance(Vec3::new(0.0, 1.65, head_travel)) < 1e-4, "{head:?}");
    }
}

#[test]
fn a_cycle_gives_its_speed_unless_it_is_in_place() {
    let files = fixtures();
    let mut library = Library::new(&files, 60);
    let mut speed = |name, scale| library.clip(name, scale, RootMoves::ALL).and_then(|clip| library.speed(&clip));
    for (name, scale, expected) in [("fighter.glb#Walk", 1.0, 2.0), ("fighter.fbx#Run", 2.0, 10.0)] {
        assert!((speed(name, scale).unwrap() - expected).abs() < 1e-3);
    }
    assert!(speed("fighter.glb#Idle", 1.0).unwrap_err().contains("type the speed"));
    assert!(speed("fighter.glb#Run", 1000.0).unwrap_err().contains("set `scale`"));
}

#[test]
fn a_trimmed_clip_keeps_the_events_on_its_first_and_last_frames() {
    let events = [0.1, 0.2, 0.70001, 0.8].map(|time| json!({"time": time, "functionName": time.to_string()}));
    let clip = json!({"m_AnimationClipSettings": {"m_StartTime": 0.2, "m_StopTime": 0.7}, "m_Events": events});
    let text = json!({"AnimationClip": clip}).to_string();
    let used = Library::new(&Texts(&[("a.anim", &text)]), 60).clip("a.anim", 1.0, RootMoves::ALL).unwrap();
    assert_eq!(Vec::from_iter(used.events().iter().map(|event| &event.name)), ["0.2", "0.70001"]);
}

/// A generic Unity clip in which a left hand rises and a right hand snaps a half turn round at 0.5 s.
fn unity_hands(settings: &str) -> String {
    let curve = |path: &str, values: [[f32; 3]; 2], slope: &str| {
        let slopes = json!({"x": slope, "y": slope, "z": slope});
        let key = |time, [x, y, z]: [f32; 3]| json!({"time": time, "value": {"x": x, "y": y, "z": z}, "inSlope": slopes, "outSlope": slopes});
        json!({"path": path, "curve": {"m_Curve": [key(0.0, values[0]), key(0.5, values[1])]}})
    };
    let (left, right, still) = ([[-1.0, 1.0, 0.0], [-1.0, 2.0, 0.0]], [[1.0, 1.0, 0.0]; 2], [[0.0; 3]; 2]);
    let snap = [[0.0; 3], [0.0, 0.0, 179.0]];
    let lists = json!({
        "m_PositionCurves": [curve("Hand.L", left, "0"), curve("Hand.R", right, "0")],
        "m_EulerCurves": [curve("Hand.L", still, "0"), curve("Hand.R", snap, "Infinity")],
    });
    format!("AnimationClip: {{m_AnimationClipSettings: {{m_StopTime: 1, {settings}}}, {}", &lists.to_string()[1..])
}

fn track_in(text: &str, bone: &str, shape: Shape, offset: Vec3) -> Arc<BoneTrack> {
    let files = Texts(&[("a.anim", text)]);
    let mut library = Library::new(&files, 60);
    let clip = library.clip("a.anim", 1.0, RootMoves::ALL).unwrap();
    library.bone(&clip, bone, shape, offset, Quat::IDENTITY, 0.0..1.0).unwrap()
}

#[test]
fn a_mirrored_clip_moves_the_other_hand_and_a_rotation_offset_turns_the_bones() {
    let end = |settings, bone| track_in(&unity_hands(settings), bone, BALL, Vec3::ZERO).at(1.0).centre;
    assert_eq!(end("", "Hand.L"), Vec3::new(1.0, 2.0, 0.0));
    assert_eq!(end("m_Mirror: 1", "Hand.R"), Vec3::new(-1.0, 2.0, 0.0));
    assert_eq!(end("m_Mirror: 1", "Hand.L"), Vec3::new(1.0, 1.0, 0.0));
    let turned = Turn::new(FRAC_PI_2).apply(end("", "Hand.L"));
    assert!(end("m_OrientationOffsetY: 90", "Hand.L").distance(turned) < 1e-5);
}

#[test]
fn the_object_that_a_unity_clip_animates_is_the_actors_feet_wherever_it_stood() {
    let key = "{time: 0, value: {x: 3, y: 5, z: 7}, inSlope: {x: 0, y: 0, z: 0}, outSlope: {x: 0, y: 0, z: 0}}";
    let object = format!(r#""m_PositionCurves":[{{path: "", curve: {{m_Curve: [{key}]}}}},"#);
    let plain = unity_hands("");
    let elsewhere = plain.replace(r#""m_PositionCurves":["#, &object);
    assert_ne!(plain, elsewhere);
    assert_eq!(track_in(&elsewhere, "Hand.L", BALL, Vec3::ZERO).at(1.0).centre, Vec3::new(1.0, 2.0, 0.0));
}

#[test]
fn a_step_is_crossed_within_a_millisecond_in_small_turns() {
    let track = track_in(&unity_hands(""), "Hand.R", SWORD, GRIP);
    assert!(track.at(0.499).centre.y > 1.69 && track.at(0.5).centre.y < 0.31, "{track:?}");
    let is_small = |pair: &[BoneKey]| pair[0].rotation.dot(pair[1].rotation) >= 0.15_f32.cos();
    assert!(track.keys.len() < 30 && track.keys.windows(2).all(is_small), "{track:?}");
}

#[test]
fn a_wrong_bone_gets_a_suggestion_and_one_far_away_a_word_on_scale() {
    let files = fixtures();
    let mut library = Library::new(&files, 60);
    for (bone, scale, cause) in [("Hand_R", 1.0, "did you mean `hand.R`?"), ("head", 1000.0, "set `scale` to 0.01")] {
        let clip = library.clip("fighter.glb#Idle", scale, RootMoves::ALL).unwrap();
        let refusal = library.bone(&clip, bone, BALL, Vec3::ZERO, Quat::IDENTITY, 0.0..1.0).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_track_is_kept_for_as_long_as_each_bake_uses_it_and_its_file_is_unchanged() {
    let mut cache = ClipCache::default();
    let mut bake = |text: &str, bone: &str| {
        let files = Texts(&[("a.anim", text)]);
        let mut library = Library::new(&files, 60);
        library.swap_cache(&mut cache);
        let clip = library.clip("a.anim", 1.0, RootMoves::ALL).unwrap();
        let track = library.bone(&clip, bone, BALL, Vec3::ZERO, Quat::IDENTITY, 0.0..1.0).unwrap();
        library.swap_cache(&mut cache);
        cache.finish(true);
        track
    };
    let (plain, mirrored) = (unity_hands("m_Mirror: 0"), unity_hands("m_Mirror: 1"));
    let first = bake(&plain, "Hand.L");
    assert!(Arc::ptr_eq(&first, &bake(&plain, "Hand.L")));
    bake(&plain, "Hand.R");
    assert_eq!(Arc::strong_count(&first), 1);
    assert_eq!(bake(&plain, "Hand.L"), first);
    assert_ne!(bake(&mirrored, "Hand.L"), first);
}

mod corpus {
    use super::*;

    #[test]
    #[ignore = "needs the real files that HITFRAME_CORPUS names"]
    fn tracks_of_real_clips_are_within_a_centimetre() {
        let files = Folder::new(std::env::var_os("HITFRAME_CORPUS").expect("set HITFRAME_CORPUS"));
        for (file, bone, scale) in [
            ("gltf/AnimationLibrary_Godot_Standard.gltf", "DEF-hand.R", 1.0),
            ("gltf/Fox.glb", "b_RightHand_08", 0.01),
            ("gltf/cesium_man.gltf", "#15", 1.0),
            ("fbx/pab_run.fbx", "RightHand", 1.0),
            ("unity/generic_rocketbox.anim", "Bip01 L Foot", 1.0),
            ("unity/generic_goblin_bite_events.anim", "Mouth", 1.0),
        ] {
            let error = worst_error_in_file(&files, file, bone, 60, (scale, RootMoves::ALL));
            println!("{file}: {:.2} mm", error * 1000.0);
            assert!(error < 0.01, "{file}: {error}");
        }
    }
}
