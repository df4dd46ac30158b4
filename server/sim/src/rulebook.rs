//! A game's own rules, and how a world holds them.

use std::any::Any;
use std::fmt;

use hitframe_shared::{ActorId, Order, Verdict};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Join, Message, World};

/// What a game adds to the rules of combat. Every method is optional.
///
/// The value is part of the state: it is hashed, and kept in checkpoints. So that a fight can be simulated again, take
/// time from [`World::tick`] and chance from [`World::random`]. What a method does to the world calls no other method,
/// except that each death is reported.
#[expect(unused_variables, reason = "the names are documentation")]
pub trait GameRules: Send + 'static {
    /// A player, a bot or a scenario's actor is about to join. Change its role, team or place, or refuse it with a reason.
    fn join(&mut self, world: &World, join: &mut Join) -> Result<(), String> {
        Ok(())
    }

    /// An actor has joined, or come back from the dead.
    fn spawned(&mut self, world: &mut World, actor: ActorId) {}

    /// An actor is about to leave.
    fn leave(&mut self, world: &mut World, actor: ActorId) {}

    /// An actor has been given an order. Return it, another one, or `None` to drop it.
    fn order(&mut self, world: &World, actor: ActorId, order: Order) -> Option<Order> {
        Some(order)
    }

    /// The hit points that a hit, a grab or a blocked swing takes. No result of this tick has been applied yet.
    fn damage(&mut self, world: &World, verdict: &Verdict) -> i32 {
        verdict.damage
    }

    /// A swing has touched, with any verdict but `missed`. Every result of this tick has been applied.
    fn hit(&mut self, world: &mut World, verdict: &Verdict) {}

    /// An actor has died. A fall has no killer.
    fn death(&mut self, world: &mut World, victim: ActorId, killer: Option<ActorId>) {}

    /// A player has sent a message. It is untrusted.
    fn message(&mut self, world: &mut World, from: ActorId, message: &Message) {}

    /// A tick is ending, after its hits and deaths.
    fn tick(&mut self, world: &mut World) {}
}

trait Stored: GameRules + Any {
    fn copy(&self) -> Box<dyn Stored>;
    fn save(&self) -> Vec<u8>;
    fn load(&mut self, saved: &[u8]) -> postcard::Result<()>;
}

impl<R: GameRules + Clone + Serialize + DeserializeOwned> Stored for R {
    fn copy(&self) -> Box<dyn Stored> {
        Box::new(self.clone())
    }

    fn save(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("the state of a game's rules must not use serde's `flatten`")
    }

    fn load(&mut self, saved: &[u8]) -> postcard::Result<()> {
        postcard::from_bytes(saved).map(|rules| *self = rules)
    }
}

/// Any game's [`GameRules`], or by default none.
#[derive(Default)]
pub struct Rulebook(Option<Box<dyn Stored>>);

impl Rulebook {
    /// Holds `rules`.
    pub fn new(rules: impl GameRules + Clone + Serialize + DeserializeOwned) -> Self {
        Self(Some(Box::new(rules)))
    }

    pub(crate) fn save(&self) -> Vec<u8> {
        self.0.as_ref().map(|rules| rules.save()).unwrap_or_default()
    }

    pub(crate) fn load(&mut self, saved: &[u8]) -> postcard::Result<()> {
        self.0.as_mut().map_or(Ok(()), |rules| rules.load(saved))
    }
}

impl Clone for Rulebook {
    fn clone(&self) -> Self {
        Self(self.0.as_ref().map(|rules| rules.copy()))
    }
}

impl fmt::Debug for Rulebook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rulebook").finish_non_exhaustive()
    }
}

impl World {
    /// The game's own rules, if they are an `R` and are not the caller.
    pub fn rules<R: GameRules>(&self) -> Option<&R> {
        (self.rulebook.0.as_deref()? as &dyn Any).downcast_ref()
    }

    /// Calls the rules, unless there are none or they are the caller.
    #[inline]
    pub(crate) fn consult<T>(&mut self, ask: impl FnOnce(&mut dyn GameRules, &mut Self) -> T) -> Option<T> {
        let mut rules = self.rulebook.0.take()?;
        let answer = ask(&mut *rules, self);
        self.rulebook.0 = Some(rules);
        Some(answer)
    }

    /// Tells the rules what the tick brought.
    pub(crate) fn report_to_rules(&mut self) {
        let report_deaths = |rules: &mut dyn GameRules, world: &mut Self| {
            while let Some((victim, killer)) = world.deaths.pop_front() {
                rules.death(world, victim, killer);
            }
        };
        self.consult(|rules, world| {
            for index in 0..world.hits.verdicts.len() {
                let verdict = world.hits.verdicts[index];
                rules.hit(world, &verdict);
            }
            report_deaths(rules, world);
            rules.tick(world);
            report_deaths(rules, world);
        });
        self.deaths.clear();
    }
}
