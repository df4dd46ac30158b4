//! What the panels show of levels, parts, monsters and the timeline.

use hitframe_shared::frame::{ActorView, MonsterView, Mood};
use hitframe_shared::pack::{
    Frames, Grab, HurtWindow, Pool, Route, Shot, Temper, TimedEffect, TimelineEvent, Trigger, Window, WindowKind,
};
use hitframe_shared::{PartIndex, SkillId, Value, Verdict, VerdictKind};

use super::*;
use crate::fixtures::boss;

/// The duel, in a game whose one skill has every kind of row.
fn rich_duel() -> Frame {
    let mut frame = duel(1);
    let pack = Arc::make_mut(&mut frame.pack);
    pack.effects = vec![TimedEffect { name: "burn".into(), frames: 90, every: None, damage: 1, heal: 0, speed: 1.0 }];
    let role = &mut pack.roles[0];
    (role.resource, role.guard) = (Some(Pool { most: 50.0, regen: 1.0 }), Some(Pool { most: 30.0, regen: 1.0 }));
    role.temper = Some(Temper { aggro: 8.0, leash: 24.0 });
    let (skill, frames) = (&mut pack.skills[0], Frames { from: 2, to: 6 });
    let mut grab = skill.hits[0].clone();
    (grab.frames, grab.blow.grab) = (frames, Some(Grab::default()));
    let (shape, blow, rotation) = (grab.place.shape, grab.blow, grab.place.rotation);
    let (muzzle, yaw, pitch, speed, range, gravity, pierce) = Default::default();
    let name = "bolt".into();
    let shot =
        Shot { frame: 7, swing: 1, name, shape, muzzle, rotation, yaw, pitch, speed, range, gravity, pierce, blow };
    skill.shots = vec![shot.clone(), shot.clone(), Shot { frame: 9, ..shot }];
    skill.hurts = vec![HurtWindow { frames, part: PartIndex(1), multiplier: Some(1.5), place: grab.place.clone() }];
    skill.hits.push(grab);
    skill.windows = vec![Window { frames, kind: WindowKind::Armor }];
    skill.routes.push(Route { frames, on: Trigger::Confirm, into: vec![SkillId(1)], button: Some(SkillId(1)) });
    skill.effects = vec![(3, EffectIndex(0))];
    skill.events = vec![TimelineEvent { frame: 4, name: "step".into() }];
    frame
}

fn assert_shows(harness: &Harness<'_, Viewer>, lines: &[&str]) {
    lines.iter().for_each(|line| assert!(shows(harness, line), "{line}"));
}

#[test]
fn the_frame_bar_has_a_lane_for_every_kind_of_row() {
    let mut harness = open([rich_duel()]);
    press(&mut harness, Key::S);
    assert_shows(&harness, &["hit: 10–14", "grab: 2–6", "projectile bolt: 7, 9", "armor: 2–6", "hurt core ×1.5: 2–6"]);
    assert_shows(&harness, &["into slash on confirm of slash: 2–6", "effect burn: 3", "event step: 4"]);
}

#[test]
fn the_inspector_shows_pools_effects_conditions_mood_parts_and_custom_state() {
    let mut frame = rich_duel();
    frame.actors[0] = ActorView {
        resource: Some(12.59),
        guard: Some(30.0),
        effects: vec![(EffectIndex(0), 45)],
        frozen_ticks: 3,
        airborne: true,
        monster: Some(MonsterView { home: Vec3::X * 5.0, mood: Mood::Chasing(id(1)) }),
        custom: [("sco\nre".into(), Value::Int(7)), ("title".into(), "a\u{202e}b".into())].into_iter().collect(),
        ..boss(0, 0.0, 0.0)
    };
    let mut harness = open([frame]);
    press(&mut harness, Key::S);
    assert_shows(&harness, &["Resource: 12.5 / 50", "Guard: 30 / 30", "Effects: burn 45", "Also: hit-stop, airborne"]);
    assert_shows(&harness, &["Mood: chasing Bo", "From home: 5.0 m", "Aggro, leash: 8 m, 24 m"]);
    assert_shows(&harness, &["Hit on: body, core ×3", "sco?re: 7", "title: a?b"]);
}

#[test]
fn each_verdict_is_told_with_its_part_and_has_its_own_filter() {
    let plain = Verdict { rewind_ms: 0.0, ..duel(1).verdicts[0] };
    for (verdict, line) in [
        (Verdict { part: PartIndex(1), damage: 60, ..plain }, "Ada's slash hit Bo's core ×3 for 60, frame 11"),
        (Verdict { held_ticks: 7, ..plain }, "Ada's slash hit Bo for 20, held 7 ticks, frame 11"),
        (Verdict { projectile: true, swing: 1, ..plain }, "Ada's bolt hit Bo for 20, projectile"),
        (Verdict { kind: VerdictKind::Grabbed, damage: 0, ..plain }, "Ada's slash grabbed Bo, frame 11"),
        (
            Verdict { kind: VerdictKind::GuardBroken, damage: 2, ..plain },
            "Ada's slash broke Bo's guard for 2, frame 11",
        ),
        (
            Verdict { kind: VerdictKind::Occluded, ..plain },
            "Ada's slash touched Bo, but the level is between them, frame 11",
        ),
    ] {
        let mut frame = Frame { verdicts: vec![verdict], ..rich_duel() };
        frame.actors[1] = boss(1, 0.0, 1.8);
        let mut harness = open([frame]);
        assert_shows(&harness, &[line]);
        click(&mut harness, &text::verdict(verdict.kind));
        assert!(!shows(&harness, line), "{line}");
    }
}

#[test]
fn keys_move_the_cut_and_put_the_roof_back() {
    let mut harness = open([house(duel(1))]);
    press(&mut harness, Key::S);
    let cuts = [Key::PageUp, Key::PageDown, Key::PageDown, Key::C, Key::C].map(|key| {
        press(&mut harness, key);
        harness.state().workbench.view.cutaway.height().map(|height| (height * 10.0).round())
    });
    assert_eq!(cuts, [Some(28.0), Some(23.0), Some(18.0), None, Some(23.0)]);
}
