//! What the panels show as the game's files are saved.

use super::*;

const REFUSED: &str = "The saved files were not loaded. The game runs on as it was.";

fn after_reloads(tick: u64, reloads: u32, error: Option<&str>) -> Frame {
    let mut frame = Frame { reload_error: error.map(Arc::from), verdicts: Vec::new(), ..duel(tick) };
    (frame.status.reloads, frame.status.reload_failed) = (reloads, error.is_some());
    frame
}

fn receive(harness: &mut Harness<'_, Viewer>, frame: Frame) {
    harness.state_mut().history.push(frame.into());
    harness.run_steps(2);
}

#[test]
fn a_refused_reload_shows_its_lines_until_a_good_one_which_is_announced_for_a_moment() {
    let mut harness = open([duel(1)]);
    receive(&mut harness, after_reloads(1, 1, Some("roles.csv:2: no `hp`\nskills.csv:3: bad\u{202e}")));
    harness.run_steps(200);
    assert!([REFUSED, "roles.csv:2: no `hp`", "skills.csv:3: bad?"].iter().all(|line| shows(&harness, line)));
    assert!(!shows(&harness, "Reloaded"));
    receive(&mut harness, after_reloads(1, 2, None));
    assert!(shows(&harness, "Reloaded") && !shows(&harness, REFUSED));
    harness.run_steps(200);
    assert!(!shows(&harness, "Reloaded"));
}

#[test]
fn reloads_from_before_the_viewer_came_are_not_announced() {
    let mut harness = open([]);
    receive(&mut harness, after_reloads(9, 4, None));
    assert!(!shows(&harness, "Reloaded"));
}

#[test]
fn a_hundred_problems_leave_room_for_the_scene() {
    let harness = open([after_reloads(1, 1, Some(&"timeline.csv:7: wrong\n".repeat(100)))]);
    assert!(harness.state().lens.unwrap().viewport.height() > 330.0);
}

#[test]
fn old_verdicts_keep_their_names_when_a_reload_renames_or_removes_them() {
    let mut first = duel(1);
    first.verdicts[0].part = hitframe_shared::PartIndex(1);
    let mut harness = open([first]);
    let mut renamed = (*duel(1).pack).clone();
    (renamed.skills[0].name, renamed.part_names[0]) = ("poke".into(), "tail".into());
    for (tick, pack) in [(2, renamed), (3, Pack::default())] {
        press(&mut harness, Key::S);
        receive(&mut harness, Frame { pack: pack.into(), ..after_reloads(tick, 1, None) });
        assert!(shows(&harness, "Ada's slash hit Bo's core for 20, rewound 83 ms, frame 11") && shows(&harness, MISS));
    }
}

#[test]
#[ignore = "needs a Chinese font"]
fn chinese_is_drawn_with_a_system_font_that_is_loaded_only_then() {
    const ERROR: &str = "no skill is named `横斩、突刺`";
    let mut harness = open([duel(1)]);
    theme::install_with_system_fonts(&harness.ctx);
    let loaded = |harness: &Harness<'_, Viewer>| harness.ctx.fonts_mut(|fonts| fonts.discovered_fonts().len());
    receive(&mut harness, duel(2));
    assert_eq!(loaded(&harness), 0);
    receive(&mut harness, after_reloads(3, 1, Some(ERROR)));
    harness.get_by_label(ERROR);
    assert!(loaded(&harness) > 0);
}
