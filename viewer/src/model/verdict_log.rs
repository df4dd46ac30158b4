//! The recent verdicts, and which of them the user wants to see.

use std::collections::VecDeque;
use std::sync::Arc;

use hitframe_shared::frame::Frame;
use hitframe_shared::{ActorId, PartIndex, Verdict, VerdictKind};

/// A verdict with the names that it had, since actors leave and a reload gives its indices other meanings.
pub struct LoggedVerdict {
    pub verdict: Verdict,
    pub attacker: Arc<str>,
    pub target: Arc<str>,
    /// The skill, or the projectile.
    pub swing: Box<str>,
    /// With its multiplier. Left out: the plain body.
    pub part: Option<(Box<str>, f32)>,
}

impl LoggedVerdict {
    fn new(frame: &Frame, verdict: Verdict) -> Self {
        let name = |id| frame.actor(id).map_or_else(|| format!("#{id}").into(), |actor| actor.name.clone());
        let swing = frame.pack.skills.get(usize::from(verdict.skill.0)).map_or("unknown skill", |skill| {
            let shot = skill.shots.iter().find(|shot| verdict.projectile && shot.swing == verdict.swing);
            shot.map_or(&skill.name, |shot| &shot.name)
        });
        let multiplier = multiplier(frame, &verdict).unwrap_or(1.0);
        let is_plain = verdict.part == PartIndex::BODY && multiplier == 1.0;
        let part = (!is_plain).then(|| (frame.pack.part_name(verdict.part).into(), multiplier));
        Self { verdict, attacker: name(verdict.attacker), target: name(verdict.target), swing: swing.into(), part }
    }
}

/// That of the part that a verdict names, unless parts of that name differ. The dead publish none, so the role is asked.
fn multiplier(frame: &Frame, verdict: &Verdict) -> Option<f32> {
    let target = frame.actor(verdict.target)?;
    let mut found: Vec<_> =
        target.parts.iter().filter(|view| view.part == verdict.part).map(|view| view.multiplier).collect();
    if found.is_empty() {
        let parts = &frame.pack.roles.get(usize::from(target.role.0))?.parts;
        found.extend(parts.iter().filter(|part| part.name == verdict.part).map(|part| part.multiplier));
    }
    found.first().copied().filter(|first| found.iter().all(|other| other == first))
}

#[derive(Default)]
pub struct VerdictLog {
    entries: VecDeque<LoggedVerdict>,
}

impl VerdictLog {
    pub const CAPACITY: usize = 5_000;

    pub fn record(&mut self, frame: &Frame) {
        for &verdict in &frame.verdicts {
            if self.entries.len() == Self::CAPACITY {
                self.entries.pop_front();
            }
            self.entries.push_back(LoggedVerdict::new(frame, verdict));
        }
    }

    pub fn newest_first(&self) -> impl Iterator<Item = &LoggedVerdict> {
        self.entries.iter().rev()
    }
}

#[derive(Default)]
pub struct VerdictFilter {
    hidden: Vec<VerdictKind>,
    /// Only those that the selected actor gave or took. It does nothing while nobody is selected.
    pub selected_only: bool,
}

impl VerdictFilter {
    pub fn shows(&self, kind: VerdictKind) -> bool {
        !self.hidden.contains(&kind)
    }

    pub fn toggle(&mut self, kind: VerdictKind) {
        if self.shows(kind) {
            self.hidden.push(kind);
        } else {
            self.hidden.retain(|&hidden| hidden != kind);
        }
    }

    pub fn admits(&self, verdict: &Verdict, selected: Option<ActorId>) -> bool {
        let subject = selected.filter(|_| self.selected_only);
        self.shows(verdict.kind) && subject.is_none_or(|id| id == verdict.attacker || id == verdict.target)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{duel, id};

    #[test]
    fn the_selected_only_filter_keeps_what_that_actor_gave_or_took() {
        let filter = VerdictFilter { selected_only: true, ..Default::default() };
        let hit = duel(1).verdicts[0];
        let admitted = [None, Some(id(0)), Some(id(1)), Some(id(2))].map(|selected| filter.admits(&hit, selected));
        assert_eq!(admitted, [true, true, true, false]);
    }
}
