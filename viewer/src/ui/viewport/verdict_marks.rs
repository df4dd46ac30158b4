//! Verdicts that float up from where they were given. They age in ticks, so a pause holds them.

use egui::{Shape, vec2};
use hitframe_shared::frame::Frame;
use hitframe_shared::{Verdict, VerdictKind};

use super::labels::Labels;
use crate::model::{History, Lens, View};
use crate::palette;
use crate::ui::{text, theme};

const LIFETIME_SECONDS: f32 = 0.7;
const MAX_MARKS: usize = 16;
const MIN_SCALE: f32 = 11.0;
/// A wider miss, in metres, is marked only for the selected actor.
const NEAR_MISS: f32 = 0.25;

pub fn paint(labels: &mut Labels, frame: &Frame, history: &History, view: &View, lens: &Lens) {
    let age = |verdict: &Verdict| {
        frame.status.tick.since(verdict.tick) as f32 * frame.pack.rules.tick_seconds() / LIFETIME_SECONDS
    };
    let recent = history.verdicts().newest_first().map(|entry| &entry.verdict).take_while(|verdict| age(verdict) < 1.0);
    let marked = recent.filter(|verdict| {
        let involved = view.selected.is_some_and(|id| id == verdict.attacker || id == verdict.target);
        (involved || verdict.gap <= NEAR_MISS && lens.points_per_metre(verdict.at) >= MIN_SCALE)
            && view.verdicts.admits(verdict, view.selected)
            && lens.sees(verdict.at, 0.0)
    });
    for verdict in marked.take(MAX_MARKS) {
        let Some(at) = lens.project(verdict.at) else { continue };
        let age = age(verdict);
        let colour = palette::legible(palette::of_verdict(verdict.kind)).gamma_multiply(((1.0 - age) * 3.0).min(1.0));
        if age < 0.3 {
            labels.underlay.extend([Shape::circle_filled(at, 4.5, theme::WELL), Shape::circle_filled(at, 3.0, colour)]);
        }
        let words = match verdict.kind {
            VerdictKind::Hit => format!("hit {}", verdict.damage),
            VerdictKind::Missed => format!("missed {}", text::centimetres(verdict.gap * 100.0)),
            kind => kind.name().into(),
        };
        labels.tag(at + vec2(34.0, -6.0 - 16.0 * age), 1.0, words, theme::BODY, colour);
    }
}
