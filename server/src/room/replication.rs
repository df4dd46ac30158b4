//! Picks what each client needs to know, and writes it in the plain protocol.
//!
//! An actor is listed in the update in which it changes or comes into view, and in the next few. Apart from that it is
//! listed in turn, a few times a second. So a client that only reads what arrives heals from any loss.

use std::ops::Range;

use glam::{Vec3, Vec3Swizzles};
use hitframe_shared::geometry::{Circle, Grid};
use hitframe_shared::pack::Rules;
use hitframe_shared::wire::{
    OrderType, PlayerInfo, PlayerOnlineSync, ServerMessage, ServerOrder, WorldUpdate, server_message,
};
use hitframe_shared::{ActorId, State};
use hitframe_sim::{Actor, World};
use prost::Message;

use super::datagrams::{Datagrams, encode_actor};
use super::{Mail, Room};

/// How many updates in a row list a change.
const REPEATS: u64 = 3;
const TURNS_PER_SECOND: u32 = 3;

/// What the last update knew about the actor in one slot.
#[derive(Clone, Debug, Default)]
struct Record {
    state: ServerOrder,
    /// Its place in `Replication::encoded`.
    bytes: Range<usize>,
    /// The updates in which it first appeared and last changed.
    appeared: u64,
    changed: u64,
}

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
    /// Counts updates, which go on in a pause.
    update: u64,
    view_range: f32,
    turn_period: u64,
    records: Vec<Record>,
    /// Each actor's entry in an update, encoded once for all clients.
    encoded: Vec<u8>,
    places: Grid<(Vec3, ActorId)>,
    /// Those who quit since the last update.
    quitters: Vec<PlayerInfo>,
    /// By slot: the view that is being replaced. Empty between clients.
    old_view: Vec<Option<(ActorId, u64)>>,
    spare_view: View,
}

impl Replication {
    pub fn new(rules: &Rules) -> Self {
        Self {
            update: 0,
            view_range: rules.view_range,
            turn_period: (rules.updates_per_second() / TURNS_PER_SECOND).max(1).into(),
            records: Vec::new(),
            encoded: Vec::new(),
            places: Grid::new((rules.view_range / 2.0).max(1.0)),
            quitters: Vec::new(),
            old_view: Vec::new(),
            spare_view: View::default(),
        }
    }

    /// What a player sees as it logs in.
    pub fn first_view(&self, world: &World, viewer: ActorId) -> View {
        let eye = world.actor(viewer).map(|actor| actor.motor.pose().pos).unwrap_or_default();
        let seen = world.actors().filter(|actor| in_range(eye, actor.motor.pose().pos, self.view_range));
        View(seen.map(|actor| (actor.id, self.update)).collect())
    }

    pub fn note_leaving(&mut self, world: &World, id: ActorId) {
        self.quitters.extend(world.actor(id).map(|actor| player_info(world, actor)));
    }

    fn survey(&mut self, world: &World) {
        self.update += 1;
        self.encoded.clear();
        let place = |actor: &Actor| {
            let pos = actor.motor.pose().pos;
            (Circle { centre: pos.xz(), radius: 0.0 }, (pos, actor.id))
        };
        self.places.refile(world.actor_count(), world.actors().map(place));
        self.quitters.sort_by_key(|quitter| quitter.actor_id);
        let mut state = ServerOrder::default();
        for actor in world.actors() {
            if self.records.len() <= actor.id.slot() {
                self.records.resize(actor.id.slot() + 1, Record::default());
            }
            let record = &mut self.records[actor.id.slot()];
            describe(world, actor, &mut state);
            if record.state != state {
                if record.state.actor_id != state.actor_id {
                    record.appeared = self.update;
                }
                std::mem::swap(&mut record.state, &mut state);
                record.changed = self.update;
            }
            record.bytes = encode_actor(&record.state, &mut self.encoded);
        }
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
        self.places.near(Circle { centre: eye.xz(), radius: self.view_range }, None, |&(pos, id)| {
            if !in_range(eye, pos, self.view_range) {
                return;
            }
            let record = &self.records[id.slot()];
            let since = self.old_view[id.slot()].take().map(|(_, since)| since).unwrap_or_else(|| {
                let player = world.actor(id).map(|actor| player_info(world, actor)).unwrap_or_default();
                announce(stream, true, player, record.appeared != self.update);
                self.update
            });
            view.0.push((id, since));
            let its_turn = (self.update + id.slot() as u64).is_multiple_of(self.turn_period);
            if record.changed.max(since) + REPEATS > self.update || its_turn {
                datagrams.add(&self.encoded[record.bytes.clone()]);
            }
        });
        for actor in old.actors().filter_map(|id| world.actor(id)) {
            if self.old_view[actor.id.slot()].take().is_some() {
                announce(stream, false, player_info(world, actor), true);
            }
        }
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
            let header =
                WorldUpdate { tick, speed, watched, acknowledged: player.intake.acknowledged(), actors: Vec::new() };
            let (mut stream, mut datagrams) = (Vec::new(), Datagrams::new(&header, player.datagram_bytes));
            self.replication.serve(&self.world, eye, &mut player.view, &mut stream, &mut datagrams);
            let stream = if stream.is_empty() { Vec::new() } else { vec![stream.into()] };
            mail.push(Mail { to, stream, datagrams: datagrams.finish(), close: false });
        }
        self.replication.quitters.clear();
    }
}

fn in_range(eye: Vec3, pos: Vec3, range: f32) -> bool {
    eye.distance_squared(pos) <= range * range
}

fn announce(stream: &mut Vec<u8>, in_or_out: bool, player: PlayerInfo, view_only: bool) {
    let news = server_message::Body::Online(PlayerOnlineSync { in_or_out, player: Some(player), view_only });
    ServerMessage::from(news).encode_length_delimited(stream).expect("a vector grows as needed");
}

/// Fills `message` in, keeping its string's memory.
fn describe(world: &World, actor: &Actor, message: &mut ServerOrder) {
    let (motor, mut state) = (&actor.motor, std::mem::take(&mut message.state));
    state.replace_range(.., motor.state().name());
    let order = match motor.state() {
        State::Walk => OrderType::Walk,
        State::Run => OrderType::Run,
        State::Skill => OrderType::Skill,
        State::Idle | State::Stunned | State::Dead => OrderType::Stop,
    };
    *message = ServerOrder {
        actor_id: actor.id.into(),
        order: order.into(),
        skill_id: motor.playing().map_or(0, |playing| world.pack()[playing.skill].id.0),
        direction: motor.pose().yaw,
        transform: Some(motor.pose().pos.into()),
        hp: actor.hp,
        state,
        started_tick: motor.state_started().0,
    };
}

pub fn player_info(world: &World, actor: &Actor) -> PlayerInfo {
    let mut doing = ServerOrder::default();
    describe(world, actor, &mut doing);
    let ServerOrder { actor_id, skill_id, direction, transform, hp, state, started_tick, .. } = doing;
    let (name, role) = (actor.name.to_string(), world.pack()[actor.motor.role()].name.clone());
    PlayerInfo {
        actor_id,
        name,
        role,
        transform,
        direction,
        hp,
        state,
        skill_id,
        started_tick,
        tick: world.tick().0,
        team: actor.team,
    }
}
