//! What the user chose to look at.

use egui::{Rect, vec2};
use hitframe_shared::ActorId;
use hitframe_shared::frame::Frame;

use super::{Camera, Cutaway, Ghost, Lens, Places, VerdictFilter, ghosts};

/// Framing keeps this many points clear at each side, so that the legend hides nobody.
const LEGEND_WIDTH: f32 = 190.0;

pub struct View {
    pub camera: Camera,
    pub cutaway: Cutaway,
    pub places: Places,
    pub selected: Option<ActorId>,
    /// The camera keeps the selected actor in its centre.
    pub following: bool,
    /// The camera frames all actors as soon as there are any.
    pub wants_framing: bool,
    pub show_ghosts: bool,
    pub show_labels: bool,
    pub show_legend: bool,
    pub verdicts: VerdictFilter,
}

impl Default for View {
    fn default() -> Self {
        Self {
            camera: Camera::default(),
            cutaway: Cutaway::default(),
            places: Places::default(),
            selected: None,
            following: false,
            wants_framing: true,
            show_ghosts: true,
            show_labels: true,
            show_legend: true,
            verdicts: VerdictFilter::default(),
        }
    }
}

impl View {
    /// Brings the selection, the camera and the cut up to date with `frame`.
    pub fn aim(&mut self, frame: &Frame, viewport: Rect) -> Lens {
        if self.wants_framing && !frame.actors.is_empty() {
            let margin = if self.show_legend { LEGEND_WIDTH.min(viewport.width() / 4.0) } else { 0.0 };
            self.camera.frame(frame.actors.iter().map(|actor| actor.body.centre), viewport.shrink2(vec2(margin, 0.0)));
            self.cutaway.survey(frame);
            (self.wants_framing, self.following) = (false, false);
        }
        let subject = self.selected.and_then(|id| frame.actor(id));
        match subject {
            Some(actor) if self.following && actor.body.centre.is_finite() => self.camera.focus = actor.body.centre,
            Some(_) => {}
            None => (self.selected, self.following) = (None, false),
        }
        self.cutaway.place(&frame.pack, subject, self.camera.focus);
        self.places.update(&frame.pack);
        self.camera.lens(viewport)
    }

    /// With nobody selected, it follows the actor nearest to the middle of the view.
    pub fn toggle_following(&mut self, frame: &Frame) {
        self.following = !self.following;
        if self.following && self.selected.is_none() {
            let distances = frame.actors.iter().map(|actor| (actor.body.centre.distance(self.camera.focus), actor.id));
            self.selected = distances.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id);
        }
    }

    /// Selects the next actor, going round at the end.
    pub fn select_next(&mut self, frame: &Frame) {
        let later = self.selected.and_then(|id| frame.actors.iter().find(|actor| actor.id.slot() > id.slot()));
        self.selected = later.or(frame.actors.first()).map(|actor| actor.id);
    }

    pub fn ghosts<'a>(&self, frame: &'a Frame) -> impl Iterator<Item = Ghost<'a>> + use<'a> {
        let cut = self.cutaway.height().unwrap_or(f32::INFINITY);
        let all = self.show_ghosts.then(|| ghosts(frame, self.selected)).into_iter().flatten();
        all.filter(move |ghost| ghost.truth.pose.pos.y <= cut)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{VIEWPORT, actor, duel, frame, id};

    #[test]
    fn the_first_frame_with_actors_is_framed_and_later_ones_are_not() {
        let mut view = View::default();
        for actors in [vec![], vec![actor(0, 70.0, 0.0)], vec![actor(0, 5.0, 0.0)]] {
            view.aim(&frame(1, actors), VIEWPORT);
        }
        assert_eq!(view.camera.focus.x, 70.0);
    }

    #[test]
    fn following_holds_the_actor_until_it_leaves_and_not_the_next_tenant_of_its_slot() {
        let mut view = View { wants_framing: false, ..Default::default() };
        let mut frame = frame(1, vec![actor(0, 30.0, 0.0), actor(1, 4.0, 0.0)]);
        view.toggle_following(&frame);
        view.aim(&frame, VIEWPORT);
        assert_eq!((view.selected, view.camera.focus.x), (Some(id(1)), 4.0));
        frame.actors[1].id = id(1).successor();
        view.aim(&frame, VIEWPORT);
        assert_eq!((view.selected, view.following), (None, false));
    }

    #[test]
    fn selecting_the_next_actor_goes_round() {
        let mut view = View::default();
        let slots = [(); 4].map(|()| {
            view.select_next(&duel(1));
            view.selected.unwrap().slot()
        });
        assert_eq!(slots, [0, 1, 2, 0]);
    }
}
