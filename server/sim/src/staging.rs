//! What a game's own rules can do to the world, beside joins, orders, damage and effects.

use hitframe_shared::limits::{MAX_CUSTOM_BYTES, MAX_CUSTOM_VALUES, MAX_NAME_CHARS, MAX_SENT_BYTES};
use hitframe_shared::{ActorId, Value};
use rand::RngExt;

use crate::actor::Actor;
use crate::{Message, Rejected, World};

fn within_limit(fits: bool, what: &'static str) -> Result<(), Rejected> {
    if fits { Ok(()) } else { Err(Rejected::TooLarge(what)) }
}

impl World {
    pub(crate) fn actor_mut(&mut self, id: ActorId) -> Result<&mut Actor, Rejected> {
        self.truth.actors.get_mut(id).ok_or(Rejected::NoSuchActor)
    }

    /// Moves an actor to a team, or with `None`, makes it hostile to all.
    pub fn set_team(&mut self, actor: ActorId, team: Option<u32>) -> Result<(), Rejected> {
        self.actor_mut(actor).map(|actor| actor.team = team)
    }

    /// Adds to an actor's resource, or below 0, takes from it.
    pub fn give_resource(&mut self, actor: ActorId, points: f32) -> Result<(), Rejected> {
        within_limit(points.is_finite(), "the amount")?;
        let actor = self.truth.actors.get_mut(actor).ok_or(Rejected::NoSuchActor)?;
        actor.motor.spend(&self.pack, self.truth.tick, -points);
        Ok(())
    }

    /// Sets a piece of an actor's custom state. Every client that sees the actor is told.
    pub fn set_custom(&mut self, actor: ActorId, key: &str, value: impl Into<Value>) -> Result<(), Rejected> {
        let (custom, value) = (&mut self.actor_mut(actor)?.custom, value.into());
        within_limit(key.chars().count() <= MAX_NAME_CHARS, "the key's length")?;
        within_limit(!matches!(&value, Value::Text(text) if text.len() > MAX_CUSTOM_BYTES), "the text's length")?;
        within_limit(!matches!(value, Value::Float(real) if !real.is_finite()), "the number")?;
        within_limit(custom.get(key).is_some() || custom.iter().count() < MAX_CUSTOM_VALUES, "the number of values")?;
        custom.set(key, Some(value));
        Ok(())
    }

    /// Removes a piece of an actor's custom state.
    pub fn clear_custom(&mut self, actor: ActorId, key: &str) -> Result<(), Rejected> {
        self.actor_mut(actor).map(|actor| actor.custom.set(key, None))
    }

    /// Sends a message to the player of one actor, or with `None`, to every player.
    pub fn send(&mut self, to: Option<ActorId>, name: &str, data: impl Into<Vec<u8>>) -> Result<(), Rejected> {
        let message = Message { name: name.into(), data: data.into() };
        within_limit(name.chars().count() <= MAX_NAME_CHARS, "the name's length")?;
        within_limit(message.data.len() <= MAX_SENT_BYTES, "the message's size")?;
        self.outbox.push((to, message));
        Ok(())
    }

    /// Takes the messages that have been sent, oldest first.
    pub fn take_messages(&mut self) -> impl Iterator<Item = (Option<ActorId>, Message)> {
        self.outbox.drain(..)
    }

    /// A number from 0 up to 1. The generator is part of the state, so a fight that is simulated again gets the same.
    pub fn random(&mut self) -> f32 {
        self.truth.chance.random()
    }
}
