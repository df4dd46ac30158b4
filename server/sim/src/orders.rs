//! The first phase: all that comes in from outside.

use std::sync::Arc;

use hitframe_shared::limits::{MAX_ACTORS, MAX_REWIND_MS, WORLD_EXTENT};
use hitframe_shared::motion::{Refusal, Started};
use hitframe_shared::pack::Pack;
use hitframe_shared::{ActorId, Order, Pose, RoleIndex};
use serde::{Deserialize, Serialize};

use crate::World;

/// One part of a tick's input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    /// Adds an actor.
    Join(Join),
    /// Removes one.
    Leave(ActorId),
    /// Gives one an order.
    Order {
        /// Whom.
        actor: ActorId,
        /// What.
        order: Order,
        /// How far back a skill that this starts meets its targets. It is cut to the game's `max_rewind_ms`.
        rewind_ms: f32,
    },
    /// Says how long after an attack an actor's player sees it, by the clock of its own actor. It starts at 0.
    Lag {
        /// Whose.
        actor: ActorId,
        /// Hits on it wait this long for a defence, up to the game's `defence_grace_ms` and `max_rewind_ms`.
        ms: f32,
    },
    /// Hands the game's own rules a message from that actor's player.
    Message(ActorId, Message),
    /// Sets the game's spawners going.
    StartSpawners,
    /// Replaces the game, which must be [valid](Pack::validate).
    Reload(Arc<Pack>),
}

/// An actor to add.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Join {
    /// Its name.
    pub name: Arc<str>,
    /// Its role.
    pub role: RoleIndex,
    /// Left out: hostile to all.
    pub team: Option<u32>,
    /// Where it starts and respawns, or the nearest place with room. Left out: a free spawn point.
    pub at: Option<Pose>,
    /// It fights by itself, as its role's `aggro` and `leash` say.
    pub monster: bool,
}

/// A message between a player and the game's own rules.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    /// What kind it is.
    pub name: String,
    /// Whatever the game puts in it.
    pub data: Vec<u8>,
}

/// Why a command changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum Rejected {
    #[error("there is no such actor")]
    NoSuchActor,
    #[error("there is no such role")]
    NoSuchRole,
    #[error("the game has no such effect")]
    NoSuchEffect,
    #[error("the world is full, at {MAX_ACTORS} actors")]
    Full,
    #[error("the place must be finite, on or above the floor and within {WORLD_EXTENT} m of the origin")]
    OutOfWorld,
    #[error("{0} is past its limit")]
    TooLarge(&'static str),
    #[error("`tick_rate` cannot change while the server runs; restart it")]
    TickRateChanged,
    #[error("{0}")]
    ByRules(String),
    #[error(transparent)]
    Refused(#[from] Refusal),
}

impl World {
    /// Takes one command for the coming tick.
    pub fn apply(&mut self, command: &Command) -> Result<(), Rejected> {
        match *command {
            Command::Join(ref join) => self.join(join.clone()).map(drop),
            Command::Leave(id) => self.remove(id),
            Command::Order { actor, order, rewind_ms } => self.give_order(actor, order, rewind_ms),
            Command::Lag { ms, .. } if ms.is_nan() => Err(Refusal::Unsound.into()),
            Command::Lag { actor, ms } => {
                self.actor_mut(actor).map(|actor| actor.lag_ms = ms.clamp(0.0, MAX_REWIND_MS as f32))
            }
            Command::Message(from, ref message) => {
                self.actor(from).ok_or(Rejected::NoSuchActor)?;
                self.consult(|rules, world| rules.message(world, from, message));
                Ok(())
            }
            Command::StartSpawners => self.start_spawners(),
            Command::Reload(ref pack) => self.reload(pack.clone()),
        }
    }

    /// Gives an actor an order for the coming tick, as its player would.
    pub fn order(&mut self, actor: ActorId, order: Order) -> Result<(), Rejected> {
        self.give_order(actor, order, 0.0)
    }

    fn give_order(&mut self, id: ActorId, order: Order, rewind_ms: f32) -> Result<(), Rejected> {
        if rewind_ms.is_nan() || !order.is_sound() {
            return Err(Refusal::Unsound.into());
        }
        self.actor(id).ok_or(Rejected::NoSuchActor)?;
        let filtered = self.consult(|rules, world| rules.order(world, id, order)).unwrap_or(Some(order));
        let order = filtered.ok_or_else(|| Rejected::ByRules("the game's rules dropped it".into()))?;

        let now = self.truth.tick.after(1);
        let actor = self.truth.actors.get_mut(id).ok_or(Rejected::NoSuchActor)?;
        let started = actor.motor.take(&self.pack, now, order)?;
        if order.is_tap() {
            actor.next_rewind_ms = rewind_ms.clamp(0.0, self.pack.rules.max_rewind_ms as f32);
            if actor.motor.may_follow_through(&self.pack) {
                self.attentive.push(id);
            }
        }
        started.into_iter().for_each(|started| self.begin_skill(id, started));
        Ok(())
    }

    /// Starts the skills that need no new order: buffered presses, and what cancel windows lead into by themselves.
    pub(crate) fn follow_through(&mut self) {
        self.attentive.sort_unstable();
        self.attentive.dedup();
        for index in 0..self.attentive.len() {
            let (id, now) = (self.attentive[index], self.truth.tick.after(1));
            let started = self.truth.actors.get_mut(id).and_then(|actor| actor.motor.follow_through(&self.pack, now));
            started.into_iter().for_each(|started| self.begin_skill(id, started));
        }
    }

    fn begin_skill(&mut self, id: ActorId, started: Started) {
        if let Some(actor) = self.truth.actors.get_mut(id) {
            (actor.rewind_ms, actor.pitch) = (actor.next_rewind_ms, 0.0);
            actor.ledger.clear();
        }
        self.lock_on(id, started.target);
    }
}
