//! What the colours and the lines in the scene mean.

use egui::{Painter, Rect, RichText, Sense, Shape, Stroke, StrokeKind, Ui, vec2};

use crate::model::{Lens, Look};
use crate::palette;
use crate::ui::{theme, widgets};

pub fn show(ui: &mut Ui, lens: &Lens) {
    ui.set_clip_rect(lens.viewport);
    theme::card().show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 15.0;
        for look in Look::ALL {
            entry(ui, look.name(), |painter, rect| widgets::swatch(painter, rect, look));
        }
        ui.add_space(6.0);
        entry(ui, "attack", |painter, rect| {
            let edge = Stroke::new(1.2, palette::ATTACK);
            painter.rect(rect, 2, palette::ATTACK.gamma_multiply(0.62), edge, StrokeKind::Inside);
        });
        entry(ui, "its trail", |painter, rect| _ = painter.rect_filled(rect, 2, palette::ATTACK.gamma_multiply(0.3)));
        ui.add_space(6.0);
        let ends = |rect: Rect| [rect.left_center(), rect.right_center()];
        entry(ui, "server", |painter, rect| _ = painter.line_segment(ends(rect), Stroke::new(1.4, theme::TEXT)));
        entry(ui, "client drew", |painter, rect| {
            painter.extend(Shape::dashed_line(&ends(rect), Stroke::new(1.4, palette::GHOST), 6.0, 3.0));
        });
        entry(ui, "rewound", |painter, rect| {
            painter.extend(Shape::dotted_line(&ends(rect), palette::REWOUND, 4.6, 1.1))
        });
        entry(ui, &format!("{} m grid", lens.grid_cell()), |painter, rect| {
            let cell = Rect::from_center_size(rect.center(), vec2(10.0, 10.0));
            painter.rect_stroke(cell, 0, Stroke::new(1.0, theme::WEAK), StrokeKind::Inside);
        });
    });
}

fn entry(ui: &mut Ui, name: &str, paint_sample: impl FnOnce(&Painter, Rect)) {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(15.0, 10.0), Sense::hover());
        paint_sample(ui.painter(), rect);
        ui.label(RichText::new(name).small());
    });
}
