//! Timed effects: slows, damage over time and heals.

use std::ops::Range;

use hitframe_shared::pack::{Pack, TimedEffect};
use hitframe_shared::{ActorId, EffectIndex, Tick};
use serde::{Deserialize, Serialize};

use crate::{Rejected, World};

/// One effect on one actor.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Affliction {
    pub target: ActorId,
    pub effect: EffectIndex,
    source: Option<ActorId>,
    /// Pulses are counted from here. Giving it again does not move this, or it could put them off for ever.
    started: Tick,
    /// Its last tick.
    pub until: Tick,
    /// The pulses that it has had, and those that it has in all.
    pulses: (u64, u64),
}

impl Affliction {
    fn pulses_by(&self, pack: &Pack, tick: Tick, and_frames: u32) -> u64 {
        let frames = tick.since(self.started) * u64::from(pack.rules.frame_rate) / u64::from(pack.rules.tick_rate);
        pack[self.effect].every.map_or(0, |every| (frames + u64::from(and_frames)) / u64::from(every))
    }
}

impl World {
    /// Gives a living actor the effect of that name, or starts its time again. `source` gets the credit if it dies of it.
    pub fn give_effect(&mut self, target: ActorId, name: &str, source: Option<ActorId>) -> Result<(), Rejected> {
        let effect = self.pack.effect_named(name).ok_or(Rejected::NoSuchEffect)?;
        self.actor(target).ok_or(Rejected::NoSuchActor)?;
        self.afflict(target, effect, source);
        Ok(())
    }

    /// The timed effects on an actor, each with its last tick.
    pub fn effects_on(&self, target: ActorId) -> impl Iterator<Item = (EffectIndex, Tick)> + Clone {
        self.truth.afflictions[self.afflictions_of(target)].iter().map(|active| (active.effect, active.until))
    }

    fn afflictions_of(&self, target: ActorId) -> Range<usize> {
        let all = &self.truth.afflictions;
        all.partition_point(|active| active.target < target)..all.partition_point(|active| active.target <= target)
    }

    pub(crate) fn afflict(&mut self, target: ActorId, effect: EffectIndex, source: Option<ActorId>) {
        let (pack, now) = (&*self.pack, self.truth.tick);
        let Some(actor) = self.truth.actors.get_mut(target).filter(|actor| !actor.motor.is_dead()) else { return };
        actor.motor.hasten(pack, effect, now);
        let TimedEffect { frames, every, .. } = pack[effect];
        let until = now.after(pack.rules.ticks_for_frames(frames));
        let all = &mut self.truth.afflictions;
        let index = all.binary_search_by_key(&(target, effect), |active| (active.target, active.effect));
        let index = index.unwrap_or_else(|index| {
            all.insert(index, Affliction { target, effect, source, started: now, until, pulses: (0, 0) });
            index
        });
        let active = &mut all[index];
        (active.source, active.until, active.pulses.1) = (source, until, active.pulses_by(pack, now, frames));
        let active = *active;

        if every.is_none() {
            self.pulse(active, 1);
        }
    }

    fn pulse(&mut self, active: Affliction, times: u64) {
        let TimedEffect { damage, heal, .. } = self.pack[active.effect];
        let scaled = |points: i32| points.saturating_mul(times as i32);
        let _ = self.heal(active.target, scaled(heal)).and(self.hurt(active.target, scaled(damage), active.source));
    }

    /// Gives the pulses that are due, and ends the effects that are over or have lost their actor.
    pub(crate) fn run_effects(&mut self) {
        let now = self.truth.tick;
        for index in 0..self.truth.afflictions.len() {
            let active = &mut self.truth.afflictions[index];
            let due = active.pulses_by(&self.pack, now, 0).min(active.pulses.1);
            let (times, active) = (due.saturating_sub(std::mem::replace(&mut active.pulses.0, due)), *active);
            if times > 0 {
                self.pulse(active, times);
            }
        }
        let actors = &self.truth.actors;
        let lives = |id| actors.get(id).is_some_and(|actor| !actor.motor.is_dead());
        self.truth.afflictions.retain(|active| active.until > now && lives(active.target));
    }
}
