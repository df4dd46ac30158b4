//! Remembers how close each swing came, while someone looks. None of this is part of the state.

use std::collections::BTreeMap;

use hitframe_shared::pack::Pack;
use hitframe_shared::{ActorId, Tick, Verdict, VerdictKind};

use crate::actor::Actor;
use crate::world::Truth;

/// A swing that passes within this many metres gives a `missed`.
pub const NEAR: f32 = 1.0;

#[derive(Clone, Debug)]
pub struct NearMisses {
    watched_after: Tick,
    /// The verdict that each attacker's swing would give each target if it ended now.
    nearest: BTreeMap<(ActorId, u16, ActorId), Verdict>,
    /// Those of swings that a new skill cut short.
    cut_short: Vec<Verdict>,
}

impl NearMisses {
    pub fn after(tick: Tick) -> Self {
        Self { watched_after: tick, nearest: BTreeMap::new(), cut_short: Vec::new() }
    }

    /// A skill that was seen only in part could report too wide a gap.
    pub fn saw_start_of(&self, attacker: &Actor) -> bool {
        attacker.motor.state_started() > self.watched_after
    }

    /// Keeps what `nearer_than` finds, when asked to beat the closest approach so far.
    pub fn note(
        &mut self,
        attacker: &Actor,
        swing: u16,
        target: ActorId,
        nearer_than: impl FnOnce(f32) -> Option<Verdict>,
    ) {
        let key = (attacker.id, swing, target);
        let mut known = self.nearest.get(&key).copied();
        if known.is_some_and(|miss| miss.skill_started != attacker.motor.state_started()) {
            self.cut_short.extend(known.take().and(self.nearest.remove(&key)));
        }
        if let Some(miss) = nearer_than(known.map_or(NEAR, |miss| miss.gap)) {
            self.nearest.insert(key, miss);
        }
    }

    /// Adds to this tick's `verdicts` the misses of the swings that are over.
    pub fn report(&mut self, pack: &Pack, truth: &Truth, verdicts: &mut Vec<Verdict>) {
        for touch in verdicts.iter().filter(|verdict| verdict.kind != VerdictKind::Missed) {
            self.nearest.remove(&(touch.attacker, touch.swing, touch.target));
        }
        let over = self.nearest.extract_if(.., |_, miss| !goes_on(pack, truth, miss)).map(|(_, miss)| miss);
        // A gap of nothing is a touch that came after a parry had ended the swing.
        let misses = self.cut_short.drain(..).chain(over).filter(|miss| miss.gap > 0.0);
        verdicts.extend(misses.map(|miss| Verdict { tick: truth.tick, ..miss }));
    }
}

/// Whether a window of the swing has yet to close, once the tick has ended.
fn goes_on(pack: &Pack, truth: &Truth, miss: &Verdict) -> bool {
    let attacker = truth.actors.get(miss.attacker).filter(|attacker| {
        attacker.motor.state_started() == miss.skill_started && !attacker.ledger.is_parried(miss.swing)
    });
    attacker.and_then(|attacker| attacker.motor.playing()).is_some_and(|playing| {
        let mut rows = pack[playing.skill].hits.iter().filter(|hit| hit.swing == miss.swing);
        rows.any(|hit| pack.rules.ticks_for_frames(hit.frames.to) > playing.elapsed)
    })
}
