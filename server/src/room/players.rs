//! What players send.

use std::time::Duration;

use hitframe_shared::frame::ClientPicture;
use hitframe_shared::limits::{MAX_CUSTOM_BYTES, MAX_DRAWN_ACTORS, MAX_NAME_CHARS, MAX_ORDER_LEAD_MS, WORLD_EXTENT};
use hitframe_shared::pack::Rules;
use hitframe_shared::wire::{self, OrderBatch, PlayerOrder, client_message, is_later, server_message};
use hitframe_shared::{ActorId, Order, Pose, Tick, wrap_angle};
use hitframe_sim::{Command, Message, World};

use super::intake::{Intake, Waiting};
use super::logins::Secret;
use super::replication::Subscriber;
use super::silence::Silence;
use super::{ConnectionId, Mail, Room};

/// How far behind the newest update a client may say that it draws: this many updates, and a little for jitter.
const DRAWING_DELAY_UPDATES: f32 = 3.0;
const JITTER_MS: f32 = 30.0;
/// How much of an order's wait for its tick it may add to that.
const INPUT_DELAY_MS: f32 = 60.0;
/// A client that can resume keeps its custom messages until it hears that they have arrived.
const MESSAGES_PER_RECEIPT: u64 = 16;

#[derive(Debug)]
pub struct Player {
    pub actor: ActorId,
    pub intake: Intake,
    pub silence: Silence,
    pub subscriber: Subscriber,
    pub wants_notices: bool,
    pub wants_pack: bool,
    /// What lets another connection take its place.
    pub secret: Option<Secret>,
    /// Its custom messages so far, over all its connections.
    pub messages_taken: u64,
    /// How far behind its own actor the world has been told that it sees the others.
    pub lag_ms: f32,
    /// It stops reporting while nobody looks, and the next viewer must not be shown an old picture.
    pub picture: Option<ClientPicture>,
}

/// As much of a lag of so many `ticks` as the link explains, in milliseconds.
fn believable_ms(rules: &Rules, ticks: f64, round_trip_ms: f32, input_delay_ms: f32) -> f32 {
    let drawing_delay_ms = DRAWING_DELAY_UPDATES * 1_000.0 / rules.updates_per_second() as f32 + JITTER_MS;
    let most = round_trip_ms + drawing_delay_ms + input_delay_ms.min(INPUT_DELAY_MS);
    (ticks as f32 * 1_000.0 * rules.tick_seconds()).max(0.0).min(most)
}

impl Player {
    /// Queues the order, or says why it could never act.
    fn take_order(&mut self, world: &World, message: &PlayerOrder, round_trip_ms: f32) -> Result<(), String> {
        let (order, pack, last) = (message.to_order()?, world.pack(), world.tick());
        if let (Order::Skill { skill, .. }, Some(actor)) = (order, world.actor(self.actor))
            && !pack[actor.motor.role()].knows(skill)
        {
            return Err(format!("the role has no skill with id {}", skill.0));
        }
        let tick = message.tick.map(|tick| Tick(tick).min(last.after(pack.rules.ticks_for_ms(MAX_ORDER_LEAD_MS))));
        let before = tick.map_or(last, |tick| Tick(tick.0.saturating_sub(1)));
        let waits_ms = tick.map_or(0, |tick| tick.since(last)) as f32 * 1_000.0 * pack.rules.tick_seconds();
        let behind = message.drawn_tick.map_or(0.0, |drawn| before.0 as f64 - drawn);
        let rewind_ms = believable_ms(&pack.rules, behind, round_trip_ms, waits_ms);
        if tick.is_some_and(|tick| tick <= last) && is_later(message.sequence, self.intake.acknowledged()) {
            // The news leaves with the next update, and the player is a round trip and its lead ahead when that arrives.
            let learns_ms = round_trip_ms + 1_000.0 / pack.rules.updates_per_second() as f32 + JITTER_MS;
            self.intake.blind_through = last.after(pack.rules.ticks_for_ms(learns_ms as u32));
        }
        self.intake.offer(Waiting { sequence: message.sequence, order, tick, rewind_ms });
        Ok(())
    }

    fn take_receipt(&mut self, world: &mut World, receipt: &wire::Receipt, round_trip_ms: f32, arrived: Duration) {
        self.silence.end();
        self.subscriber.line.iter_mut().for_each(|line| line.hear(receipt, arrived));
        let rules = &world.pack().rules;
        let lag_ms = believable_ms(rules, receipt.ahead.into(), round_trip_ms, INPUT_DELAY_MS);
        if rules.defence_grace_ms > 0 && (lag_ms - self.lag_ms).abs() > 500.0 * rules.tick_seconds() {
            self.lag_ms = lag_ms;
            let _ = world.apply(&Command::Lag { actor: self.actor, ms: lag_ms });
        }
    }

    fn take_picture(&mut self, drawn: &wire::Drawn, round_trip_ms: f32) {
        let pose = |actor: &wire::DrawnActor| {
            let pose = Pose { pos: actor.transform?.into(), yaw: wrap_angle(actor.direction) };
            (pose.is_finite() && pose.pos.abs().max_element() <= 2.0 * WORLD_EXTENT)
                .then_some((actor.actor_id.into(), pose))
        };
        if drawn.tick.is_finite() {
            let actors = drawn.actors.iter().take(MAX_DRAWN_ACTORS).filter_map(pose).collect();
            self.picture = Some(ClientPicture { client: self.actor, round_trip_ms, drawn_tick: drawn.tick, actors });
        }
    }
}

impl Room {
    pub(super) fn take_message(
        &mut self,
        from: ConnectionId,
        message: wire::ClientMessage,
        round_trip: Duration,
        arrived: Duration,
    ) {
        let Some(player) = self.players.get_mut(&from) else { return };
        let round_trip_ms = round_trip.as_secs_f32() * 1_000.0;
        player.subscriber.throttle.hear(round_trip);
        let mut refused = None;
        let orders = match &message.body {
            Some(client_message::Body::Order(order)) => std::slice::from_ref(order),
            Some(client_message::Body::Orders(OrderBatch { orders, receipt })) => {
                receipt.iter().for_each(|it| player.take_receipt(&mut self.world, it, round_trip_ms, arrived));
                orders
            }
            Some(client_message::Body::Drawn(drawn)) => return player.take_picture(drawn, round_trip_ms),
            Some(client_message::Body::Custom(custom)) => {
                player.messages_taken += 1;
                if player.secret.is_some() && player.messages_taken.is_multiple_of(MESSAGES_PER_RECEIPT) {
                    self.mail.push(Mail::on_stream(from, server_message::Body::MessagesTaken(player.messages_taken)));
                }
                let message = Message { name: custom.name.clone(), data: custom.data.to_vec() };
                if message.name.chars().count() <= MAX_NAME_CHARS && message.data.len() <= MAX_CUSTOM_BYTES {
                    let _ = self.world.apply(&Command::Message(player.actor, message));
                } else {
                    let reason = format!(
                        "a custom message has at most {MAX_NAME_CHARS} characters of name and {MAX_CUSTOM_BYTES} bytes"
                    );
                    refused = Some(wire::OrderRefused { sequence: 0, reason });
                }
                &[]
            }
            Some(client_message::Body::Login(_)) | None => return,
        };
        for order in orders {
            if let Err(reason) = player.take_order(&self.world, order, round_trip_ms) {
                refused.get_or_insert(wire::OrderRefused { sequence: order.sequence, reason });
            }
        }
        if let Some(refused) = refused.filter(|_| player.wants_notices) {
            self.mail.push(Mail::on_stream(from, server_message::Body::Refused(refused)));
        }
    }
}
