//! A skill's timeline as a bar: attacks above, other windows below, and a cursor on the current frame.

use egui::{Color32, Rangef, Rect, Sense, Stroke, StrokeKind, Ui, text::LayoutJob, vec2};
use hitframe_shared::pack::{Frames, Length, Rules, Skill, WindowKind};

use super::theme;
use crate::palette;

/// Windows that are named beneath the bar.
const MAX_NAMED: usize = 8;

/// `playing` is the skill and its current frame. With none, the bar is empty.
pub fn show(ui: &mut Ui, rules: &Rules, playing: Option<(&Skill, u32)>) {
    let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::hover());
    ui.painter().rect_filled(bar, 3, theme::WELL);
    let mut caption = LayoutJob::default();
    if let Some((skill, frame)) = playing {
        let length = rules.frames_for(skill.length);
        let x = |frame: u32| bar.left() + bar.width() * frame.min(length) as f32 / length as f32;
        let span = |frames: Frames| Rangef::new(x(frames.from.saturating_sub(1)), x(frames.to));
        let from_clip = if matches!(skill.length, Length::Seconds(_)) { " (clip)" } else { "" };
        append(&mut caption, &format!("{length} frames{from_clip}"), theme::WEAK);

        let played = bar.with_max_x(x(frame));
        ui.painter().rect_filled(played, 0, theme::BORDER);

        let hits = skill.hits.iter().map(|hit| (hit.frames, "hit", palette::ATTACK, 2.0));
        let others = skill.windows.iter().map(|w| (w.frames, kind(w.kind), palette::of_effect(w.kind), 12.0));
        for (index, (frames, name, colour, top)) in hits.chain(others).enumerate() {
            let lane = Rangef::new(bar.top() + top, bar.top() + top + 8.0);
            ui.painter().rect_filled(Rect::from_x_y_ranges(span(frames), lane), 0, colour);
            if index < MAX_NAMED {
                append(&mut caption, &format!("  {name} {}–{}", frames.from, frames.to), palette::legible(colour));
            }
        }
        if bar.width() / length as f32 >= 4.0 {
            for frame in 1..length {
                ui.painter().vline(x(frame), bar.y_range(), Stroke::new(1.0, theme::PANEL));
            }
        }
        let cursor = Rect::from_x_y_ranges(span(Frames { from: frame, to: frame }), bar.y_range());
        ui.painter().rect_stroke(cursor, 1, Stroke::new(1.5, theme::STRONG), StrokeKind::Outside);
    } else {
        append(&mut caption, "Its windows show here while it plays one.", theme::WEAK);
    }
    ui.add(egui::Label::new(caption).truncate());
}

fn append(job: &mut LayoutJob, words: &str, colour: Color32) {
    job.append(words, 0.0, egui::TextFormat::simple(theme::SMALL, colour));
}

/// As the `timeline` table names it.
fn kind(effect: WindowKind) -> &'static str {
    match effect {
        WindowKind::Invulnerable => "invulnerable",
        WindowKind::Parry { .. } => "parry",
        WindowKind::Block { .. } => "block",
        WindowKind::Armor => "armor",
        WindowKind::Pass => "pass",
    }
}
