//! Scenarios: fights that are written down, run with no network and no clock, and checked.

mod expectation;
mod file;
mod reading;
mod run;

mod trace;

use std::sync::Arc;

use hitframe_shared::pack::Pack;
use hitframe_shared::{Order, Tick};
use hitframe_sim::Join;

use expectation::Expectation;
pub use reading::{Games, find};
pub use run::Failure;

/// A scenario whose names all lead somewhere.
#[derive(Clone, Debug)]
pub struct Scenario {
    pack: Arc<Pack>,
    ticks: u64,
    actors: Vec<Cast>,
    /// In order of tick, and within a tick as written.
    orders: Vec<Cue>,
    expectations: Vec<Expectation>,
}

/// An actor. The world is new, so its slot is its place in the list.
#[derive(Clone, Debug)]
struct Cast {
    join: Join,
    rewind_ms: f32,
}

#[derive(Clone, Copy, Debug)]
struct Cue {
    tick: Tick,
    actor: usize,
    order: Order,
    line: u32,
}

impl Scenario {
    /// How many expectations it has.
    pub fn expectation_count(&self) -> usize {
        self.expectations.len()
    }

    fn name(&self, actor: hitframe_shared::ActorId) -> &str {
        &self.actors[actor.slot()].join.name
    }
}
