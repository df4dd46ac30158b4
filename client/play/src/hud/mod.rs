//! All that is written over the scene.

mod banners;
mod corners;
pub mod menu;
mod overhead;
mod skill_bar;

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, vec2};
use hitframe_viewer::kit::{self, Lens};

use crate::feedback::Feedback;
use crate::input::Input;
use crate::loadout::Loadout;
use crate::moment::{Fighter, Moment};

pub struct Hud<'a> {
    pub painter: &'a Painter,
    pub lens: &'a Lens,
    pub moment: &'a Moment,
    pub target: Option<&'a Fighter>,
    pub feedback: &'a Feedback,
    pub loadout: &'a Loadout,
    pub input: &'a Input,
    /// The network's figures, a line each.
    pub readout: &'a [String],
    /// What the player should know before anything else.
    pub notice: Option<&'a str>,
}

impl Hud<'_> {
    pub fn paint(&self) {
        self.vignette();
        self.nameplates();
        self.lock_marker();
        self.impacts();
        self.skill_bar();
        self.score();
        self.radar();
        self.readout();
        self.banners();
    }

    /// With a shadow, so that it reads on any part of the scene.
    fn write(&self, at: Pos2, anchor: Align2, text: &str, size: f32, colour: Color32) -> Rect {
        let galley = self.painter.layout_no_wrap(text.into(), FontId::proportional(size), Color32::PLACEHOLDER);
        let rect = anchor.anchor_size(at, galley.size());
        let shadow = Color32::from_black_alpha(colour.a());
        self.painter.galley(rect.min + vec2(1.0, 1.0) * (size / 14.0).ceil(), galley.clone(), shadow);
        self.painter.galley(rect.min, galley, colour);
        rect
    }

    fn name(&self, untrusted: &str) -> String {
        kit::safe_name(self.painter.ctx(), untrusted)
    }

    /// What was lost a moment ago stays as a pale end.
    fn health_bar(&self, rect: Rect, fighter: &Fighter, colour: Color32) {
        let share = |hp: f32| hp / self.moment.pack[fighter.role].hp.max(1) as f32;
        let hp = fighter.hp.max(0) as f32;
        self.painter.rect_filled(rect.expand(1.5), 2, Color32::from_black_alpha(200));
        self.painter.extend(kit::bar(rect, share(hp + self.feedback.fresh_damage(fighter.id)), Color32::WHITE));
        let [_, filled] = kit::bar(rect, share(hp), colour);
        self.painter.add(filled);
    }
}
