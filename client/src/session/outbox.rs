//! Orders, from when they are given until they have acted on the server, and when to send.

use std::collections::VecDeque;
use std::time::Duration;

use hitframe_shared::compact::{Status, unwrapped};
use hitframe_shared::wire::{PlayerOrder, is_later};
use hitframe_shared::{Order, Tick};

use crate::Error;

/// As many as fit one datagram beside a receipt.
const MOST_SENT: usize = 20;
/// Only a long outage gets here.
const MOST_KEPT: usize = 512;
/// A game at 1,000 frames a second must stay within the server's message rate.
pub const LEAST_PAUSE: Duration = Duration::from_millis(4);
/// Move orders that follow each other within this are a player who steers, and not one who acts suddenly.
const STEERING: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug)]
pub struct Given {
    sequence: u32,
    pub order: Order,
    /// The tick that it is predicted in, and by how many ticks the others were then drawn behind.
    pub predicted: Option<(Tick, f64)>,
}

/// Each batch holds every tap that is not acknowledged, so the highest sequence to arrive stands for all before it.
#[derive(Clone, Debug, Default)]
pub struct Outbox {
    orders: VecDeque<Given>,
    /// The highest sequence that was given, that was sent, and that the server has.
    given: u32,
    sent: u32,
    acknowledged: u32,
    /// When the last datagram left, and when it was due.
    sent_at: Duration,
    was_due: Duration,
    /// When the last move order was given.
    steered_at: Option<Duration>,
    /// An order that has not been sent should not wait for the next datagram.
    urgent: bool,
    /// The last datagram left early for a new order.
    hurried: bool,
}

impl Outbox {
    /// For a server that has all up to `acknowledged`.
    pub fn after(acknowledged: u32) -> Self {
        Self { given: acknowledged, sent: acknowledged, acknowledged, ..Self::default() }
    }

    pub fn push(&mut self, now: Duration, order: Order, predicted: Option<(Tick, f64)>) -> Result<(), Error> {
        let (sent, tick) = (self.sent, predicted.map(|(tick, _)| tick));
        // A move order with no direction takes over the facing that the one before it gave.
        let stands_alone = matches!(order, Order::Stop | Order::Move { direction: Some(_), .. });
        self.orders.pop_back_if(|last| {
            let is_of_same_tick = last.predicted.map(|(tick, _)| tick) == tick;
            stands_alone && !last.order.is_tap() && is_later(last.sequence, sent) && is_of_same_tick
        });
        if self.orders.len() == MOST_KEPT {
            self.orders.remove(self.orders.iter().position(|given| !given.order.is_tap()).ok_or(Error::Backlog)?);
        }
        self.urgent |= order.is_tap() || self.steered_at.replace(now).is_none_or(|then| now > then + STEERING);
        self.given = self.given.wrapping_add(1).max(1);
        self.orders.push_back(Given { sequence: self.given, order, predicted });
        Ok(())
    }

    pub fn hear(&mut self, status: &Status) {
        let near = u64::from(self.given) + (1 << u32::BITS);
        self.acknowledged = unwrapped(status.acknowledged.into(), u16::BITS, near) as u32;
        self.forget_acted(self.acknowledged.wrapping_sub(status.waiting));
    }

    /// Drops the orders up to the sequence `acted`.
    pub fn forget_acted(&mut self, acted: u32) {
        self.orders.retain(|given| is_later(given.sequence, acted));
    }

    /// Those that had not acted as of the newest update, oldest first.
    pub fn orders(&self) -> impl Iterator<Item = &Given> + Clone {
        self.orders.iter()
    }

    fn after_sequence(&self, sequence: u32) -> impl Iterator<Item = &Given> + Clone {
        self.orders().filter(move |given| is_later(given.sequence, sequence))
    }

    pub fn unacknowledged_skills(&self) -> u64 {
        self.after_sequence(self.acknowledged).filter(|given| matches!(given.order, Order::Skill { .. })).count() as u64
    }

    /// When to send next: once in an `interval`, but at once for a tap or a sudden move, and on a lossy link again soon after.
    pub fn due(&self, interval: Duration, lossy: bool) -> Duration {
        match () {
            () if self.urgent => self.sent_at + LEAST_PAUSE,
            () if self.hurried && lossy => self.was_due + interval / 2,
            () => self.was_due + interval,
        }
    }

    /// The orders of a datagram, if one is due. One that is nearly due goes now, so that it needs no wake-up of its own.
    pub fn poll(&mut self, now: Duration, interval: Duration, lossy: bool) -> Option<Vec<PlayerOrder>> {
        let due = self.due(interval, lossy);
        if now < due.saturating_sub(LEAST_PAUSE).max(self.sent_at + LEAST_PAUSE) {
            return None;
        }
        // A little earliness or lateness leaves the rhythm as it is.
        self.was_due = if now < due + LEAST_PAUSE && !self.urgent { due } else { now };
        (self.hurried, self.sent, self.sent_at) = (std::mem::take(&mut self.urgent), self.given, now);

        // The oldest move orders give way. They have been sent most often, and the newest holds in the end.
        let waiting = self.after_sequence(self.acknowledged);
        let moves = waiting.clone().filter(|given| !given.order.is_tap()).count();
        let mut spare = waiting.clone().count().saturating_sub(MOST_SENT).min(moves.saturating_sub(1));
        let kept = waiting.filter(|given| {
            let gives_way = spare > 0 && !given.order.is_tap();
            spare -= usize::from(gives_way);
            !gives_way
        });
        Some(kept.take(MOST_SENT).map(Given::message).collect())
    }
}

impl Given {
    fn message(&self) -> PlayerOrder {
        let aimed = self.predicted.filter(|_| self.order.is_tap());
        PlayerOrder {
            sequence: self.sequence,
            tick: self.predicted.map(|(tick, _)| tick.0),
            drawn_tick: aimed.map(|(tick, behind)| tick.0 as f64 - 1.0 - behind),
            ..self.order.into()
        }
    }
}
