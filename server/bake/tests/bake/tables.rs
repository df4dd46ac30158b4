//! What the columns mean.

use std::f32::consts::PI;

use glam::Vec3;
use hitframe_bake::bake_texts;
use hitframe_shared::pack::{Frames, Length, LockOn, WindowKind};
use hitframe_shared::{Shape, SkillId, State};

use crate::fixtures::*;

#[test]
fn cells_reach_the_pack_in_metres_and_radians_with_skills_in_order_of_id() {
    let pack = clean();
    let (knight, jab) = (&pack.roles[0], &pack.skills[0]);
    assert_eq!((knight.hp, knight.walk_speed, knight.run_speed), (100, 1.5, 4.25));
    assert_eq!(knight.skills, [SkillId(1), SkillId(2)]);
    assert_eq!((jab.animation.as_str(), jab.length), ("jab", Length::Frames(30)));
    assert_eq!(jab.lock_on, Some(LockOn { range: 2.5, angle: PI }));
    let hit = &jab.hits[0];
    assert_eq!(
        (hit.frames, hit.blow.damage, hit.place.offset),
        (Frames { from: 10, to: 12 }, 20, Vec3::new(0.0, 1.2, -0.5))
    );
    assert_eq!(hit.place.shape, Shape::Box { width: 0.4, height: 0.5, depth: 1.0 });
    assert_near(hit.place.arc, [-PI / 8.0, PI / 4.0], 1e-6);
    assert_eq!(pack.skills[1].cooldown_frames, 60);
}

#[test]
fn a_rotation_is_about_x_then_y_then_z_of_the_actor() {
    let timeline = "skill,kind,from,to,shape,rotation\njab,hit,1,2,sphere 1,90 90 0\njab,hit,1,2,sphere 1,0 90 90";
    let hits = &bake_with(&[("timeline.csv", timeline)]).unwrap().skills[0].hits;
    assert_near((hits[0].place.rotation * Vec3::Y).to_array(), [1.0, 0.0, 0.0], 1e-6);
    assert_near((hits[1].place.rotation * Vec3::Z).to_array(), [0.0, 1.0, 0.0], 1e-6);
}

#[test]
fn rows_of_one_skill_that_share_a_group_are_one_swing() {
    let rows = [("jab", "a"), ("jab", ""), ("duck", "a"), ("jab", "a"), ("jab", ""), ("jab", "b")];
    let rows = rows.map(|(skill, group)| format!("{skill},hit,1,2,sphere 1,{group}\n")).concat();
    let pack = bake_with(&[("timeline.csv", &format!("skill,kind,from,to,shape,group\n{rows}"))]).unwrap();
    let swings = |skill: usize| pack.skills[skill].hits.iter().map(|hit| hit.swing).collect::<Vec<_>>();
    assert_eq!((swings(0), swings(1)), (vec![0, 1, 0, 2, 3], vec![0]));
}

#[test]
fn a_parry_may_have_a_stun_and_other_windows_may_have_zeros() {
    let timeline = "skill,kind,from,to,stun,damage,offset\njab,parry,1,2,40\njab,Parry,3,4\njab,block,5,6,0,0,0 0 0";
    let pack = bake_with(&[("timeline.csv", timeline)]).unwrap();
    let effects: Vec<_> = pack.skills[0].windows.iter().map(|window| window.kind).collect();
    assert_eq!(
        effects,
        [
            WindowKind::Parry { stun_frames: Some(40) },
            WindowKind::Parry { stun_frames: None },
            WindowKind::Block { stun_frames: None }
        ]
    );
}

#[test]
fn unneeded_columns_may_be_left_out_and_tables_may_have_no_rows() {
    let roles = "name,hp,body,walk_speed,run_animation\npost,1,sphere 1\nsnail,1,sphere 1,0.5,crawl";
    let pack =
        bake_texts(&[("roles.csv", roles), ("skills.csv", "id,name\n"), ("timeline.csv", "skill,kind")]).unwrap();
    assert_eq!((pack.roles[0].run_speed, pack.roles[1].run_speed), (0.0, 0.5));
    assert_eq!(
        [State::Run, State::Walk].map(|state| pack.roles[1].animations.of(state)),
        [Some("crawl"), Some("walk")]
    );
    assert!(pack.skills.is_empty());
}

#[test]
fn names_may_be_chinese_or_hold_spaces() {
    let pack = bake_texts(&[
        ("roles.csv", "name,hp,body,skills\n剑客,1,sphere 1,横斩、heavy blow，突刺"),
        ("skills.csv", "id,name,frames\n1,横斩,9\n2,heavy blow,9\n3,突刺,9"),
        ("timeline.csv", "skill,kind,from,to\n突刺,armor,1,2"),
    ]);
    assert_eq!(pack.unwrap().roles[0].skills, [1, 2, 3].map(SkillId));
}
