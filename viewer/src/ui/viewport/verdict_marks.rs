//! Verdicts that float up from where they were given. They age in ticks, so a pause holds them.

use egui::{Shape, vec2};
use hitframe_shared::frame::Frame;
use hitframe_shared::{Verdict, VerdictKind};

use super::labels::Labels;
use crate::model::{History, Lens, LoggedVerdict, View};
use crate::palette;
use crate::ui::{text, theme, widgets};

const LIFETIME_SECONDS: f32 = 0.7;
const MAX_MARKS: usize = 16;
/// A wider miss, in metres, is marked only for the selected actor.
const NEAR_MISS: f32 = 0.25;

pub fn paint(labels: &mut Labels, frame: &Frame, history: &History, view: &View, lens: &Lens) {
    let age = |verdict: &Verdict| {
        frame.status.tick.since(verdict.tick) as f32 * frame.pack.rules.tick_seconds() / LIFETIME_SECONDS
    };
    let recent = history.verdicts().newest_first().take_while(|entry| age(&entry.verdict) < 1.0);
    let marked = recent.filter(|LoggedVerdict { verdict, .. }| {
        let involved = view.selected.is_some_and(|id| id == verdict.attacker || id == verdict.target);
        (involved || verdict.gap <= NEAR_MISS && lens.is_close())
            && view.verdicts.admits(verdict, view.selected)
            && lens.sees(verdict.at, 0.0)
    });
    for LoggedVerdict { verdict, part, .. } in marked.take(MAX_MARKS) {
        let Some(at) = lens.project(verdict.at) else { continue };
        let age = age(verdict);
        let colour = palette::legible(palette::of_verdict(verdict.kind)).gamma_multiply(((1.0 - age) * 3.0).min(1.0));
        if age < 0.3 {
            labels
                .underlay
                .extend([Shape::circle_filled(at, 5.5, theme::WELL), widgets::verdict_sign(at, verdict.kind, colour)]);
        }
        let words = match verdict.kind {
            VerdictKind::Hit => {
                let part = part.as_ref().map(|(name, multiplier)| text::part(labels.painter.ctx(), name, *multiplier));
                format!("hit {}{}", part.map(|part| part + ": ").unwrap_or_default(), verdict.damage)
            }
            VerdictKind::Missed => format!("missed {}", text::centimetres(verdict.gap * 100.0)),
            kind => text::verdict(kind),
        };
        labels.tag(at + vec2(34.0, -6.0 - 16.0 * age), 1.0, words, theme::BODY, colour);
    }
}
