//! Orders on their way to the server.

use std::collections::VecDeque;
use std::time::Duration;

use hitframe_shared::wire::{OrderBatch, OrderType, PlayerOrder, is_later};

/// As many as fit one datagram.
const MOST_ORDERS: usize = 24;
const REPEAT_AFTER: Duration = Duration::from_millis(30);
/// New orders go at once, but a game at 1,000 frames a second must stay within the server's message rate.
const LEAST_PAUSE: Duration = Duration::from_millis(4);

/// Each batch holds every order that is not acknowledged, so the highest sequence to arrive stands for all before it.
#[derive(Clone, Debug, Default)]
pub struct Outbox {
    orders: VecDeque<PlayerOrder>,
    sequence: u32,
    fresh: bool,
    sent: Option<Duration>,
    skills_given_up: u64,
}

fn is_skill(order: &PlayerOrder) -> bool {
    order.order() == OrderType::Skill
}

fn is_tap(order: &PlayerOrder) -> bool {
    !matches!(order.order(), OrderType::Stop | OrderType::Walk | OrderType::Run)
}

impl Outbox {
    pub fn push(&mut self, order: PlayerOrder) {
        // A move order with a direction makes those before it idle. One without takes over their facing.
        let outdated = |last: &mut PlayerOrder| {
            !is_tap(last) && !is_tap(&order) && (order.direction.is_some() || last.direction.is_none())
        };
        while self.orders.pop_back_if(outdated).is_some() {}
        if self.orders.len() == MOST_ORDERS {
            self.skills_given_up += u64::from(self.orders.pop_front().is_some_and(|oldest| is_skill(&oldest)));
        }
        self.sequence = self.sequence.wrapping_add(1).max(1);
        self.orders.push_back(PlayerOrder { sequence: self.sequence, ..order });
        self.fresh = true;
    }

    pub fn acknowledge(&mut self, sequence: u32) {
        self.orders.retain(|order| sequence == 0 || is_later(order.sequence, sequence));
    }

    pub fn unacknowledged_skills(&self) -> u64 {
        self.skills_given_up + self.orders.iter().filter(|order| is_skill(order)).count() as u64
    }

    pub fn poll(&mut self, now: Duration) -> Option<OrderBatch> {
        let pause = if self.fresh { LEAST_PAUSE } else { REPEAT_AFTER };
        if self.orders.is_empty() || self.sent.is_some_and(|sent| now < sent + pause) {
            return None;
        }
        (self.fresh, self.sent) = (false, Some(now));
        Some(OrderBatch { orders: self.orders.iter().copied().collect() })
    }
}
