//! The list of verdicts, newest first.

use egui::{Align2, Button, RichText, ScrollArea, Ui, vec2};
use hitframe_shared::frame::Frame;
use hitframe_shared::{Tick, Verdict, VerdictKind};

use super::{text, theme, widgets};
use crate::model::{History, LoggedVerdict, View};
use crate::palette;

#[derive(Default)]
pub struct VerdictList {
    /// While the pointer is on the list of a running server, later verdicts wait, so that a row can be clicked.
    held_at: Option<Tick>,
}

impl VerdictList {
    pub fn show(&mut self, ui: &mut Ui, frame: &Frame, history: &History, view: &mut View) {
        self.header(ui, view);
        let held = ui.rect_contains_pointer(ui.available_rect_before_wrap()) && !frame.status.paused;
        self.held_at = held.then(|| self.held_at.unwrap_or(frame.status.tick));
        let listed = |entry: &&LoggedVerdict| {
            self.held_at.is_none_or(|tick| entry.verdict.tick <= tick)
                && view.verdicts.admits(&entry.verdict, view.selected)
        };
        let entries: Vec<_> = history.verdicts().newest_first().filter(listed).collect();
        if entries.is_empty() {
            let any = history.verdicts().newest_first().next().is_some();
            widgets::note(ui, if any { "No verdict passes the filter." } else { "No swing has come near anyone yet." });
            return;
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let list = ScrollArea::vertical().id_salt("verdicts").auto_shrink(false).min_scrolled_height(0.0);
        list.show_rows(ui, theme::ROW_HEIGHT, entries.len(), |ui, rows| {
            for entry in entries.iter().take(rows.end).skip(rows.start) {
                let Verdict { attacker, target, .. } = entry.verdict;
                if row(ui, entry, view.selected.is_some_and(|id| id == attacker || id == target)) {
                    view.selected = Some(if view.selected == Some(attacker) { target } else { attacker });
                }
            }
        });
    }

    fn header(&self, ui: &mut Ui, view: &mut View) {
        ui.horizontal_wrapped(|ui| {
            let start = ui.cursor().left();
            widgets::heading(ui, if self.held_at.is_some() { "Verdicts, held" } else { "Verdicts" });
            // The buttons stay where they are, whichever heading it is.
            ui.add_space((start + 112.0 - ui.cursor().left()).max(0.0));
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.spacing_mut().button_padding.x = 5.0;
            let filter = &mut view.verdicts;
            for kind in VerdictKind::ALL {
                let label = RichText::new(text::verdict(kind)).small();
                let chip = if filter.shows(kind) {
                    Button::new(label.color(palette::legible(palette::of_verdict(kind))))
                } else {
                    Button::new(label.color(theme::WEAK).strikethrough()).fill(theme::PANEL)
                };
                if ui.add(chip).on_hover_text("Show or hide these, here and in the scene").clicked() {
                    filter.toggle(kind);
                }
            }
            let only = Button::new(RichText::new("Selected only").small()).selected(filter.selected_only);
            filter.selected_only ^= ui.add(only).on_hover_text("Only what the selected actor gave or took").clicked();
        });
    }
}

/// Returns whether it was clicked.
fn row(ui: &mut Ui, entry: &LoggedVerdict, involved: bool) -> bool {
    let verdict = &entry.verdict;
    let sentence = sentence(ui.ctx(), entry);
    let rewound =
        if verdict.rewind_ms > 0.0 { format!("rewound {:.0} ms, ", verdict.rewind_ms) } else { String::new() };
    let held = if verdict.held_ticks > 0 { format!("held {} ticks, ", verdict.held_ticks) } else { String::new() };
    let source = if verdict.projectile { "projectile".into() } else { format!("frame {}", verdict.frame) };
    let details = format!("{held}{rewound}{source}");
    let whole = format!("{sentence}, {details}");
    let response = widgets::row(ui, &whole, involved);
    let rect = response.rect.shrink2(vec2(5.0, 0.0));
    let colour = palette::legible(palette::of_verdict(verdict.kind));

    let tick = widgets::cell(ui, rect, &format!("{:<6}", verdict.tick), theme::NUMBER, theme::WEAK);
    let kind = rect.with_min_x(tick.right() + 18.0);
    ui.painter().add(widgets::verdict_sign(kind.left_center() - vec2(9.0, 0.0), verdict.kind, colour));
    widgets::cell(ui, kind, &text::verdict(verdict.kind), theme::SMALL, colour);
    let sentence = widgets::cell(ui, rect.with_min_x(kind.left() + 80.0), &sentence, theme::BODY, theme::TEXT);
    let details = ui.painter().layout_no_wrap(details, theme::SMALL, theme::WEAK);
    let place = Align2::RIGHT_CENTER.anchor_size(rect.right_center() - vec2(6.0, 0.0), details.size());
    // In a narrow list the details give way, and the tooltip has them.
    if place.left() > sentence.right() + 8.0 {
        ui.painter().galley(place.min, details, theme::WEAK);
        response.clicked()
    } else {
        response.on_hover_text(whole).clicked()
    }
}

fn sentence(context: &egui::Context, entry: &LoggedVerdict) -> String {
    let Verdict { kind, damage, gap, .. } = entry.verdict;
    let swing = format!("{}'s {}", text::name(context, &entry.attacker), text::name(context, &entry.swing));
    let target = text::name(context, &entry.target);
    let part = entry.part.as_ref().map(|(part, multiplier)| text::part(context, part, *multiplier));
    let spot = part.map_or(target.clone(), |part| format!("{target}'s {part}"));
    let cost = if damage == 0 { String::new() } else { format!(" for {damage}") };
    match kind {
        VerdictKind::Hit => format!("{swing} hit {spot} for {damage}"),
        VerdictKind::Grabbed => format!("{swing} grabbed {spot}{cost}"),
        VerdictKind::Missed => format!("{swing} missed {spot} by {}", text::centimetres(gap * 100.0)),
        VerdictKind::Friendly => format!("{swing} touched team-mate {target}"),
        VerdictKind::TooLate => format!("{swing} touched {target}, who had died since the attacker saw it"),
        VerdictKind::Occluded => format!("{swing} touched {target}, but the level is between them"),
        VerdictKind::GuardBroken => format!("{swing} broke {target}'s guard{cost}"),
        VerdictKind::Dodged | VerdictKind::Parried | VerdictKind::Blocked => {
            format!("{swing} was {} by {target}{cost}", kind.name())
        }
    }
}
