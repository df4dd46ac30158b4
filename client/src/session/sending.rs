//! What goes to the server.

use std::time::Duration;

use hitframe_shared::Order;
use hitframe_shared::compact::REMEMBERED_UPDATES;
use hitframe_shared::limits::{MAX_CUSTOM_BYTES, MAX_NAME_CHARS};
use hitframe_shared::wire::{ClientMessage, CustomMessage, OrderBatch, Receipt, client_message};

use super::Session;
use crate::Error;

impl Session {
    /// Gives the player's actor an order. It shows at once, is sent until the server acknowledges it, and acts once.
    pub fn order(&mut self, now: Duration, order: Order) -> Result<(), Error> {
        match order {
            _ if !order.is_sound() => return Err(Error::UnsoundOrder),
            Order::Skill { skill, .. } if !self.catalogue.can_order(skill) => return Err(Error::UnknownSkill(skill)),
            _ => self.advance(now),
        }
        let predicted =
            self.prediction.as_ref().map(|prediction| (prediction.last().tick.after(1), self.ticks_ahead()));
        self.outbox.push(now, order.quantised(), predicted)?;
        if let Order::Skill { skill, .. } = order {
            self.stats.skill_orders += 1;
            self.events.note_order(&self.catalogue.pack, skill);
        }
        self.held = match order {
            Order::Jump | Order::Release { .. } => self.held,
            Order::Skill { .. } => Order::Stop,
            _ => order,
        };
        Ok(())
    }

    /// By how much the own actor is drawn ahead of the others, while it is predicted.
    fn ticks_ahead(&self) -> f64 {
        let chase = self.smoothing.lag_seconds() * self.catalogue.tick_rate as f32;
        self.playheads.own - self.playheads.others + f64::from(chase)
    }

    /// Sends the game's own rules a message. Messages arrive once and in order, also across a resume.
    pub fn send(&mut self, name: &str, data: &[u8]) -> Result<(), Error> {
        if name.chars().count() > MAX_NAME_CHARS || data.len() > MAX_CUSTOM_BYTES {
            return Err(Error::MessageTooLarge);
        }
        self.messages.push(CustomMessage { name: name.into(), data: data.to_vec().into() })
    }

    /// The next message to write to the stream.
    pub fn poll_stream(&mut self) -> Option<ClientMessage> {
        self.messages.poll().map(|message| client_message::Body::Custom(message).into())
    }

    fn receipt_interval(&self) -> Duration {
        Duration::from_secs(self.catalogue.ticks_per_receipt().into()) / self.catalogue.tick_rate
    }

    /// The latest time at which to [poll](Self::poll_transmit) again. An order can bring it forward.
    pub fn next_transmit(&self, now: Duration) -> Duration {
        self.outbox.due(self.receipt_interval(), self.arrivals.is_lossy(self.clock.seconds(now)))
    }

    /// The next message to send as a datagram.
    pub fn poll_transmit(&mut self, now: Duration) -> Option<ClientMessage> {
        let lossy = self.arrivals.is_lossy(self.clock.seconds(now));
        let Some(orders) = self.outbox.poll(now, self.receipt_interval(), lossy) else {
            return self.report.take().map(|report| client_message::Body::Drawn(report).into());
        };
        Some(client_message::Body::Orders(OrderBatch { orders, receipt: Some(self.receipt(now, lossy)) }).into())
    }

    fn receipt(&mut self, now: Duration, lossy: bool) -> Receipt {
        self.advance(now);
        let now = self.clock.seconds(now);
        let remembered = f64::from(REMEMBERED_UPDATES + 1) / f64::from(self.catalogue.send_rate);
        // Enough that none is skipped when one receipt is lost.
        let claimed = 2 * self.catalogue.ticks_per_receipt() as usize + 1;
        Receipt {
            stamp: (now * 1e6) as u64 as u32,
            newest: self.arrivals.newest,
            missing: self.arrivals.missing(now - remembered),
            lossy,
            predicted_tick: self.predicts.then(|| self.prediction.as_ref().map_or(0, |it| it.last().tick.0)),
            digests: self.prediction.as_mut().map(|prediction| prediction.digests(claimed)).unwrap_or_default().into(),
            ahead: if self.predicts { self.ticks_ahead() as f32 } else { 0.0 },
        }
    }
}
