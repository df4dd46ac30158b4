//! What recent ticks cost, by phase, against the time that a tick may take.

use egui::{Align, Align2, Color32, Layout, Rect, RichText, Sense, Shape, Stroke, Ui, pos2, vec2};
use hitframe_shared::frame::{Frame, Timing};

use super::{text, theme, widgets};
use crate::model::History;

/// Stacked from the bottom in this order, dark to light, so that they need no hue to be told apart.
const PHASES: [(&str, Color32); 4] = [
    ("orders", Color32::from_rgb(0x3d, 0x4f, 0x7c)),
    ("motion", Color32::from_rgb(0x4c, 0x7d, 0xd9)),
    ("hits", Color32::from_rgb(0x7f, 0xc4, 0xe8)),
    ("publish", Color32::from_rgb(0xd5, 0xe2, 0xf0)),
];

fn phases(timing: &Timing) -> [f32; 4] {
    [timing.orders_us, timing.motion_us, timing.hits_us, timing.publish_us]
        .map(|us| if us.is_finite() { us.max(0.0) } else { 0.0 })
}

pub fn show(ui: &mut Ui, frame: &Frame, history: &History) {
    let budget = frame.pack.rules.tick_seconds() * 1e6;
    let mut totals: Vec<f32> = history.timings().iter().map(|(_, timing)| phases(timing).iter().sum()).collect();
    totals.sort_by(f32::total_cmp);
    let percentile = |share: usize| totals.get(totals.len().saturating_sub(1) * share / 100).copied().unwrap_or(0.0);
    let (median, worst) = (percentile(50), percentile(100));
    ui.horizontal(|ui| {
        widgets::heading(ui, "Tick time");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let summary = format!("median {}, worst {}", text::microseconds(median), text::microseconds(worst));
            ui.label(RichText::new(summary).small().color(if worst > budget { theme::WARNING } else { theme::TEXT }));
        });
    });
    let size = (ui.available_size() - vec2(0.0, 21.0)).max(vec2(1.0, 1.0));
    // A healthy tick takes a hundredth of its budget, so the scale follows the ticks and lets rare spikes run off it.
    plot(ui, size, history, round_up(percentile(95) * 1.3), budget, median);
    ui.spacing_mut().interact_size.y = 14.0;
    ui.horizontal(|ui| {
        for (name, colour) in PHASES {
            widgets::dot(ui, colour);
            widgets::note(ui, name);
            ui.add_space(2.0);
        }
    });
}

fn plot(ui: &mut Ui, size: egui::Vec2, history: &History, top: f32, budget: f32, median: f32) {
    let (whole, response) = ui.allocate_exact_size(size, Sense::hover());
    let painter = ui.painter_at(whole);
    painter.rect_filled(whole, 3, theme::WELL);
    let rect = whole.with_min_y(whole.top() + 19.0);
    let y = |us: f32| rect.bottom() - rect.height() * (us / top).min(1.0);
    let width = rect.width() / History::TIMINGS as f32;
    painter.hline(rect.x_range(), rect.top(), Stroke::new(1.0, theme::BORDER));

    let mut bars = egui::Mesh::default();
    for (age, (_, timing)) in history.timings().iter().rev().enumerate() {
        let (right, mut sum) = (rect.right() - age as f32 * width, 0.0);
        for (us, (_, colour)) in phases(timing).into_iter().zip(PHASES) {
            bars.add_colored_rect(Rect::from_x_y_ranges(right - width..=right, y(sum + us)..=y(sum)), colour);
            sum += us;
        }
        if sum > budget {
            bars.add_colored_rect(
                Rect::from_x_y_ranges(right - width..=right, y(sum)..=y(budget.min(top * 0.9))),
                theme::WARNING,
            );
        }
    }
    painter.add(bars);
    if budget <= top {
        let ends = [pos2(rect.left(), y(budget)), pos2(rect.right(), y(budget))];
        painter.extend(Shape::dashed_line(&ends, Stroke::new(1.0, theme::WARNING), 5.0, 3.0));
    }
    painter.text(
        rect.left_top() + vec2(6.0, -2.0),
        Align2::LEFT_BOTTOM,
        text::microseconds(top),
        theme::SMALL,
        theme::WEAK,
    );
    let share = format!("{:.1}% of the {} budget", median / budget * 100.0, text::microseconds(budget));
    let colour = if budget <= top { theme::WARNING } else { theme::WEAK };
    painter.text(rect.right_top() - vec2(6.0, 2.0), Align2::RIGHT_BOTTOM, &share, theme::SMALL, colour);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, &share));

    let Some(pointer) = response.hover_pos() else { return };
    let Some((tick, timing)) = history.timings().iter().nth_back(((rect.right() - pointer.x) / width) as usize) else {
        return;
    };
    painter.vline(pointer.x, rect.y_range(), Stroke::new(1.0, theme::STRONG));
    response.on_hover_ui_at_pointer(|ui| {
        ui.set_width(140.0);
        widgets::heading(ui, &format!("tick {tick}"));
        for (us, (name, _)) in phases(timing).into_iter().zip(PHASES) {
            widgets::field(ui, name, &text::microseconds(us));
        }
        widgets::field(ui, "began late", &text::microseconds(timing.late_us));
    });
}

/// The next of 10, 20, 50, 100 and so on, so that the scale seldom changes.
fn round_up(us: f32) -> f32 {
    let decade = 10_f32.powf(us.max(10.0).log10().floor());
    decade * [1.0, 2.0, 5.0].into_iter().find(|step| decade * step >= us).unwrap_or(10.0)
}
