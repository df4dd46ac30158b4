//! What is pinned to things in the scene: health bars, the lock-on marker, and the numbers of hits.

use egui::{Align2, Color32, Rect, Shape, Stroke, Vec2, vec2};
use glam::Vec3;
use hitframe_shared::VerdictKind;
use hitframe_viewer::kit::{self, theme};

use super::Hud;
use crate::feedback::IMPACT_SECONDS;

const MOST_NAMEPLATES: usize = 24;
/// In metres. Further off, there is only a bar.
const NAME_RANGE: f32 = 9.0;
const FOE_HEALTH: Color32 = Color32::from_rgb(0xf0, 0x5a, 0x50);

impl Hud<'_> {
    pub(super) fn nameplates(&self) {
        let moment = self.moment;
        let mut living: Vec<_> = moment.others.iter().filter(|other| other.is_alive()).collect();
        living.sort_by(|a, b| moment.me.distance_to(a).total_cmp(&moment.me.distance_to(b)));
        let shown = living.into_iter().filter_map(|fighter| {
            let top = moment.point_on(fighter, 1.0);
            let at = self.lens.project(top + Vec3::Y * 0.4).filter(|&at| self.lens.viewport.contains(at))?;
            moment.is_clear(self.lens.eye, top).then_some((fighter, at))
        });
        let mut named = Vec::<Rect>::new();
        for (fighter, at) in shown.take(MOST_NAMEPLATES) {
            let width = (self.lens.points_per_metre(fighter.pose.pos) * 0.9).clamp(30.0, 72.0);
            let bar = Rect::from_center_size(at, vec2(width, 5.0));
            self.health_bar(bar, fighter, if moment.is_foe(fighter) { FOE_HEALTH } else { theme::GOOD });
            let room = bar.expand2(vec2(10.0, 8.0));
            if moment.me.distance_to(fighter) < NAME_RANGE && !named.iter().any(|taken| taken.intersects(room)) {
                self.write(at - vec2(0.0, 5.0), Align2::CENTER_BOTTOM, &self.name(&fighter.name), 12.0, theme::TEXT);
                named.push(room);
            }
        }
    }

    /// Four arrowheads round the target, and its health across the top of the window.
    pub(super) fn lock_marker(&self) {
        let Some(target) = self.target else { return };
        if let Some(at) = self.lens.project(self.moment.point_on(target, 0.6)) {
            for out in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)].map(Vec2::normalized) {
                let corners =
                    vec![at + out * 9.0, at + out * 20.0 - out.rot90() * 5.0, at + out * 20.0 + out.rot90() * 5.0];
                self.painter.add(Shape::convex_polygon(corners, Color32::WHITE, Stroke::new(1.0, Color32::BLACK)));
            }
        }
        let bar = Rect::from_center_size(self.lens.viewport.center_top() + vec2(0.0, 44.0), vec2(300.0, 9.0));
        self.health_bar(bar, target, FOE_HEALTH);
        let title = format!("{}, {}", self.name(&target.name), self.name(&self.moment.pack[target.role].name));
        self.write(bar.left_top() - vec2(0.0, 5.0), Align2::LEFT_BOTTOM, &title, 15.0, theme::STRONG);
        self.write(bar.right_top() - vec2(0.0, 5.0), Align2::RIGHT_BOTTOM, &target.hp.to_string(), 15.0, theme::TEXT);
    }

    /// The player's own are large: yellow for damage dealt, red for damage taken.
    pub(super) fn impacts(&self) {
        let me = self.moment.me.id;
        for impact in &self.feedback.impacts {
            let Some(at) = self.lens.project(impact.at) else { continue };
            let is_mine = impact.attacker == Some(me) || impact.target == me;
            let mut verdict = kit::verdict_name(impact.kind);
            verdict.extend((impact.damage > 0).then(|| format!(" {}", impact.damage)));
            let (text, colour) = match impact.kind {
                VerdictKind::Hit if impact.target == me => (format!("-{}", impact.damage), kit::legible(kit::ATTACK)),
                VerdictKind::Hit => (impact.damage.to_string(), if is_mine { theme::WARNING } else { theme::WEAK }),
                // The block's own green is too dark for text.
                VerdictKind::Blocked => (verdict, theme::GOOD),
                kind => (verdict, kit::legible(kit::of_verdict(kind))),
            };
            let progress = impact.age / IMPACT_SECONDS;
            // What the player takes goes to the left and what it deals to the right, clear of both bodies.
            let side = if impact.target == me { -1.0 } else { 1.0 };
            let spread = vec2(side * 110.0, [-90.0, -30.0, -60.0][impact.number as usize % 3]);
            let drift = spread * (0.5 + progress).sqrt() * if is_mine { 1.0 } else { 0.3 };
            let colour = colour.gamma_multiply((3.0 - 3.0 * progress).min(1.0));
            self.write(at + drift, Align2::CENTER_CENTER, &text, if is_mine { 28.0 } else { 14.0 }, colour);
        }
    }
}
