//! The list of actors, clients first.

use egui::{Align2, Rect, ScrollArea, Ui, vec2};
use hitframe_shared::frame::{ActorView, Frame};

use super::{text, theme, widgets};
use crate::model::{Look, View};

pub fn show(ui: &mut Ui, frame: &Frame, view: &mut View) {
    widgets::heading(ui, "Actors");
    if frame.actors.is_empty() {
        widgets::note(ui, "Nobody is here yet.");
        return;
    } else if view.selected.is_none() {
        widgets::note(ui, "Click one, here or in the scene, to inspect it.");
    }
    let mut clients: Vec<_> = frame.pictures.iter().map(|picture| (picture.client, picture.round_trip_ms)).collect();
    clients.sort_by_key(|&(id, _)| id);
    let round_trip = |actor: &ActorView| Some(clients[clients.binary_search_by_key(&actor.id, |&(id, _)| id).ok()?].1);
    let (mut actors, others): (Vec<_>, Vec<_>) = frame.actors.iter().partition(|actor| round_trip(actor).is_some());
    actors.extend(others);

    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().id_salt("roster").auto_shrink(false).show_rows(
        ui,
        theme::ROW_HEIGHT,
        actors.len(),
        |ui, rows| {
            for actor in actors.iter().take(rows.end).skip(rows.start) {
                if row(ui, frame, actor, round_trip(actor), view.selected == Some(actor.id)) {
                    view.selected = Some(actor.id);
                }
            }
        },
    );
}

/// Returns whether it was clicked.
fn row(ui: &mut Ui, frame: &Frame, actor: &ActorView, round_trip_ms: Option<f32>, selected: bool) -> bool {
    let (name, look) = (text::name(ui.ctx(), &actor.name), Look::of(actor));
    let response = widgets::row(ui, &format!("{name}, {}", look.name()), selected);
    let rect = response.rect;
    widgets::swatch(ui.painter(), Rect::from_center_size(rect.left_center() + vec2(9.0, 0.0), vec2(10.0, 10.0)), look);

    let state = rect.with_min_x(rect.right() - 118.0);
    let mut name_room = rect.with_min_x(rect.left() + 21.0).with_max_x(state.left() - 8.0);
    if let Some(ms) = round_trip_ms {
        let (at, words) = (name_room.right_center(), format!("{ms:.0} ms"));
        name_room.max.x = ui.painter().text(at, Align2::RIGHT_CENTER, words, theme::SMALL, theme::ACCENT).left() - 4.0;
    }
    widgets::cell(ui, name_room, &name, theme::BODY, if look == Look::Dead { theme::WEAK } else { theme::TEXT });
    widgets::cell(ui, state, look.name(), theme::SMALL, theme::WEAK);
    let bar = Rect::from_center_size(rect.right_center() - vec2(26.0, 0.0), vec2(36.0, 4.0));
    ui.painter().extend(widgets::health_bar(bar, frame, actor));
    response.clicked()
}
