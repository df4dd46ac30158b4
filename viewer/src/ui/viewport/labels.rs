//! Text over the scene, placed so that none of it covers another.

use egui::layers::ShapeIdx;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, vec2};

use crate::ui::theme;

pub struct Labels {
    pub painter: Painter,
    /// Lines and dots, which go beneath all text.
    pub underlay: Vec<Shape>,
    underlay_slot: ShapeIdx,
    taken: Vec<Rect>,
}

impl Labels {
    pub fn new(painter: Painter) -> Self {
        Self { underlay_slot: painter.add(Shape::Noop), painter, underlay: Vec::new(), taken: Vec::new() }
    }

    pub fn finish(self) {
        self.painter.set(self.underlay_slot, self.underlay);
    }

    /// Takes the first of `places` that is free.
    pub fn claim(&mut self, places: impl IntoIterator<Item = Rect>) -> Option<Rect> {
        let free = places.into_iter().find(|place| !self.taken.iter().any(|taken| taken.intersects(*place)))?;
        self.taken.push(free);
        Some(free)
    }

    /// A small tag that is not worth moving for.
    pub fn tag_if_free(&mut self, at: Pos2, words: String, colour: Color32) {
        self.tag(at, 0.0, words, theme::SMALL, colour);
    }

    /// Writes on a dark plate centred on `at`, or a line or two further along `escape` (-1 is up), or not at all.
    pub fn tag(&mut self, at: Pos2, escape: f32, words: String, font: FontId, colour: Color32) {
        let galley = self.painter.layout_no_wrap(words, font, colour);
        let plate = Align2::CENTER_CENTER.anchor_size(at, galley.size() + vec2(8.0, 2.0));
        let places = [0.0, 1.0, 2.0].map(|lines| plate.translate(vec2(0.0, escape * lines * (plate.height() + 1.0))));
        if let Some(plate) = self.claim(places) {
            self.painter.rect_filled(plate, 3, theme::SCRIM.gamma_multiply_u8(colour.a()));
            self.painter.galley(plate.min + vec2(4.0, 1.0), galley, colour);
        }
    }
}

/// The `count` items of least rank, in rising order. It does not sort the rest.
pub fn foremost<T>(ranked: impl Iterator<Item = (f32, T)>, count: usize) -> impl Iterator<Item = T> {
    let mut ranked: Vec<_> = ranked.collect();
    if ranked.len() > count {
        ranked.select_nth_unstable_by(count, |a, b| a.0.total_cmp(&b.0));
        ranked.truncate(count);
    }
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    ranked.into_iter().map(|(_, item)| item)
}
