//! The recent verdicts, and which of them the user wants to see.

use std::collections::VecDeque;
use std::sync::Arc;

use hitframe_shared::frame::Frame;
use hitframe_shared::{ActorId, Verdict, VerdictKind};

/// A verdict with the names that it had, since actors leave.
pub struct LoggedVerdict {
    pub verdict: Verdict,
    pub attacker: Arc<str>,
    pub target: Arc<str>,
}

#[derive(Default)]
pub struct VerdictLog {
    entries: VecDeque<LoggedVerdict>,
}

impl VerdictLog {
    pub const CAPACITY: usize = 5_000;

    pub fn record(&mut self, frame: &Frame) {
        let name = |id| frame.actor(id).map_or_else(|| format!("#{id}").into(), |actor| actor.name.clone());
        for &verdict in &frame.verdicts {
            if self.entries.len() == Self::CAPACITY {
                self.entries.pop_front();
            }
            let (attacker, target) = (name(verdict.attacker), name(verdict.target));
            self.entries.push_back(LoggedVerdict { verdict, attacker, target });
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
