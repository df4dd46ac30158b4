//! The encoder for the SDK: each change is sent once, or twice on a lossy link, and a loss is made good by a snapshot.

mod happenings;
mod line;
mod packing;
mod replicas;

use glam::Vec3;
use hitframe_shared::compact::{Header, Status};
use hitframe_shared::pack::Pack;
use hitframe_sim::World;

use super::budget::{Listing, Spare};
use super::interest::Known;
use super::{Moment, Roster};
use happenings::Chronicle;
pub use line::Line;
use packing::Packer;
use replicas::Replicas;

/// A header with a status, a parcel's head, and a share of the client's own state.
const OVERHEAD_BYTES: usize = 64;

#[derive(Debug)]
pub struct Compact {
    replicas: Replicas,
    chronicle: Chronicle,
    packer: Packer,
}

pub fn header(world: &World, moment: Moment, status: Status) -> Header {
    let (tick, beat, epoch) = (world.tick().0 as u16, moment.beat as u16, moment.epoch as u8);
    let speed = Some(moment.speed).filter(|&speed| speed != 1.0);
    Header { tick, beat, epoch, speed, status: Some(status), ..Header::default() }
}

impl Compact {
    pub fn new(pack: &Pack) -> Self {
        Self { replicas: Replicas::new(pack), chronicle: Chronicle::default(), packer: Packer::default() }
    }

    pub fn follow(&mut self, world: &World) {
        self.chronicle.note_tick(world);
        self.replicas.follow(world, |dead| self.chronicle.note_death(world, dead));
    }

    /// Ends the span of ticks that the update numbered `update` covers.
    pub fn seal(&mut self, world: &World, roster: &Roster, update: u64) {
        self.replicas.seal(world, update, |slot| roster.was_seen(slot));
    }

    pub fn start_span(&mut self) {
        self.replicas.start_span();
        self.chronicle.clear();
    }

    pub fn reload(&mut self, pack: &Pack) {
        self.replicas.reload(pack);
        self.chronicle.clear();
    }

    /// Tells a client what it still needs the old pack for, and forgets what it was sent by that.
    pub fn start_over(&self, world: &World, line: &mut Line, view: &[Known], stream: &mut Vec<u8>) {
        self.chronicle.tell(world, view, &[], &mut line.projectiles, stream);
        line.forget_parcels();
    }

    /// Call this before `view` is refreshed, while it is what the client knows.
    pub fn tell_happenings(
        &self,
        world: &World,
        roster: &Roster,
        eye: Vec3,
        line: &mut Line,
        view: &[Known],
        stream: &mut Vec<u8>,
    ) {
        let mut flying = Vec::new();
        roster.projectiles_near(world, eye, |index| flying.push(&world.projectiles()[index]));
        flying.sort_unstable_by_key(|projectile| projectile.id);
        self.chronicle.tell(world, view, &flying, &mut line.projectiles, stream);
    }

    /// Adds the actors in `view` that have news to `listed`.
    pub fn list(
        &mut self,
        world: &World,
        line: &mut Line,
        view: &mut [Known],
        update: u64,
        listed: &mut Vec<Listing>,
    ) -> Spare {
        for lost in line.take_lost(update) {
            let first = view.partition_point(|known| known.id.slot() < *lost.slots.start());
            for known in view[first..].iter_mut().take_while(|known| lost.slots.contains(&known.id.slot())) {
                let was_in_it =
                    known.told == lost.update || self.replicas.changed(known.id.slot(), update - lost.update);
                if was_in_it && known.told <= lost.update {
                    known.owe(lost.update);
                }
            }
        }
        for (known, index) in view.iter().zip(0..) {
            let slot = known.id.slot();
            let entry =
                if known.owed == 0 { self.replicas.news(slot) } else { self.replicas.snapshot(world, known.id) };
            if entry.bits > 0 {
                listed.push(Listing { slot: slot as u32, known: index, start: entry.start, bits: entry.bits });
            }
        }
        Spare { less: OVERHEAD_BYTES, copies: if line.is_lossy() { 2 } else { 1 } }
    }
}
