//! Small pieces that several panels use.

use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Response, RichText, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2,
};
use hitframe_shared::VerdictKind;
use hitframe_shared::frame::{ActorView, Frame};

use super::theme;
use crate::model::{Look, Pattern};
use crate::palette;

/// The title of a panel or a group.
pub fn heading(ui: &mut Ui, title: &str) {
    ui.label(RichText::new(title.to_uppercase()).size(11.0).extra_letter_spacing(1.1).color(theme::WEAK));
}

/// Small, quiet text.
pub fn note(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).font(theme::SMALL).color(theme::WEAK))
}

/// A name on the left and its value on the right. Assistive tools read it as "name: value".
pub fn field(ui: &mut Ui, name: &str, value: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 15.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, format!("{name}: {value}")));
    let name = ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, name, theme::BODY, theme::WEAK);
    let room = rect.with_min_x(name.right() + 6.0).expand2(vec2(0.0, 2.0));
    let galley = ui.painter().layout_no_wrap(value.into(), theme::NUMBER, theme::TEXT);
    let place = Align2::RIGHT_CENTER.anchor_size(rect.right_center(), galley.size());
    // A value that is too long keeps its start, and the tooltip has all of it.
    ui.painter_at(room).galley(pos2(place.left().max(room.left()), place.top()), galley, theme::TEXT);
    if place.left() < room.left() { response.on_hover_text(value) } else { response }
}

/// A clickable row of a list, for the caller to paint on.
pub fn row(ui: &mut Ui, description: &str, selected: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(egui::Role::Button, true, selected, description));
    if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 3, theme::CONTROL);
    }
    if selected {
        ui.painter().rect_filled(rect, 0, theme::SELECTED.gamma_multiply(0.25));
        ui.painter().rect_filled(rect.with_max_x(rect.left() + 2.0), 0, theme::ACCENT);
    }
    response
}

/// Text from the left of `rect`, cut off at its right.
pub fn cell(ui: &Ui, rect: Rect, text: &str, font: FontId, colour: Color32) -> Rect {
    ui.painter_at(rect).text(rect.left_center(), Align2::LEFT_CENTER, text, font, colour)
}

pub fn dot(ui: &mut Ui, colour: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(8.0, 8.0), Sense::hover());
    ui.painter().circle_filled(rect.center(), 3.5, colour);
}

pub fn health_bar(rect: Rect, frame: &Frame, actor: &ActorView) -> [Shape; 2] {
    let full = frame.pack.roles.get(usize::from(actor.role.0)).map_or(actor.hp, |role| role.hp);
    let share = actor.hp as f32 / full.max(1) as f32;
    bar(rect, share, if share > 0.3 { theme::GOOD } else { theme::WARNING })
}

/// A gauge that is filled to `share`.
pub fn bar(rect: Rect, share: f32, colour: Color32) -> [Shape; 2] {
    let left = rect.with_max_x(rect.left() + rect.width() * share.min(1.0));
    [
        Shape::rect_filled(rect, 1, Color32::from_rgb(0x39, 0x40, 0x50)),
        if share > 0.0 { Shape::rect_filled(left, 1, colour) } else { Shape::Noop },
    ]
}

/// A verdict's sign, in the list and in the scene. Kinds that share a colour differ in shape.
pub fn verdict_sign(at: Pos2, kind: VerdictKind, colour: Color32) -> Shape {
    let stroke = Stroke::new(1.6, colour);
    let through = |arm: egui::Vec2| Shape::line_segment([at - arm, at + arm], stroke);
    match kind {
        VerdictKind::Occluded => Shape::rect_filled(Rect::from_center_size(at, vec2(6.5, 6.5)), 0, colour),
        VerdictKind::Grabbed => Shape::circle_stroke(at, 3.2, stroke),
        VerdictKind::GuardBroken => Shape::Vec(vec![through(vec2(3.5, 3.5)), through(vec2(3.5, -3.5))]),
        _ => Shape::circle_filled(at, 3.0, colour),
    }
}

/// What marks a projectile, which may itself be too small to see.
pub fn projectile_sign(at: Pos2) -> Shape {
    let corners = [vec2(0.0, -5.5), vec2(5.5, 0.0), vec2(0.0, 5.5), vec2(-5.5, 0.0)].map(|corner| at + corner);
    Shape::convex_polygon(corners.to_vec(), palette::ATTACK, Stroke::new(1.0, theme::STRONG))
}

/// A state's colour and pattern, as a body wears them.
pub fn swatch(painter: &Painter, rect: Rect, look: Look) {
    let colour = palette::of_look(look);
    painter.rect_filled(rect, 2, colour);
    let ink = colour.lerp_to_gamma(Color32::BLACK, 0.4);
    let inside = painter.with_clip_rect(rect);
    let at = |column: u8, row: u8| rect.min + rect.size() * vec2(column.into(), row.into()) / 5.0;
    for (column, row) in (0..25).map(|cell| (cell % 5, cell / 5)) {
        let inked = match look.pattern() {
            Pattern::Plain | Pattern::Diagonals | Pattern::Target => false,
            Pattern::Bars => column % 2 == 1,
            Pattern::Bands => row % 2 == 1,
            Pattern::Mesh => column % 2 == 1 && row % 2 == 1,
            Pattern::Checks => (column + row) % 2 == 1,
        };
        if inked {
            inside.add(Shape::mesh(flat_rect(Rect::from_min_max(at(column, row), at(column + 1, row + 1)), ink)));
        }
    }
    if look.pattern() == Pattern::Diagonals {
        hatch(painter, rect, ink);
    }
    if look == Look::Dead {
        painter.rect_stroke(rect, 2, Stroke::new(1.0, theme::WEAK.gamma_multiply(0.6)), egui::StrokeKind::Inside);
    }
}

pub fn hatch(painter: &Painter, rect: Rect, ink: Color32) {
    for x in [-0.5, 0.0, 0.5].map(|shift| rect.left() + rect.width() * shift) {
        let ends = [pos2(x, rect.top()), pos2(x + rect.width(), rect.bottom())];
        painter.with_clip_rect(rect).line_segment(ends, Stroke::new(1.6, ink));
    }
}

/// With no feathering, which would blur cells this small.
fn flat_rect(rect: Rect, colour: Color32) -> egui::Mesh {
    let mut mesh = egui::Mesh::default();
    mesh.add_colored_rect(rect, colour);
    mesh
}
