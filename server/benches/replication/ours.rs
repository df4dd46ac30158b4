//! A room with clients of the compact encoding. One is a real session, and the others only acknowledge.

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use hitframe::room::{ConnectionId, Inbound, Mail, Room, Secret};
use hitframe::{ActorId, GameRules, Join, Order, Pose, Rulebook, World};
use hitframe_client::{Login, Session};
use hitframe_shared::compact::{Bits, Header, Reader};
use hitframe_shared::wire::{ClientMessage, OrderBatch, Receipt, ServerMessage, client_message, server_message};
use hitframe_sim::Command;
use prost::Message;
use serde::{Deserialize, Serialize};

use crate::measure::cpu_seconds;
use crate::workload::{DATAGRAM_BYTES, Delivered, Replication, SPEED, UPDATE_RATE, Work};

const TICKS_PER_UPDATE: u32 = 2;
/// How far the real client's picture may be from the truth, in metres.
const TOLERANCE: f32 = 0.02;

/// Puts each newcomer in its place.
#[derive(Clone, Serialize, Deserialize)]
struct Usher(Vec<[f32; 2]>);

impl GameRules for Usher {
    fn join(&mut self, world: &World, join: &mut Join) -> Result<(), String> {
        let [x, z] = self.0[world.actor_count()];
        join.at = Some(Pose { pos: [x, 0.0, z].into(), yaw: 0.0 });
        Ok(())
    }
}

pub struct Ours {
    room: Room,
    beat: u64,
    mail: Vec<Mail>,
    session: Option<Session>,
    /// Encoded, by client.
    receipts: Vec<Bytes>,
    in_view: Vec<usize>,
    simulated: f64,
}

impl Ours {
    fn now(&self) -> Duration {
        Duration::from_secs(self.beat) / (TICKS_PER_UPDATE * UPDATE_RATE)
    }

    fn read_stream(&mut self, client: usize, mut stream: &[u8]) {
        while !stream.is_empty() {
            let message = ServerMessage::decode_length_delimited(&mut stream).expect("the server wrote it");
            match &message.body {
                Some(server_message::Body::LoginRes(answer)) => {
                    self.in_view[client] = answer.other_players.len() + 1;
                    if client == 0 {
                        self.session = Session::new(self.now(), *answer.clone(), Duration::ZERO, None).ok();
                        self.session.iter_mut().for_each(|session| session.set_prediction(false));
                    }
                }
                Some(server_message::Body::Online(sync)) if sync.in_or_out => self.in_view[client] += 1,
                Some(server_message::Body::Online(_)) => self.in_view[client] -= 1,
                _ => {}
            }
            if let Some(session) = self.session.as_mut().filter(|_| client == 0) {
                session.handle_stream(message).expect("the server wrote it");
            }
        }
    }

    /// A copy of the real client draws on until it has caught up with the newest update.
    fn check(&self) {
        let Some(mut session) = self.session.clone() else { panic!("the real client was refused") };
        let (world, step) = (self.room.world(), Duration::from_micros(50));
        let mut pictures = (0..).map(|count| session.draw(self.now() + step * count));
        let picture = pictures.find(|picture| picture.tick > world.tick().0 as f64 - 0.004).expect("it has no end");
        for drawn in &picture.actors {
            let truth = world.actor(drawn.id).expect("nobody leaves").motor.pose().pos;
            assert!(drawn.pose.pos.distance(truth) < TOLERANCE, "{drawn:?} is truly at {truth}");
        }
    }
}

impl Replication for Ours {
    fn new(work: Work, places: &[[f32; 2]]) -> Self {
        // Views are a tenth wider for those who are leaving, so this gives as many in view as the peer has.
        let range = work.range.map_or(1e4, |range| range / 1.035);
        let settings = format!("send_rate = {UPDATE_RATE}\nview_range = {range}\nsend_budget = 0");
        let roles = format!("name,hp,run_speed,body\nrunner,100,{SPEED},capsule 0.3 1.8");
        let files = [
            ("game.toml", &*settings),
            ("roles.csv", &roles),
            ("skills.csv", "id,name"),
            ("timeline.csv", "skill,kind"),
        ];
        let pack = Arc::new(hitframe_bake::bake_texts(&files).expect("the game is valid"));
        let mut room = Room::new(pack, Rulebook::new(Usher(places.into())), 0).expect("it has no monsters");
        for client in 0..work.clients as u64 {
            let (login, secret) = (Session::login(Login::default(), None), Secret([0; 16]));
            room.receive(ConnectionId(client), Inbound::Login { login, datagram_bytes: DATAGRAM_BYTES, secret });
        }
        for _ in work.clients..work.actors {
            room.apply(&Command::Join(Join::default())).expect("the world has room");
        }
        let (beat, mail, session, receipts, simulated) = Default::default();
        Self { room, beat, mail, session, receipts, in_view: vec![0; work.clients], simulated }
    }

    fn place(&self, actor: usize) -> [f32; 2] {
        let pos = self.room.world().actor(ActorId::first_in(actor)).expect("nobody leaves").motor.pose().pos;
        [pos.x, pos.z]
    }

    fn run(&mut self, yaws: &[f32]) {
        for (slot, &yaw) in yaws.iter().enumerate() {
            let order = Command::Order { actor: ActorId::first_in(slot), order: Order::run(yaw), rewind_ms: 0.0 };
            self.room.apply(&order).expect("anyone can run");
        }
    }

    fn replicate(&mut self) {
        let (round_trip, arrived) = (Duration::ZERO, self.now());
        for (receipt, client) in self.receipts.drain(..).zip(0..) {
            let message = ClientMessage::decode(receipt).expect("it was just encoded");
            self.room.receive(ConnectionId(client), Inbound::Message { message, round_trip, arrived });
        }
        for _ in 0..TICKS_PER_UPDATE {
            // The last lap is taken when the hits are done, and all that follows is replication.
            let (start, mut laps) = (cpu_seconds(), 0);
            self.beat += 1;
            self.room.beat(self.beat, &mut self.mail, || {
                laps += 1;
                self.simulated += if laps == 3 { cpu_seconds() - start } else { 0.0 };
                0.0
            });
        }
    }

    fn take_simulated_seconds(&mut self) -> f64 {
        std::mem::take(&mut self.simulated)
    }

    fn deliver(&mut self) -> Delivered {
        let (mut bytes, now) = (0, self.now());
        for Mail { to: ConnectionId(client), stream, datagrams, .. } in std::mem::take(&mut self.mail) {
            let stream = stream.concat();
            bytes += stream.len() + datagrams.iter().map(Bytes::len).sum::<usize>();
            self.read_stream(client as usize, &stream);
            if let Some(session) = self.session.as_mut().filter(|_| client == 0) {
                datagrams.iter().for_each(|datagram| session.handle_datagram(now, datagram));
            }
            let Some(header) = datagrams.last().and_then(|last| Header::read(&mut Reader::new(last), 0)) else {
                continue;
            };
            let [low, middle, high] = header.sequence;
            let receipt =
                Some(Receipt { newest: u32::from_le_bytes([low, middle, high, 0]).into(), ..Receipt::default() });
            let message = ClientMessage::from(client_message::Body::Orders(OrderBatch { orders: Vec::new(), receipt }));
            self.receipts.push(message.encode_to_vec().into());
        }
        if self.beat.is_multiple_of(100) {
            self.check();
        }
        Delivered { bytes, visible: self.in_view.iter().sum() }
    }
}
