//! Name, health and state above the actors nearest to the middle of the view.

use egui::{Align2, Pos2, Rect, Shape, Stroke, StrokeKind, text::LayoutJob, vec2};
use hitframe_shared::frame::{ActorView, Frame};

use super::labels::{Labels, foremost};
use crate::model::{Lens, Look, View};
use crate::palette;
use crate::ui::{text, theme, widgets};

const MAX_PLATES: usize = 36;
/// At fewer points to the metre, plates would hide the bodies.
const MIN_SCALE: f32 = 11.0;

pub fn paint(labels: &mut Labels, frame: &Frame, view: &View, lens: &Lens) {
    let focus = lens.focus();
    let ranked = frame.actors.iter().filter_map(|actor| {
        let centre = actor.body.centre;
        let rank = if view.selected == Some(actor.id) { -1.0 } else { centre.distance_squared(focus) };
        ((rank < 0.0 || lens.points_per_metre(centre) >= MIN_SCALE) && lens.sees(centre, 0.0)).then_some((rank, actor))
    });
    let mut actors: Vec<_> = foremost(ranked, MAX_PLATES).collect();
    // The living get the first choice of room.
    actors.sort_by_key(|actor| Look::of(actor) == Look::Dead && view.selected != Some(actor.id));
    for actor in actors {
        let half = actor.body.shape.half_extents();
        let above = half.y * lens.up.y + half.x.max(half.z) * lens.forward.y.abs();
        if let Some(anchor) = lens.project(actor.body.centre + lens.up * above) {
            plate(labels, frame, actor, anchor - vec2(0.0, 4.0), view.selected == Some(actor.id));
        }
    }
}

fn plate(labels: &mut Labels, frame: &Frame, actor: &ActorView, anchor: Pos2, selected: bool) {
    let look = Look::of(actor);
    let name_colour = if look == Look::Dead { theme::WEAK } else { theme::STRONG };
    let mut words =
        LayoutJob::simple_singleline(text::name(labels.painter.ctx(), &actor.name), theme::SMALL, name_colour);
    if !matches!(look, Look::Idle | Look::Moving) {
        words.append(
            look.name(),
            5.0,
            egui::TextFormat::simple(theme::SMALL, palette::legible(palette::of_look(look))),
        );
    }
    let galley = labels.painter.layout_job(words);
    let rect = Align2::CENTER_BOTTOM.anchor_size(anchor, vec2(galley.size().x.max(32.0) + 10.0, galley.size().y + 8.0));
    let placed = labels.claim([rect, rect.translate(vec2(0.0, -rect.height() - 1.0))]);
    let bar =
        |end: Pos2| widgets::health_bar(Rect::from_center_size(end - vec2(0.0, 4.5), vec2(32.0, 3.0)), frame, actor);
    // Where there is no room for words, the health bar alone is left.
    let Some(plate) = placed else { return labels.underlay.extend(bar(anchor)) };
    if plate != rect {
        labels.underlay.push(Shape::line_segment([plate.center_bottom(), anchor], Stroke::new(1.0, theme::WEAK)));
    }
    let painter = &labels.painter;
    let edge = if selected { Stroke::new(1.0, theme::STRONG) } else { Stroke::NONE };
    painter.rect(plate, 3, theme::SCRIM, edge, StrokeKind::Outside);
    painter.galley(plate.center_top() + vec2(-galley.size().x / 2.0, 1.0), galley, name_colour);
    painter.extend(bar(plate.center_bottom()));
}
