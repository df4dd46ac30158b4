//! One player's seeded fight with a room's bots, over a bad link, on virtual time.

use std::f32::consts::PI;
use std::sync::Arc;
use std::time::Duration;

use hitframe::room::{ConnectionId, Inbound, Room, Secret};
use hitframe::{Pack, SkillId};
use hitframe_client::{Link, Login, Order, Picture, Pipe, Session};
use hitframe_shared::limits::MAX_DATAGRAM_BYTES;
use hitframe_shared::wire::ServerMessage;
use hitframe_shared::yaw_of;
use prost::Message;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::tape::{Call, Tape};

const BOTS: usize = 8;
const PLAYER: ConnectionId = ConnectionId(0);

/// Any order, most often along `way`.
pub fn random_order(random: &mut Pcg32, skills: &[SkillId], way: f32) -> Order {
    let anywhere = random.random_range(-PI..PI);
    match (random.random_range(0..12), skills.choose(random)) {
        (0, _) => Order::Stop,
        (1, _) => Order::Jump,
        (2, _) => Order::Release { direction: Some(way) },
        (3, _) => Order::Move { run: false, direction: Some(anywhere), facing: Some(way), throttle: random.random() },
        (4, _) => Order::run(anywhere),
        (5..9, Some(&skill)) => Order::Skill { skill, direction: Some(way), target: None },
        _ => Order::run(way),
    }
}

fn way_to_nearest(picture: &Picture) -> Option<f32> {
    let me = picture.actor(picture.me)?;
    let ways = picture.actors.iter().filter(|actor| actor.id != me.id).map(|actor| actor.pose.pos - me.pose.pos);
    ways.min_by(|a, b| a.length().total_cmp(&b.length())).map(|way| yaw_of([way.x, way.z].into()))
}

/// All that the player's session is fed in so many `seconds`. It goes through every way of smoothing.
pub fn record(pack: Pack, seconds: u32, seed: u64) -> Tape {
    let (rate, pack, mut random) = (pack.rules.tick_rate, Arc::new(pack), Pcg32::seed_from_u64(seed));
    let mut room = Room::new(pack.clone(), Default::default(), BOTS).unwrap();
    let [round_trip, jitter] = [120, 20].map(Duration::from_millis);
    let link = |seed| Link { round_trip, jitter, loss: 0.05, duplication: 0.02, seed, ..Link::default() };
    let (mut up, mut down) = (Pipe::new(link(random.random())), Pipe::new(link(random.random())));
    let login = Session::login(Login { name: "Ada".into(), ..Login::default() }, None);
    room.receive(PLAYER, Inbound::Login { login, datagram_bytes: MAX_DATAGRAM_BYTES, secret: Secret(random.random()) });

    let (mut tape, mut live) = (Tape::new(), None);
    for beat in 1..=seconds * rate {
        let (now, mut batch) = (Duration::from_secs(beat.into()) / rate, Vec::new());
        let mut make = |call: Call| {
            tape.push((now, call.clone()));
            call.make(now, &mut live)
        };
        while let Some((arrived, message)) = up.pop(now) {
            room.receive(PLAYER, Inbound::Message { message, round_trip, arrived });
        }
        room.beat(beat.into(), &mut batch, || 0.0);
        for mail in batch {
            let mut stream = &mail.stream.concat()[..];
            while !stream.is_empty() {
                make(Call::Stream(ServerMessage::decode_length_delimited(&mut stream).unwrap().encode_to_vec()));
            }
            mail.datagrams.into_iter().for_each(|datagram| down.push(now, datagram.len(), datagram));
        }
        while let Some((_, datagram)) = down.pop(now) {
            make(Call::Datagram(datagram.into()));
        }
        if beat % rate == 0 {
            make(Call::Smooth((beat / rate) as usize));
        }
        let Some(frame) = make(Call::Frame) else { continue };
        frame.sent.into_iter().for_each(|message| up.push(now, message.encoded_len(), message));
        if random.random_ratio(5, rate) {
            let way = way_to_nearest(&frame.picture).unwrap_or(0.0);
            make(Call::Order(random_order(&mut random, &pack.roles[0].skills, way)));
        }
    }
    tape
}
