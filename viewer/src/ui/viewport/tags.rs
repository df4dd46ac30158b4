//! Signs and names for the things in the scene that are not actors.

use egui::vec2;
use hitframe_shared::frame::Frame;

use super::labels::{Labels, foremost};
use crate::model::{Lens, View};
use crate::palette;
use crate::ui::{text, theme, widgets};

const MAX_PROJECTILES: usize = 200;
const MAX_NAMED: usize = 12;

pub fn projectiles(labels: &mut Labels, frame: &Frame, view: &View, lens: &Lens) {
    let ranked = frame.attacks.iter().filter(|attack| attack.projectile).filter_map(|attack| {
        let centre = attack.swept.last()?.centre;
        Some((lens.off_centre(centre)?, (attack.skill, lens.project(centre)?)))
    });
    for (index, (skill, at)) in foremost(ranked, MAX_PROJECTILES).enumerate() {
        labels.underlay.push(widgets::projectile_sign(at));
        if view.show_labels && lens.is_close() && index < MAX_NAMED {
            let name = text::skill(labels.painter.ctx(), frame, skill);
            labels.tag_if_free(at + vec2(0.0, -17.0), name, palette::legible(palette::ATTACK));
        }
    }
}

pub fn spawners(labels: &mut Labels, view: &View, lens: &Lens) {
    let places = view.places.in_view(*lens, &view.cutaway).filter(|_| lens.is_close());
    let ranked =
        places.filter_map(|place| Some((lens.off_centre(place.pose.pos)?, (place.pose.pos, place.spawns.as_ref()?))));
    for (pos, spawns) in foremost(ranked, MAX_NAMED) {
        if let Some(at) = lens.project(pos - lens.up * 0.55) {
            let name = text::name(labels.painter.ctx(), spawns);
            labels.tag_if_free(at + vec2(0.0, 8.0), name, theme::WEAK.gamma_multiply(0.75));
        }
    }
}
