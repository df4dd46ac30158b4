//! The columns and tables of combos, projectiles, parts, effects and monsters, and what they take from clips.

use hitframe_shared::SkillId;
use hitframe_shared::pack::{Frames, Pack};

use crate::fixtures::*;
use crate::unity_text;

fn rigged(files: &[(&'static str, &str)]) -> Result<Pack, String> {
    let skills = "id,name,clip\n1,jab,hero.glb#Slash\n2,duck,hero.glb#Slam";
    let game = folder(
        [("roles.csv", ROLES), ("skills.csv", skills), ("timeline.csv", "skill,kind")]
            .into_iter()
            .chain(files.iter().copied()),
    );
    std::fs::write(game.path().join("hero.glb"), exported("fighter.glb")).unwrap();
    load_plain(&game).map_err(|problems| problems.to_string())
}

#[test]
fn each_pair_of_a_clips_events_is_a_window_and_one_at_the_very_end_is_kept() {
    let events = [(0.1, "On"), (0.2, "Off"), (0.5, "On"), (0.61, "Off"), (1.0, "Done")];
    let events = events.map(|(time, name)| format!("  - {{time: {time}, functionName: {name}}}\n")).concat();
    let clip = unity_text::clip(&format!("  m_Events:\n{events}"), "");
    let files = |timeline| {
        [("a.anim", &*clip), ("skills.csv", "id,name,clip\n1,jab,a.anim\n2,duck,a.anim"), ("timeline.csv", timeline)]
    };
    let pack = bake_with(&files("skill,kind,from,to,shape\njab,hit,On,Off,sphere 1\nduck,armor,Done,end,")).unwrap();
    let hits: Vec<_> = pack.skills[0].hits.iter().map(|hit| (hit.frames.from, hit.frames.to, hit.swing)).collect();
    assert_eq!((hits, pack.skills[1].windows[0].frames), (vec![(7, 12, 0), (31, 37, 1)], Frames::only(60)));
    assert_eq!(Vec::from_iter(pack.skills[0].events.iter().map(|event| event.frame)), [7, 13, 31, 37, 60]);
    assert_says(
        refusal(&files("skill,kind,from,to\njab,armor,On,Of")),
        "nor an event of the skill's clip; did you mean `Off`?",
    );
}

#[test]
fn speeds_come_from_cycles_unless_they_are_typed() {
    let roles = "name,hp,body,walk_clip,run_clip,run_speed\na,1,sphere 1,hero.glb#Walk,hero.glb#Run,\nb,1,sphere 1,,hero.glb#Run,7";
    let pack = rigged(&[("roles.csv", roles)]).unwrap();
    assert_near([pack.roles[0].walk_speed, pack.roles[0].run_speed, pack.roles[1].run_speed], [2.0, 5.0, 7.0], 0.001);
    assert_says(
        rigged(&[("roles.csv", &roles.replace("#Walk", "#Idle"))]).unwrap_err(),
        "roles.csv:2: column `walk_clip`",
    );
}

#[test]
fn a_part_on_a_bone_has_a_path_in_each_cycle_and_skill_and_needs_an_idle_clip() {
    let parts = ("parts.csv", "role,name,shape,bone\nknight,head,sphere 0.15,head");
    let roles = "name,hp,body,skills,idle_clip,run_clip\nknight,1,capsule 0.3 1.8,duck jab,hero.glb#Idle,hero.glb#Run";
    let pack = rigged(&[parts, ("roles.csv", roles)]).unwrap();
    let head = &pack.roles[0].parts[0];
    assert_eq!(
        (pack.part_name(head.name), head.loops.clone().map(|track| track.is_some())),
        ("head", [true, false, true])
    );
    assert_eq!(Vec::from_iter(head.in_skills.iter().map(|(id, _)| *id)), [SkillId(1), SkillId(2)]);
    assert!(head.tracks().flat_map(|track| &track.keys).all(|key| key.centre.y > 0.8 && key.centre.z.abs() < 1.0));
    assert_says(
        rigged(&[parts]).unwrap_err(),
        "parts.csv:2: column `bone`: a part on a bone needs its role's `idle_clip`",
    );
}

#[test]
fn the_column_root_says_what_moves_the_actor_and_a_move_adds_to_it() {
    let skills = ("skills.csv", "id,name,clip,root\n1,jab,hero.glb#Slash,none\n2,duck,hero.glb#Slash,xz");
    let pack = rigged(&[skills, ("timeline.csv", "skill,kind,from,to,offset\nduck,move,1,10,0 0 2")]).unwrap();
    assert_near([0, 1].map(|skill| pack.skills[skill].travel(&pack.rules)), [0.0, 2.8], 0.001);
}

#[test]
fn a_role_knows_the_skills_that_its_own_lead_into() {
    let (roles, timeline) = (
        "name,hp,body,skills\na,1,sphere 1,jab",
        "skill,kind,from,to,into\njab,cancel,1,2,duck\nduck,cancel,1,2,jab duck",
    );
    let pack = bake_with(&[("roles.csv", roles), ("timeline.csv", timeline)]).unwrap();
    assert_eq!((&pack.roles[0].skills[..], &pack.roles[0].follow_ups[..]), (&[SkillId(1)][..], &[SkillId(2)][..]));
}

#[test]
fn a_wrong_cell_in_any_of_these_tables_is_named_with_its_cause() {
    let row = |columns: &str, cells: &str| ("timeline.csv", format!("skill,kind,from,to,{columns}\njab,{cells}"));
    let cases = [
        (row("into", "cancel,1,2,duk"), "timeline.csv:2: column `into`: no skill is named `duk`; did you mean `duck`?"),
        (row("on", "cancel,1,2,relase"), "column `on`: unknown trigger `relase`; did you mean `release`?"),
        (row("into,on,button", "cancel,1,2,duck,hit,jab"), "column `button`: a button goes with one skill"),
        (
            row("shape,beats", "hit,1,2,sphere 1,block pary"),
            "column `beats`: unknown word `pary`; did you mean `parry`?",
        ),
        (row("shape,effect", "hit,1,2,sphere 1,burn"), "column `effect`: no timed effect is named `burn`"),
        (
            row("shape,bone", "hit,1,2,sphere 1,hand"),
            "column `bone`: a shape on a bone needs its skill to have a `clip`",
        ),
        (row("shape,speed", "hit,1,2,sphere 1,9"), "column `speed`: only `projectile` rows use this column"),
        (row("shape,speed,range", "projectile,1,,sphere 1,0.01,99"), "column `range`: 99 m at 0.01 m/s takes longer"),
        (row("shape,count,every", "projectile,1,30,sphere 1,999,1"), "a skill has at most 1000 rows"),
        (row("offset", "move,1,1,0 0 99"), "column `offset`: that is faster than the limit"),
        (row("name", "event,31,,late"), "column `from`: the window ends at frame 31"),
        (
            ("effects.csv", "name,every,damage\nburn,5,1".into()),
            "effects.csv:1: column `frames`: the header lacks this column",
        ),
        (
            ("parts.csv", "role,name,shape\nknigt,head,sphere 1".into()),
            "no role is named `knigt`; did you mean `knight`?",
        ),
        (("spawners.csv", "role,at\npost,gate".into()), "spawners.csv:2: column `at`: write `X Y Z`, not `gate`"),
        (("spawners.csv", "role,at,count\npost,0 0 0,200000\npost,0 0 0,1".into()), "spawners.csv:3: column `count`"),
        (
            ("effects.csv", "name,frames\nburn,5\nHealing,".into()),
            "effects.csv:3: column `name`: the effect does nothing",
        ),
        (
            ("effects.csv", "name,damage\nburn,5\nTotal,5".into()),
            "effects.csv:3: column `name`: this looks like a row of",
        ),
        (("effects.csv", "name,damage\nburn,lots".into()), "`lots` is not a number"),
        (("spawner.csv", "role,at\npost,0 0 0".into()), "if `spawner.csv` is meant, rename it"),
        (("roles.csv", "name,hp,body,guard_regen\na,1,sphere 1,5".into()), "`guard_regen` does nothing without it"),
    ];
    for ((file, text), expected) in cases {
        let message = refusal(&[(file, &text)]);
        assert!(message.contains(expected) && !message.contains('\n'), "{text}\n{message}");
    }
}

#[test]
fn the_string_of_a_unity_event_names_it_too() {
    let events = [(0.1, "Call", "Open"), (0.2, "Call", "Shut"), (0.5, "Open", "axe"), (0.6, "Shut", "")];
    let events =
        events.map(|(time, name, data)| format!("  - time: {time}\n    functionName: {name}\n    data: {data}\n"));
    let clip = unity_text::clip(&format!("  m_Events:\n{}", events.concat()), "");
    let timeline = "skill,kind,from,to\njab,armor,Open,Shut\nduck,armor,Call:Open,Call:Shut";
    let skills = "id,name,clip\n1,jab,a.anim\n2,duck,a.anim";
    let skills = bake_with(&[("a.anim", &clip), ("skills.csv", skills), ("timeline.csv", timeline)]).unwrap().skills;
    let windows =
        |skill: usize| Vec::from_iter(skills[skill].windows.iter().map(|open| (open.frames.from, open.frames.to)));
    assert_eq!([windows(0), windows(1)], [vec![(7, 12), (31, 36)], vec![(7, 12)]]);
    let names = Vec::from_iter(skills[0].events.iter().map(|event| &*event.name));
    assert_eq!(names, ["Call:Open", "Call:Shut", "Open:axe", "Shut"]);

    let inspected = hitframe_bake::inspect(&folder([("a.anim", clip)]).path().join("a.anim"), 60, &[]).unwrap();
    let first = &serde_json::json!(inspected)["clips"][0]["events"][0];
    assert_eq!([&first["name"], &first["parameter"]], ["Call", "Open"]);
}

#[test]
fn a_skill_that_can_never_be_paid_for_is_refused() {
    let game = |roles: &str| {
        bake_with(&[
            ("roles.csv", &format!("name,hp,body,skills,resource\n{roles}")),
            ("skills.csv", "id,name,frames,cost\n1,jab,9,50\n2,duck,9,200"),
            ("timeline.csv", "skill,kind,from,to,into\njab,cancel,1,2,duck"),
        ])
    };
    for roles in ["a,1,sphere 1,duck,50\nb,1,sphere 1,duck,200", "a,1,sphere 1,jab,50"] {
        assert_says(game(roles).unwrap_err(), "roles.csv:2: column `resource`: the skill `duck` costs 200");
    }
    assert_eq!(game("a,1,sphere 1,jab,50\nb,1,sphere 1,jab,200\nc,1,sphere 1,duck,").err(), None);
}

#[test]
fn a_rig_in_centimetres_gets_a_hint() {
    let hints = |scale: u32| {
        let skills = format!("id,name,clip,scale,root\n1,jab,hero.glb#Slash,{scale},none\n2,duck,hero.glb#Idle");
        let timeline = "skill,kind,from,to,shape,bone\njab,hit,1,9,sphere 0.1,hand.R";
        hitframe_bake::hints(&rigged(&[("skills.csv", &skills), ("timeline.csv", timeline)]).unwrap())
    };
    assert_eq!([hints(1).len(), hints(100).len()], [0, 1]);
    assert_says(&hints(100)[0], "m from its feet; if its clip is in centimetres, set `scale` to 0.01");
}
