//! Root motion from Unity clips, as authored and as a skill plays it.

use std::cell::Cell;
use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::io;

use glam::Quat;
use hitframe_bake::{ClipSummary, Files, Folder, Inspection, Problems, bake, bake_texts, inspect};
use hitframe_shared::pack::{Length, Skill};
use serde_json::json;

use crate::fixtures::*;
use crate::unity_text::*;

fn inspected(text: impl AsRef<[u8]>, rate: u32) -> Result<ClipSummary, Problems> {
    match inspect(&folder([("a.anim", text)]).path().join("a.anim"), rate, &[])? {
        Inspection::Clips(mut clips) => Ok(clips.remove(0)),
        other => panic!("{other}"),
    }
}

fn root(text: &str, rate: u32) -> Vec<[f32; 4]> {
    inspected(text, rate).unwrap().root
}

/// The skill whose `clip`, `frames` and `scale` are `cells`.
fn skill(clip: &str, cells: &str) -> Result<Skill, Problems> {
    let skills = format!("id,name,clip,frames,scale\n1,move,{cells}");
    let roles = "name,hp,body\na,1,sphere 1";
    let files = [("roles.csv", roles), ("skills.csv", &skills), ("timeline.csv", "skill,kind"), ("clips/a.anim", clip)];
    Ok(bake_texts(&files)?.skills.remove(0))
}

fn end(skill: Skill) -> [f32; 4] {
    let end = skill.root.unwrap().at(9.0);
    end.pos.extend(end.yaw).to_array()
}

/// One metre right, two up and three forward in Unity's axes, with a quarter turn to the right.
pub fn stride(settings: &str) -> String {
    let turn = root_rotation(|time| Quat::from_rotation_y(time * FRAC_PI_2));
    float_clip(&[ramp("RootT.x", 5.0, 6.0), ramp("RootT.y", 1.0, 3.0), ramp("RootT.z", 0.0, 3.0), turn], settings)
}

#[test]
fn inspect_gives_samples_from_the_start_time_with_one_more_at_the_end() {
    let events = "  m_Events:\n  - {time: 1, functionName: End}\n  - {time: 0.5, functionName: \"\\u6B65\"}\n";
    let text = float_clip(&[ramp("MotionT.z", 0.0, 4.0)], "m_StartTime: 0.25, m_StopTime: 1") + events;
    let expected = json!({"clips": [{
        "name": "Move", "seconds": 0.75, "joints": {},
        "root": [[0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 2.0, 0.0], [0.0, 0.0, 3.0, 0.0]],
        "events": [{"name": "步", "time": 0.25}, {"name": "End", "time": 0.75}],
    }]});
    assert_eq!(json!(Inspection::Clips(vec![inspected(text, 2).unwrap()])), expected);
}

#[test]
fn a_length_that_overshoots_a_sample_by_rounding_gets_no_extra_one() {
    assert_eq!(root(&stride("m_StopTime: 0.50000006"), 60).len(), 31);
}

#[test]
fn x_is_mirrored_and_yaw_is_negated() {
    assert_near(root(&stride(""), 1)[1], [-1.0, 2.0, 3.0, -FRAC_PI_2], 1e-5);
}

#[test]
fn the_root_is_motion_t_else_root_t_else_the_empty_path_else_zero() {
    let (motion, centre) = (ramp("MotionT.z", 0.0, 1.0), ramp("RootT.z", 0.0, 2.0));
    let travel = |path, floats: &str| {
        let transform = vector_ramp("m_PositionCurves", path, [0.0, 0.0, 3.0], 4);
        let editor = ramp("MotionT.z", 0.0, 9.0);
        root(&clip(&format!("{transform}  m_FloatCurves:\n{floats}  m_EditorCurves:\n{editor}"), ""), 1)[1][2]
    };
    assert_eq!(
        [travel("", &(centre.clone() + &motion)), travel("", &centre), travel("", ""), travel("Hips", "")],
        [1.0, 2.0, 3.0, 0.0]
    );
}

#[test]
fn keys_are_hermite_stepped_or_weighted() {
    let at_quarters = |keys: [String; 2]| {
        let samples = root(&float_clip(&[curve("MotionT.z", &keys)], ""), 4);
        [1, 2, 3, 4].map(|index| samples[index][2])
    };
    assert_near(at_quarters([key(0.0, 0.0, 0.0), key(1.0, 1.0, 0.0)]), [0.15625, 0.5, 0.84375, 1.0], 1e-6);
    for step in ["Infinity", "-Infinity", "1.#INF"] {
        let stepped = format!("time: 0, value: 0, inSlope: 0, outSlope: {step}");
        assert_eq!(at_quarters([stepped, key(0.75, 1.0, 0.0)]), [0.0, 0.0, 1.0, 1.0]);
    }
    // With weights 1 and 0 the time is 1 - (1 - u)³, and the value 3u² - 2u³.
    let expected = [0.25_f32, 0.5, 0.75, 1.0].map(|time| 1.0 - (1.0 - time).cbrt()).map(|u| u * u * (3.0 - 2.0 * u));
    let leaving = key(0.0, 0.0, 0.0) + ", weightedMode: 2, inWeight: 0.5, outWeight: 1";
    let arriving = key(1.0, 1.0, 0.0) + ", weightedMode: 1, inWeight: 0, outWeight: 0.5";
    assert_near(at_quarters([leaving, arriving]), expected, 1e-5);
}

#[test]
fn whole_turns_are_counted_at_any_rate() {
    let euler = clip(&vector_ramp("m_EulerCurves", "", [0.0, 720.0, 0.0], 4), "");
    let quaternion = float_clip(&[root_rotation(|time| Quat::from_rotation_y(time * 2.0 * TAU))], "");
    for (text, rate) in [(&euler, 1), (&euler, 60), (&quaternion, 1), (&quaternion, 60)] {
        assert_near(*root(text, rate).last().unwrap(), [0.0, 0.0, 0.0, -2.0 * TAU], 1e-4);
    }
}

#[test]
fn euler_curves_follow_their_rotation_order() {
    let yaw = |order| root(&clip(&vector_ramp("m_EulerCurves", "", [60.0, 0.0, 60.0], order), ""), 1)[1][3];
    let twist = 2.0 * (1.0_f32 / 3.0).atan();
    assert_near([yaw(4), yaw(0)], [twist, -twist], 1e-5);
}

#[test]
fn neither_a_somersault_nor_keys_of_opposite_sign_add_a_turn() {
    let wobble = |time: f32| Quat::from_rotation_y(0.2 * (time * PI).sin());
    let somersault = root_rotation(|time| {
        Quat::from_rotation_x(time * TAU) * wobble(time) * Quat::from_rotation_z(0.2 * (time * PI).sin())
    });
    let flipped = root_rotation(|time| wobble(time) * if time > 0.3 { -1.0 } else { 1.0 });
    for curves in [somersault, flipped] {
        let yaws: Vec<_> = root(&float_clip(&[curves], ""), 60).iter().map(|sample| sample[3]).collect();
        assert!(yaws.iter().all(|yaw| yaw.abs() < 0.7) && yaws[60].abs() < 1e-4, "{yaws:?}");
    }
}

#[test]
fn a_skill_applies_its_scale_and_the_clips_settings() {
    for (settings, expected) in [
        ("", [-2.0, 4.0, 6.0, -FRAC_PI_2]),
        ("m_LoopBlendPositionXZ: 1", [0.0, 4.0, 0.0, -FRAC_PI_2]),
        ("m_LoopBlendPositionY: 1", [-2.0, 0.0, 6.0, -FRAC_PI_2]),
        ("m_LoopBlendOrientation: 1", [-2.0, 4.0, 6.0, 0.0]),
        ("m_Mirror: 1", [2.0, 4.0, 6.0, FRAC_PI_2]),
        ("m_OrientationOffsetY: 90", [6.0, 4.0, 2.0, -FRAC_PI_2]),
    ] {
        assert_near(end(skill(&stride(settings), "clips/a.anim,,2").unwrap()), expected, 1e-4);
        assert_eq!(root(&stride(settings), 5), root(&stride(""), 5));
    }
}

#[test]
fn frames_cut_or_hold_a_clip_and_never_stretch_it() {
    let played = |frames| skill(&stride(""), &format!(".\\clips\\a.anim#Move,{frames}")).unwrap();
    assert_eq!((played("").length, played("20").length), (Length::Seconds(1.0), Length::Frames(20)));
    assert_near([end(played("20"))[2], end(played("120"))[2]], [1.0, 3.0], 1e-5);
    assert_near([played("120").root.unwrap().at(0.5).pos.z], [1.5], 1e-5);
}

#[test]
fn a_clip_that_only_sinks_has_no_root_motion() {
    assert_eq!(skill(&float_clip(&[ramp("RootT.y", 1.0, 0.2)], ""), "clips/a.anim").unwrap().root, None);
}

#[test]
fn an_old_clip_without_settings_lasts_until_its_last_key() {
    let text = float_clip(&[ramp("RootT.z", 0.0, 1.0)], "");
    let old = text.replace("m_AnimationClipSettings: {m_StopTime: 1, }", "m_SampleRate: 30");
    assert_eq!(root(&old, 2), root(&text, 2));
}

#[test]
fn a_clip_that_cannot_be_trusted_is_refused_with_the_cause() {
    let whole = stride("");
    for (text, cause) in [
        ("\0\0\u{1}\0binary", "Asset Serialization > Mode to Force Text"),
        ("version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        ("Material:\n  m_Name: red\n", "holds no Unity AnimationClip"),
        (&whole[..whole.find("  m_AnimationClipSettings").unwrap()], "cut short"),
        (&whole.replacen("value: 5", "value: NaN", 1), "a.anim:9: `NaN` is not a number"),
        (&whole.replacen("value: 5", "value: Infinity", 1), "a.anim:9: `Infinity` is not a finite number"),
        (&stride("m_StopTime: 1e9"), "the limit is 3600"),
        (&clip("  m_CompressedRotationCurves:\n  - m_Path: \n", ""), "the root's rotation is compressed"),
        (&clip("  m_MuscleClipSize: 2520\n", ""), "packed data of a built game"),
        (&"[".repeat(100), "nested more than"),
    ] {
        assert_says(inspected(text, 60).unwrap_err(), cause);
    }
}

#[test]
fn a_wrong_clip_cell_is_named_at_its_row() {
    for (cells, cause) in [
        ("clips/b.anim", "clips/b.anim: no such file"),
        ("clips/a.anim#Mave", "the file has no clip `Mave`, only `Move`"),
        ("clips/a.anim,,1000", "the root moves at 3742 m/s"),
        ("Slash", "Slash: a clip is a Unity .anim file"),
    ] {
        assert_says(skill(&stride(""), cells).unwrap_err(), &format!("skills.csv:2: column `clip`: {cause}"));
    }
}

#[test]
fn a_shared_clip_is_read_once_and_the_samples_of_a_game_are_bounded() {
    struct Counting(Folder, Cell<usize>);
    impl Files for Counting {
        fn names(&self) -> io::Result<Vec<String>> {
            self.0.names()
        }
        fn open(&self, name: &str) -> io::Result<Box<dyn io::Read + '_>> {
            self.1.set(self.1.get() + usize::from(name == "a#1.anim"));
            self.0.open(name)
        }
    }
    let game = folder_with("a#1.anim", stride("m_StopTime: 1000"));
    let skills: String = (3..=100).map(|id| format!("{id},s{id},a#1.anim#Move\n")).collect();
    std::fs::write(game.path().join("skills.csv"), format!("id,name,clip\n1,jab,a#1.anim\n2,duck,a#1.anim\n{skills}"))
        .unwrap();
    let files = Counting(Folder::new(game.path()), Cell::new(0));
    assert_says(bake(&files, &toml::Table::new()).unwrap_err(), "skills.csv:100: column `clip`: the game needs over");
    assert_eq!(files.1.get(), 1);
}

#[test]
fn a_joint_of_a_unity_clip_is_refused_with_the_reason() {
    let file = folder([("a.anim", stride(""))]);
    assert_says(inspect(&file.path().join("a.anim"), 60, &["Hand".into()]).unwrap_err(), "muscles, not bones");
}

#[test]
fn a_blink_that_is_too_long_is_called_a_jump_and_passes_once_it_is_spread() {
    let blink = |keys: [String; 2]| skill(&float_clip(&[curve("RootT.z", &keys)], ""), "clips/a.anim,,");
    let stepped = blink([key(0.0, 0.0, 0.0).replace("outSlope: 0", "outSlope: Infinity"), key(0.5, 12.0, 0.0)]);
    let expected = "the root jumps 12.0 m at 0.48 s, and an actor goes at most 500 m/s; spread the jump over 0.034 s";
    assert_says(stepped.unwrap_err(), expected);
    assert_near(end(blink([key(0.5, 0.0, 353.0), key(0.534, 12.0, 353.0)]).unwrap()), [0.0, 0.0, 12.0, 0.0], 1e-4);
}
