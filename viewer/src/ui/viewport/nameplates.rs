//! Name, health, state and weak points of the actors nearest to the middle of the view.

use egui::{Align2, Pos2, Rect, Shape, Stroke, StrokeKind, text::LayoutJob, vec2};
use hitframe_shared::frame::{ActorView, Frame};

use super::labels::{Labels, foremost};
use crate::model::{Lens, Look, View, conditions, floor_under};
use crate::palette;
use crate::ui::{text, theme, widgets};

const MAX_PLATES: usize = 36;
/// Of one actor.
const MAX_PART_TAGS: usize = 4;

/// The actors that get a plate. A distant crowd gets none, since they would bury it.
fn chosen<'a>(frame: &'a Frame, view: &View, lens: &Lens) -> Vec<&'a ActorView> {
    let ranked = frame.actors.iter().filter_map(|actor| {
        let rank = lens.off_centre(actor.body.centre)?;
        let selected = view.selected == Some(actor.id);
        (selected || !view.cutaway.removes(actor.pose.pos)).then_some((if selected { -1.0 } else { rank }, actor))
    });
    let mut ranked: Vec<_> = ranked.collect();
    if ranked.len() > MAX_PLATES && !lens.is_close() {
        ranked.retain(|&(rank, _)| rank < 0.0);
    }
    foremost(ranked.into_iter(), MAX_PLATES).collect()
}

pub fn paint(labels: &mut Labels, frame: &Frame, view: &View, lens: &Lens) {
    let mut actors = chosen(frame, view, lens);
    // The living get the first choice of room.
    actors.sort_by_key(|actor| Look::of(actor) == Look::Dead && view.selected != Some(actor.id));
    for actor in &actors {
        let half = actor.body.shape.half_extents();
        let above = half.y * lens.up.y + half.x.max(half.z) * lens.forward.y.abs();
        if let Some(anchor) = lens.project(actor.body.centre + lens.up * above) {
            plate(labels, frame, actor, anchor - vec2(0.0, 4.0), view.selected == Some(actor.id));
        }
        labels.underlay.extend(drop_line(frame, actor, lens).into_iter().flatten());
    }
    for actor in actors.into_iter().filter(|actor| lens.is_close() || view.selected == Some(actor.id)) {
        part_tags(labels, frame, actor, lens);
    }
}

/// From the feet of an actor in the air to the floor beneath it, or its height could not be judged.
fn drop_line(frame: &Frame, actor: &ActorView, lens: &Lens) -> Option<[Shape; 2]> {
    let feet = actor.airborne.then_some(actor.pose.pos)?;
    let floor = lens.project(feet.with_y(floor_under(&frame.pack, actor.body.centre)?))?;
    let line = Shape::line_segment([lens.project(feet)?, floor], Stroke::new(1.0, theme::WEAK));
    Some([line, Shape::circle_filled(floor, 2.0, theme::WEAK)])
}

fn part_tags(labels: &mut Labels, frame: &Frame, actor: &ActorView, lens: &Lens) {
    let ranked = actor.parts.iter().filter(|part| part.multiplier != 1.0).map(|part| (-part.multiplier, part));
    for part in foremost(ranked, MAX_PART_TAGS) {
        let beside = part.solid.centre - lens.right * part.solid.shape.half_extents().min_element();
        let Some(edge) = lens.project(beside) else { continue };
        let words = text::part(labels.painter.ctx(), frame.pack.part_name(part.part), part.multiplier);
        let width = labels.painter.layout_no_wrap(words.clone(), theme::SMALL, theme::STRONG).size().x;
        labels.tag(edge - vec2(width / 2.0 + 6.0, 0.0), 1.0, words, theme::SMALL, theme::STRONG);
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
    for condition in conditions(actor) {
        words.append(condition, 5.0, egui::TextFormat::simple(theme::SMALL, theme::TEXT));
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{VIEWPORT, crowd};

    #[test]
    fn at_every_zoom_plates_go_to_the_actors_nearest_to_the_middle_or_to_nobody() {
        let (frame, mut view, mut counts) = (crowd(1, 2_500), View::default(), Vec::new());
        for _ in 0..16 {
            let lens = view.aim(&frame, VIEWPORT);
            let off_centre = |actor: &ActorView| lens.off_centre(actor.body.centre);
            let plated = chosen(&frame, &view, &lens);
            let furthest = plated.iter().filter_map(|actor| off_centre(actor)).fold(-1.0, f32::max);
            assert_eq!(frame.actors.iter().filter_map(off_centre).filter(|&off| off <= furthest).count(), plated.len());
            counts.push(plated.len());
            view.camera.zoom(1.1);
        }
        counts.dedup();
        assert_eq!(counts, [0, MAX_PLATES]);
    }
}
