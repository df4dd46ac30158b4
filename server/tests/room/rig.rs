//! A room, clients, and seeded bad links between them, on virtual time.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use hitframe::Pack;
use hitframe::room::{ConnectionId, Inbound, Room, Secret};
use hitframe_client::{Error, Event, Link, Order, Picture, Pipe, Session};
use hitframe_shared::ActorId;
use hitframe_shared::wire::{ClientMessage, Login, PlayerOrder, ServerMessage, client_message, server_message};
use hitframe_sim::Actor;
use proptest::test_runner::{Config, RngSeed};
use prost::Message;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

pub const DATAGRAM_BYTES: usize = 1_100;
/// Clients get a turn this often in each beat.
const TURNS: u32 = 4;
/// About what QUIC adds to a datagram.
const PACKET_BYTES: usize = 36;

pub struct Seat {
    pub link: Link,
    /// Left out: it has the plain encoding, or was refused.
    pub session: Option<Session>,
    /// All that has arrived as Protobuf.
    pub heard: Vec<server_message::Body>,
    /// The size of each datagram that it was sent, and how many it has sent.
    pub sent_down: Vec<usize>,
    pub sent_up: usize,
    pub closed: bool,
    is_compact: bool,
    /// How far its session has got.
    time: Duration,
    round_trip: Duration,
    up: Pipe<Bytes>,
    down: Pipe<(Duration, Bytes)>,
    stream: VecDeque<(Duration, ServerMessage)>,
}

pub struct Rig {
    pub room: Room,
    pub seats: Vec<Seat>,
    pub now: Duration,
    pub beat: u64,
    random: Pcg32,
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..Config::default() }
}

/// A link that loses packets also doubles some.
pub fn lagging(round_trip_ms: u64, jitter_ms: u64, loss: f64) -> Link {
    let [round_trip, jitter] = [round_trip_ms, jitter_ms].map(Duration::from_millis);
    Link { round_trip, jitter, loss, duplication: loss, ..Link::default() }
}

pub fn yard(settings: &str) -> Pack {
    let roles = "name,hp,walk_speed,run_speed,body,skills,run_animation
knight,100,2,5,capsule 0.3 1.8,poke tap bolt,Sprint
post,50,0,0,cylinder 0.1 2,,";
    let timeline = "skill,kind,from,to,shape,offset,damage,stun,name,speed
poke,hit,10,12,sphere 0.5,0 1 2.5,60,10,,
poke,event,5,,,,,,whoosh,
tap,event,1,,,,,,click,
bolt,projectile,2,,sphere 0.1,0 1 0.5,1,,spark,10";
    let skills = "id,name,frames,animation\n1,poke,30,Poke_01\n2,tap,1,\n3,unused,1,\n4,bolt,10,";
    let files = [("game.toml", settings), ("roles.csv", roles), ("skills.csv", skills), ("timeline.csv", timeline)];
    hitframe_bake::bake_texts(&files).unwrap()
}

impl Rig {
    pub fn new(settings: &str, bots: usize, seed: u64) -> Self {
        Self::around(Room::new(Arc::new(yard(settings)), Default::default(), bots).unwrap(), seed)
    }

    pub fn around(room: Room, seed: u64) -> Self {
        Self { room, seats: Vec::new(), now: Duration::ZERO, beat: 0, random: Pcg32::seed_from_u64(seed) }
    }

    /// Sends a login, with no wait for its answer.
    pub fn knock(&mut self, login: Login, datagram_bytes: usize, link: Link) -> usize {
        let (seat, secret) = (self.seats.len(), Secret(self.random.random()));
        let (session, heard, sent_down, sent_up, closed, time, stream) = Default::default();
        let up = Pipe::new(Link { seed: self.random.random(), ..link });
        let down = Pipe::new(Link { seed: self.random.random(), ..link });
        let (is_compact, round_trip) = (login.compact != 0, link.round_trip);
        self.seats.push(Seat {
            link,
            session,
            heard,
            sent_down,
            sent_up,
            closed,
            is_compact,
            time,
            round_trip,
            up,
            down,
            stream,
        });
        self.room.receive(ConnectionId(seat as u64), Inbound::Login { login, datagram_bytes, secret });
        seat
    }

    /// Sends a login and waits for its answer.
    pub fn offer(&mut self, login: Login, datagram_bytes: usize, link: Link) -> usize {
        let seat = self.knock(login, datagram_bytes, link);
        while self.seats[seat].heard.is_empty() {
            self.run(1);
        }
        seat
    }

    /// A client on the SDK's core.
    pub fn join(&mut self, name: &str, link: Link) -> usize {
        self.join_as(name, "", link)
    }

    pub fn join_as(&mut self, name: &str, role: &str, link: Link) -> usize {
        let login = Login { name: name.into(), role: role.into(), ..Login::default() };
        self.offer(Session::login(login, None), DATAGRAM_BYTES, link)
    }

    /// A client that only has Protobuf.
    pub fn join_plainly(&mut self, name: &str, link: Link) -> usize {
        self.offer(Login { name: name.into(), want_notices: true, ..Login::default() }, DATAGRAM_BYTES, link)
    }

    /// Moves the session of `seat` to a new connection, whose seat it returns.
    pub fn resume(&mut self, seat: usize, link: Link) -> usize {
        let session = self.seats[seat].session.take().unwrap();
        let next = self.knock(session.login_to_resume(), DATAGRAM_BYTES, link);
        self.seats[next].session = Some(session);
        while self.seats[next].heard.is_empty() {
            self.run(1);
        }
        next
    }

    pub fn leave(&mut self, seat: usize) {
        self.room.receive(ConnectionId(seat as u64), Inbound::Closed);
    }

    pub fn session(&mut self, seat: usize) -> &mut Session {
        self.seats[seat].session.as_mut().unwrap()
    }

    pub fn id(&self, seat: usize) -> ActorId {
        let server_message::Body::LoginRes(answer) = &self.seats[seat].heard[0] else {
            panic!("the answer comes first")
        };
        answer.my_player.as_ref().unwrap().actor_id.into()
    }

    pub fn actor(&self, seat: usize) -> &Actor {
        self.room.world().actor(self.id(seat)).unwrap()
    }

    pub fn draw(&mut self, seat: usize) -> Picture {
        let now = self.now;
        self.session(seat).draw(now)
    }

    pub fn try_order(&mut self, seat: usize, order: Order) -> Result<(), Error> {
        let now = self.now;
        self.session(seat).order(now, order).inspect(|()| self.seats[seat].transmit(now))
    }

    pub fn order(&mut self, seat: usize, order: Order) {
        self.try_order(seat, order).unwrap();
    }

    pub fn events(&mut self, seat: usize) -> Vec<Event> {
        std::iter::from_fn(|| self.session(seat).poll_event()).collect()
    }

    /// Hands a message straight to the room, past the client's core and the link.
    pub fn inject(&mut self, seat: usize, body: client_message::Body) {
        let (round_trip, arrived) = (self.seats[seat].round_trip, self.now);
        self.room.receive(ConnectionId(seat as u64), Inbound::Message { message: body.into(), round_trip, arrived });
    }

    pub fn inject_order(&mut self, seat: usize, order: PlayerOrder) {
        self.inject(seat, client_message::Body::Order(order));
    }

    pub fn run(&mut self, beats: usize) {
        (0..beats).for_each(|_| self.run_beat(|_, _, _| ()));
    }

    /// Runs one beat, in which each session draws a `frame`. They do so at different moments.
    pub fn run_beat(&mut self, mut frame: impl FnMut(usize, &mut Session, Duration)) {
        let rate = self.room.world().pack().rules.tick_rate;
        for turn in 1..=TURNS {
            self.now = Duration::from_secs(self.beat * u64::from(TURNS) + u64::from(turn)) / (rate * TURNS);
            for (index, seat) in self.seats.iter_mut().enumerate() {
                seat.receive(self.now);
                if let Some(session) = seat.session.as_mut().filter(|_| index as u32 % TURNS == turn - 1) {
                    frame(index, session, self.now);
                }
                seat.transmit(self.now);
                while let Some((arrived, bytes)) = seat.up.pop(self.now) {
                    let (message, round_trip) = (ClientMessage::decode(bytes).unwrap(), seat.round_trip);
                    self.room.receive(ConnectionId(index as u64), Inbound::Message { message, round_trip, arrived });
                }
            }
        }
        self.beat += 1;
        let mut batch = Vec::new();
        self.room.beat(self.beat, &mut batch, || 0.0);
        for mail in batch {
            let seat = &mut self.seats[mail.to.0 as usize];
            seat.send_on_stream(self.now, &mail.stream.concat(), &mut self.random);
            seat.down.link = seat.link;
            for datagram in mail.datagrams {
                assert!(datagram.len() <= DATAGRAM_BYTES);
                seat.sent_down.push(datagram.len());
                seat.down.push(self.now, datagram.len() + PACKET_BYTES, (self.now, datagram));
            }
            seat.closed |= mail.close;
        }
        self.seats.iter_mut().for_each(|seat| seat.receive(self.now));
    }
}

impl Seat {
    /// A packet of the stream that is lost is sent again after a round trip, and holds up those behind it.
    fn send_on_stream(&mut self, now: Duration, mut bytes: &[u8], random: &mut Pcg32) {
        let losses = std::iter::from_fn(|| random.random_bool(self.link.loss.min(0.5)).then_some(())).count();
        let due = now + self.link.round_trip / 2 + self.link.round_trip.mul_f32(1.3 * losses as f32);
        while !bytes.is_empty() {
            self.stream.push_back((due, ServerMessage::decode_length_delimited(&mut bytes).unwrap()));
        }
    }

    fn transmit(&mut self, now: Duration) {
        self.up.link = self.link;
        while let Some(message) = self.session.as_mut().and_then(|session| session.poll_transmit(now)) {
            assert!(message.encoded_len() <= DATAGRAM_BYTES);
            self.sent_up += 1;
            self.up.push(now, message.encoded_len() + PACKET_BYTES, message.encode_to_vec().into());
        }
    }

    /// What the transport's timer does up to `now`.
    fn keep_sending(&mut self, now: Duration) {
        while let Some(due) =
            self.session.as_ref().map(|it| it.next_transmit(now).max(self.time)).filter(|&due| due < now)
        {
            self.transmit(due);
        }
        self.time = now;
    }

    fn receive(&mut self, now: Duration) {
        while let Some((arrived, (sent, bytes))) = self.down.pop(now) {
            self.keep_sending(arrived);
            // As QUIC smooths it.
            self.round_trip = (self.round_trip * 7 + (arrived - sent + self.link.round_trip / 2)) / 8;
            match &mut self.session {
                Some(session) if !self.heard.is_empty() => session.handle_datagram(arrived, &bytes),
                _ if self.is_compact || self.heard.is_empty() => {}
                _ => self.heard.extend(ServerMessage::decode(bytes).unwrap().body),
            }
        }
        self.keep_sending(now);
        while let Some((_, message)) = self.stream.pop_front_if(|(due, _)| *due <= now && !self.link.blackout) {
            match (message.body.clone().unwrap(), &mut self.session) {
                (server_message::Body::LoginRes(answer), None) if self.is_compact => {
                    self.session = Session::new(now, *answer, self.round_trip, None).ok();
                }
                (server_message::Body::LoginRes(answer), Some(session)) => {
                    self.closed |= session.resume(now, *answer, self.round_trip).is_err();
                }
                (_, Some(session)) => session.handle_stream(message.clone()).unwrap(),
                (_, None) => {}
            }
            self.heard.extend(message.body);
        }
    }
}
