//! The list of keys.

use egui::{Align2, Sense, Stroke, StrokeKind, Ui, vec2};

use super::actions::BINDINGS;
use super::{theme, widgets};

const MOUSE: [(&str, &str); 5] = [
    ("Click", "Inspect an actor"),
    ("Double-click", "Follow an actor"),
    ("Drag", "Orbit, or pan when top-down"),
    ("Right drag", "Pan; so do middle and Shift drags"),
    ("Wheel", "Zoom"),
];

/// Returns whether it should stay open.
pub fn show(context: &egui::Context) -> bool {
    let frame = theme::card().fill(theme::PANEL).inner_margin(22);
    let modal = egui::Modal::new(egui::Id::unique("help")).frame(frame).show(context, |ui| {
        ui.set_width(700.0);
        ui.label(egui::RichText::new("Keyboard and mouse").heading().color(theme::STRONG));
        ui.columns(2, |columns| {
            for (index, (title, bindings)) in BINDINGS.into_iter().enumerate() {
                key_list(
                    &mut columns[index / 2],
                    title,
                    bindings.iter().map(|binding| (binding.key_name(), binding.help)),
                );
            }
            key_list(&mut columns[1], "Mouse", MOUSE.into_iter());
        });
    });
    !modal.should_close()
}

/// Keys and what they do, under a heading.
pub fn key_list<'a>(ui: &mut Ui, title: &str, lines: impl Iterator<Item = (&'a str, &'a str)>) {
    ui.add_space(12.0);
    widgets::heading(ui, title);
    for (key, help) in lines {
        ui.horizontal(|ui| {
            let (room, _) = ui.allocate_exact_size(vec2(100.0, 20.0), Sense::hover());
            let cap = room.with_max_x(room.left() + 14.0 + 7.0 * key.len() as f32);
            ui.painter().rect(cap, 4, theme::CONTROL, Stroke::new(1.0, theme::BORDER), StrokeKind::Inside);
            ui.painter().text(cap.center(), Align2::CENTER_CENTER, key, theme::NUMBER, theme::STRONG);
            ui.label(help);
        });
    }
}
