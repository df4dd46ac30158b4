//! The third phase: every attack shape is tested, then every result is applied.

mod contacts;
mod defence;
mod grace;
mod ledger;
mod meeting;
mod near_misses;
mod projectiles;
mod results;
mod timeline;
mod waiting;

use glam::Vec2;
use hitframe_shared::frame::AttackView;
use hitframe_shared::geometry::Mount;
use hitframe_shared::motion::Impact;
use hitframe_shared::pack::{Blow, Pack};
use hitframe_shared::{ActorId, EffectIndex, Tick, Verdict};
use serde::{Deserialize, Serialize};

pub(crate) use grace::HeldTouches;
pub(crate) use ledger::Ledger;
use near_misses::NearMisses;
pub use projectiles::Projectile;
pub use timeline::Event;

use crate::World;

/// What the phase works with, and what it leaves for `publish`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hits {
    /// By skill: its `hit` rows, then its projectiles.
    mounts: Vec<Vec<Mount>>,
    pub verdicts: Vec<Verdict>,
    pub events: Vec<Event>,
    /// One attack's contacts, before its ledger has a say.
    contacts: Vec<Contact>,
    /// The contacts that count.
    results: Vec<Contact>,
    impacts: Vec<(ActorId, Impact)>,
    /// The effects that skills give their own actors in this tick.
    boons: Vec<(ActorId, EffectIndex)>,
    pub watch: Option<Watch>,
}

/// What is kept only while someone looks.
#[derive(Clone, Debug)]
pub(crate) struct Watch {
    near_misses: NearMisses,
    pub tested: Vec<AttackView>,
}

/// A touch, and what it would do.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Contact {
    /// When in this tick. Below 0 if it was held.
    time: f32,
    row: u16,
    verdict: Verdict,
    /// What the target's defence has left of it. After a parry, the stun is the attacker's.
    blow: Blow,
    /// Where it pushes.
    away: Vec2,
    /// The attacker shares its hit-stop, is stunned by a parry, and holds what it grabs.
    reaches_attacker: bool,
}

impl Hits {
    pub fn adopt(&mut self, pack: &Pack, tick: Tick) {
        let mounts = pack.skills.iter().map(|skill| {
            let shots = skill.shots.iter().map(|shot| Mount::new(shot.shape, glam::Vec3::ZERO, shot.rotation));
            skill.hits.iter().map(|hit| Mount::placed(&hit.place)).chain(shots).collect()
        });
        let watched = self.watch.is_some();
        *self = Self { mounts: mounts.collect(), contacts: Vec::with_capacity(64), ..Self::default() };
        self.set_watched(watched, tick);
    }

    pub fn set_watched(&mut self, watched: bool, tick: Tick) {
        if watched != self.watch.is_some() {
            self.watch = watched.then(|| Watch { near_misses: NearMisses::after(tick), tested: Vec::new() });
        }
    }

    /// Room for one of each for every actor keeps a steady tick from allocating.
    fn clear(&mut self, actors: usize) {
        fn empty<T>(list: &mut Vec<T>, room: usize) {
            list.clear();
            list.reserve(room);
        }
        empty(&mut self.verdicts, actors);
        empty(&mut self.results, actors);
        empty(&mut self.impacts, actors);
        self.events.clear();
        self.watch.iter_mut().for_each(|watch| watch.tested.clear());
    }
}

impl World {
    /// Tests and applies the hits of the tick that [`run_motion`](Self::run_motion) began, and ends that tick.
    pub fn run_hits(&mut self) {
        self.hits.clear(self.actor_count());
        self.settle_held_touches();
        for index in 0..self.busy.len() {
            self.play_timeline(self.busy[index]);
        }
        self.fly_projectiles();
        self.hold_new_touches();
        self.apply_results();
        self.run_effects();
        for index in 0..self.fallen.len() {
            let _ = self.hurt(self.fallen[index], i32::MAX, None);
        }
        self.finish_activities();

        self.respawn();
        self.report_to_rules();
        if let Some(watch) = &mut self.hits.watch {
            watch.near_misses.report(&self.pack, &self.truth, &mut self.hits.verdicts);
        }
        // Last, so that a world that is restored from a checkpoint finds bodies in the same order.
        self.bodies.refile(&self.truth.actors, &self.roles);
    }
}
