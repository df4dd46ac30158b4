//! The world, and the order of its phases.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};
use hitframe_shared::geometry::Circle;
use hitframe_shared::motion::Blocker;
use hitframe_shared::pack::Pack;
use hitframe_shared::{ActorId, Tick, Verdict};
use serde::{Deserialize, Serialize};

use crate::Command;
use crate::actor::{Actor, Actors};
use crate::bodies::{Bodies, RoleBody};
use crate::history::History;
use crate::hits::Hits;
use crate::placing::Spiral;

/// All that a checkpoint holds. The rest of a [`World`] is derived from it, or lives for one tick.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Truth {
    pub tick: Tick,
    pub actors: Actors,
    /// The dead, in the order in which they come back, each with the tick at whose end it does.
    pub returning: VecDeque<(Tick, ActorId)>,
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
    pub(crate) roles: Vec<RoleBody>,
    pub(crate) bodies: Bodies,
    pub(crate) blocker: Blocker,
    pub(crate) spiral: Spiral,
    /// The actors in a skill or a stun in this tick.
    pub(crate) busy: Vec<ActorId>,
    pub(crate) hits: Hits,
}

impl World {
    /// An empty world. `pack` must be [valid](Pack::validate).
    pub fn new(pack: Arc<Pack>) -> Self {
        let history = History::new(&pack.rules);
        Self::around(pack, Truth { tick: Tick(0), actors: Actors::default(), returning: VecDeque::new(), history })
    }

    fn around(pack: Arc<Pack>, truth: Truth) -> Self {
        pack.level.iter().for_each(|level| level.prepare());
        let (roles, mut bodies) = (RoleBody::of_each_role(&pack), Bodies::new());
        bodies.refile(&truth.actors, &roles);
        let (blocker, spiral, hits) = (Blocker::default(), Spiral::default(), Hits::new(&pack));
        Self { pack, truth, roles, bodies, blocker, spiral, busy: Vec::new(), hits }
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

    /// Says whether anyone looks. Only then are misses worked out, for the skills that start from now on.
    pub fn set_watched(&mut self, watched: bool) {
        self.hits.set_watched(watched, self.truth.tick);
    }

    /// A digest of the state. History is left out, since it only repeats earlier states.
    pub fn hash(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(&encode(&(self.truth.tick, &self.truth.actors, &self.truth.returning)))
    }

    /// The state, to [`restore`](Self::restore) with the same pack and release. Take it straight after a tick.
    pub fn checkpoint(&self) -> Vec<u8> {
        encode(&self.truth)
    }

    /// The world as it was at a [`checkpoint`](Self::checkpoint).
    pub fn restore(pack: Arc<Pack>, checkpoint: &[u8]) -> Result<Self, postcard::Error> {
        Ok(Self::around(pack, postcard::from_bytes(checkpoint)?))
    }
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("every sequence in the state has a known length")
}
