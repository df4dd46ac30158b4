//! The top bar: the server's state, and the controls of its clock.

use egui::{Align, Button, FontId, Layout, Painter, Rect, RichText, Sense, Shape, Stroke, StrokeKind, Ui, vec2};
use hitframe_shared::frame::Status;

use super::actions::{Action, Actions, bindings};
use super::link_panel::LinkPanel;
use super::{text, theme, widgets};
use crate::model::{History, Transport};
use crate::palette;

const MAX_STEP: u32 = 10_000;

pub fn show(
    ui: &mut Ui,
    history: &History,
    transport: &Transport,
    step_count: &mut u32,
    link_panel: Option<&mut LinkPanel>,
    actions: &mut Actions,
) {
    let status = history.latest().map(|frame| frame.status);
    ui.spacing_mut().interact_size.y = 26.0;
    ui.horizontal(|ui| {
        logo(ui);
        ui.add_space(18.0);
        ui.add_enabled_ui(status.is_some() && !history.is_disconnected(), |ui| {
            pause_button(ui, transport.expects_pause(), actions);
            actions.button(ui, Action::Step, false);
            actions.button(ui, Action::StepMany, false);
            let label = widgets::note(ui, " N");
            ui.add(egui::DragValue::new(step_count).range(1..=MAX_STEP)).labelled_by(label.id);
            ui.add_space(14.0);
            widgets::note(ui, "Speed");
            ui.spacing_mut().item_spacing.x = 2.0;
            for binding in bindings() {
                if let Action::Speed(speed) = binding.action {
                    actions.button(ui, binding.action, status.is_some_and(|status| status.speed == speed));
                }
            }
        });
        ui.add_space(18.0);
        state(ui, status, history.is_disconnected());
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            actions.button(ui, Action::Help, false);
            if let Some(panel) = link_panel {
                panel.button(ui);
            }
        });
    });
}

/// A hitbox over its dashed ghost.
fn logo(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(20.0, 20.0), Sense::hover());
    let ghost = Rect::from_min_size(rect.min + vec2(0.5, 0.5), vec2(13.0, 13.0));
    let corners = [ghost.left_bottom(), ghost.left_top(), ghost.right_top(), ghost.right_bottom(), ghost.left_bottom()];
    ui.painter().extend(Shape::dashed_line(&corners, Stroke::new(1.0, theme::TEXT), 3.0, 2.0));
    let hitbox = Rect::from_min_max(rect.min + vec2(6.0, 6.0), rect.max);
    let (fill, edge) = (palette::ATTACK.gamma_multiply(0.55), Stroke::new(1.5, palette::ATTACK));
    ui.painter().rect(hitbox, 2, fill, edge, StrokeKind::Inside);
    ui.label(RichText::new("Hitframe").heading().color(theme::STRONG));
}

fn pause_button(ui: &mut Ui, paused: bool, actions: &mut Actions) {
    let response = ui
        .scope(|ui| {
            ui.spacing_mut().button_padding.x = 26.0;
            ui.add(Button::new(if paused { "Resume" } else { "Pause" }).selected(paused).min_size(vec2(102.0, 0.0)))
        })
        .inner;
    pause_icon(
        ui.painter(),
        Rect::from_center_size(response.rect.left_center() + vec2(15.0, 0.0), vec2(8.0, 10.0)),
        paused,
    );
    actions.attach(response, Action::TogglePause);
}

/// The built-in fonts have no such glyphs.
fn pause_icon(painter: &Painter, rect: Rect, paused: bool) {
    if paused {
        let corners = vec![rect.left_top(), rect.right_center(), rect.left_bottom()];
        painter.add(Shape::convex_polygon(corners, theme::STRONG, Stroke::NONE));
    } else {
        painter.rect_filled(rect.with_max_x(rect.left() + 3.0), 0, theme::STRONG);
        painter.rect_filled(rect.with_min_x(rect.right() - 3.0), 0, theme::STRONG);
    }
}

fn state(ui: &mut Ui, status: Option<Status>, disconnected: bool) {
    let (words, colour) = match status {
        _ if disconnected => ("disconnected".into(), palette::legible(palette::ATTACK)),
        None => ("waiting for the server".into(), theme::WEAK),
        Some(Status { steps_left: steps @ 1.., .. }) => (format!("stepping, {steps} left"), theme::WARNING),
        Some(Status { paused: true, .. }) => ("paused".into(), theme::WARNING),
        Some(Status { speed: speed @ ..1.0, .. }) => (format!("slow motion, {}", text::percent(speed)), theme::ACCENT),
        Some(_) => ("live".into(), theme::GOOD),
    };
    if let Some(status) = status {
        ui.label(RichText::new(format!("tick {}", status.tick)).font(FontId::monospace(14.0)).color(theme::STRONG));
        ui.add_space(8.0);
    }
    widgets::dot(ui, colour);
    ui.label(RichText::new(words).color(colour));
}
