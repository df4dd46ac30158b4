//! An actor's shapes: its body, the parts on which it is hit, and the marks at its feet.

use egui::Color32;
use hitframe_shared::PartIndex;
use hitframe_shared::frame::{ActorView, PartView, Solid};

use super::style::{self, Source};
use super::{Instance, Scene};
use crate::model::{Look, Pattern, View};
use crate::palette;

impl Scene {
    pub(super) fn add_actor(&mut self, actor: &ActorView, view: &View) {
        let body = &actor.body;
        if !self.sees(body) && !actor.parts.iter().any(|part| self.sees(&part.solid)) {
            return;
        }
        let (look, selected) = (Look::of(actor), view.selected == Some(actor.id));
        let colour = palette::of_look(look);
        if view.cutaway.removes(actor.pose.pos) && !selected {
            return self.translucent.add(body, colour, 0.13, style::LIT);
        }
        let whole = [PartView { part: PartIndex::BODY, multiplier: 1.0, solid: *body }];
        let parts = if actor.parts.is_empty() { &whole[..] } else { &actor.parts };
        for part in parts {
            self.add_surface(actor, look, part);
        }
        if !selected && !self.is_large(body) {
            return;
        }

        let edge = if selected { Color32::WHITE } else { colour.lerp_to_gamma(Color32::WHITE, 0.25) };
        let armored = actor.skill.is_some_and(|skill| skill.armored);
        let width = if selected { 2.0 } else { 1.2 } + if armored { 3.0 } else { 0.0 };
        for part in parts {
            self.outlines.add(&part.solid, edge, 0.95, style::line(Source::Server, width));
            // A weak point is often on the far side.
            if part.multiplier > 1.0 {
                self.outlines.add(&part.solid, Color32::WHITE, 0.55, style::line_on_top(Source::Server, 1.0));
            }
        }
        if parts.iter().all(|part| part.solid.shape != body.shape || part.solid.centre.distance(body.centre) > 0.01) {
            self.outlines.add(body, palette::PLACE, 0.5, style::line(Source::Server, 1.0));
        }
        let feet = Solid { centre: actor.pose.pos, ..*body };
        let arrow_opacity = if look == Look::Dead { 0.0 } else { 0.95 };
        self.footings.push(Instance::new(&feet, palette::legible(colour), arrow_opacity, style::footing(selected)));
    }

    fn add_surface(&mut self, actor: &ActorView, look: Look, part: &PartView) {
        let dimming = if part.multiplier < 1.0 { 0.45 } else { 0.0 };
        let colour = palette::of_look(look).lerp_to_gamma(Color32::BLACK, dimming);
        let pattern = if part.multiplier > 1.0 { Pattern::Target } else { look.pattern() };
        let surface = style::body(pattern, part.part == PartIndex::BODY);
        // What does not block is see-through.
        if look == Look::Dead {
            self.translucent.add(&part.solid, colour, 0.4, style::LIT);
        } else if actor.passing {
            self.translucent.add(&part.solid, colour, 0.5, surface);
        } else {
            self.opaque.add(&part.solid, colour, 1.0, surface);
        }
    }
}
