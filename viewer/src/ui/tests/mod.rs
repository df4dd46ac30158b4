//! The panels, driven as a user drives them. The harness also fails on any character that has no glyph.

mod combat;
mod link;
mod reloads;

use egui::{Key, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use glam::Vec3;
use hitframe_shared::pack::{Pack, Rules};
use hitframe_shared::{EffectIndex, RoleIndex, SkillIndex};

use super::*;
use crate::fixtures::{crowd, duel, history_of, house, id};

const ADDRESS: &str = "hitframe://127.0.0.1:7777#00112233445566778899aabbccddeeff";
const HIT: &str = "Ada's slash hit Bo for 20, rewound 83 ms, frame 11";
const MISS: &str = "Ada's slash missed Cy by 4.2 cm, rewound 83 ms, frame 11";

struct Viewer {
    workbench: Workbench,
    history: History,
    lens: Option<Lens>,
}

fn open(frames: impl IntoIterator<Item = Frame>) -> Harness<'static, Viewer> {
    let workbench = Workbench::new(ADDRESS.into());
    let show = |ui: &mut Ui, viewer: &mut Viewer| viewer.lens = Some(viewer.workbench.show(ui, &viewer.history));
    let builder = Harness::builder().with_size(vec2(1_280.0, 720.0)).with_step_dt(0.02).with_max_steps(60);
    builder
        .with_context_setup(theme::install)
        .build_ui_state(show, Viewer { workbench, history: history_of(frames), lens: None })
}

fn click(harness: &mut Harness<'_, Viewer>, label: &str) {
    harness.get_by_label(label).click();
    harness.run_steps(2);
}

fn press(harness: &mut Harness<'_, Viewer>, key: Key) {
    harness.key_press(key);
    harness.run_steps(2);
}

fn controls(harness: &mut Harness<'_, Viewer>) -> Vec<Control> {
    harness.state_mut().workbench.take_controls()
}

fn shows(harness: &Harness<'_, Viewer>, label: &str) -> bool {
    harness.query_all_by_label(label).next().is_some()
}

fn key_event(key: Key, pressed: bool) -> egui::Event {
    egui::Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Default::default() }
}

#[test]
fn two_presses_of_space_in_one_redraw_pause_and_then_resume() {
    let mut harness = open([duel(1)]);
    harness.input_mut().events.extend([true, false, true, false].map(|pressed| key_event(Key::Space, pressed)));
    harness.step();
    assert_eq!(controls(&mut harness), [Control::Pause, Control::Resume]);
}

#[test]
fn space_does_not_press_the_button_that_has_the_focus() {
    let mut harness = open([duel(1)]);
    harness.get_by_label("Step").focus();
    harness.run();
    assert!(harness.get_by_label("Step").is_focused());
    press(&mut harness, Key::Space);
    assert_eq!(controls(&mut harness), [Control::Pause]);
    assert!(shows(&harness, "Resume"));
}

#[test]
fn a_held_full_stop_repeats_and_a_held_space_does_not() {
    let mut harness = open([duel(1)]);
    for key in [Key::Space, Key::Space, Key::Period, Key::Period] {
        harness.key_down(key);
        harness.step();
    }
    assert_eq!(controls(&mut harness), [Control::Pause, Control::Step(1), Control::Step(1)]);
}

#[test]
fn the_toolbar_pauses_steps_and_slows_the_server() {
    let mut harness = open([duel(1)]);
    for label in ["Pause", "Step", "Step N", "25%", "Resume"] {
        click(&mut harness, label);
    }
    let expected = [Control::Pause, Control::Step(1), Control::Step(10), Control::Speed(0.25), Control::Resume];
    assert_eq!(controls(&mut harness), expected);
}

#[test]
fn digits_typed_into_the_step_count_do_not_change_the_speed() {
    let mut harness = open([duel(1)]);
    harness.get_by_role(egui::Role::SpinButton).click();
    harness.run();
    harness.input_mut().events.extend([key_event(Key::Num3, true), egui::Event::Text("3".into())]);
    harness.step();
    press(&mut harness, Key::Enter);
    press(&mut harness, Key::N);
    assert_eq!(controls(&mut harness), [Control::Step(3)]);
}

#[test]
fn a_disconnected_viewer_keeps_its_frame_says_so_and_sends_nothing() {
    let mut harness = open([duel(42)]);
    harness.state_mut().history.mark_disconnected();
    press(&mut harness, Key::Space);
    assert!(shows(&harness, "disconnected") && shows(&harness, "tick 42"));
    assert!(harness.get_by_label("Step").accesskit_node().is_disabled());
    assert_eq!(controls(&mut harness), []);
}

#[test]
fn before_the_first_frame_it_says_that_it_waits() {
    assert!(shows(&open([]), "waiting for the server"));
}

#[test]
fn an_idle_viewer_asks_for_no_redraw() {
    let mut harness = open([duel(1)]);
    click(&mut harness, "Ada, active");
    harness.remove_cursor();
    harness.run_steps(100);
    assert_eq!(harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay, std::time::Duration::MAX);
}

#[test]
fn clicking_a_body_inspects_that_actor() {
    let mut harness = open([duel(9)]);
    let body = harness.state().lens.unwrap().project(duel(9).actors[0].body.centre + Vec3::Y * 0.5).unwrap();
    harness.hover_at(body);
    harness.drag_at(body);
    harness.drop_at(body);
    harness.run();
    for line in [
        "knight · team 1 · id 1",
        "Health: 80 / 100",
        "State: skill, 10 ticks",
        "slash: active, frame 11",
        "30 frames",
        "hit: 10–14",
        "cancel on press: 22–30",
        "Position: 0.00, 0.00, 0.00",
        "Rewind: 83 ms",
        "Round trip: 80 ms",
        "Own error: 50 cm",
        "slash: 30 ticks",
    ] {
        assert!(shows(&harness, line), "{line}");
    }
    press(&mut harness, Key::Escape);
    assert!(!shows(&harness, "Health: 80 / 100"));
}

#[test]
fn a_drag_orbits_the_focus_and_when_top_down_moves_it() {
    let mut harness = open([duel(1)]);
    for top_down in [false, true] {
        let before = harness.state().lens.unwrap();
        let start = before.viewport.center();
        harness.hover_at(start);
        harness.drag_at(start);
        harness.hover_at(start + vec2(40.0, 0.0));
        harness.hover_at(start + vec2(80.0, 0.0));
        harness.drop_at(start + vec2(80.0, 0.0));
        harness.run();
        let after = harness.state().lens.unwrap();
        assert!(after.eye.distance(before.eye) > 0.5);
        assert_eq!(after.focus().distance(before.focus()) > 0.5, top_down);
        press(&mut harness, Key::T);
    }
}

#[test]
fn clicking_a_verdict_selects_its_attacker_and_then_its_target() {
    let mut harness = open([duel(1)]);
    for expected in [id(0), id(2)] {
        click(&mut harness, MISS);
        assert_eq!(harness.state().workbench.view.selected, Some(expected));
    }
}

#[test]
fn verdicts_are_filtered_by_kind_and_by_the_selected_actor() {
    let mut harness = open([duel(1)]);
    let listed = |harness: &Harness<'_, Viewer>| [HIT, MISS].map(|line| shows(harness, line));
    click(&mut harness, "missed");
    assert_eq!(listed(&harness), [true, false]);
    for label in ["missed", "Cy, idle", "Selected only"] {
        click(&mut harness, label);
    }
    assert_eq!(listed(&harness), [false, true]);
}

#[test]
fn the_verdict_list_holds_still_under_the_pointer() {
    let mut harness = open([duel(1)]);
    harness.get_by_label(HIT).hover();
    harness.run();
    harness.state_mut().history.push(duel(2).into());
    harness.run();
    assert_eq!(harness.query_all_by_label(HIT).count(), 1);
    harness.remove_cursor();
    harness.run_steps(2);
    assert_eq!(harness.query_all_by_label(HIT).count(), 2);
}

#[test]
fn the_question_mark_lists_every_key_and_escape_puts_the_list_away() {
    let mut harness = open([duel(1)]);
    press(&mut harness, Key::Questionmark);
    assert!(actions::bindings().all(|binding| shows(&harness, binding.help)));
    press(&mut harness, Key::Escape);
    assert!(!shows(&harness, "Keyboard and mouse"));
}

#[test]
fn lost_frames_and_the_share_of_the_budget_are_shown() {
    let mut harness = open([duel(1)]);
    harness.state_mut().history.mark_drawn();
    harness.state_mut().history.push(duel(5).into());
    harness.run();
    assert!(shows(&harness, "3 frames lost") && shows(&harness, "0.6% of the 16.7 ms budget"));
}

#[test]
fn the_whole_address_is_copied() {
    let mut harness = open([duel(1)]);
    harness.get_by_label("Copy").click_accesskit();
    harness.step();
    assert_eq!(harness.output().platform_output.commands, [egui::OutputCommand::CopyText(ADDRESS.into())]);
}

#[test]
fn of_ten_thousand_actors_only_the_rows_in_view_are_laid_out() {
    let rows = open([crowd(1, 10_000)]).query_all_by_label_contains("bot ").count();
    assert!((10..40).contains(&rows), "{rows}");
}

#[test]
fn a_name_is_shown_short_on_one_line_and_without_boxes() {
    let mut frame = duel(1);
    frame.actors[2].name = format!("Zoë\n\u{202e}\u{10ffff}{}", "x".repeat(999)).into();
    assert!(shows(&open([frame]), &format!("Zoë???{}…, idle", "x".repeat(16))));
}

#[test]
fn a_frame_of_nonsense_is_shown_without_a_panic() {
    for number in [f32::NAN, f32::INFINITY, -f32::MAX, 1e20] {
        let mut frame = duel(u64::MAX);
        frame.pack = Arc::new(Pack {
            rules: Rules { tick_rate: 0, frame_rate: 0, ..Default::default() },
            ..(*frame.pack).clone()
        });
        (frame.status.speed, frame.timing.hits_us, frame.verdicts[0].at.x) = (number, number, number);
        (frame.actors[0].role, frame.actors[0].hp, frame.verdicts[1].skill) = (RoleIndex(9), i32::MIN, SkillIndex(9));
        (frame.actors[1].body.centre.x, frame.actors[1].pose.yaw) = (number, number);
        frame.pictures[0].actors[0].1.pos.x = number;
        frame.attacks[0].swept.clear();
        frame.actors[1].airborne = true;
        frame.actors[1].effects = vec![(EffectIndex(9), 1)];
        frame.actors[1].pose.pos.y = number;
        let mut harness = open([house(frame)]);
        for key in [Key::S, Key::C, Key::F, Key::S, Key::T, Key::A, Key::S, Key::S] {
            press(&mut harness, key);
        }
        assert!(shows(&harness, "unknown role · team 1 · id 1"));
    }
}
