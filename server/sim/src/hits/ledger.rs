//! What the swings of an actor's current skill, or one projectile, have already touched.

use hitframe_shared::{ActorId, Verdict, VerdictKind};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ledger {
    /// In order of swing and target.
    touches: Vec<((u16, ActorId), Touches)>,
}

/// The verdicts that one swing has given one target.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Touches(u16);

impl Touches {
    const fn of(kind: VerdictKind) -> u16 {
        1 << kind as u16
    }

    pub fn are_none(self) -> bool {
        self.0 == 0
    }

    /// Only a dodge and a wall leave a target open to another touch.
    pub fn are_final(self) -> bool {
        self.0 & !(Self::of(VerdictKind::Dodged) | Self::of(VerdictKind::Occluded)) != 0
    }
}

impl Ledger {
    /// With room for an ordinary skill, so that a steady tick allocates nothing.
    pub fn roomy() -> Self {
        Self { touches: Vec::with_capacity(16) }
    }

    pub fn clear(&mut self) {
        self.touches.clear();
    }

    pub fn touches(&self, swing: u16, target: ActorId) -> Touches {
        self.find(swing, target).map(|index| self.touches[index].1).unwrap_or_default()
    }

    /// Whether `swing` has been parried, or has grabbed someone.
    pub fn has_ended(&self, swing: u16) -> bool {
        const ENDINGS: u16 = Touches::of(VerdictKind::Parried) | Touches::of(VerdictKind::Grabbed);
        self.touches.iter().any(|&((touching, _), touches)| touching == swing && touches.0 & ENDINGS != 0)
    }

    /// Notes a verdict, if the swing can still give it.
    pub fn enter(&mut self, swing: u16, target: ActorId, kind: VerdictKind) -> bool {
        let index = self.find(swing, target).unwrap_or_else(|index| {
            self.touches.insert(index, ((swing, target), Touches::default()));
            index
        });
        let touches = &mut self.touches[index].1;
        let is_new = !touches.are_final() && touches.0 & Touches::of(kind) == 0;
        touches.0 |= if is_new { Touches::of(kind) } else { 0 };
        is_new
    }

    /// Notes the verdict that a held hit came to instead. A grab stays spent.
    pub fn amend(&mut self, defended: &Verdict) {
        if let Ok(index) = self.find(defended.swing, defended.target) {
            let Touches(kinds) = &mut self.touches[index].1;
            *kinds = *kinds & !Touches::of(VerdictKind::Hit) | Touches::of(defended.kind);
        }
    }

    fn find(&self, swing: u16, target: ActorId) -> Result<usize, usize> {
        self.touches.binary_search_by_key(&(swing, target), |&(key, _)| key)
    }
}
