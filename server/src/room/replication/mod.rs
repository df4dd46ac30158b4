//! Picks what each client needs to know: who is in its view, and of their news, what fits its budget.
//!
//! That is the same for every client. An encoder says who has news, and has each actor's encoded once for all.

mod budget;
mod compact;
mod interest;
mod plain;
mod roster;

use hitframe_shared::ActorId;
use hitframe_shared::pack::Pack;
use hitframe_shared::wire::{PlayerInfo, ServerMessage, server_message};
use hitframe_sim::World;
use prost::Message;

use budget::Listing;
pub use budget::Throttle;
use compact::Compact;
pub use compact::Line;
use interest::View;
use plain::Plain;
use roster::Roster;

use super::players::Player;
use super::{ConnectionId, Mail};

/// How the room is running as an update goes out.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub beat: u64,
    pub speed: f32,
    pub watched: bool,
    /// Counts the packs before this one.
    pub epoch: u32,
}

/// What is kept for one connection.
#[derive(Debug)]
pub struct Subscriber {
    view: View,
    datagram_bytes: usize,
    pub throttle: Throttle,
    /// Left out: it has the plain encoding.
    pub line: Option<Line>,
}

impl Subscriber {
    pub fn actors(&self) -> impl Iterator<Item = ActorId> {
        self.view.iter().map(|known| known.id)
    }
}

#[derive(Debug)]
pub struct Replication {
    /// The number of the next update. Updates go on in a pause.
    update: u64,
    roster: Roster,
    plain: Plain,
    compact: Compact,
    listed: Vec<Listing>,
}

impl Replication {
    pub fn new(pack: &Pack) -> Self {
        let (roster, compact) = (Roster::new(&pack.rules), Compact::new(pack));
        Self { update: 1, roster, plain: Plain::default(), compact, listed: Vec::new() }
    }

    /// Starts to serve the player of `viewer`.
    pub fn subscribe(&mut self, world: &World, viewer: ActorId, datagram_bytes: usize, compact: bool) -> Subscriber {
        let view = interest::first_view(world, viewer, self.update);
        Subscriber { view, datagram_bytes, throttle: Throttle::default(), line: compact.then(Line::default) }
    }

    /// All that a client is told about `actor` as it comes into view.
    pub fn info(&mut self, world: &World, actor: ActorId) -> Option<PlayerInfo> {
        let actor = world.actor(actor)?;
        self.roster.follow(world, actor, self.update);
        Some(self.roster.info(world, actor))
    }

    /// Call this after each tick.
    pub fn follow(&mut self, world: &World) {
        self.compact.follow(world);
    }

    /// Takes up the world's new pack. What has happened by the old one is first added to `mail`.
    pub fn reload<'a>(
        &mut self,
        world: &World,
        players: impl Iterator<Item = (&'a ConnectionId, &'a mut Player)>,
        mail: &mut Vec<Mail>,
    ) {
        for (&to, Player { subscriber: Subscriber { view, line, .. }, .. }) in players {
            view.iter_mut().for_each(|known| known.owe(self.update));
            if let Some(line) = line {
                let mut stream = Vec::new();
                self.compact.start_over(world, line, view, &mut stream);
                mail.push(Mail { stream: vec![stream.into()], ..Mail::empty(to) });
            }
        }
        self.roster.reload(&world.pack().rules, self.update);
        self.compact.reload(world.pack());
    }

    /// Adds one update for each of `players` to `mail`.
    pub fn send<'a>(
        &mut self,
        world: &World,
        moment: Moment,
        players: impl ExactSizeIterator<Item = (&'a ConnectionId, &'a mut Player)>,
        mail: &mut Vec<Mail>,
    ) {
        let Self { update, roster, plain, compact, listed } = self;
        compact.seal(world, roster, *update);
        roster.forget_visits();
        if players.len() > 0 {
            roster.survey(world, *update);
        }
        for (&to, Player { actor, intake, subscriber, .. }) in players {
            let Some(viewer) = world.actor(*actor) else { continue };
            let Subscriber { view, datagram_bytes, throttle, line } = subscriber;
            let (eye, mut stream) = (viewer.motor.pose().pos, Vec::new());
            if let Some(line) = line {
                compact.tell_happenings(world, roster, eye, line, view, &mut stream);
            }
            interest::refresh(roster, world, viewer, *update, view, &mut stream);

            listed.clear();
            let spare = match line {
                Some(line) => compact.list(world, line, view, *update, listed),
                None => plain.list(world, view, *update, listed),
            };
            let allowed = throttle.bytes(&world.pack().rules).map(|bytes| spare.of(bytes));
            budget::cut(listed, view, allowed, line.is_some(), *update, |slot| roster.spots[slot].pos.distance(eye));
            let datagrams = match line {
                Some(line) => {
                    let status = line.status(viewer, intake, moment, world.tick());
                    compact.pack(compact::header(world, moment, status), line, listed, *update, *datagram_bytes)
                }
                None => {
                    let header = plain::header(world, moment, *update, intake);
                    plain.pack(world, roster, eye, &header, listed, *datagram_bytes)
                }
            };
            throttle.note_sent(datagrams.iter().map(|datagram| datagram.len()).sum());
            let stream = if stream.is_empty() { Vec::new() } else { vec![stream.into()] };
            mail.push(Mail { to, stream, datagrams, close: false });
        }
        roster.forget_comings_and_goings();
        compact.start_span();
        *update += 1;
    }
}

fn write(stream: &mut Vec<u8>, body: server_message::Body) {
    ServerMessage::from(body).encode_length_delimited(stream).expect("a vector grows as needed");
}
