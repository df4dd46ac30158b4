//! The first phase: all that comes in from outside.

use std::sync::Arc;

use hitframe_shared::limits::{MAX_ACTORS, WORLD_EXTENT};
use hitframe_shared::motion::Refusal;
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
}

/// Why a command changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum Rejected {
    #[error("there is no such actor")]
    NoSuchActor,
    #[error("there is no such role")]
    NoSuchRole,
    #[error("the world is full, at {MAX_ACTORS} actors")]
    Full,
    #[error("the place must be finite, on or above the floor and within {WORLD_EXTENT} m of the origin")]
    OutOfWorld,
    #[error(transparent)]
    Refused(#[from] Refusal),
}

impl World {
    /// Takes one command for the coming tick, and returns the actor that it concerned.
    pub fn apply(&mut self, command: &Command) -> Result<ActorId, Rejected> {
        match *command {
            Command::Join(ref join) => self.join(join),
            Command::Leave(id) => {
                self.truth.actors.remove(id).ok_or(Rejected::NoSuchActor)?;
                self.bodies.remove(id);
                self.spiral.forget();
                Ok(id)
            }
            Command::Order { actor, order, rewind_ms } => self.give_order(actor, order, rewind_ms).map(|()| actor),
        }
    }

    fn give_order(&mut self, id: ActorId, order: Order, rewind_ms: f32) -> Result<(), Rejected> {
        if rewind_ms.is_nan() {
            return Err(Refusal::Unsound.into());
        }
        let rewind_ms = rewind_ms.clamp(0.0, self.pack.rules.max_rewind_ms as f32);
        let now = self.truth.tick.after(1);
        let actor = self.truth.actors.get_mut(id).ok_or(Rejected::NoSuchActor)?;
        actor.motor.take(&self.pack, now, order)?;
        if let Order::Skill { target, .. } = order {
            actor.rewind_ms = rewind_ms;
            actor.ledger.clear();
            self.lock_on(id, target);
        }
        Ok(())
    }
}
