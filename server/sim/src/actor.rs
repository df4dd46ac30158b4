//! The actors of a world.

use std::sync::Arc;

use hitframe_shared::motion::{Gauge, Motor, Original};
use hitframe_shared::{ActorId, Custom, Pose, Tick, Verdict, are_hostile};
use serde::{Deserialize, Serialize};

use crate::hits::Ledger;

/// Someone who fights.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Actor {
    /// Its id.
    pub id: ActorId,
    /// Its pose, state machine, clip player and current order.
    pub motor: Motor,
    /// Hit points left.
    pub hp: i32,
    /// Left out: hostile to all.
    pub team: Option<u32>,
    /// Its name, which need not be unique.
    pub name: Arc<str>,
    /// What the game's own rules keep on it.
    pub custom: Custom,
    /// How far back the hits of its current skill meet their targets.
    pub(crate) rewind_ms: f32,
    /// The same for its next skill, from its latest press or release.
    pub(crate) next_rewind_ms: f32,
    /// How long after an attack its player sees it, by the clock of its own actor.
    pub lag_ms: f32,
    /// How far above the level lock-on has aimed the projectiles of its current skill, in radians.
    pub(crate) pitch: f32,
    pub(crate) guard: Gauge,
    /// The tick of its last spawn or teleport. Nothing rewinds it further.
    pub placed: Tick,
    /// The tick at whose end it last came back. Whoever sees an earlier one sees it dead.
    pub(crate) revived: Option<Tick>,
    /// The tick at whose end it comes back, while it is dead.
    pub(crate) returns: Option<Tick>,
    /// Who had the credit for its last death. It is outside the state.
    #[serde(skip)]
    pub killed_by: Option<ActorId>,
    /// Where it was placed, and comes back to. Left out: a free spawn point.
    pub(crate) home: Option<Pose>,
    pub(crate) ledger: Ledger,
}

impl Actor {
    /// What its replicas follow.
    #[inline]
    pub fn original(&self) -> Original<'_> {
        Original { motor: &self.motor, hp: self.hp, guard: self.guard, placed: self.placed }
    }

    /// Whether its hits hurt `other`.
    pub fn is_hostile_to(&self, other: &Self) -> bool {
        are_hostile(self.team, other.team)
    }

    /// Whether it is still in the skill that made `touch`.
    pub(crate) fn still_plays(&self, touch: &Verdict) -> bool {
        self.motor.playing().is_some() && self.motor.state_started() == touch.skill_started
    }
}

/// Actors by slot.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Actors {
    pub slots: Vec<Option<Actor>>,
    /// The ids that the next tenants of empty slots get.
    vacant: Vec<ActorId>,
}

impl Actors {
    pub fn len(&self) -> usize {
        self.slots.len() - self.vacant.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Actor> {
        self.slots.iter().flatten()
    }

    #[inline]
    pub fn get(&self, id: ActorId) -> Option<&Actor> {
        self.slots.get(id.slot())?.as_ref().filter(|actor| actor.id == id)
    }

    pub fn get_mut(&mut self, id: ActorId) -> Option<&mut Actor> {
        self.slots.get_mut(id.slot())?.as_mut().filter(|actor| actor.id == id)
    }

    /// An id whose slot is empty, for the caller to fill.
    pub fn claim(&mut self) -> ActorId {
        self.vacant.pop().unwrap_or_else(|| {
            self.slots.push(None);
            ActorId::first_in(self.slots.len() - 1)
        })
    }

    pub fn remove(&mut self, id: ActorId) -> Option<Actor> {
        let actor = self.slots.get_mut(id.slot())?.take_if(|actor| actor.id == id)?;
        self.vacant.push(id.successor());
        Some(actor)
    }
}
