//! The world, and the order of its phases.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};
use hitframe_shared::geometry::{Circle, Figures, Upright};
use hitframe_shared::motion::Blocker;
use hitframe_shared::pack::Pack;
use hitframe_shared::{ActorId, SkillId, Tick, Verdict};
use rand::SeedableRng;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use crate::actor::{Actor, Actors};
use crate::bodies::Bodies;
use crate::effects::Affliction;
use crate::history::History;
use crate::hits::{HeldTouches, Hits};
use crate::monsters::{self, Monster};
use crate::placing::Spiral;
use crate::{Command, Event, Message, Projectile, Rulebook};

/// With the game's own rules, all that a checkpoint holds. The rest of a [`World`] is derived, or lives for one tick.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Truth {
    pub tick: Tick,
    pub actors: Actors,
    /// The dead, in the order in which they come back, each with the tick at whose end it does.
    pub returning: VecDeque<(Tick, ActorId)>,
    /// In the order in which they were fired.
    pub projectiles: Vec<Projectile>,
    /// How many have been fired, wrapping.
    pub fired: u32,
    pub held: HeldTouches,
    /// In order of actor and effect.
    pub afflictions: Vec<Affliction>,
    /// In order of id.
    pub monsters: Vec<Monster>,
    /// The spawners have been started.
    pub spawning: bool,
    pub chance: Pcg32,
    pub history: History,
}

/// One fight.
///
/// A tick is [`apply`](Self::apply) for each of its commands, then [`run_motion`](Self::run_motion), then
/// [`run_hits`](Self::run_hits). [`step`](Self::step) does all three; they are apart so that a caller can time them.
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) pack: Arc<Pack>,
    pub(crate) truth: Truth,
    pub(crate) rulebook: Rulebook,

    pub(crate) roles: Vec<Upright>,
    pub(crate) figures: Figures,
    pub(crate) arsenals: Vec<Vec<(SkillId, f32)>>,
    pub(crate) bodies: Bodies,
    /// At least those who may start a skill in the next tick with no new order.
    pub(crate) attentive: Vec<ActorId>,

    pub(crate) blocker: Blocker,
    pub(crate) spiral: Spiral,
    pub(crate) hits: Hits,
    /// Those who in this tick are neither free nor dead, and those who have fallen out of the world.
    pub(crate) busy: Vec<ActorId>,
    pub(crate) fallen: Vec<ActorId>,
    /// The dead whom a rewind can still find alive.
    pub(crate) slain: Vec<(ActorId, Circle)>,
    /// Victims and killers that the rules have yet to hear of.
    pub(crate) deaths: VecDeque<(ActorId, Option<ActorId>)>,
    pub(crate) outbox: Vec<(Option<ActorId>, Message)>,
}

impl World {
    /// An empty world. `pack` must be [valid](Pack::validate).
    pub fn new(pack: Arc<Pack>) -> Self {
        Self::with_rules(pack, Rulebook::default())
    }

    /// The same, with a game's own rules.
    pub fn with_rules(pack: Arc<Pack>, rulebook: Rulebook) -> Self {
        let history = History::new(&pack.rules, Figures::new(&pack).is_animated());
        let (tick, actors, returning, projectiles, fired, held, afflictions, monsters, spawning) = Default::default();
        let chance = Pcg32::seed_from_u64(0);
        let truth = Truth {
            tick,
            actors,
            returning,
            projectiles,
            fired,
            held,
            afflictions,
            monsters,
            spawning,
            chance,
            history,
        };
        Self::around(pack, truth, rulebook)
    }

    fn around(pack: Arc<Pack>, truth: Truth, rulebook: Rulebook) -> Self {
        let (roles, figures, arsenals, bodies, attentive) = Default::default();
        let (blocker, spiral, hits, busy, fallen, slain, deaths, outbox) = Default::default();
        let mut world = Self {
            pack: pack.clone(),
            truth,
            rulebook,
            roles,
            figures,
            arsenals,
            bodies,
            attentive,
            blocker,
            spiral,
            hits,
            busy,
            fallen,
            slain,
            deaths,
            outbox,
        };
        world.adopt(pack);
        world
    }

    /// Derives all that depends on the pack, which the state must already point into.
    pub(crate) fn adopt(&mut self, pack: Arc<Pack>) {
        pack.level.iter().for_each(|level| level.prepare());
        (self.roles, self.figures) = (pack.bodies(), Figures::new(&pack));
        (self.arsenals, self.spiral) = (monsters::arsenals(&pack), Spiral::default());
        self.hits.adopt(&pack, self.truth.tick);
        self.bodies.refile(&self.truth.actors, &self.roles);
        self.attentive = self.actors().map(|actor| actor.id).collect();
        self.pack = pack;
    }

    /// Runs one tick with `input`, which is all that changes the world. Commands that are rejected change nothing.
    pub fn step(&mut self, input: &[Command]) {
        for command in input {
            let _ = self.apply(command);
        }
        self.run_motion();
        self.run_hits();
    }

    /// The game.
    pub fn pack(&self) -> &Arc<Pack> {
        &self.pack
    }

    /// The last tick that ran.
    pub fn tick(&self) -> Tick {
        self.truth.tick
    }

    /// Every actor, in rising order of slot.
    pub fn actors(&self) -> impl Iterator<Item = &Actor> {
        self.truth.actors.iter()
    }

    /// How many actors there are.
    pub fn actor_count(&self) -> usize {
        self.truth.actors.len()
    }

    /// The actor with that id.
    #[inline]
    pub fn actor(&self, id: ActorId) -> Option<&Actor> {
        self.truth.actors.get(id)
    }

    /// Visits each living actor whose body comes within about `radius` of `at` on the ground, in no fixed order.
    pub fn living_near<'a>(&'a self, at: Vec3, radius: f32, mut visit: impl FnMut(&'a Actor)) {
        self.bodies.near(Circle { centre: at.xz(), radius }, None, |body| {
            self.actor(body.id).into_iter().for_each(&mut visit)
        });
    }

    /// The verdicts of the last tick.
    pub fn verdicts(&self) -> &[Verdict] {
        &self.hits.verdicts
    }

    /// The timeline events of the last tick.
    pub fn events(&self) -> &[Event] {
        &self.hits.events
    }

    /// The projectiles in the air, oldest first.
    pub fn projectiles(&self) -> &[Projectile] {
        &self.truth.projectiles
    }

    /// What is left of an actor's guard, if its role has one.
    pub fn guard(&self, actor: &Actor) -> Option<f32> {
        self.pack[actor.motor.role()].guard.map(|pool| actor.guard.level(pool, &self.pack.rules, self.tick()))
    }

    /// Says whether anyone looks. Only then are misses worked out, for the skills that start from now on.
    pub fn set_watched(&mut self, watched: bool) {
        self.hits.set_watched(watched, self.truth.tick);
    }

    /// A digest of the state. History is left out, since it only repeats earlier states.
    pub fn hash(&self) -> u64 {
        let Truth {
            tick,
            actors,
            returning,
            projectiles,
            fired,
            held,
            afflictions,
            monsters,
            spawning,
            chance,
            history: _,
        } = &self.truth;
        let state = (tick, actors, returning, projectiles, fired, held, afflictions, monsters, spawning, chance);
        xxhash_rust::xxh3::xxh3_64(&encode(&(state, self.rulebook.save())))
    }

    /// The state, to [`restore`](Self::restore) with the same pack and release. Take it straight after a tick.
    pub fn checkpoint(&self) -> Vec<u8> {
        encode(&(&self.truth, self.rulebook.save()))
    }

    /// The world as it was at a [`checkpoint`](Self::checkpoint). `rulebook` has rules of the same type, in any state.
    pub fn restore(pack: Arc<Pack>, mut rulebook: Rulebook, checkpoint: &[u8]) -> Result<Self, postcard::Error> {
        let (truth, rules): (Truth, &[u8]) = postcard::from_bytes(checkpoint)?;
        rulebook.load(rules)?;
        Ok(Self::around(pack, truth, rulebook))
    }
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("every sequence in the state has a known length")
}
