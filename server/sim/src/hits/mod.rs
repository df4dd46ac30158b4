//! The third phase: every attack shape is tested, then every result is applied.

mod contacts;
mod defence;
mod ledger;
mod near_misses;
mod results;

use glam::Vec2;
use hitframe_shared::geometry::Mount;
use hitframe_shared::pack::Pack;
use hitframe_shared::{ActorId, Pose, SkillIndex, Tick, Verdict};

pub(crate) use ledger::Ledger;
use near_misses::NearMisses;

use crate::World;

/// What the phase works with, and what it leaves for `publish`.
#[derive(Clone, Debug)]
pub(crate) struct Hits {
    /// By skill, then by `hit` row.
    pub mounts: Vec<Vec<Mount>>,
    pub verdicts: Vec<Verdict>,
    /// The straight pieces in which attack shapes were tested, in order of attacker, row and time.
    pub tested: Vec<Tested>,
    /// While watched: the rewound bodies that each of `tested` met, by its index.
    pub rewound: Vec<(usize, ActorId, Pose)>,
    /// One attacker's contacts, before its ledger has a say.
    contacts: Vec<Contact>,
    /// The contacts that count.
    results: Vec<Contact>,
    near_misses: Option<NearMisses>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tested {
    pub attacker: ActorId,
    pub skill: SkillIndex,
    pub row: u16,
    pub from: Pose,
    pub to: Pose,
}

/// A touch, and what it would do.
#[derive(Clone, Copy, Debug)]
struct Contact {
    time: f32,
    row: u16,
    verdict: Verdict,
    /// For the target of a hit, or the attacker of a parried swing.
    stun_frames: u32,
    push: Vec2,
}

impl Hits {
    pub fn new(pack: &Pack) -> Self {
        Self {
            mounts: pack.skills.iter().map(|skill| skill.hits.iter().map(Mount::attack).collect()).collect(),
            verdicts: Vec::new(),
            tested: Vec::new(),
            rewound: Vec::new(),
            contacts: Vec::with_capacity(64),
            results: Vec::new(),
            near_misses: None,
        }
    }

    pub fn set_watched(&mut self, watched: bool, tick: Tick) {
        if watched != self.near_misses.is_some() {
            self.near_misses = watched.then(|| NearMisses::after(tick));
        }
    }

    /// Room for one of each for every actor keeps a steady tick from allocating.
    fn clear(&mut self, actors: usize) {
        fn empty<T>(list: &mut Vec<T>, room: usize) {
            list.clear();
            list.reserve(room);
        }
        empty(&mut self.verdicts, actors);
        empty(&mut self.tested, actors);
        empty(&mut self.results, actors);
        self.rewound.clear();
    }
}

impl World {
    /// Tests and applies the hits of the tick that [`run_motion`](Self::run_motion) began, and ends that tick.
    pub fn run_hits(&mut self) {
        self.hits.clear(self.actor_count());
        for index in 0..self.busy.len() {
            let id = self.busy[index];
            self.find_contacts(id);
            if !self.hits.contacts.is_empty() {
                self.keep_contacts_that_count(id);
            }
        }
        self.apply_results();

        for &id in &self.busy {
            if let Some(actor) = self.truth.actors.get_mut(id) {
                actor.motor.finish_tick(self.truth.tick);
            }
        }
        if let Some(near_misses) = &mut self.hits.near_misses {
            near_misses.report(&self.pack, &self.truth, &mut self.hits.verdicts);
        }
        self.bodies.refile(&self.truth.actors, &self.roles);
        self.respawn();
    }
}
