//! One player's orders, between their arrival and their tick.

use std::collections::VecDeque;

use hitframe_shared::limits::MAX_WAITING_ORDERS;
use hitframe_shared::motion::Refusal;
use hitframe_shared::wire::is_later;
use hitframe_shared::{ActorId, Order, Tick};
use hitframe_sim::{Command, Rejected, World};

#[derive(Clone, Copy, Debug, Default)]
pub struct Waiting {
    pub sequence: u32,
    pub order: Order,
    /// Left out: it acts in the next tick, and is never late.
    pub tick: Option<Tick>,
    pub rewind_ms: f32,
}

/// How many orders have acted after their tick, and by how many ticks in all.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lateness {
    pub orders: u32,
    pub ticks: u32,
}

/// Lets each sequence number act once, however often and in whatever order it arrives.
#[derive(Clone, Debug, Default)]
pub struct Intake {
    /// The one with the highest sequence so far, which is 0 at first.
    newest: Waiting,
    /// Bit `n` is set once the sequence `n` below that has arrived.
    seen: u64,
    waiting: VecDeque<Waiting>,
    /// The ticks by which the last skill was late.
    shift: u32,
    /// The orders for ticks up to this one were given before their player could know of that.
    pub blind_through: Tick,
    pub lateness: Lateness,
}

impl Intake {
    pub fn acknowledged(&self) -> u32 {
        self.newest.sequence
    }

    /// How many of the last sequences have yet to act.
    pub fn sequences_waiting(&self) -> u32 {
        self.waiting
            .iter()
            .find(|it| it.sequence != 0)
            .map_or(0, |first| self.newest.sequence.wrapping_sub(first.sequence).wrapping_add(1))
    }

    pub fn offer(&mut self, offered: Waiting) {
        let (sequence, newest) = (offered.sequence, self.newest.sequence);
        if sequence == 0 {
            self.wait(offered);
        } else if newest == 0 || is_later(sequence, newest) {
            // One that finds no room is not acknowledged, and so comes again.
            if self.wait(offered) {
                self.seen = self.seen.checked_shl(sequence.wrapping_sub(newest)).unwrap_or(0) | 1;
                self.newest = offered;
            }
        } else if let Some(bit) = 1_u64.checked_shl(newest.wrapping_sub(sequence))
            && self.seen & bit == 0
        {
            self.seen |= bit;
            // A move order that was overtaken is out of date. A tap still acts, but must not end a later move order.
            if offered.order.is_tap() && self.wait(offered) && !self.newest.order.is_tap() {
                self.wait(Waiting { tick: None, ..self.newest });
            }
        }
    }

    fn wait(&mut self, offered: Waiting) -> bool {
        if self.waiting.len() == MAX_WAITING_ORDERS {
            // Only a pause or a flood gets here. The oldest move order is the one that least can matter.
            let Some(index) = self.waiting.iter().position(|waiting| !waiting.order.is_tap()) else { return false };
            self.waiting.remove(index);
        }
        self.waiting.push_back(offered);
        true
    }

    /// Gives `actor` the orders that are due in the coming tick.
    pub fn give(&mut self, world: &mut World, actor: ActorId) {
        let now = world.tick().after(1);
        while let Some(&Waiting { order, tick, rewind_ms, .. }) = self.waiting.front().filter(|it| it.tick <= Some(now))
        {
            let late = tick.map_or(0, |tick| now.since(tick).min(u32::MAX.into()) as u32);
            // It keeps its distance from a late skill, so that a combo or a charge comes out as it did on screen.
            let is_early = late < self.shift && tick.is_some_and(|tick| tick <= self.blind_through);
            if is_early && world.actor(actor).is_some_and(|actor| actor.motor.playing().is_some()) {
                return;
            }
            match world.apply(&Command::Order { actor, order, rewind_ms }) {
                Err(Rejected::Refused(Refusal::CoolingDown)) if is_early => return,
                Ok(()) if matches!(order, Order::Skill { .. }) => self.shift = late,
                // An order that the actor's state does not allow is dropped, as a matter of the rules.
                _ => {}
            }
            self.lateness.orders = self.lateness.orders.saturating_add((late > 0).into());
            self.lateness.ticks = self.lateness.ticks.saturating_add(late);
            self.waiting.pop_front();
        }
    }
}
