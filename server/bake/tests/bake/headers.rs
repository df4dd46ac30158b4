//! Headers of several rows, and columns that have a title but no name.

use glam::Vec3;

use crate::fixtures::*;

fn offset_in(parts: &str) -> Vec3 {
    bake_with(&[("parts.csv", parts)]).unwrap().roles[1].parts[0].place.offset
}

#[test]
fn the_names_under_a_column_say_which_number_is_which() {
    let luban = "##var,role,offset,,,name,shape\n##type,string,vector3,,,string,string";
    for parts in [
        format!("{luban}\n##var,,x,y,z\n,post,1,2,3,head,sphere 1"),
        format!("{luban}\n##+,,x,z,y\n##,who,left,ahead,up\n,post,1,3,2,head,sphere 1"),
        "role,name,shape,offset\n,,,Z,Y,X\npost,head,sphere 1,3,2,1".into(),
        "role,name,shape,offset\nrole,name,shape,X,Y,Z\npost,head,sphere 1,1,2,3".into(),
    ] {
        assert_eq!(offset_in(&parts), Vec3::new(1.0, 2.0, 3.0), "{parts}");
    }
    assert_eq!(offset_in("role,name,shape,offset\n,,,x,y,z\npost,head,sphere 1,,2"), Vec3::Y * 2.0);
}

#[test]
fn numbered_names_make_a_list_and_any_others_are_refused() {
    let roles = "##var,name,hp,walk_speed,run_speed,body,skills\n##var,,,,,,0,1\n\
                 ,knight,100,1.5,4.25,capsule 0.3 1.8,jab,duck\n,post,1500,0,0,cylinder 0.1 2";
    assert_eq!(bake_with(&[("roles.csv", roles)]), Ok(clean()));
    let parts = "##var,role,name,shape\n##var,,,kind,height,radius\n,post,head,cylinder,2,1";
    let expected = "parts.csv:1: column `shape`: the names under it are `kind`, `height`, `radius`; use `x`, `y` and \
                    `z`, or one cell for it all";
    assert_eq!(refusal(&[("parts.csv", parts)]), expected);
}

#[test]
fn a_column_with_a_title_and_no_name_is_refused_unless_the_title_says_notes() {
    for (parts, place) in [
        ("Who,Part,Shape,TITLE\nrole,name,shape,\npost,head,sphere 1,3", "parts.csv:3: column `D`"),
        ("TITLE,Who,Part,Shape\n,role,name,shape\n3,post,head,sphere 1", "parts.csv:3: column `A`"),
        ("##var,role,name,shape,\n##,,,,TITLE\n,post,head,sphere 1,3", "parts.csv:3: column `E`"),
    ] {
        let titled = |title| parts.replace("TITLE", title);
        assert_says(refusal(&[("parts.csv", &titled("Damage factor"))]), &format!("{place}: `3` is under no header"));
        assert_eq!(["Notes", "功能备注"].map(|title| offset_in(&titled(title))), [Vec3::ZERO; 2]);
    }
}

#[test]
fn any_table_may_have_an_id() {
    let parts = ",,编号,角色,名字,形状,位置\n,,Id,Role,Name,Shape,Offset\n,,int,string,string,string,string\n\
                 ,,1001,post,head,sphere 1,0 2 0";
    assert_eq!(offset_in(parts), Vec3::Y * 2.0);
}

#[test]
fn a_name_may_carry_lubans_separator_but_no_other_attribute() {
    let parts = |name: &str, offset: &str| format!("##var,role,name,shape,{name}\n,post,head,sphere 1,{offset}");
    for (name, offset) in [("offset#sep=;", "1;2;3"), ("offset&sep=_", "1_2_3")] {
        assert_eq!(offset_in(&parts(name, offset)), Vec3::new(1.0, 2.0, 3.0));
    }
    assert_says(refusal(&[("parts.csv", &parts("offset#default=1", ""))]), "unknown column");
}
