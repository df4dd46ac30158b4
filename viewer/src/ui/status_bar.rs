//! The bottom bar: the join address, and counts that say whether the picture can be trusted.

use egui::{Align, Layout, RichText, Ui};

use super::{text, theme, widgets};
use crate::model::History;

/// Characters of the certificate's digest that are shown. All of it is copied.
const DIGEST_SHOWN: usize = 12;

pub fn show(ui: &mut Ui, history: &History, address: &str) {
    ui.spacing_mut().interact_size.y = 18.0;
    ui.horizontal(|ui| {
        join_address(ui, address);
        let Some(frame) = history.latest() else { return };
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 18.0;
            let status = frame.status;
            for (count, noun, verb, meaning) in [
                (
                    history.lost_frames(),
                    "frame",
                    "lost",
                    "Ticks that this viewer never got. Their verdicts are not listed.",
                ),
                (status.skipped_ticks, "tick", "skipped", "Ticks that the server's clock gave up after stalls."),
                (status.dropped_updates, "update", "dropped", "Updates that the server dropped before the network."),
            ] {
                let colour = if count == 0 { theme::WEAK } else { theme::WARNING };
                let words = format!("{} {verb}", text::count(count, noun));
                ui.label(RichText::new(words).small().color(colour)).on_hover_text(meaning);
            }
            widgets::note(ui, format!("{} Hz", frame.pack.rules.tick_rate));
            widgets::note(ui, text::count(status.clients, "client"));
            widgets::note(ui, text::count(status.actors, "actor"));
        });
    });
}

fn join_address(ui: &mut Ui, address: &str) {
    let shown = match address.split_once('#') {
        Some((place, digest)) if digest.len() > DIGEST_SHOWN => format!("{place}#{digest:.DIGEST_SHOWN$}…"),
        _ => address.into(),
    };
    ui.label(RichText::new(shown).monospace().color(theme::WEAK)).on_hover_text(address);
    if ui.small_button(RichText::new("Copy").small()).on_hover_text("Copy the whole join address").clicked() {
        ui.ctx().copy_text(address.into());
    }
}
