//! A skill's timeline: a named lane for each kind of row, under a ruler with a cursor on the current frame.

use egui::{Align2, Color32, Rangef, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};
use hitframe_shared::SkillId;
use hitframe_shared::pack::{Frames, Length, Pack, Route, Skill, Trigger, WindowKind};

use super::{text, theme, widgets};
use crate::palette;

const LANE_HEIGHT: f32 = 18.0;
/// Room for this many is always kept, so that the panel holds still from one skill to the next.
const USUAL_LANES: usize = 4;
const MAX_LANES: usize = 24;

struct Lane {
    name: String,
    colour: Color32,
    spans: Vec<Frames>,
}

/// `playing` is the skill and its current frame. With none, the bar is empty.
pub fn show(ui: &mut Ui, pack: &Pack, playing: Option<(&Skill, u32)>) {
    let mut lanes = playing.map_or(Vec::new(), |(skill, _)| lanes(ui.ctx(), pack, skill));
    let left_out = lanes.drain(lanes.len().min(MAX_LANES)..).count();
    let height = 10.0 + LANE_HEIGHT * lanes.len().max(USUAL_LANES) as f32;
    let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    ui.painter().rect_filled(bar, 3, theme::WELL);
    let Some((skill, frame)) = playing else {
        widgets::note(ui, "Its timeline shows here while it plays one.");
        return;
    };
    let length = pack.rules.frames_for(skill.length).max(1);
    let x = |frame: u32| bar.left() + bar.width() * frame.min(length) as f32 / length as f32;
    let span = |frames: Frames| {
        let start = x(frames.from.saturating_sub(1));
        // It ends a point short, so that the swings of a multi-hit stay apart.
        Rangef::new(start, (x(frames.to) - 1.0).max(start + 2.0))
    };
    let ruler = bar.with_max_y(bar.top() + 7.0);
    ui.painter().rect_filled(ruler, 0, theme::CONTROL);
    ui.painter().rect_filled(ruler.with_max_x(x(frame)), 0, theme::WEAK);
    if bar.width() / length as f32 >= 4.0 {
        for frame in 1..length {
            ui.painter().vline(x(frame), ruler.y_range(), Stroke::new(1.0, theme::WELL));
        }
    }
    let cursor = Rect::from_x_y_ranges(span(Frames::only(frame)), bar.y_range());
    ui.painter().rect_filled(cursor, 0, theme::STRONG.gamma_multiply(0.2));
    ui.painter().rect_stroke(cursor.intersect(ruler), 1, Stroke::new(1.5, theme::STRONG), StrokeKind::Outside);
    for (index, lane) in lanes.iter().enumerate() {
        let top = ruler.bottom() + 1.0 + LANE_HEIGHT * index as f32;
        let rect = bar.with_min_y(top).with_max_y(top + LANE_HEIGHT - 1.0);
        for &frames in &lane.spans {
            let open = Rect::from_x_y_ranges(span(frames), rect.y_range());
            ui.painter().rect_filled(open, 0, lane.colour.gamma_multiply(0.17));
            ui.painter().rect_filled(open.with_min_y(open.bottom() - 3.0), 0, lane.colour);
        }
        name_lane(ui, rect, index, lane);
    }
    let from_clip = if matches!(skill.length, Length::Seconds(_)) { " (clip)" } else { "" };
    let more = if left_out > 0 { format!(", {left_out} more lanes") } else { String::new() };
    widgets::note(ui, format!("{length} frames{from_clip}{more}"));
}

fn name_lane(ui: &Ui, rect: Rect, index: usize, lane: &Lane) {
    let write = |&Frames { from, to }: &Frames| if from == to { from.to_string() } else { format!("{from}–{to}") };
    let spans: Vec<_> = lane.spans.iter().map(write).collect();
    let whole = format!("{}: {}", lane.name, spans.join(", "));
    let brief = if spans.len() > 2 { format!("{} and {} more", spans[0], spans.len() - 1) } else { spans.join(", ") };
    let line = rect.shrink2(vec2(4.0, 0.0)).translate(vec2(0.0, -1.5));
    let numbers = ui.painter().text(line.right_center(), Align2::RIGHT_CENTER, brief, theme::SMALL, theme::TEXT);
    widgets::cell(ui, line.with_max_x(numbers.left() - 6.0), &lane.name, theme::SMALL, palette::legible(lane.colour));
    let response = ui.interact(rect, ui.scope_id().with(("lane", index)), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, &whole));
    response.on_hover_text(whole);
}

/// Rows that read the same share a lane.
fn lanes(context: &egui::Context, pack: &Pack, skill: &Skill) -> Vec<Lane> {
    let mut lanes: Vec<Lane> = Vec::new();
    let mut add = |name: String, colour, frames| match lanes.iter_mut().find(|lane| lane.name == name) {
        Some(lane) if lane.spans.contains(&frames) => {}
        Some(lane) => lane.spans.push(frames),
        None => lanes.push(Lane { name, colour, spans: vec![frames] }),
    };
    for hit in &skill.hits {
        add(if hit.blow.grab.is_some() { "grab" } else { "hit" }.into(), palette::ATTACK, hit.frames);
    }
    for shot in &skill.shots {
        add(format!("projectile {}", text::name(context, &shot.name)), palette::ATTACK, Frames::only(shot.frame));
    }
    for window in &skill.windows {
        add(kind(window.kind).into(), palette::of_window(window.kind), window.frames);
    }
    for hurt in &skill.hurts {
        let part = text::part(context, pack.part_name(hurt.part), hurt.multiplier.unwrap_or(1.0));
        add(format!("hurt {part}"), theme::TEXT, hurt.frames);
    }
    for cancel in &skill.routes {
        add(route(context, pack, cancel), palette::PLACE, cancel.frames);
    }
    for &(frame, effect) in &skill.effects {
        add(format!("effect {}", text::effect(context, pack, effect)), theme::TEXT, Frames::only(frame));
    }
    for event in &skill.events {
        add(format!("event {}", text::name(context, &event.name)), theme::WEAK, Frames::only(event.frame));
    }
    lanes
}

/// "into uppercut on press of heavy".
fn route(context: &egui::Context, pack: &Pack, route: &Route) -> String {
    let name = |id: &SkillId| text::name(context, pack.skill(*id).map_or("unknown skill", |skill| &skill.name));
    let into: Vec<_> = route.into.iter().map(name).collect();
    let what = if into.is_empty() { "cancel".into() } else { format!("into {}", into.join(" or ")) };
    let on = match route.on {
        Trigger::Press => "press",
        Trigger::Confirm => "confirm",
        Trigger::Hit => "hit",
        Trigger::Grab => "grab",
        Trigger::Release => "release",
        Trigger::End => "end",
    };
    let button = route.button.map(|id| format!(" of {}", name(&id))).unwrap_or_default();
    format!("{what} on {on}{button}")
}

/// As the `timeline` table names it.
fn kind(window: WindowKind) -> &'static str {
    match window {
        WindowKind::Invulnerable => "invulnerable",
        WindowKind::Parry { .. } => "parry",
        WindowKind::Block { .. } => "block",
        WindowKind::Armor => "armor",
        WindowKind::Pass => "pass",
    }
}
