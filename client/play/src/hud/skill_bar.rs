//! The bottom of the window: the player's health, guard and resource, over the skills and their buttons.

use egui::{Align2, Color32, Rect, Stroke, StrokeKind, pos2, vec2};
use hitframe_shared::pack::Trigger;
use hitframe_viewer::kit::{self, theme};

use super::Hud;
use crate::input::NEXT_PAGE;
use crate::loadout::Slot;

const SLOT: egui::Vec2 = vec2(74.0, 54.0);
const GAP: f32 = 5.0;
const BAR_WIDTH: f32 = 340.0;
const SLOT_NAME_CHARS: usize = 10;

impl Hud<'_> {
    pub(super) fn skill_bar(&self) {
        let (slots, bottom) = (&self.loadout.slots, self.lens.viewport.center_bottom() - vec2(0.0, 18.0));
        let left = bottom.x - (slots.len() as f32 * (SLOT.x + GAP) - GAP) / 2.0;
        for (index, slot) in slots.iter().enumerate() {
            self.slot(Rect::from_min_size(pos2(left + index as f32 * (SLOT.x + GAP), bottom.y - SLOT.y), SLOT), slot);
        }
        if self.loadout.pages > 1 {
            let text = format!("{} turns page {} of {}", NEXT_PAGE.label(), self.loadout.page + 1, self.loadout.pages);
            self.write(bottom + vec2(0.0, 2.0), Align2::CENTER_TOP, &text, 11.0, theme::WEAK);
        }
        self.vitals(bottom - vec2(0.0, SLOT.y + 10.0));
    }

    fn slot(&self, rect: Rect, slot: &Slot) {
        let (moment, skill) = (self.moment, &self.moment.pack[slot.skill]);
        let left = moment.cooldown(slot.skill);
        let is_ready = moment.is_ready(slot.skill);
        let fill = if self.input.holds(slot.button) { theme::SELECTED } else { theme::SCRIM };
        let edge = if is_ready { theme::WEAK } else { theme::BORDER };
        self.painter.rect(rect, 6, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
        if left > 0.0 {
            let share = left * moment.pack.rules.frame_rate as f32 / skill.cooldown_frames.max(1) as f32;
            let waiting = rect.with_min_y(rect.bottom() - rect.height() * share.min(1.0));
            self.painter.with_clip_rect(waiting).rect_filled(rect, 6, Color32::from_white_alpha(40));
        }
        let [key, words] = if is_ready { [theme::WARNING, theme::STRONG] } else { [theme::WEAK; 2] };
        self.write(rect.left_top() + vec2(6.0, 4.0), Align2::LEFT_TOP, slot.button.label(), 12.0, key);
        let name = kit::safe_text(self.painter.ctx(), &skill.name, SLOT_NAME_CHARS);
        self.write(rect.center() + vec2(0.0, 8.0), Align2::CENTER_CENTER, &name, 14.0, words);
        let (remark, colour) = match slot {
            _ if left > 0.0 => (format!("{left:.1}"), theme::STRONG),
            _ if skill.cost > 0.0 && moment.pack[moment.me.role].resource.is_some() => {
                (format!("{:.0}", skill.cost), theme::ACCENT)
            }
            Slot { is_held: true, .. } => ("hold".into(), theme::WEAK),
            _ => return,
        };
        self.write(rect.right_top() + vec2(-6.0, 5.0), Align2::RIGHT_TOP, &remark, 11.0, colour);
    }

    /// Stacked upwards from `bottom`.
    fn vitals(&self, mut bottom: egui::Pos2) {
        let (me, pack) = (&self.moment.me, &*self.moment.pack);
        let mut next_bar = |height: f32| {
            bottom.y -= height + 6.0;
            Align2::CENTER_TOP.anchor_size(bottom + vec2(0.0, 6.0), vec2(BAR_WIDTH, height))
        };
        let role = &pack[me.role];
        for (name, pool, left, colour) in
            [("resource", role.resource, me.resource, theme::ACCENT), ("guard", role.guard, me.guard, theme::TEXT)]
        {
            let Some(pool) = pool else { continue };
            let bar = next_bar(6.0);
            self.painter.extend(kit::bar(bar, left / pool.most, colour));
            self.write(bar.left_center() - vec2(8.0, 0.0), Align2::RIGHT_CENTER, name, 11.0, theme::WEAK);
        }
        let bar = next_bar(14.0);
        self.health_bar(bar, me, if me.hp > role.hp / 3 { theme::GOOD } else { theme::WARNING });
        self.write(bar.left_center() - vec2(8.0, 0.0), Align2::RIGHT_CENTER, &me.hp.to_string(), 16.0, theme::STRONG);
        let effects: Vec<_> = me.effects.iter().take(3).map(|effect| self.name(effect)).collect();
        self.write(bar.right_center() + vec2(8.0, 0.0), Align2::LEFT_CENTER, &effects.join(", "), 14.0, theme::WARNING);
        self.charge(next_bar(6.0).shrink2(vec2(BAR_WIDTH / 4.0, 0.0)));
    }

    /// How far a skill is charged. It turns white once letting go gives the last of its outcomes.
    fn charge(&self, bar: Rect) {
        let (me, pack) = (&self.moment.me, &*self.moment.pack);
        let routes = me.skill.iter().flat_map(|&skill| &pack[skill].routes);
        let outcomes = routes.filter(|route| route.on == Trigger::Release && !route.into.is_empty());
        if let Some(full) = outcomes.map(|route| route.frames.from).max() {
            let share = me.seconds * pack.rules.frame_rate as f32 / full as f32;
            self.painter.extend(kit::bar(bar, share, if share < 1.0 { theme::WARNING } else { Color32::WHITE }));
        }
    }
}
