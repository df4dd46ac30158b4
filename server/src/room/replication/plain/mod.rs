//! The encoder for any client with Protobuf.
//!
//! An actor is listed in the update in which it changes or comes into view, and in the next few. Apart from that it is
//! listed in turn, a few times a second. So a client that only reads what arrives heals from any loss.

mod datagrams;

use std::ops::Range;

use bytes::Bytes;
use glam::Vec3;
use hitframe_shared::State;
use hitframe_shared::wire::{self, OrderType, ServerOrder, WorldUpdate};
use hitframe_sim::{Actor, World};

use super::budget::{Listing, Spare};
use super::interest::Known;
use super::{Moment, Roster};
use crate::room::intake::Intake;
use datagrams::{Datagrams, encode_actor, encode_projectile};

/// How many updates in a row list a change.
const REPEATS: u64 = 3;
const TURNS_PER_SECOND: u32 = 3;
const HEADER_BYTES: usize = 24;

#[derive(Clone, Debug, Default)]
struct Record {
    state: ServerOrder,
    bytes: Range<usize>,
    /// The update in which its state last changed.
    changed: u64,
}

#[derive(Debug, Default)]
pub struct Plain {
    /// The update that all this is of.
    update: u64,
    /// By slot.
    records: Vec<Record>,
    /// Each without its owner, and with.
    projectiles: Vec<[Range<usize>; 2]>,
    encoded: Vec<u8>,
    scratch: ServerOrder,
}

pub fn header(world: &World, moment: Moment, update: u64, intake: &Intake) -> WorldUpdate {
    let (Moment { speed, watched, .. }, acknowledged) = (moment, intake.acknowledged());
    WorldUpdate { tick: world.tick().0, speed, watched, number: update as u32, acknowledged, ..WorldUpdate::default() }
}

impl Plain {
    fn survey(&mut self, world: &World, update: u64) {
        self.update = update;
        self.encoded.clear();
        for actor in world.actors() {
            self.records.resize(self.records.len().max(actor.id.slot() + 1), Record::default());
            let record = &mut self.records[actor.id.slot()];
            describe(world, actor, &mut self.scratch);
            if record.state != self.scratch {
                std::mem::swap(&mut record.state, &mut self.scratch);
                record.changed = update;
            }
            record.bytes = encode_actor(&record.state, &mut self.encoded);
        }
        let pack = world.pack();
        self.projectiles.clear();
        for flying in world.projectiles() {
            let message = wire::Projectile {
                id: flying.id,
                owner: flying.owner().into(),
                skill_id: pack[flying.skill].id.0,
                name: flying.shot(pack).name.clone(),
                position: Some(flying.position(pack).into()),
                velocity: Some(flying.velocity(pack).into()),
            };
            let versions = [&wire::Projectile { owner: 0, ..message.clone() }, &message];
            self.projectiles.push(versions.map(|version| encode_projectile(version, &mut self.encoded)));
        }
    }

    /// Adds the actors in `view` that have news to `listed`.
    pub fn list(&mut self, world: &World, view: &[Known], update: u64, listed: &mut Vec<Listing>) -> Spare {
        if self.update != update {
            self.survey(world, update);
        }
        let turn_period = u64::from((world.pack().rules.updates_per_second() / TURNS_PER_SECOND).max(1));
        for (known, index) in view.iter().zip(0..) {
            let (slot, Record { bytes, changed, .. }) = (known.id.slot(), &self.records[known.id.slot()]);
            let its_turn = (update + slot as u64).is_multiple_of(turn_period);
            if known.owed != 0 || known.told.max(*changed) + REPEATS > update || its_turn {
                let (start, bits) = (bytes.start as u32, 8 * bytes.len() as u32);
                listed.push(Listing { slot: slot as u32, known: index, start, bits });
            }
        }
        Spare { less: HEADER_BYTES, copies: 1 }
    }

    pub fn pack(
        &self,
        world: &World,
        roster: &Roster,
        eye: Vec3,
        header: &WorldUpdate,
        listed: &[Listing],
        limit: usize,
    ) -> Vec<Bytes> {
        let mut datagrams = Datagrams::new(header, limit);
        for listing in listed {
            datagrams.add(&self.encoded[listing.start as usize..][..listing.bits as usize / 8]);
        }
        roster.projectiles_near(world, eye, |index| {
            let names_owner = roster.is_in_last_view(world.projectiles()[index].owner());
            datagrams.add(&self.encoded[self.projectiles[index][usize::from(names_owner)].clone()]);
        });
        datagrams.finish()
    }
}

/// Fills `message` in, keeping its string's memory.
fn describe(world: &World, actor: &Actor, message: &mut ServerOrder) {
    let (motor, mut state) = (&actor.motor, std::mem::take(&mut message.state));
    state.replace_range(.., motor.state().name());
    let order = match motor.state() {
        State::Walk => OrderType::Walk,
        State::Run => OrderType::Run,
        State::Skill => OrderType::Skill,
        _ => OrderType::Stop,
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
        frozen_ticks: motor.frozen_ticks(),
        airborne: motor.is_airborne(),
        placed_tick: actor.placed.0,
        resource: motor.resource(world.pack(), world.tick()).unwrap_or(0.0) as u32,
        guard: world.guard(actor).unwrap_or(0.0) as u32,
    };
}
