//! A world with its players: sessions, replication and run control. It has no I/O, thread or clock; a driver steps it.

mod catalogue;
mod intake;
mod logins;
mod mail;
mod notices;
mod players;
mod replication;
mod run_control;
mod silence;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hitframe_shared::frame::{ClientPicture, Control, Frame, Status, Timing};
use hitframe_shared::pack::Pack;
use hitframe_sim::{Command, Rejected, Rulebook, World};

use catalogue::Catalogue;
pub use logins::Secret;
pub use mail::{ConnectionId, Inbound, Mail};
use players::Player;
use replication::{Moment, Replication};
use run_control::RunControl;

use crate::bots::Residents;

/// One fight and everyone in it.
#[derive(Debug)]
pub struct Room {
    world: World,
    players: BTreeMap<ConnectionId, Player>,
    /// Those whose connection was lost, each with the beat up to which it can come back.
    absent: Vec<(u64, Player)>,
    residents: Residents,
    catalogue: Catalogue,
    replication: Replication,
    run_control: RunControl,
    /// Mail that is not part of an update.
    mail: Vec<Mail>,
    /// Counts up to the tick rate, in steps of the send rate.
    send_credit: u32,
    beat: u64,
    /// Counts the packs before this one.
    epoch: u32,
    watched: bool,
    timing: Timing,
    /// As they were at the last tick, so that a pause keeps what each client was then showing.
    pictures: Vec<ClientPicture>,
    reloads: u32,
    reload_error: Option<Arc<str>>,
}

impl Room {
    /// A room with its monsters, and `bots` that run inside it.
    pub fn new(pack: Arc<Pack>, rules: Rulebook, bots: usize) -> Result<Self, Rejected> {
        let mut world = World::with_rules(pack.clone(), rules);
        world.apply(&Command::StartSpawners)?;
        Ok(Self {
            residents: Residents::join(&mut world, bots)?,
            catalogue: Catalogue::new(&pack),
            replication: Replication::new(&pack),
            world,
            players: BTreeMap::new(),
            run_control: RunControl::default(),
            mail: Vec::new(),
            absent: Vec::new(),
            send_credit: 0,
            beat: 0,
            epoch: 0,
            watched: false,
            timing: Timing::default(),
            pictures: Vec::new(),
            reloads: 0,
            reload_error: None,
        })
    }

    /// The world.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Changes the world before its next tick.
    pub fn apply(&mut self, command: &Command) -> Result<(), Rejected> {
        self.world.apply(command)
    }

    /// Pauses, resumes, steps or slows the room.
    pub fn control(&mut self, control: Control) {
        self.run_control.apply(control);
    }

    /// Says whether a viewer is attached. Only then are misses worked out and clients asked what they draw.
    pub fn set_watched(&mut self, watched: bool) {
        if self.watched && !watched {
            self.players.values_mut().for_each(|player| player.picture = None);
        }
        self.watched = watched;
        self.world.set_watched(watched);
    }

    /// Takes what a connection brought. Logins and leaves act at once, even in a pause; orders wait for their tick.
    pub fn receive(&mut self, from: ConnectionId, inbound: Inbound) {
        match inbound {
            Inbound::Login { login, datagram_bytes, secret } => self.answer_login(from, &login, datagram_bytes, secret),
            Inbound::Message { message, round_trip, arrived } => self.take_message(from, message, round_trip, arrived),
            Inbound::Closed => self.log_out(from, false),
            Inbound::Lost => self.log_out(from, true),
        }
    }

    /// Call this once in each tick period, paused or not, with the `number` of periods since the clock started. It runs a
    /// tick if run control allows and returns whether it did, and adds to `mail` what is due to clients. `lap` gives the
    /// microseconds since it was last called.
    pub fn beat(&mut self, number: u64, mail: &mut Vec<Mail>, mut lap: impl FnMut() -> f32) -> bool {
        self.beat = number;
        self.give_up_on_the_absent();
        let ticks = self.run_control.next_beat_ticks();
        if ticks {
            self.give_orders();
            self.timing.orders_us = lap();
            self.world.run_motion();
            self.timing.motion_us = lap();
            self.world.run_hits();
            self.timing.hits_us = lap();
            self.replication.follow(&self.world);
            self.notify_verdicts();
            self.pictures.clear();
        }
        self.gather_pictures();
        self.forward_from_rules();
        mail.append(&mut self.mail);
        let rules = &self.world.pack().rules;
        self.send_credit += rules.updates_per_second();
        if self.send_credit >= rules.tick_rate {
            self.send_credit -= rules.tick_rate;
            let moment =
                Moment { beat: number, speed: self.run_control.pace(), watched: self.watched, epoch: self.epoch };
            self.replication.send(&self.world, moment, self.players.iter_mut(), mail);
        }
        ticks
    }

    /// In a pause, a client that was not asked before the pause adds what it shows now.
    fn gather_pictures(&mut self) {
        if self.watched && self.pictures.len() < self.players.len() {
            let shown: BTreeSet<_> = self.pictures.iter().map(|picture| picture.client).collect();
            let unseen = self.players.values().filter(|player| !shown.contains(&player.actor));
            self.pictures.extend(unseen.filter_map(|player| player.picture.clone()));
        }
    }

    /// How many clients' pictures the next [`frame`](Self::frame) holds.
    pub fn picture_count(&self) -> usize {
        self.pictures.len()
    }

    fn give_orders(&mut self) {
        for player in self.players.values_mut().chain(self.absent.iter_mut().map(|(_, player)| player)) {
            player.silence.watch(&mut self.world, player.actor);
            player.intake.give(&mut self.world, player.actor);
        }
        self.residents.give_orders(&mut self.world);
    }

    /// The tick, and how the room is running.
    pub fn status(&self) -> Status {
        Status {
            tick: self.world.tick(),
            clients: self.players.len() as u32,
            actors: self.world.actor_count() as u32,
            reloads: self.reloads,
            reload_failed: self.reload_error.is_some(),
            ..self.run_control.status()
        }
    }

    /// The last tick, for viewers.
    pub fn frame(&self) -> Frame {
        let (pictures, reload_error) = (self.pictures.clone(), self.reload_error.clone());
        Frame { status: self.status(), timing: self.timing, pictures, reload_error, ..self.world.frame() }
    }
}
