//! One player's orders, between their arrival and the next tick.

use hitframe_shared::Order;
use hitframe_shared::limits::MAX_WAITING_ORDERS;
use hitframe_shared::wire::is_later;

/// Lets each sequence number act once, however often and in whatever order it arrives.
#[derive(Clone, Debug, Default)]
pub struct Intake {
    /// The highest sequence so far, or 0.
    newest: u32,
    newest_order: Order,
    /// Bit `n` is set once `newest - n` has arrived.
    seen: u64,
    /// Each with its rewind in milliseconds.
    waiting: Vec<(Order, f32)>,
}

impl Intake {
    pub fn acknowledged(&self) -> u32 {
        self.newest
    }

    pub fn offer(&mut self, sequence: u32, order: Order, rewind_ms: f32) {
        if sequence == 0 {
            self.wait(order, rewind_ms);
        } else if self.newest == 0 || is_later(sequence, self.newest) {
            self.seen = self.seen.checked_shl(sequence.wrapping_sub(self.newest)).unwrap_or(0) | 1;
            (self.newest, self.newest_order) = (sequence, order);
            self.wait(order, rewind_ms);
        } else if let Some(bit) = 1_u64.checked_shl(self.newest.wrapping_sub(sequence))
            && self.seen & bit == 0
        {
            self.seen |= bit;
            // A move order that was overtaken is out of date. A tap still acts, but must not end a later move order.
            if order.is_tap() {
                self.wait(order, rewind_ms);
                if !self.newest_order.is_tap() {
                    self.wait(self.newest_order, 0.0);
                }
            }
        }
    }

    fn wait(&mut self, order: Order, rewind_ms: f32) {
        if self.waiting.len() == MAX_WAITING_ORDERS {
            // Only a pause or a flood gets here. The oldest move order is the one that least can matter.
            self.waiting
                .remove(self.waiting.iter().position(|&(order, _)| !order.is_tap()).unwrap_or(MAX_WAITING_ORDERS - 1));
        }
        self.waiting.push((order, rewind_ms));
    }

    pub fn drain(&mut self) -> impl Iterator<Item = (Order, f32)> {
        self.waiting.drain(..)
    }
}
