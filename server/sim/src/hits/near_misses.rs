//! Remembers how close each swing came, while someone looks. None of this is part of the state.

use std::collections::{BTreeMap, BTreeSet};

use hitframe_shared::pack::Pack;
use hitframe_shared::{ActorId, Tick, Verdict, VerdictKind};

use super::meeting::Swing;
use crate::world::Truth;

/// A swing that passes within this many metres gives a `missed`.
pub const NEAR: f32 = 1.0;

/// The attacker, the start of its skill, and the swing's number.
type SwingKey = (ActorId, Tick, u16);

fn key(swing: Swing) -> SwingKey {
    (swing.attacker, swing.skill_started, swing.number)
}

#[derive(Clone, Debug)]
pub struct NearMisses {
    watched_after: Tick,
    /// The verdict that each swing would give each target if it ended now.
    nearest: BTreeMap<(SwingKey, ActorId), Verdict>,
}

impl NearMisses {
    pub fn after(tick: Tick) -> Self {
        Self { watched_after: tick, nearest: BTreeMap::new() }
    }

    /// A skill that was seen only in part could report too wide a gap.
    pub fn saw_start_of(&self, swing: Swing) -> bool {
        swing.skill_started > self.watched_after
    }

    /// Keeps what `nearer_than` finds, when asked to beat the closest approach so far.
    pub fn note(&mut self, swing: Swing, target: ActorId, nearer_than: impl FnOnce(f32) -> Option<Verdict>) {
        if let Some(miss) = nearer_than(self.nearest.get(&(key(swing), target)).map_or(NEAR, |miss| miss.gap)) {
            self.nearest.insert((key(swing), target), miss);
        }
    }

    /// A swing that has touched its target has not missed it.
    pub fn touched(&mut self, touch: &Verdict) {
        self.nearest.remove(&((touch.attacker, touch.skill_started, touch.swing), touch.target));
    }

    /// Adds to this tick's `verdicts` the misses of the swings that are over.
    pub fn report(&mut self, pack: &Pack, truth: &Truth, verdicts: &mut Vec<Verdict>) {
        verdicts.iter().filter(|verdict| verdict.kind != VerdictKind::Missed).for_each(|touch| self.touched(touch));
        let flying: BTreeSet<_> = truth.projectiles.iter().map(|projectile| key(projectile.swing)).collect();
        let over =
            self.nearest.extract_if(.., |(swing, _), miss| !flying.contains(swing) && !goes_on(pack, truth, miss));
        // A gap of nothing is a touch that came after the swing had ended.
        let misses = over.map(|(_, miss)| miss).filter(|miss| miss.gap > 0.0);
        verdicts.extend(misses.map(|miss| Verdict { tick: truth.tick, ..miss }));
    }
}

/// Whether a window of the swing has yet to close, once the tick has ended.
fn goes_on(pack: &Pack, truth: &Truth, miss: &Verdict) -> bool {
    let attacker = truth.actors.get(miss.attacker).filter(|attacker| {
        attacker.motor.state_started() == miss.skill_started && !attacker.ledger.has_ended(miss.swing)
    });
    attacker.and_then(|attacker| attacker.motor.playing()).is_some_and(|playing| {
        let mut rows = pack[playing.skill].hits.iter().filter(|hit| hit.swing == miss.swing);
        rows.any(|hit| pack.rules.ticks_for_frames(hit.frames.to) > playing.elapsed)
    })
}
