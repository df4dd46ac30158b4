//! What the colours and the lines in the scene mean.

use egui::{Color32, Painter, Rect, RichText, Sense, Shape, Stroke, StrokeKind, Ui, vec2};
use hitframe_shared::pack::Pack;

use crate::model::{Lens, Look};
use crate::palette;
use crate::ui::{text, theme, widgets};

/// Two columns, so that it fits the smallest window: how an actor is, and what else is drawn.
pub fn show(ui: &mut Ui, pack: &Pack, lens: &Lens) {
    ui.set_clip_rect(lens.viewport);
    theme::card().show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().interact_size.y = 15.0;
        ui.horizontal_top(|ui| {
            ui.vertical(states);
            ui.vertical(|ui| {
                marks(ui);
                surroundings(ui, pack, lens);
            });
        });
    });
}

fn states(ui: &mut Ui) {
    for look in Look::ALL {
        entry(ui, look.name(), |painter, rect| widgets::swatch(painter, rect, look));
    }
    let grey = palette::of_look(Look::Idle);
    block(ui, "armor", grey.gamma_multiply(0.6), Stroke::new(2.5, theme::TEXT));
    block(ui, "passing", grey.gamma_multiply(0.3), Stroke::new(1.0, grey));
}

fn marks(ui: &mut Ui) {
    block(ui, "attack", palette::ATTACK.gamma_multiply(0.62), Stroke::new(1.2, palette::ATTACK));
    block(ui, "its trail", palette::ATTACK.gamma_multiply(0.3), Stroke::NONE);
    entry(ui, "projectile", |painter, rect| _ = painter.add(widgets::projectile_sign(rect.center())));
    entry(ui, "weak point", |painter, rect| {
        for radius in [1.0, 4.5] {
            painter.circle_stroke(rect.center(), radius, Stroke::new(1.5, theme::STRONG));
        }
    });
    let ends = |rect: Rect| [rect.left_center(), rect.right_center()];
    entry(ui, "server", |painter, rect| _ = painter.line_segment(ends(rect), Stroke::new(1.4, theme::TEXT)));
    entry(ui, "client drew", |painter, rect| {
        painter.extend(Shape::dashed_line(&ends(rect), Stroke::new(1.4, palette::GHOST), 6.0, 3.0));
    });
    entry(ui, "rewound", |painter, rect| painter.extend(Shape::dotted_line(&ends(rect), palette::REWOUND, 4.6, 1.1)));
}

/// The samples are the colours of `level.wgsl`, lightened to show on the card.
fn surroundings(ui: &mut Ui, pack: &Pack, lens: &Lens) {
    let grid = format!("{} m grid", lens.grid_cell());
    block(ui, &grid, Color32::from_rgb(0x1c, 0x20, 0x29), Stroke::new(1.0, Color32::from_rgb(0x4a, 0x54, 0x68)));
    let line = Stroke::new(1.0, palette::PLACE);
    if pack.level.is_some() {
        block(ui, "wall", Color32::from_rgb(0x48, 0x4e, 0x5d), Stroke::NONE);
        entry(ui, &format!("over {}", text::degrees(pack.rules.max_slope)), |painter, rect| {
            painter.rect_filled(rect, 2, Color32::from_rgb(0x62, 0x5a, 0x4c));
            widgets::hatch(painter, rect, Color32::from_rgb(0x33, 0x2f, 0x28));
        });
        entry(ui, "spawn", |painter, rect| _ = painter.circle_stroke(rect.center(), 4.5, line));
    }
    if !pack.spawners.is_empty() {
        entry(ui, "spawner", |painter, rect| {
            painter.rect_stroke(Rect::from_center_size(rect.center(), vec2(10.0, 10.0)), 0, line, StrokeKind::Inside);
        });
    }
}

fn block(ui: &mut Ui, name: &str, fill: Color32, edge: Stroke) {
    entry(ui, name, |painter, rect| _ = painter.rect(rect, 2, fill, edge, StrokeKind::Inside));
}

fn entry(ui: &mut Ui, name: &str, paint_sample: impl FnOnce(&Painter, Rect)) {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(15.0, 10.0), Sense::hover());
        paint_sample(ui.painter(), rect);
        ui.label(RichText::new(name).small());
    });
}
