//! A room, client cores, and seeded bad links between them.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use bytes::Buf;
use hitframe::room::{ConnectionId, Inbound, Room};
use hitframe_client::{Link, Pipe, Session};
use hitframe_shared::ActorId;
use hitframe_shared::wire::{ClientMessage, Login, PlayerOrder, ServerMessage, client_message, server_message};
use hitframe_sim::Actor;
use prost::Message;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

pub const BEAT: Duration = Duration::from_nanos(16_666_667);
pub const DATAGRAM_BYTES: usize = 600;

#[derive(Clone)]
enum Packet {
    Up(usize, ClientMessage),
    Down(usize, ServerMessage),
}

#[derive(Default)]
pub struct Seat {
    pub link: Link,
    pub session: Option<Session>,
    /// All that has arrived.
    pub heard: Vec<server_message::Body>,
    pub closed: bool,
    /// Up, then down.
    pipes: Vec<Pipe<Packet>>,
}

pub struct Rig {
    pub room: Room,
    pub seats: Vec<Seat>,
    pub now: Duration,
    in_flight: BTreeMap<(Duration, usize), Packet>,
    sent: usize,
    random: Pcg32,
}

pub fn lagging(round_trip_ms: u64, jitter_ms: u64, loss: f64) -> Link {
    Link {
        round_trip: Duration::from_millis(round_trip_ms),
        jitter: Duration::from_millis(jitter_ms),
        loss,
        duplication: loss,
        ..Link::default()
    }
}

impl Rig {
    pub fn new(settings: &str, bots: usize, seed: u64) -> Self {
        let pack = hitframe_bake::bake_texts(&[
            ("game.toml", settings),
            (
                "roles.csv",
                "name,hp,walk_speed,run_speed,body,skills,run_animation\nknight,100,2,5,capsule 0.3 1.8,poke tap,Sprint\npost,50,0,0,cylinder 0.1 2,,",
            ),
            ("skills.csv", "id,name,frames,animation\n1,poke,30,Poke_01\n2,tap,1,\n3,unused,1,"),
            ("timeline.csv", "skill,kind,from,to,shape,offset,damage,stun\npoke,hit,10,12,sphere 0.5,0 1 2.5,60,10"),
        ]);
        let (room, random) =
            (Room::new(Arc::new(pack.unwrap()), Default::default(), bots).unwrap(), Pcg32::seed_from_u64(seed));
        Self { room, seats: Vec::new(), now: Duration::ZERO, in_flight: BTreeMap::new(), sent: 0, random }
    }

    /// Sends a login and waits for its answer.
    pub fn offer(&mut self, login: Login, datagram_bytes: usize, link: Link) -> usize {
        let seat = self.seats.len();
        let pipes = [(); 2].map(|()| Pipe::new(Link { seed: self.random.random(), ..link })).into();
        self.seats.push(Seat { link, pipes, ..Seat::default() });
        self.room.receive(ConnectionId(seat as u64), Inbound::Login { login, datagram_bytes });
        while self.seats[seat].heard.is_empty() {
            self.run(1);
        }
        seat
    }

    pub fn join(&mut self, name: &str, link: Link) -> usize {
        self.offer(Login { name: name.into(), want_notices: true, ..Login::default() }, DATAGRAM_BYTES, link)
    }

    pub fn leave(&mut self, seat: usize) {
        self.room.receive(ConnectionId(seat as u64), Inbound::Closed);
    }

    pub fn session(&mut self, seat: usize) -> &mut Session {
        self.seats[seat].session.as_mut().unwrap()
    }

    pub fn id(&self, seat: usize) -> ActorId {
        self.seats[seat].session.as_ref().unwrap().me()
    }

    pub fn actor(&self, seat: usize) -> &Actor {
        self.room.world().actor(self.id(seat)).unwrap()
    }

    pub fn draw(&mut self, seat: usize) -> hitframe_client::Picture {
        let now = self.now;
        self.session(seat).draw(now)
    }

    /// Hands a message straight to the room, past the client's core and the link.
    pub fn inject(&mut self, seat: usize, body: client_message::Body) {
        let round_trip = self.seats[seat].link.round_trip;
        self.room.receive(ConnectionId(seat as u64), Inbound::Message { message: body.into(), round_trip });
    }

    pub fn inject_order(&mut self, seat: usize, order: PlayerOrder) {
        self.inject(seat, client_message::Body::Order(order));
    }

    pub fn run(&mut self, beats: usize) {
        for _ in 0..beats {
            for seat in 0..self.seats.len() {
                while let Some(message) =
                    self.seats[seat].session.as_mut().and_then(|session| session.poll_transmit(self.now))
                {
                    self.send_datagram(seat, message.encoded_len(), Packet::Up(seat, message));
                }
            }
            self.now += BEAT;
            self.deliver();
            let mut batch = Vec::new();
            self.room.beat(&mut batch, || 0.0);
            for mail in batch {
                let (seat, stream) = (mail.to.0 as usize, mail.stream.concat());
                let mut stream = &stream[..];
                while stream.has_remaining() {
                    let message = ServerMessage::decode_length_delimited(&mut stream).unwrap();
                    self.send(self.seats[seat].link.round_trip / 2, Packet::Down(seat, message));
                }
                for datagram in mail.datagrams {
                    assert!(datagram.len() <= DATAGRAM_BYTES);
                    self.send_datagram(
                        seat,
                        datagram.len(),
                        Packet::Down(seat, ServerMessage::decode(&*datagram).unwrap()),
                    );
                }
                self.seats[seat].closed |= mail.close;
            }
            self.deliver();
        }
    }

    fn send_datagram(&mut self, seat: usize, bytes: usize, packet: Packet) {
        let Seat { link, pipes, .. } = &mut self.seats[seat];
        let pipe = &mut pipes[usize::from(matches!(packet, Packet::Down(..)))];
        pipe.link = *link;
        pipe.push(self.now, bytes, packet);
        for (due, packet) in Vec::from_iter(std::iter::from_fn(|| pipe.pop(Duration::MAX))) {
            self.send(due - self.now, packet);
        }
    }

    fn send(&mut self, delay: Duration, packet: Packet) {
        self.sent += 1;
        self.in_flight.insert((self.now + delay, self.sent), packet);
    }

    fn deliver(&mut self) {
        while let Some(entry) = self.in_flight.first_entry().filter(|entry| entry.key().0 <= self.now) {
            match entry.remove_entry() {
                (_, Packet::Up(seat, message)) => self.inject(seat, message.body.unwrap()),
                ((time, _), Packet::Down(seat, message)) => {
                    let Seat { session, heard, .. } = &mut self.seats[seat];
                    match (message.body.clone().unwrap(), &mut *session) {
                        (server_message::Body::LoginRes(answer), _) => *session = Session::new(time, *answer).ok(),
                        (_, Some(session)) => session.handle(time, message.clone()),
                        (_, None) => continue,
                    }
                    heard.extend(message.body);
                }
            }
        }
    }
}
