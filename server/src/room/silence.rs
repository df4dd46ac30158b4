//! Keeps the actor of a client that has fallen silent from running on blindly.

use hitframe_shared::{ActorId, Order};
use hitframe_sim::World;

/// As long as the SDK predicts with no updates.
const PATIENCE_MS: u32 = 1_000;

/// Only for a client that sends receipts. Any other may be silent for as long as its order holds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Silence {
    /// Since the last receipt, if there has been one.
    ticks: Option<u32>,
    /// The move order that the actor has been stopped from.
    suspended: Option<Order>,
}

impl Silence {
    pub fn end(&mut self) {
        self.ticks = Some(0);
    }

    /// Call this before each tick's orders are given.
    pub fn watch(&mut self, world: &mut World, actor: ActorId) {
        let Some(ticks) = &mut self.ticks else { return };
        *ticks = ticks.saturating_add(1);
        let order = if *ticks <= world.pack().rules.ticks_for_ms(PATIENCE_MS) {
            self.suspended.take()
        } else {
            let held = world.actor(actor).map(|actor| actor.motor.order()).filter(|&order| order != Order::Stop);
            self.suspended = held.or(self.suspended);
            held.map(|_| Order::Stop)
        };
        // The game's own rules may drop it, like any order.
        let _ = order.map(|order| world.order(actor, order));
    }
}
