//! Building a scene shape by shape, for a window that has no debug frame.

use egui::Color32;
use hitframe_shared::frame::Solid;
use hitframe_shared::pack::Pack;

use super::style::{self, Source};
use super::{Instance, Scene};
use crate::model::{Lens, Look, Pattern};

/// How a shape is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Finish {
    /// With the pattern of that look, and a visor that shows its facing.
    Body(Look),
    /// With the pattern alone.
    Limb(Look),
    /// With rings.
    WeakPoint,
    /// Lit and plain.
    Plain,
    /// Unlit, and where several overlap they do not add up.
    Trail,
    /// Only its edges, this many points wide.
    Outline(f32),
    /// Only its edges, dashed.
    Dashed(f32),
    /// A shadow and an arrow on the floor, about the shape's centre.
    Footing {
        /// With a ring round them.
        ring: bool,
    },
}

impl Scene {
    /// The game's level, and nothing on it.
    pub fn empty(pack: &Pack, lens: Lens) -> Self {
        let [trails, opaque, translucent, outlines] = Default::default();
        let (level, max_slope) = (pack.level.clone(), pack.rules.max_slope);
        Self { lens, level, cut: None, max_slope, footings: Vec::new(), trails, opaque, translucent, outlines }
    }

    /// Adds a shape, if it is in view.
    pub fn paint(&mut self, solid: &Solid, colour: Color32, opacity: f32, finish: Finish) {
        if !self.sees(solid) {
            return;
        }
        let surfaces = if opacity < 1.0 { &mut self.translucent } else { &mut self.opaque };
        let (layer, style) = match finish {
            Finish::Body(look) => (surfaces, style::body(look.pattern(), true)),
            Finish::Limb(look) => (surfaces, style::body(look.pattern(), false)),
            Finish::WeakPoint => (surfaces, style::body(Pattern::Target, false)),
            Finish::Plain => (surfaces, style::LIT),
            Finish::Trail => (&mut self.trails, style::UNLIT),
            Finish::Outline(width) => (&mut self.outlines, style::line(Source::Server, width)),
            Finish::Dashed(width) => (&mut self.outlines, style::line(Source::Client, width)),
            Finish::Footing { ring } => {
                return self.footings.push(Instance::new(solid, colour, opacity, style::footing(ring)));
            }
        };
        layer.add(solid, colour, opacity, style);
    }
}
