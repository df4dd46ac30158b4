//! What takes the whole window: the red of a wound, a death, a kill, a combo and a notice.

use egui::{Align2, Color32, Mesh, Rect, vec2};
use hitframe_viewer::kit::{self, theme};

use super::Hud;

const WOUND_SECONDS: f32 = 0.45;
const KILL_SECONDS: f32 = 1.8;

impl Hud<'_> {
    pub(super) fn vignette(&self) {
        let me = &self.moment.me;
        let lasting = if me.hp <= self.moment.pack[me.role].hp / 4 { 0.4 } else { 0.0 };
        let strength = self.feedback.sting(me.id, WOUND_SECONDS).max(lasting);
        if strength == 0.0 {
            return;
        }
        let (outer, mut mesh) = (self.lens.viewport, Mesh::default());
        for (rect, opacity) in [(outer, 0.35 * strength), (outer.shrink(outer.height() * 0.16), 0.0)] {
            for corner in [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()] {
                mesh.colored_vertex(corner, kit::ATTACK.gamma_multiply(opacity));
            }
        }
        for (this, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            mesh.add_triangle(this, next, this + 4);
            mesh.add_triangle(next, next + 4, this + 4);
        }
        self.painter.add(mesh);
    }

    pub(super) fn banners(&self) {
        let (window, feedback, me) = (self.lens.viewport, self.feedback, &self.moment.me);
        let headline = window.lerp_inside([0.5, 0.2]);
        let announce = |title: &str, detail: &str, colour: Color32| {
            let band = Rect::from_x_y_ranges(
                window.x_range(),
                headline.y - 46.0..=headline.y + if detail.is_empty() { 6.0 } else { 28.0 },
            );
            self.painter.rect_filled(band, 0, Color32::from_black_alpha(colour.a() / 2));
            self.write(headline, Align2::CENTER_BOTTOM, title, 34.0, colour);
            self.write(
                headline + vec2(0.0, 2.0),
                Align2::CENTER_TOP,
                detail,
                16.0,
                theme::TEXT.gamma_multiply_u8(colour.a()),
            );
        };
        let mut latest = feedback.obituaries.iter().rev();
        if !me.is_alive() {
            let killer = latest.find(|obituary| obituary.is_mine).and_then(|obituary| obituary.killer.as_ref());
            let title = killer.map_or("You died".into(), |killer| format!("{} beat you", self.name(killer)));
            let rules = &self.moment.pack.rules;
            let left = (rules.respawn_ms as f32 / 1e3 - me.seconds).ceil().max(1.0);
            let detail =
                if rules.respawn { format!("Back in {left}") } else { "Esc picks a role and starts again".into() };
            announce(&title, &detail, kit::legible(kit::ATTACK));
        } else if let Some(kill) = latest.find(|obituary| obituary.by_me && obituary.age < KILL_SECONDS) {
            let detail = if feedback.streak > 1 { format!("{} in a row", feedback.streak) } else { String::new() };
            let colour = theme::WARNING.gamma_multiply((3.0 * (KILL_SECONDS - kill.age)).min(1.0));
            announce(&format!("You beat {}", self.name(&kill.name)), &detail, colour);
        }
        if let (hits @ 2.., damage) = feedback.combo {
            let at = window.lerp_inside([0.78, 0.5]);
            self.write(at, Align2::CENTER_BOTTOM, &format!("{hits} hits"), 28.0, theme::WARNING);
            self.write(at, Align2::CENTER_TOP, &format!("{damage} damage"), 14.0, theme::TEXT);
        }
        if let Some(notice) = self.notice {
            self.write(window.center_bottom() - vec2(0.0, 150.0), Align2::CENTER_BOTTOM, notice, 16.0, theme::STRONG);
        }
    }
}
