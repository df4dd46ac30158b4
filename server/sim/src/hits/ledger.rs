//! What the swings of an actor's current skill have already touched.

use hitframe_shared::{ActorId, VerdictKind};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ledger {
    /// In order of swing and target.
    touches: Vec<((u16, ActorId), VerdictKind)>,
}

impl Ledger {
    pub fn new() -> Self {
        Self { touches: Vec::with_capacity(16) }
    }

    pub fn clear(&mut self) {
        self.touches.clear();
    }

    /// The last verdict of `swing` on `target`.
    pub fn verdict(&self, swing: u16, target: ActorId) -> Option<VerdictKind> {
        self.find(swing, target).ok().map(|index| self.touches[index].1)
    }

    /// Whether a parry has ended `swing`.
    pub fn is_parried(&self, swing: u16) -> bool {
        self.touches.iter().any(|&((touching, _), kind)| touching == swing && kind == VerdictKind::Parried)
    }

    /// Notes a verdict, if the swing can still give it: only a dodge leaves a target open to another.
    pub fn enter(&mut self, swing: u16, target: ActorId, kind: VerdictKind) -> bool {
        match self.find(swing, target) {
            Err(index) => self.touches.insert(index, ((swing, target), kind)),
            Ok(index) if self.touches[index].1 == VerdictKind::Dodged && kind != VerdictKind::Dodged => {
                self.touches[index].1 = kind;
            }
            Ok(_) => return false,
        }
        true
    }

    fn find(&self, swing: u16, target: ActorId) -> Result<usize, usize> {
        self.touches.binary_search_by_key(&(swing, target), |&(key, _)| key)
    }
}
