//! The shapes to draw for one redraw. They are the frame's own solids, never a second computation of them.

mod actors;
mod instance;
mod painting;
mod style;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use egui::Color32;
use glam::{Quat, Vec3};
use hitframe_shared::Shape;
use hitframe_shared::frame::{AttackView, Frame, Solid};
use hitframe_shared::pack::Level;

pub use instance::{Instance, Layer, ShapeKind};
pub use painting::Finish;
use style::Source;

use crate::model::{Ghost, History, Lens, Place, View};
use crate::palette;

/// A shape whose radius is fewer points than this gets no outline or footing: in a crowd they are cost and noise.
const DETAIL_RADIUS: f32 = 9.0;
/// Afterglow stops at this many shapes, the oldest going first.
const MAX_TRAIL_SHAPES: usize = 3_000;
/// Clients' pictures stop at this many footprints.
const MAX_FOOTPRINTS: usize = 400;

/// The shapes of one redraw. Layers are drawn in the order of the fields.
pub struct Scene {
    pub(crate) lens: Lens,
    pub(crate) level: Option<Arc<Level>>,
    /// The height above which the level is left out.
    pub(crate) cut: Option<f32>,
    /// The steepest slope that is walked up, in radians.
    pub(crate) max_slope: f32,
    pub(crate) footings: Vec<Instance>,
    /// Where attacks have been. Overlaps do not add up, so a trail never looks as strong as the attack itself.
    pub(crate) trails: Layer,
    pub(crate) opaque: Layer,
    pub(crate) translucent: Layer,
    pub(crate) outlines: Layer,
}

impl Scene {
    pub(crate) fn new(frame: &Frame, history: &History, view: &View, lens: Lens) -> Self {
        let mut scene = Self { cut: view.cutaway.height(), ..Self::empty(&frame.pack, lens) };
        for place in view.places.in_view(lens, &view.cutaway) {
            scene.add_place(place);
        }
        for actor in &frame.actors {
            scene.add_actor(actor, view);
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

    /// A ring for a spawn point and a square for a spawner, each with a stroke for the way that it faces.
    fn add_place(&mut self, place: &Place) {
        let (centre, rotation) = (place.pose.pos + Vec3::Y * 0.02, Quat::from_rotation_y(place.pose.yaw));
        let flat = |width, depth| Shape::Box { width, height: 0.0, depth };
        let shape = if place.spawns.is_some() { flat(1.1, 1.1) } else { Shape::Cylinder { radius: 0.45, height: 0.0 } };
        let facing = Solid { shape: flat(0.0, 0.8), centre: centre + rotation * Vec3::Z * 0.4, rotation };
        for solid in [Solid { shape, centre, rotation }, facing] {
            self.outlines.add(&solid, palette::PLACE, 0.45, style::line(Source::Server, 1.0));
        }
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
            self.translucent.add(now, palette::ATTACK, if attack.projectile { 0.9 } else { 0.62 }, style::LIT);
            if self.is_large(now) {
                self.outlines.add(now, edge, 1.0, style::line_on_top(Source::Server, 1.8));
            }
        }
        for (_, body) in &attack.rewound {
            // A small part is shown as long as the body that it belongs to would be.
            if self.sees(body) && (self.is_large(body) || self.lens.points_per_metre(body.centre) >= DETAIL_RADIUS) {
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
