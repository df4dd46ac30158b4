//! The top corners: the score and who fell, and the radar over the network's figures.

use egui::{Align2, Stroke, vec2};
use hitframe_viewer::kit::theme;

use super::Hud;
use crate::feedback::OBITUARY_SECONDS;
use crate::scene::colour_of;

const MARGIN: f32 = 16.0;
const RADAR_POINTS: f32 = 54.0;
const RADAR_METRES: f32 = 20.0;
const MOST_BLIPS: usize = 200;

impl Hud<'_> {
    pub(super) fn score(&self) {
        let (feedback, corner) = (self.feedback, self.lens.viewport.left_top() + vec2(MARGIN, MARGIN - 6.0));
        let kills = self.write(corner, Align2::LEFT_TOP, &feedback.kills.to_string(), 36.0, theme::STRONG);
        let plural = |count| if count == 1 { "" } else { "s" };
        let rest = format!("kill{}    {} death{}", plural(feedback.kills), feedback.deaths, plural(feedback.deaths));
        self.write(kills.right_bottom() + vec2(6.0, -6.0), Align2::LEFT_BOTTOM, &rest, 14.0, theme::TEXT);
        for (line, obituary) in feedback.obituaries.iter().rev().enumerate() {
            let name = self.name(&obituary.name);
            let text = obituary
                .killer
                .as_ref()
                .map_or(format!("{name} died"), |killer| format!("{} beat {name}", self.name(killer)));
            let colour = if obituary.by_me { theme::WARNING } else { theme::WEAK };
            let colour = colour.gamma_multiply((OBITUARY_SECONDS - obituary.age).min(1.0));
            self.write(
                kills.left_bottom() + vec2(0.0, 4.0 + 17.0 * line as f32),
                Align2::LEFT_TOP,
                &text,
                13.0,
                colour,
            );
        }
    }

    /// Up is where the camera looks. Whoever is further off than it reaches sits on its rim.
    pub(super) fn radar(&self) {
        let centre = self.lens.viewport.right_top() + vec2(-1.0, 1.0) * (MARGIN + RADAR_POINTS);
        self.painter.circle(centre, RADAR_POINTS + 4.0, theme::SCRIM, Stroke::new(1.0, theme::BORDER));
        let ahead = glam::Vec3::Y.cross(self.lens.right);
        for fighter in self.moment.everyone().filter(|fighter| fighter.is_alive()).take(MOST_BLIPS) {
            let way = ((fighter.pose.pos - self.moment.me.pose.pos) / RADAR_METRES).clamp_length_max(1.0);
            let at = centre + vec2(way.dot(self.lens.right), -way.dot(ahead)) * RADAR_POINTS;
            let radius = (1.5 + self.moment.height(fighter)).min(6.0);
            self.painter.circle_filled(at, radius, colour_of(self.moment, fighter));
            if self.target.is_some_and(|target| target.id == fighter.id) {
                self.painter.circle_stroke(at, radius + 2.5, Stroke::new(1.0, theme::STRONG));
            }
        }
    }

    pub(super) fn readout(&self) {
        let corner = self.lens.viewport.right_top() + vec2(-MARGIN, MARGIN + 2.0 * RADAR_POINTS + 12.0);
        for (line, text) in self.readout.iter().enumerate() {
            self.write(corner + vec2(0.0, 15.0 * line as f32), Align2::RIGHT_TOP, text, 12.0, theme::WEAK);
        }
    }
}
