//! The middle of the window: the pointer's work on the scene, and all that is written over it.

mod ghost_tags;
mod labels;
mod legend;
mod monster_ranges;
mod nameplates;
mod tags;
mod verdict_marks;

use egui::{Align, Layout, PointerButton, Response, Sense, Ui, UiBuilder, vec2};
use hitframe_shared::frame::Frame;

use super::actions::{Action, Actions};
use super::theme;
use crate::model::{Cutaway, History, Lens, View, pick};
use labels::Labels;

/// Points of scrolling that make things e times as large.
const SCROLL_PER_ZOOM: f32 = 300.0;

/// Returns the lens that the scene must be drawn through, to match the labels.
pub fn show(ui: &mut Ui, frame: &Frame, history: &History, view: &mut View, actions: &mut Actions) -> Lens {
    let rect = ui.available_rect_before_wrap();
    let response = ui.interact(rect, ui.scope_id().with("scene"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Scene"));
    steer(ui, &response, frame, view);
    let lens = view.aim(frame, rect);

    let mut labels = Labels::new(ui.painter_at(rect));
    // Earlier labels get the first choice of room.
    if view.show_labels {
        nameplates::paint(&mut labels, frame, view, &lens);
        verdict_marks::paint(&mut labels, frame, history, view, &lens);
    }
    ghost_tags::paint(&mut labels, frame, view, &lens);
    monster_ranges::paint(&mut labels, frame, view, &lens);
    tags::projectiles(&mut labels, frame, view, &lens);
    if view.show_labels {
        tags::spawners(&mut labels, view, &lens);
    }
    labels.finish();

    let corner = |layout| UiBuilder::new().max_rect(rect.shrink(10.0)).layout(layout);
    if view.show_legend {
        legend::show(&mut ui.new_child(corner(Layout::top_down(Align::Min))), &frame.pack, &lens);
    }
    buttons(&mut ui.new_child(corner(Layout::right_to_left(Align::Min))), frame, view, actions);
    lens
}

fn steer(ui: &Ui, response: &Response, frame: &Frame, view: &mut View) {
    let (shift, scroll, pinch) =
        ui.input(|input| (input.modifiers.shift, input.smooth_scroll_delta.y, input.zoom_delta()));
    if response.dragged_by(PointerButton::Primary) && !shift && !view.camera.top_down {
        view.camera.orbit(response.drag_delta());
    } else if response.dragged() {
        view.camera.pan(response.drag_delta(), response.rect);
        view.following = false;
    }
    if response.hovered() {
        view.camera.zoom(pinch * (scroll / SCROLL_PER_ZOOM).exp());
    }
    if response.double_clicked() && view.selected.is_some() {
        view.following = true;
    } else if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
        view.selected = pick(frame, &view.camera.lens(response.rect), &view.cutaway, pointer);
    }
}

fn buttons(ui: &mut Ui, frame: &Frame, view: &View, actions: &mut Actions) {
    ui.spacing_mut().item_spacing.x = 2.0;
    // The usual grey is that of a floor.
    ui.visuals_mut().widgets.inactive.weak_bg_fill = theme::BAR;
    actions.button(ui, Action::Legend, view.show_legend);
    actions.button(ui, Action::Labels, view.show_labels);
    actions.button(ui, Action::Ghosts, view.show_ghosts);
    ui.add_space(10.0);
    actions.button(ui, Action::FrameAll, false);
    actions.button(ui, Action::Follow, view.following);
    actions.button(ui, Action::TopDown, view.camera.top_down);
    if frame.pack.level.is_some() {
        ui.add_space(10.0);
        actions.button(ui, Action::Cutaway, view.cutaway.height().is_some());
    }
    if let Some(height) = view.cutaway.height() {
        actions.button(ui, Action::MoveCut(Cutaway::STEP), false);
        actions.button(ui, Action::MoveCut(-Cutaway::STEP), false);
        let plate = egui::Frame::new().fill(theme::SCRIM).corner_radius(4).inner_margin(vec2(6.0, 4.0));
        plate.show(ui, |ui| ui.small(format!("above {height:.1} m")));
    }
}
