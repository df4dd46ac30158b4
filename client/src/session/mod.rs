//! The client's core: messages and the time go in, messages and pictures come out.

mod actors;
mod arrivals;
mod catalogue;
mod clock;
mod drawing;
mod events;
mod messages;
mod outbox;
mod picture;
mod playhead;
mod prediction;
mod projectiles;
mod sending;
mod smoothing;
mod stats;
mod stream;
mod track;
mod updates;

use std::time::Duration;

use hitframe_shared::compact::{self, Own};
use hitframe_shared::motion::Blocker;
use hitframe_shared::wire::{self, Login, LoginRes};
use hitframe_shared::{ActorId, Order, Tick};

use actors::Actors;
use arrivals::Arrivals;
pub use catalogue::Catalogue;
use clock::Clock;
use events::Events;
pub use events::{Event, Touch};
use messages::Messages;
use outbox::Outbox;
pub use picture::{ActorPicture, Picture, ProjectilePicture};
use playhead::{Anchor, Playheads};
use prediction::{Prediction, Scene};
use projectiles::Projectiles;
pub use smoothing::Smoothing;
pub use stats::Stats;

use crate::Error;

/// One player's view of a server. Times are durations since any fixed moment, and never go back.
#[derive(Clone, Debug)]
pub struct Session {
    me: ActorId,
    catalogue: Catalogue,
    epoch: u32,
    secret: Vec<u8>,
    predicts: bool,
    smoothing: Smoothing,

    clock: Clock,
    playheads: Playheads,
    arrivals: Arrivals,
    /// The beat of the newest status.
    status_beat: u64,
    actors: Actors,
    projectiles: Projectiles,
    /// Left out while it does not predict, and until the server has sent a state to start from.
    prediction: Option<Prediction>,
    events: Events,
    stats: Stats,

    outbox: Outbox,
    /// The move order that the player holds.
    held: Order,
    messages: Messages,
    watched: bool,
    report: Option<wire::Drawn>,
    next_report: Duration,

    drawn_at: Duration,
    /// The tick in which the own actor's animation began, and how far into it the last picture was.
    own_animation: (u64, f32),
    blocker: Blocker,
}

impl Session {
    /// `login` as the SDK sends it. The pack of a `known` catalogue is not sent again, if the server still runs that.
    pub fn login(login: Login, known: Option<&Catalogue>) -> Login {
        Login {
            compact: compact::VERSION,
            want_resume: true,
            have_pack: known.map_or(0, Catalogue::pack_hash),
            ..login
        }
    }

    /// Starts from the server's answer to that login, and the transport's idea of the `round_trip`.
    pub fn new(
        now: Duration,
        answer: LoginRes,
        round_trip: Duration,
        known: Option<&Catalogue>,
    ) -> Result<Self, Error> {
        if !answer.result {
            return Err(Error::Refused(answer.reason));
        }
        let catalogue = Catalogue::new(&answer, known)?;
        let me = answer.my_player.unwrap_or_default();
        // The answer leaves with the next beat.
        let clock = Clock::new(now, (answer.beat as f64 + 1.0) / f64::from(catalogue.tick_rate), round_trip);
        let mut session = Self {
            me: me.actor_id.into(),
            epoch: answer.epoch,
            secret: answer.resume.into(),
            predicts: true,
            smoothing: Smoothing::default(),
            playheads: Playheads::new(clock.seconds(now), Anchor { tick: me.tick, beat: answer.beat, speed: 1.0 }),
            clock,
            arrivals: Arrivals::default(),
            status_beat: answer.beat,
            actors: Actors::default(),
            projectiles: Projectiles::default(),
            prediction: Own::motor_in(&answer.own, &catalogue.pack).map(|motor| Prediction::new(Tick(me.tick), motor)),
            catalogue,
            events: Events::default(),
            stats: Stats::default(),
            outbox: Outbox::after(answer.acknowledged),
            held: Order::Stop,
            messages: Messages::after(answer.messages_taken),
            watched: false,
            report: None,
            next_report: now,
            drawn_at: now,
            own_animation: (0, 0.0),
            blocker: Blocker::default(),
        };
        session.actors.complete = Tick(me.tick);
        std::iter::once(me).chain(answer.other_players).for_each(|player| session.add(player, false));
        Ok(session)
    }

    /// The login with which a new connection takes over this session's actor. It holds a secret.
    pub fn login_to_resume(&self) -> Login {
        Self::login(Login { resume: self.secret.clone().into(), ..Login::default() }, Some(&self.catalogue))
    }

    /// Goes on from the answer to that login. Orders and messages that the old connection did not deliver still act, once.
    pub fn resume(&mut self, now: Duration, answer: LoginRes, round_trip: Duration) -> Result<(), Error> {
        let (acted, new) = (answer.acted, Self::new(now, answer, round_trip, Some(&self.catalogue))?);
        let old = std::mem::replace(self, new);
        (self.events, self.stats, self.outbox) = (old.events, old.stats, old.outbox);
        self.messages.take_over(old.messages);
        self.outbox.forget_acted(acted);
        self.smoothing = old.smoothing;
        self.set_prediction(old.predicts);
        // The server stops the actor of a player who is away.
        if old.held != Order::Stop {
            let _ = self.order(now, old.held);
        }
        self.events.release(f64::INFINITY);
        self.events.forget_cues();
        self.events.note(Event::Resumed);
        if self.catalogue.pack_hash() != old.catalogue.pack_hash() {
            self.events.note(Event::Reloaded);
        }
        for (actor, ..) in old.actors.iter().filter(|&(id, ..)| self.actors.get(id).is_none()) {
            self.events.note(Event::Went { actor, quit: false });
        }
        for (actor, ..) in self.actors.iter().filter(|&(id, ..)| old.actors.get(id).is_none()) {
            self.events.note(Event::Came { actor, joined: false });
        }
        Ok(())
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
        let skill_orders_unacknowledged = self.outbox.unacknowledged_skills();
        Stats { skill_orders_unacknowledged, events_dropped: self.events.dropped, ..self.stats }
    }

    /// The time since the server started, once a round trip has been measured. It slews and never jumps, and goes on in a pause.
    pub fn server_time(&self, now: Duration) -> Option<Duration> {
        Duration::try_from_secs_f64(self.clock.server_seconds(self.clock.seconds(now))?).ok()
    }

    /// With prediction off, the own actor is drawn like the others: an order shows after a round trip, and is never corrected.
    pub fn set_prediction(&mut self, predicts: bool) {
        self.predicts = predicts;
        self.prediction.take_if(|_| !predicts);
    }

    /// Sets how other actors are drawn.
    pub fn set_smoothing(&mut self, smoothing: Smoothing) -> Result<(), Error> {
        smoothing.is_sound().then(|| self.smoothing = smoothing).ok_or(Error::UnsoundSmoothing)
    }

    /// The oldest event that has not been handed out.
    pub fn poll_event(&mut self) -> Option<Event> {
        self.events.poll()
    }

    /// Moves the playheads to `now`, and predicts as far as they need.
    fn advance(&mut self, now: Duration) {
        let now = self.clock.seconds(now);
        let in_hand = 1 + u32::from(self.smoothing == Smoothing::Interpolate && self.arrivals.is_lossy(now));
        let in_skill = self.prediction.as_ref().is_some_and(|prediction| prediction.last().look.skill.is_some());
        self.playheads.advance(now, &self.clock, &self.catalogue, in_hand, in_skill);
        self.events.release(self.playheads.others);

        // One that is dropped starts again from the next state that the server sends.
        let (until, horizon) = (track::within(self.playheads.own).0, self.catalogue.horizon());
        self.prediction.take_if(|prediction| prediction.first_tick().after(horizon) < until);
        let Some(prediction) = &mut self.prediction else { return };
        let scene = Scene { me: self.me, catalogue: &self.catalogue, actors: &self.actors, outbox: &self.outbox };
        while prediction.last().tick < until {
            prediction.step(&scene, &mut self.blocker);
            self.events.predict(&self.catalogue.pack, self.me, prediction.last().tick, &prediction.last().look);
        }
    }
}
