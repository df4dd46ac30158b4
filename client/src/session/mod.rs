//! The client's core: messages and the time go in, messages and pictures come out.

mod catalogue;
mod outbox;
mod picture;
mod playhead;
mod projectiles;
mod remote;

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use hitframe_shared::limits::{MAX_CUSTOM_BYTES, MAX_DRAWN_ACTORS, MAX_NAME_CHARS};
use hitframe_shared::wire::{
    self, ClientMessage, CustomMessage, LoginRes, ServerMessage, VerdictNotice, client_message, server_message,
};
use hitframe_shared::{ActorId, Order, Pose};

pub use catalogue::Catalogue;
use outbox::Outbox;
pub use picture::{ActorPicture, Picture, ProjectilePicture};
use playhead::Playhead;
use projectiles::Projectiles;
use remote::Remote;

use crate::Error;

/// Events that wait for a game that does not ask for them. Beyond this the oldest go, and are counted.
const MOST_EVENTS: usize = 16_384;
/// Custom messages that wait for a stream that is not moving.
const MOST_UNSENT: usize = 256;

/// Something that happened, as soon as the client hears of it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// An actor is in view from now on. Those in view at login each get one too.
    Came {
        /// Who.
        actor: ActorId,
        /// It has just joined the game, and did not merely walk into view.
        joined: bool,
    },
    /// An actor is no longer in view.
    Went {
        /// Who.
        actor: ActorId,
        /// It has quit the game, and did not merely walk out of view.
        quit: bool,
    },
    /// A swing by or on the player touched. Sent if the login set `want_notices`.
    Verdict(VerdictNotice),
    /// The game's own rules have sent a message.
    Message(CustomMessage),
    /// The game has been reloaded, and the [`Catalogue`] is new.
    Reloaded,
}

/// Counts since the login.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// Updates received. One that was split over datagrams counts once.
    pub updates: u64,
    /// Skill orders given.
    pub skill_orders: u64,
    /// Of those, the ones that the server has not acknowledged: on their way, or given up after a long outage.
    pub skill_orders_unacknowledged: u64,
    /// Events that were dropped because nobody asked for them.
    pub events_dropped: u64,
}

/// One player's view of a server. Times are durations since any fixed moment.
#[derive(Clone, Debug)]
pub struct Session {
    me: ActorId,
    catalogue: Catalogue,
    remotes: BTreeMap<ActorId, Remote>,
    playhead: Playhead,
    projectiles: Projectiles,
    outbox: Outbox,
    unsent: VecDeque<CustomMessage>,
    events: VecDeque<Event>,
    stats: Stats,
    last_update: Option<u32>,
    watched: bool,
    report: Option<wire::Drawn>,
    next_report: Duration,
}

impl Session {
    /// Starts from the server's answer to the login.
    pub fn new(now: Duration, mut answer: LoginRes) -> Result<Self, Error> {
        if !answer.result {
            return Err(Error::Refused(answer.reason));
        }
        let me = answer.my_player.take().ok_or_else(|| Error::Protocol("the login's answer names no player".into()))?;
        let others = std::mem::take(&mut answer.other_players);
        let catalogue = Catalogue::new(answer, &me.role)?;
        let mut session = Self {
            me: me.actor_id.into(),
            playhead: Playhead::new(now, me.tick, &catalogue),
            catalogue,
            remotes: BTreeMap::new(),
            projectiles: Projectiles::default(),
            outbox: Outbox::default(),
            unsent: VecDeque::new(),
            events: VecDeque::new(),
            stats: Stats::default(),
            last_update: None,
            watched: false,
            report: None,
            next_report: now,
        };
        std::iter::once(me).chain(others).for_each(|player| session.add(player, false));
        Ok(session)
    }

    /// The player's own actor.
    pub fn me(&self) -> ActorId {
        self.me
    }

    /// What the server said about the game.
    pub fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    /// Counts since the login.
    pub fn stats(&self) -> Stats {
        Stats { skill_orders_unacknowledged: self.outbox.unacknowledged_skills(), ..self.stats }
    }

    /// Takes a message from the stream or from a datagram.
    pub fn handle(&mut self, now: Duration, message: ServerMessage) {
        match message.body {
            Some(server_message::Body::Update(update)) => self.handle_update(now, update),
            Some(server_message::Body::Online(wire::PlayerOnlineSync {
                in_or_out,
                player: Some(player),
                view_only,
            })) => {
                let actor = player.actor_id.into();
                if in_or_out {
                    self.add(player, !view_only);
                } else if self.remotes.remove(&actor).is_some() {
                    self.note(Event::Went { actor, quit: !view_only });
                }
            }
            Some(server_message::Body::Verdict(verdict)) => self.note(Event::Verdict(verdict)),
            Some(server_message::Body::Custom(message)) => self.note(Event::Message(message)),
            Some(server_message::Body::Details(details)) => {
                if let Some(remote) = self.remotes.get_mut(&details.actor_id.into()) {
                    remote.hear_details(details, &self.catalogue);
                }
            }
            Some(server_message::Body::Reloaded(mut game)) => {
                let role = game.my_player.take().unwrap_or_default().role;
                if let Ok(catalogue) = Catalogue::new(*game, &role) {
                    self.catalogue = catalogue;
                    self.note(Event::Reloaded);
                }
            }
            _ => {}
        }
    }

    fn handle_update(&mut self, now: Duration, update: wire::WorldUpdate) {
        if self.last_update.replace(update.number) != Some(update.number) {
            self.stats.updates += 1;
        }
        self.outbox.acknowledge(update.acknowledged);
        self.watched = update.watched;
        self.playhead.hear(now, update.tick, update.speed);
        let (drawn, interval) = (self.playhead.tick(), self.catalogue.ticks_per_update());
        for actor in &update.actors {
            // An update can overtake the news that an actor came, or lag the news that it went.
            if let Some(remote) = self.remotes.get_mut(&actor.actor_id.into()) {
                remote.hear(update.tick, actor, drawn, interval);
            }
        }
        self.projectiles.hear(update.tick, update.projectiles, &self.catalogue);
    }

    fn add(&mut self, player: wire::PlayerInfo, joined: bool) {
        let actor = player.actor_id.into();
        self.remotes.insert(actor, Remote::new(player, &self.catalogue));
        self.note(Event::Came { actor, joined });
    }

    fn note(&mut self, event: Event) {
        if self.events.len() == MOST_EVENTS {
            self.events.pop_front();
            self.stats.events_dropped += 1;
        }
        self.events.push_back(event);
    }

    /// The oldest event that has not been handed out.
    pub fn poll_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    /// Gives the player's actor an order. It is sent again until the server acknowledges it, and acts once.
    pub fn order(&mut self, order: Order) -> Result<(), Error> {
        let mut message = wire::PlayerOrder::from(order);
        match order {
            _ if !order.is_sound() => return Err(Error::UnsoundOrder),
            Order::Skill { skill, .. } if !self.catalogue.can_order(skill) => {
                return Err(Error::UnknownSkill(skill));
            }
            Order::Skill { .. } => {
                self.stats.skill_orders += 1;
                message.drawn_tick = self.playhead.drawn_tick();
            }
            Order::Release { .. } => message.drawn_tick = self.playhead.drawn_tick(),
            Order::Stop | Order::Move { .. } | Order::Jump => {}
        }
        self.outbox.push(message);
        Ok(())
    }

    /// Sends the game's own rules a message. Messages arrive once, and in order.
    pub fn send(&mut self, name: &str, data: &[u8]) -> Result<(), Error> {
        if name.chars().count() > MAX_NAME_CHARS || data.len() > MAX_CUSTOM_BYTES {
            return Err(Error::MessageTooLarge);
        } else if self.unsent.len() == MOST_UNSENT {
            return Err(Error::Backlog);
        }
        self.unsent.push_back(CustomMessage { name: name.into(), data: data.to_vec().into() });
        Ok(())
    }

    /// The next message to write to the stream.
    pub fn poll_stream(&mut self) -> Option<ClientMessage> {
        self.unsent.pop_front().map(|message| client_message::Body::Custom(message).into())
    }

    /// What to draw at `now`: every actor in view, moving smoothly, a little behind the newest update.
    pub fn draw(&mut self, now: Duration) -> Picture {
        let tick = self.playhead.advance(now);
        let actors = self.remotes.iter_mut().map(|(&id, remote)| remote.draw(id, tick, &self.catalogue)).collect();
        Picture { tick, me: self.me, actors, projectiles: self.projectiles.draw(tick, &self.catalogue) }
    }

    /// Says where the game really drew the actors, for the viewer's ghosts. It costs nothing while nobody looks.
    pub fn report_drawn(&mut self, now: Duration, poses: impl IntoIterator<Item = (ActorId, Pose)>) {
        if !self.watched || now < self.next_report {
            return;
        }
        self.next_report = (self.next_report + Duration::from_secs(1) / self.catalogue.tick_rate).max(now);
        let mut poses: Vec<_> = poses.into_iter().collect();
        let centre = poses.iter().find(|(id, _)| *id == self.me).map(|(_, pose)| pose.pos).unwrap_or_default();
        poses.sort_unstable_by(|(_, a), (_, b)| {
            a.pos.distance_squared(centre).total_cmp(&b.pos.distance_squared(centre))
        });
        let actors = poses.into_iter().take(MAX_DRAWN_ACTORS).map(|(id, pose)| wire::DrawnActor {
            actor_id: id.into(),
            transform: Some(pose.pos.into()),
            direction: pose.yaw,
        });
        self.report = Some(wire::Drawn { tick: self.playhead.tick(), actors: actors.collect() });
    }

    /// The next message to send as a datagram.
    pub fn poll_transmit(&mut self, now: Duration) -> Option<ClientMessage> {
        let orders = self.outbox.poll(now).map(client_message::Body::Orders);
        orders.or_else(|| self.report.take().map(client_message::Body::Drawn)).map(ClientMessage::from)
    }
}
