//! The line from each prominent ghost to the truth, and its length.

use egui::{Shape, Stroke, vec2};
use hitframe_shared::frame::Frame;

use super::labels::{Labels, foremost};
use crate::model::{Lens, View};
use crate::palette;
use crate::ui::{text, theme};

const MAX_TAGS: usize = 32;
/// Most of a picture is actors who stand still, and their zeros would bury the numbers that matter.
const NEGLIGIBLE_CM: f32 = 0.5;
const MIN_SCALE: f32 = 8.0;
/// A longer line, in points, is drawn solid: a client may report any position, and each dash costs a shape.
const MAX_DASHED: f32 = 2_000.0;

pub fn paint(labels: &mut Labels, frame: &Frame, view: &View, lens: &Lens) {
    let ranked = view.ghosts(frame).filter_map(|ghost| {
        let truth = ghost.truth.pose.pos;
        let notable = ghost.prominent && (ghost.is_own() || ghost.error_cm() >= NEGLIGIBLE_CM);
        let shown = notable && lens.sees(truth, 1.0) && lens.points_per_metre(truth) >= MIN_SCALE;
        shown.then(|| (truth.distance_squared(lens.focus()), ghost))
    });
    for ghost in foremost(ranked, MAX_TAGS) {
        let Some(truth) = lens.project(ghost.truth.pose.pos) else { continue };
        let drawn = lens.project(ghost.drawn.pos).unwrap_or(truth);
        let stroke = Stroke::new(1.2, palette::GHOST);
        if truth.distance(drawn) < MAX_DASHED {
            labels.underlay.extend(Shape::dashed_line(&[truth, drawn], stroke, 4.0, 2.5));
        } else {
            labels.underlay.push(Shape::line_segment([truth, drawn], stroke));
        }
        if truth.distance(drawn) > 3.0 {
            labels
                .underlay
                .extend([Shape::circle_filled(truth, 2.2, palette::GHOST), Shape::circle_stroke(drawn, 2.6, stroke)]);
        }

        let mut words = text::centimetres(ghost.error_cm());
        let witness = frame.actor(ghost.client).filter(|_| !ghost.is_own() && view.selected != Some(ghost.client));
        if let Some(witness) = witness {
            words = format!("{}: {words}", text::name(labels.painter.ctx(), &witness.name));
        }
        let at = if lens.viewport.contains(drawn) { drawn } else { truth };
        let half = ghost.truth.body.shape.half_extents();
        let below = half.x.max(half.z) * lens.forward.y.abs() * lens.points_per_metre(ghost.truth.pose.pos);
        labels.tag(at + vec2(0.0, below + 11.0), 1.0, words, theme::SMALL, palette::GHOST);
    }
}
