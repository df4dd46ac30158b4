//! Who is in one client's view.

use hitframe_shared::ActorId;
use hitframe_shared::wire::{PlayerInfo, PlayerOnlineSync, server_message};
use hitframe_sim::{Actor, World};

use super::roster::{NOBODY, Roster, circle};
use super::write;

/// How much further off an actor goes out of view than it comes in, so that one on the edge does not flicker.
const HYSTERESIS: f32 = 1.1;
/// How often a client's surroundings are searched for those who have walked into view. Arrivals are looked at at once.
const SEARCHES_PER_SECOND: u32 = 10;
/// More arrivals than this cost more than a search.
const FEW: usize = 32;

/// An actor that a client has been told of.
#[derive(Clone, Copy, Debug)]
pub struct Known {
    pub id: ActorId,
    /// The update since which the client has lacked some news of it, or 0.
    pub owed: u64,
    /// The last update that made that good.
    pub told: u64,
}

impl Known {
    fn new(id: ActorId, update: u64) -> Self {
        Self { id, owed: update, told: 0 }
    }

    pub fn owe(&mut self, update: u64) {
        self.owed = if self.owed == 0 { update } else { self.owed };
    }
}

/// In rising order of slot.
pub type View = Vec<Known>;

/// What the player of `viewer` sees as it logs in.
pub fn first_view(world: &World, viewer: ActorId, update: u64) -> View {
    let eye = world.actor(viewer).map(|actor| actor.motor.pose().pos).unwrap_or_default();
    let seen = world.actors().filter(|actor| actor.motor.pose().pos.distance(eye) <= world.pack().rules.view_range);
    seen.map(|actor| Known::new(actor.id, update)).collect()
}

/// Brings `view` up to date, and adds the comings, the goings and the new details to `stream`.
pub fn refresh(roster: &mut Roster, world: &World, viewer: &Actor, update: u64, view: &mut View, stream: &mut Vec<u8>) {
    let (rules, eye, own) = (&world.pack().rules, viewer.motor.pose().pos, viewer.id.slot());
    let range = rules.view_range;
    let (comes, goes) = (range.powi(2), (range * HYSTERESIS).powi(2));
    roster.visits += 1;
    let visit = roster.visits;
    view.retain(|known| {
        let spot = &mut roster.spots[known.id.slot()];
        let stays = spot.id == known.id && spot.pos.distance_squared(eye) <= goes;
        if stays {
            spot.visited = visit;
        }
        if !stays || spot.detailed == update {
            tell_of(roster, world, known.id, stays, stream);
        }
        stays
    });
    let stayed = view.len();
    if stayed == world.actor_count() {
        return;
    }
    let mut consider = |&slot: &u32| {
        let spot = &roster.spots[slot as usize];
        if spot.visited != visit && spot.pos.distance_squared(eye) <= comes && spot.id != NOBODY {
            view.push(Known::new(spot.id, update));
        }
    };
    let period = u64::from((rules.updates_per_second() / SEARCHES_PER_SECOND).max(1));
    let arrivals = &roster.arrivals;
    if (update + own as u64).is_multiple_of(period) || arrivals.len() > FEW || arrivals.contains(&(own as u32)) {
        roster.places.near(circle(eye, range), None, consider);
    } else {
        arrivals.iter().for_each(&mut consider);
    }
    for actor in view[stayed..].iter().filter_map(|known| world.actor(known.id)) {
        roster.spots[actor.id.slot()].visited = visit;
        announce(stream, true, roster.info(world, actor), roster.appeared(actor.id.slot()) != update);
    }
    if view.len() > stayed {
        view.sort_by_key(|known| known.id.slot());
    }
}

#[cold]
fn tell_of(roster: &Roster, world: &World, id: ActorId, stays: bool, stream: &mut Vec<u8>) {
    match roster.quitter(id) {
        _ if stays => write(stream, server_message::Body::Details(roster.details(world, id.slot()))),
        Some(quitter) => announce(stream, false, quitter.clone(), false),
        None => announce(stream, false, roster.name_tag(world, id.slot()), true),
    }
}

fn announce(stream: &mut Vec<u8>, in_or_out: bool, player: PlayerInfo, view_only: bool) {
    write(stream, server_message::Body::Online(PlayerOnlineSync { in_or_out, player: Some(player), view_only }));
}
