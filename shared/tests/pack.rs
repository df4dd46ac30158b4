//! Pack files, from this release and from earlier ones.

use hitframe_shared::pack::{FORMAT_VERSION, Length, Pack, PackError, WindowKind};
use hitframe_shared::{Shape, SkillId};

/// The demo arena as format 1 holds it. It is never baked again.
const FORMAT_1: &[u8] = include_bytes!("fixtures/format-1.pack");

#[test]
fn a_pack_of_format_1_opens_whole() {
    let pack = Pack::from_bytes(FORMAT_1).unwrap();
    assert_eq!(
        (pack.roles.len(), pack.skills.len(), pack.rules.view_range, pack.rules.respawn_ms),
        (8, 35, 20.0, 3_000)
    );
    assert_eq!((pack.roles[0].body, pack.roles[0].hp), (Shape::Capsule { radius: 0.35, height: 1.8 }, 120));
    let [slash, lunge, parry] = ["slash", "lunge", "parry"].map(|name| pack.skill_named(name).unwrap());
    assert_eq!((slash.length, slash.hits[0].frames.from, slash.hits[0].blow.damage), (Length::Frames(40), 14, 20));
    assert!(lunge.root.as_ref().unwrap().at(10.0).pos.z > 1.0 && lunge.lock_on.unwrap().range == 5.0);
    assert_eq!(parry.windows[0].kind, WindowKind::Parry { stun_frames: Some(40) });
    assert_eq!(Pack::from_bytes(&pack.to_bytes()).unwrap(), pack);
}

#[test]
fn a_pack_that_is_cut_short_or_changed_is_refused() {
    for place in (0..FORMAT_1.len()).step_by(97).chain(0..24) {
        assert!(Pack::from_bytes(&FORMAT_1[..place]).is_err(), "cut at {place}");
        let mut changed = FORMAT_1.to_vec();
        changed[place] ^= 0x10;
        assert!(Pack::from_bytes(&changed).is_err(), "changed at {place}");
    }
}

#[test]
fn a_pack_from_a_later_release_says_so() {
    let mut later = FORMAT_1.to_vec();
    later[8..12].copy_from_slice(&(FORMAT_VERSION + 1).to_le_bytes());
    assert!(matches!(Pack::from_bytes(&later), Err(PackError::TooNew(_))));
}

#[test]
fn a_pack_with_a_good_checksum_and_a_bad_value_is_refused() {
    let spoilers: [fn(&mut Pack); 7] = [
        |pack| pack.rules.tick_rate = 0,
        |pack| pack.roles.clear(),
        |pack| pack.roles[0].run_speed = f32::NAN,
        |pack| pack.roles[0].skills.push(SkillId(999)),
        |pack| pack.skills[0].hits[0].frames.from = 0,
        |pack| pack.skills[0].hits[0].place.offset.x = f32::INFINITY,
        |pack| pack.skills[1].root.as_mut().unwrap().samples[3].yaw = f32::NAN,
    ];
    for spoil in spoilers {
        let mut pack = Pack::from_bytes(FORMAT_1).unwrap();
        spoil(&mut pack);
        assert!(matches!(Pack::from_bytes(&pack.to_bytes()), Err(PackError::Unsound(_))));
    }
}
