//! The shapes to draw for one redraw. They are the frame's own solids, never a second computation of them.

mod instance;
mod style;
#[cfg(test)]
mod tests;

use egui::Color32;
use hitframe_shared::Shape;
use hitframe_shared::frame::{ActorView, AttackView, Frame, Solid};

pub use instance::{Instance, Layer, ShapeKind};
use style::Source;

use crate::model::{Ghost, History, Lens, Look, View};
use crate::palette;

/// A shape whose radius is fewer points than this gets no outline or footing: in a crowd they are cost and noise.
const DETAIL_RADIUS: f32 = 9.0;
/// Afterglow stops at this many shapes, the oldest going first.
const MAX_TRAIL_SHAPES: usize = 3_000;
/// Clients' pictures stop at this many footprints.
const MAX_FOOTPRINTS: usize = 400;

/// Layers are drawn in the order of the fields.
pub struct Scene {
    pub lens: Lens,
    pub footings: Vec<Instance>,
    /// Where attacks have been. Overlaps do not add up, so a trail never looks as strong as the attack itself.
    pub trails: Layer,
    pub opaque: Layer,
    pub translucent: Layer,
    pub outlines: Layer,
}

impl Scene {
    pub fn new(frame: &Frame, history: &History, view: &View, lens: Lens) -> Self {
        let [trails, opaque, translucent, outlines] = Default::default();
        let mut scene = Self { lens, footings: Vec::new(), trails, opaque, translucent, outlines };
        for actor in &frame.actors {
            scene.add_actor(actor, view.selected == Some(actor.id));
        }
        scene.add_ghosts(view.ghosts(frame));
        for attack in &frame.attacks {
            scene.add_attack(attack);
        }
        for (earlier, strength) in history.afterglow() {
            scene.add_afterglow(earlier, strength);
        }
        scene
    }

    fn add_actor(&mut self, actor: &ActorView, selected: bool) {
        let body = &actor.body;
        if !self.sees(body) {
            return;
        }
        let look = Look::of(actor);
        let colour = palette::of_look(look);
        if look == Look::Dead {
            // Nothing is blocked by the dead, or hits them.
            self.translucent.add(body, colour, 0.4, style::LIT);
        } else {
            self.opaque.add(body, colour, 1.0, style::body(look.pattern()));
        }
        if selected {
            self.outlines.add(body, Color32::WHITE, 1.0, style::line(Source::Server, 2.0));
        } else if self.is_large(body) {
            let edge = colour.lerp_to_gamma(Color32::WHITE, 0.25);
            self.outlines.add(body, edge, 0.9, style::line(Source::Server, 1.2));
        } else {
            return;
        }
        let feet = Solid { centre: actor.pose.pos, ..*body };
        let arrow_opacity = if look == Look::Dead { 0.0 } else { 0.95 };
        self.footings.push(Instance::new(&feet, palette::legible(colour), arrow_opacity, style::footing(selected)));
    }

    fn add_ghosts<'a>(&mut self, ghosts: impl Iterator<Item = Ghost<'a>>) {
        let mut footprints = 0;
        for ghost in ghosts {
            if !ghost.prominent && footprints == MAX_FOOTPRINTS {
                continue;
            }
            let body = ghost.body();
            if !self.sees(&body) || !self.is_large(&body) {
                continue;
            }
            if ghost.prominent {
                self.outlines.add(&body, palette::GHOST, 0.9, style::line_on_top(Source::Client, 1.4));
            } else {
                let footprint = Solid { shape: flattened(body.shape), centre: ghost.drawn.pos, ..body };
                self.outlines.add(&footprint, palette::GHOST, 0.16, style::line(Source::Client, 1.0));
                footprints += 1;
            }
        }
    }

    fn add_attack(&mut self, attack: &AttackView) {
        let Some((now, path)) = attack.swept.split_last() else { return };
        let edge = palette::ATTACK.lerp_to_gamma(Color32::WHITE, 0.15);
        for solid in path {
            if self.sees(solid) {
                self.trails.add(solid, palette::ATTACK, 0.5, style::UNLIT);
            }
        }
        if let Some(first) = path.first().filter(|first| self.sees(first) && self.is_large(first)) {
            self.outlines.add(first, edge, 0.5, style::line_on_top(Source::Server, 1.0));
        }
        if self.sees(now) {
            self.translucent.add(now, palette::ATTACK, 0.62, style::LIT);
            if self.is_large(now) {
                self.outlines.add(now, edge, 1.0, style::line_on_top(Source::Server, 1.8));
            }
        }
        for (_, body) in &attack.rewound {
            if self.sees(body) && self.is_large(body) {
                self.outlines.add(body, palette::REWOUND, 1.0, style::line_on_top(Source::Rewind, 2.2));
            }
        }
    }

    fn add_afterglow(&mut self, earlier: &Frame, strength: f32) {
        for solid in earlier.attacks.iter().flat_map(|attack| &attack.swept) {
            if self.trails.count() >= MAX_TRAIL_SHAPES {
                return;
            } else if self.sees(solid) {
                self.trails.add(solid, palette::ATTACK, 0.14 + 0.22 * strength, style::UNLIT);
            }
        }
    }

    fn sees(&self, solid: &Solid) -> bool {
        self.lens.sees(solid.centre, solid.shape.half_extents().length())
    }

    fn is_large(&self, solid: &Solid) -> bool {
        solid.shape.half_extents().length() * self.lens.points_per_metre(solid.centre) >= DETAIL_RADIUS
    }
}

fn flattened(shape: Shape) -> Shape {
    match shape {
        Shape::Box { width, depth, .. } => Shape::Box { width, height: 0.0, depth },
        _ => Shape::Cylinder { radius: shape.half_extents().x, height: 0.0 },
    }
}
