//! Runs a scenario.

use std::io::{self, Write};

use hitframe_shared::{ActorId, PartIndex, Tick, Verdict, VerdictKind};
use hitframe_sim::{Command, Rejected, Rulebook, World};
use serde::Serialize;

use super::expectation::{Mismatch, Subject};
use super::{Cue, Deed, Scenario, trace};

/// How many verdicts, and how many dropped orders, a failure shows.
const CONTEXT: usize = 8;

/// An expectation that did not hold.
#[derive(Clone, Debug, Serialize)]
pub struct Failure {
    /// Where it is in the file.
    pub line: u32,
    /// What it says.
    pub expected: String,
    /// What happened instead.
    pub found: String,
    /// The verdicts around its tick.
    pub verdicts: Vec<String>,
    /// The orders around its tick that changed nothing, and why.
    pub dropped_orders: Vec<String>,
}

impl Scenario {
    /// Runs it to the end and returns what failed. `trace` gets a line of JSON for each tick.
    pub fn run(&self, rules: Rulebook, mut trace: Option<&mut dyn Write>) -> io::Result<Vec<Failure>> {
        let mut world = World::with_rules(self.pack.clone(), rules);
        world.set_watched(true);
        for (slot, cast) in self.actors.iter().enumerate() {
            let refused = |why: String| io::Error::other(format!("{:?} cannot join: {why}", cast.join.name));
            if world.join(cast.join.clone()).map_err(|why| refused(why.to_string()))? != ActorId::first_in(slot) {
                return Err(refused(
                    "the rules added an actor before it; in a scenario they can from the first tick".into(),
                ));
            }
            let lag = Command::Lag { actor: ActorId::first_in(slot), ms: cast.lag_ms };
            world.apply(&lag).map_err(|why| refused(why.to_string()))?;
        }
        if self.spawners {
            world.apply(&Command::StartSpawners).map_err(io::Error::other)?;
        }
        let of_actors = self.expectations.iter().filter_map(|expectation| match &expectation.subject {
            Subject::Actor(subject) => Some((expectation, subject)),
            Subject::Verdict(_) => None,
        });
        let mut of_actors: Vec<_> = of_actors.collect();
        of_actors.sort_by_key(|(_, subject)| subject.tick);

        let (mut cues, mut checks) = (self.orders.iter().peekable(), of_actors.into_iter().peekable());
        let (mut verdicts, mut dropped, mut mismatches) = (Vec::new(), Vec::new(), Vec::new());
        loop {
            while let Some((expectation, subject)) = checks.next_if(|(_, subject)| subject.tick == world.tick()) {
                let mismatch = subject.check(self, &world, expectation.within);
                mismatches.extend(mismatch.map(|mismatch| (expectation.line, subject.tick, mismatch)));
            }
            if world.tick().0 == self.ticks {
                break;
            }
            while let Some(cue) = cues.next_if(|cue| cue.tick == world.tick().after(1)) {
                let (actor, rewind_ms) =
                    (ActorId::first_in(cue.actor), self.actors.get(cue.actor).map_or(0.0, |cast| cast.rewind_ms));
                let command = match cue.deed.clone() {
                    Deed::Order(order) => Command::Order { actor, order, rewind_ms },
                    Deed::Message(message) => Command::Message(actor, message),
                };
                dropped.extend(world.apply(&command).err().map(|why| (cue, why)));
            }
            world.step(&[]);
            verdicts.extend_from_slice(world.verdicts());
            if let Some(trace) = &mut trace {
                trace::write(trace, self, &mut world)?;
            }
            world.take_messages().for_each(drop);
        }
        for expectation in &self.expectations {
            if let Subject::Verdict(subject) = expectation.subject {
                let mismatch = subject.check(self, &verdicts, expectation.within);
                mismatches
                    .extend(mismatch.map(|mismatch| (expectation.line, subject.tick.unwrap_or_default(), mismatch)));
            }
        }
        mismatches.sort_by_key(|&(line, ..)| line);
        Ok(mismatches
            .into_iter()
            .map(|(line, tick, mismatch)| self.failure(line, tick, mismatch, &verdicts, &dropped))
            .collect())
    }

    fn failure(
        &self,
        line: u32,
        tick: Tick,
        mismatch: Mismatch,
        verdicts: &[Verdict],
        dropped: &[(&Cue, Rejected)],
    ) -> Failure {
        let dropped = around(dropped, tick, |(cue, _)| cue.tick).iter().map(|(cue, why)| {
            format!("tick {}: the order to {:?} on line {}: {why}", cue.tick, self.names[cue.actor], cue.line)
        });
        let verdicts = around(verdicts, tick, |verdict| verdict.tick).iter().map(|verdict| self.describe(verdict));
        Failure {
            line,
            expected: mismatch.0,
            found: mismatch.1,
            verdicts: verdicts.collect(),
            dropped_orders: dropped.collect(),
        }
    }

    pub(super) fn describe(&self, verdict: &Verdict) -> String {
        let Verdict { tick, frame, damage, gap, rewind_ms, held_ticks, .. } = *verdict;
        let (attacker, target) = (self.name(verdict.attacker), self.name(verdict.target));
        let outcome = match verdict.kind {
            VerdictKind::Hit if verdict.part != PartIndex::BODY => {
                format!("hit on {}, damage {damage}", self.pack.part_name(verdict.part))
            }
            kind if kind.landed() || damage > 0 => format!("{}, damage {damage}", kind.name()),
            VerdictKind::Missed => format!("missed, gap {gap:.4} m"),
            kind => kind.name().into(),
        };
        let rewound = if rewind_ms > 0.0 { format!(", rewound {rewind_ms} ms") } else { String::new() };
        let held = if held_ticks > 0 { format!(", held {held_ticks} ticks") } else { String::new() };
        format!(
            "tick {tick}: {attacker:?} on {target:?}, frame {frame} of {}: {outcome}{rewound}{held}",
            self.pack[verdict.skill].name
        )
    }
}

/// The few of `events`, which are in order of tick, that are on either side of `tick`.
fn around<T>(events: &[T], tick: Tick, tick_of: impl Fn(&T) -> Tick) -> &[T] {
    let middle = events.partition_point(|event| tick_of(event) < tick);
    let first = middle.saturating_sub(CONTEXT / 2).min(events.len().saturating_sub(CONTEXT));
    &events[first..events.len().min(first + CONTEXT)]
}
