//! Picks what each client needs to know.
//!
//! An actor is listed in the update in which it changes or comes into view, and in the next few. Apart from that it is
//! listed in turn, a few times a second. So a client that only reads what arrives heals from any loss.

use std::ops::Range;

use glam::{Vec3, Vec3Swizzles};
use hitframe_shared::ActorId;
use hitframe_shared::geometry::{Circle, Grid};
use hitframe_shared::pack::Rules;
use hitframe_shared::wire::{
    self, PlayerInfo, PlayerOnlineSync, ServerMessage, ServerOrder, WorldUpdate, server_message,
};
use hitframe_sim::{Actor, World};
use prost::Message;

use super::datagrams::{Datagrams, encode_actor, encode_projectile};
use super::records::Record;
use super::{Mail, Room};

/// How many updates in a row list a change.
const REPEATS: u64 = 3;
const TURNS_PER_SECOND: u32 = 3;

/// The actors that one client has been told about, each with the update in which it came into view.
#[derive(Clone, Debug, Default)]
pub struct View(Vec<(ActorId, u64)>);

impl View {
    pub fn actors(&self) -> impl Iterator<Item = ActorId> {
        self.0.iter().map(|&(id, _)| id)
    }
}

#[derive(Debug)]
pub struct Replication {
    /// The number of the next update. Updates go on in a pause.
    update: u64,
    /// By slot.
    records: Vec<Record>,
    /// Each actor's and projectile's entry in an update, encoded once for all clients.
    encoded: Vec<u8>,
    places: Grid<(Vec3, ActorId)>,
    projectiles: Grid<(Vec3, Range<usize>)>,
    /// Those who quit since the last update.
    quitters: Vec<PlayerInfo>,
    /// By slot: the view that is being replaced. Empty between clients.
    old_view: Vec<Option<(ActorId, u64)>>,
    spare_view: View,
    scratch: ServerOrder,
}

fn grid<T>(rules: &Rules) -> Grid<T> {
    Grid::new((rules.view_range / 2.0).max(1.0))
}

fn filed<T>(pos: Vec3, item: T) -> (Circle, (Vec3, T)) {
    (Circle { centre: pos.xz(), radius: 0.0 }, (pos, item))
}

impl Replication {
    pub fn new(rules: &Rules) -> Self {
        let (records, encoded, quitters, old_view, spare_view, scratch) = Default::default();
        Self {
            update: 1,
            records,
            encoded,
            places: grid(rules),
            projectiles: grid(rules),
            quitters,
            old_view,
            spare_view,
            scratch,
        }
    }

    pub fn reload(&mut self, rules: &Rules) {
        (self.places, self.projectiles) = (grid(rules), grid(rules));
        self.records.iter_mut().for_each(|record| record.forget_details(self.update));
    }

    /// What a player sees as it logs in.
    pub fn first_view(&mut self, world: &World, viewer: ActorId) -> View {
        let eye = world.actor(viewer).map(|actor| actor.motor.pose().pos).unwrap_or_default();
        let seen = world.actors().filter(|actor| in_range(world, eye, actor.motor.pose().pos));
        View(seen.map(|actor| (actor.id, self.update - 1)).collect())
    }

    /// All that a client is told about `actor` as it comes into view.
    pub fn info(&mut self, world: &World, actor: ActorId) -> Option<PlayerInfo> {
        world.actor(actor).map(|actor| self.follow(world, actor).info(world))
    }

    fn follow(&mut self, world: &World, actor: &Actor) -> &mut Record {
        if self.records.len() <= actor.id.slot() {
            self.records.resize(actor.id.slot() + 1, Record::default());
        }
        let record = &mut self.records[actor.id.slot()];
        if ![0, actor.id.into()].contains(&record.state.actor_id) {
            self.quitters.push(record.info(world));
        }
        record.follow(world, actor, self.update, &mut self.scratch);
        record
    }

    fn survey(&mut self, world: &World) {
        let mut encoded = std::mem::take(&mut self.encoded);
        encoded.clear();
        for actor in world.actors() {
            let record = self.follow(world, actor);
            record.bytes = encode_actor(&record.state, &mut encoded);
        }
        for record in &mut self.records {
            if record.state.actor_id != 0 && world.actor(record.state.actor_id.into()).is_none() {
                self.quitters.push(std::mem::take(record).info(world));
            }
        }
        self.quitters.sort_by_key(|quitter| quitter.actor_id);
        self.places.refile(world.actor_count(), world.actors().map(|actor| filed(actor.motor.pose().pos, actor.id)));
        let pack = world.pack();
        let flying = world.projectiles().iter().map(|flying| {
            let message = wire::Projectile {
                id: flying.id,
                owner: flying.owner().into(),
                skill_id: pack[flying.skill].id.0,
                name: flying.shot(pack).name.clone(),
                position: Some(flying.position(pack).into()),
                velocity: Some(flying.velocity(pack).into()),
            };
            filed(flying.position(pack), encode_projectile(&message, &mut encoded))
        });
        self.projectiles.refile(world.projectiles().len(), flying);
        self.encoded = encoded;
        self.old_view.resize(self.records.len(), None);
    }

    /// Brings `view` up to date. Comings and goings are added to `stream`, and the actors to list to `datagrams`.
    fn serve(&mut self, world: &World, eye: Vec3, view: &mut View, stream: &mut Vec<u8>, datagrams: &mut Datagrams) {
        let old = std::mem::replace(view, std::mem::take(&mut self.spare_view));
        view.0.clear();
        for &(id, since) in &old.0 {
            if world.actor(id).is_some() {
                self.old_view[id.slot()] = Some((id, since));
            } else if let Ok(index) = self.quitters.binary_search_by_key(&id.into(), |quitter| quitter.actor_id) {
                announce(stream, false, self.quitters[index].clone(), false);
            }
        }
        let rules = &world.pack().rules;
        let turn_period = u64::from((rules.updates_per_second() / TURNS_PER_SECOND).max(1));
        let sight = Circle { centre: eye.xz(), radius: rules.view_range };
        self.places.near(sight, None, |&(pos, id)| {
            if !in_range(world, eye, pos) {
                return;
            }
            let (record, known) = (&self.records[id.slot()], self.old_view[id.slot()].take());
            if known.is_none() {
                announce(stream, true, record.info(world), record.appeared != self.update);
            } else if record.detailed == self.update {
                write(stream, server_message::Body::Details(record.details(world)));
            }
            let since = known.map_or(self.update, |(_, since)| since);
            view.0.push((id, since));
            let its_turn = (self.update + id.slot() as u64).is_multiple_of(turn_period);
            if record.changed.max(since) + REPEATS > self.update || its_turn {
                datagrams.add(&self.encoded[record.bytes.clone()]);
            }
        });
        for id in old.actors().filter(|&id| world.actor(id).is_some()) {
            if self.old_view[id.slot()].take().is_some() {
                announce(stream, false, self.records[id.slot()].info(world), true);
            }
        }
        self.projectiles.near(sight, None, |(pos, bytes)| {
            if in_range(world, eye, *pos) {
                datagrams.add(&self.encoded[bytes.clone()]);
            }
        });
        self.spare_view = old;
    }
}

impl Room {
    pub(super) fn send_updates(&mut self, mail: &mut Vec<Mail>) {
        if !self.players.is_empty() {
            self.replication.survey(&self.world);
        }
        let (tick, speed, watched) = (self.world.tick().0, self.run_control.pace(), self.watched);
        for (&to, player) in &mut self.players {
            let Some(eye) = self.world.actor(player.actor).map(|actor| actor.motor.pose().pos) else { continue };
            let header = WorldUpdate {
                tick,
                speed,
                watched,
                number: self.replication.update as u32,
                acknowledged: player.intake.acknowledged(),
                ..WorldUpdate::default()
            };
            let (mut stream, mut datagrams) = (Vec::new(), Datagrams::new(&header, player.datagram_bytes));
            self.replication.serve(&self.world, eye, &mut player.view, &mut stream, &mut datagrams);
            let stream = if stream.is_empty() { Vec::new() } else { vec![stream.into()] };
            mail.push(Mail { to, stream, datagrams: datagrams.finish(), close: false });
        }
        self.replication.quitters.clear();
        self.replication.update += 1;
    }
}

fn in_range(world: &World, eye: Vec3, pos: Vec3) -> bool {
    eye.distance_squared(pos) <= world.pack().rules.view_range.powi(2)
}

fn announce(stream: &mut Vec<u8>, in_or_out: bool, player: PlayerInfo, view_only: bool) {
    write(stream, server_message::Body::Online(PlayerOnlineSync { in_or_out, player: Some(player), view_only }));
}

fn write(stream: &mut Vec<u8>, body: server_message::Body) {
    ServerMessage::from(body).encode_length_delimited(stream).expect("a vector grows as needed");
}
