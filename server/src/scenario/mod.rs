//! Scenarios: fights that are written down, run with no network and no clock, and checked.

mod expectation;
mod file;
mod finding;
mod reading;
mod reading_expectations;
mod run;
mod trace;

use std::sync::Arc;

use hitframe_shared::pack::Pack;
use hitframe_shared::{ActorId, Order, Tick};
use hitframe_sim::{Join, Message};

use expectation::Expectation;
pub use finding::{Games, find};
pub use run::Failure;

/// A scenario whose names all lead somewhere.
#[derive(Clone, Debug)]
pub struct Scenario {
    pack: Arc<Pack>,
    ticks: u64,
    actors: Vec<Cast>,
    /// The game's spawners run, and their monsters take the slots after the cast.
    spawners: bool,
    /// By slot: the cast, then those monsters.
    names: Vec<String>,
    /// In order of tick, and within a tick as written.
    orders: Vec<Cue>,
    expectations: Vec<Expectation>,
}

/// An actor. The world is new, so its slot is its place in the list.
#[derive(Clone, Debug)]
struct Cast {
    join: Join,
    rewind_ms: f32,
    lag_ms: f32,
}

#[derive(Clone, Debug)]
struct Cue {
    tick: Tick,
    actor: usize,
    deed: Deed,
    line: u32,
}

#[derive(Clone, Debug)]
enum Deed {
    Order(Order),
    Message(Message),
}

impl Scenario {
    /// How many expectations it has.
    pub fn expectation_count(&self) -> usize {
        self.expectations.len()
    }

    fn name(&self, actor: ActorId) -> &str {
        let is_first_tenant = actor == ActorId::first_in(actor.slot());
        self.names.get(actor.slot()).filter(|_| is_first_tenant).map_or("an actor that the rules made", |name| name)
    }
}
