//! How far the selected monster sees, how far it strays, and whom it is after.

use std::f32::consts::TAU;

use egui::{Shape, Stroke, vec2};
use glam::Vec3;
use hitframe_shared::frame::{Frame, Mood};

use super::labels::Labels;
use crate::model::{Lens, View};
use crate::palette;
use crate::ui::theme;

const SEGMENTS: u16 = 128;

pub fn paint(labels: &mut Labels, frame: &Frame, view: &View, lens: &Lens) -> Option<()> {
    let actor = frame.actor(view.selected?)?;
    let (mind, temper) = (actor.monster?, frame.pack.roles.get(usize::from(actor.role.0))?.temper?);
    ring(labels, lens, actor.pose.pos, temper.aggro, "aggro");
    ring(labels, lens, mind.home, temper.leash, "leash");
    let goal = match mind.mood {
        Mood::Waiting => return None,
        Mood::Chasing(foe) => frame.actor(foe)?.pose.pos,
        Mood::Returning(_) => mind.home,
    };
    let (from, to) = (lens.project(actor.pose.pos)?, lens.project(goal)?);
    labels.underlay.extend([Shape::line_segment([from, to], stroke()), Shape::circle_filled(to, 2.5, palette::PLACE)]);
    Some(())
}

/// Its name goes where it passes nearest to a spot beside the middle of the view, where the monster often is.
fn ring(labels: &mut Labels, lens: &Lens, centre: Vec3, radius: f32, name: &str) {
    let point = |index: u16| {
        let (sin, cos) = (TAU * f32::from(index) / f32::from(SEGMENTS)).sin_cos();
        centre + Vec3::new(sin, 0.0, cos) * radius
    };
    let points: Vec<_> = (0..=SEGMENTS).map(|index| lens.project(point(index))).collect();
    labels
        .underlay
        .extend(points.windows(2).filter_map(|ends| Some(Shape::line_segment([ends[0]?, ends[1]?], stroke()))));
    let spot = lens.viewport.lerp_inside(vec2(0.8, 0.7));
    if let Some(at) = points.into_iter().flatten().min_by(|a, b| a.distance(spot).total_cmp(&b.distance(spot))) {
        labels.tag(at, 1.0, format!("{name} {radius} m"), theme::SMALL, palette::PLACE);
    }
}

fn stroke() -> Stroke {
    Stroke::new(1.2, palette::PLACE.gamma_multiply(0.75))
}
