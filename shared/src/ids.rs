//! Numbers that must not be mistaken for each other.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A step of the simulation. The first is tick 1; tick 0 is the world before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tick(pub u64);

impl Tick {
    /// The tick `count` later.
    pub fn after(self, count: u32) -> Self {
        Self(self.0.saturating_add(count.into()))
    }

    /// How many ticks later than `earlier` this is, or 0 if it is not later.
    pub fn since(self, earlier: Self) -> u64 {
        self.0.saturating_sub(earlier.0)
    }
}

impl fmt::Display for Tick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Names one actor. It holds a slot and a generation, so the id of an actor who left does not name the slot's next
/// tenant. It is never 0 and fits an `int32`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ActorId(pub u32);

impl ActorId {
    const SLOT_BITS: u32 = 18;

    /// The id of the first tenant of `slot`.
    pub fn first_in(slot: usize) -> Self {
        Self(slot as u32 + 1)
    }

    /// The id of the next tenant of the same slot.
    pub fn successor(self) -> Self {
        Self((self.0 + (1 << Self::SLOT_BITS)) & i32::MAX as u32)
    }

    /// How many tenants its slot had before it, wrapping.
    pub fn generation(self) -> u32 {
        self.0 >> Self::SLOT_BITS
    }

    /// The id of the tenant of `slot` that has that [`generation`](Self::generation).
    pub fn of(slot: usize, generation: u32) -> Self {
        Self(Self::first_in(slot).0 | generation << Self::SLOT_BITS)
    }

    /// The actor's place in the world's list. For an id that no world gave out, it is past the end of any list.
    pub fn slot(self) -> usize {
        ((self.0 & ((1 << Self::SLOT_BITS) - 1)) as usize).wrapping_sub(1)
    }
}

const _: () = assert!(crate::limits::MAX_ACTORS < 1 << ActorId::SLOT_BITS);

impl fmt::Display for ActorId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The number in a skill's `id` column, which orders use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SkillId(pub u32);

/// A place in [`Pack::skills`](crate::pack::Pack::skills).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SkillIndex(pub u16);

/// A place in [`Pack::roles`](crate::pack::Pack::roles).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RoleIndex(pub u16);

/// A place in [`Pack::effects`](crate::pack::Pack::effects).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct EffectIndex(pub u16);

/// Stands for the name of a body part, which [`Pack::part_name`](crate::pack::Pack::part_name) gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PartIndex(pub u16);

impl PartIndex {
    /// The part that every actor has.
    pub const BODY: Self = Self(0);
    /// What tables call it.
    pub const BODY_NAME: &str = "body";
}
