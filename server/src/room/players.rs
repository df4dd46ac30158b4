//! Players: logging in, what they send, and leaving.

use std::time::Duration;

use hitframe_shared::frame::ClientPicture;
use hitframe_shared::limits::{MAX_CUSTOM_BYTES, MAX_DATAGRAM_BYTES, MAX_DRAWN_ACTORS, MAX_NAME_CHARS, WORLD_EXTENT};
use hitframe_shared::pack::Pack;
use hitframe_shared::wire::{self, Login, LoginRes, PlayerOrder, client_message, server_message};
use hitframe_shared::{ActorId, Order, Pose, RoleIndex, wrap_angle};
use hitframe_sim::{Command, Join, Message, World};

use super::catalogue::Occasion;
use super::intake::Intake;
use super::replication::View;
use super::{ConnectionId, Inbound, Mail, Room};

/// Room for an update's header and one actor.
const LEAST_DATAGRAM_BYTES: usize = 128;
/// How far behind the newest update a client may say that it draws: this many updates, and a little for jitter.
const DRAWING_DELAY_UPDATES: f32 = 3.0;
const JITTER_MS: f32 = 30.0;

#[derive(Debug)]
pub struct Player {
    pub actor: ActorId,
    pub intake: Intake,
    pub view: View,
    pub datagram_bytes: usize,
    pub wants_notices: bool,
    pub wants_pack: bool,
    picture: Option<ClientPicture>,
}

impl Player {
    pub fn picture(&self) -> Option<ClientPicture> {
        self.picture.clone()
    }

    /// It stops reporting while nobody looks, and the next viewer must not be shown an old picture.
    pub fn forget_picture(&mut self) {
        self.picture = None;
    }

    /// Queues the order, or says why it could never act.
    fn take_order(&mut self, world: &World, message: &PlayerOrder, round_trip_ms: f32) -> Result<(), String> {
        let (order, pack) = (message.to_order()?, world.pack());
        if let (Order::Skill { skill, .. }, Some(actor)) = (order, world.actor(self.actor))
            && !pack[actor.motor.role()].knows(skill)
        {
            return Err(format!("the role has no skill with id {}", skill.0));
        }
        let tick_ms = 1_000.0 * pack.rules.tick_seconds();
        let claimed_ms = message.drawn_tick.map_or(0.0, |drawn| (world.tick().0 as f64 - drawn) as f32 * tick_ms);
        let drawing_delay_ms = DRAWING_DELAY_UPDATES * 1_000.0 / pack.rules.updates_per_second() as f32 + JITTER_MS;
        self.intake.offer(message.sequence, order, claimed_ms.clamp(0.0, round_trip_ms + drawing_delay_ms));
        Ok(())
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
    /// Takes what a connection brought. Logins and leaves act at once, even in a pause; orders wait for the next tick.
    pub fn receive(&mut self, from: ConnectionId, inbound: Inbound) {
        match inbound {
            Inbound::Login { login, datagram_bytes } => {
                if let Err(reason) = self.log_in(from, &login, datagram_bytes) {
                    tracing::debug!(reason, "refused a login");
                    let answer = server_message::Body::LoginRes(Box::new(LoginRes { reason, ..LoginRes::default() }));
                    self.mail.push(Mail { close: true, ..Mail::on_stream(from, answer) });
                }
            }
            Inbound::Message { message, round_trip } => self.take_message(from, message, round_trip),
            Inbound::Closed => self.log_out(from),
        }
    }

    fn log_in(&mut self, from: ConnectionId, login: &Login, datagram_bytes: usize) -> Result<(), String> {
        if datagram_bytes < LEAST_DATAGRAM_BYTES {
            return Err(format!(
                "updates need QUIC datagrams of at least {LEAST_DATAGRAM_BYTES} bytes; switch them on"
            ));
        }
        let join = Join {
            name: checked_name(&login.name)?.into(),
            role: role_of(self.world.pack(), login)?,
            ..Join::default()
        };
        let actor = self.world.join(join).map_err(|rejected| rejected.to_string())?;
        tracing::debug!(name = ?login.name, %actor, "logged in");

        let view = self.replication.first_view(&self.world, actor);
        let mut info = |id| self.replication.info(&self.world, id);
        let other_players = view.actors().filter(|&other| other != actor).filter_map(&mut info).collect();
        let personal = LoginRes { my_player: info(actor), other_players, ..LoginRes::default() };
        self.mail.push(Mail {
            stream: self.catalogue.answer(Occasion::Login, &personal, login.want_pack),
            ..Mail::empty(from)
        });

        let (datagram_bytes, wants_notices) = (datagram_bytes.min(MAX_DATAGRAM_BYTES), login.want_notices);
        self.players.insert(
            from,
            Player {
                actor,
                intake: Intake::default(),
                view,
                datagram_bytes,
                wants_notices,
                wants_pack: login.want_pack,
                picture: None,
            },
        );
        Ok(())
    }

    fn log_out(&mut self, from: ConnectionId) {
        if let Some(Player { actor, .. }) = self.players.remove(&from) {
            tracing::debug!(%actor, "logged out");

            self.pictures.retain(|picture| picture.client != actor);
            let _ = self.world.apply(&Command::Leave(actor));
        }
    }

    fn take_message(&mut self, from: ConnectionId, message: wire::ClientMessage, round_trip: Duration) {
        let Some(player) = self.players.get_mut(&from) else { return };
        let round_trip_ms = round_trip.as_secs_f32() * 1_000.0;
        let orders = match &message.body {
            Some(client_message::Body::Order(order)) => std::slice::from_ref(order),
            Some(client_message::Body::Orders(batch)) => &batch.orders,
            Some(client_message::Body::Drawn(drawn)) => return player.take_picture(drawn, round_trip_ms),
            Some(client_message::Body::Custom(custom)) => {
                let (actor, message) =
                    (player.actor, Message { name: custom.name.clone(), data: custom.data.to_vec() });
                if message.name.chars().count() <= MAX_NAME_CHARS && message.data.len() <= MAX_CUSTOM_BYTES {
                    let _ = self.world.apply(&Command::Message(actor, message));
                } else if player.wants_notices {
                    let reason = format!(
                        "a custom message has at most {MAX_NAME_CHARS} characters of name and {MAX_CUSTOM_BYTES} bytes"
                    );
                    self.mail.push(Mail::on_stream(
                        from,
                        server_message::Body::Refused(wire::OrderRefused { sequence: 0, reason }),
                    ));
                }
                return;
            }
            Some(client_message::Body::Login(_)) | None => return,
        };
        let mut refused = None;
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

fn checked_name(name: &str) -> Result<&str, String> {
    if name.chars().count() > MAX_NAME_CHARS {
        Err(format!("the name is longer than {MAX_NAME_CHARS} characters"))
    } else if name.contains(char::is_control) {
        Err("the name has a control character".into())
    } else {
        Ok(if name.trim().is_empty() { "player" } else { name })
    }
}

/// A monster's role is not for players, unless the game has no other.
fn role_of(pack: &Pack, login: &Login) -> Result<RoleIndex, String> {
    let mut playable = (0..).map(RoleIndex).zip(&pack.roles).filter(|(_, role)| role.temper.is_none());
    let some: Vec<_> = playable.clone().take(16).map(|(_, role)| role.name.as_str()).collect();
    match playable.find(|(_, role)| login.role.is_empty() || role.name == login.role) {
        Some((role, _)) => Ok(role),
        None if login.role.is_empty() => Ok(RoleIndex(0)),
        None => Err(format!("the game has no role {:?} for players; it has {}", login.role, some.join(", "))),
    }
}
