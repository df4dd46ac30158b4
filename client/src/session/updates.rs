//! What comes in datagrams.

use std::time::Duration;

use hitframe_shared::Tick;
use hitframe_shared::compact::{Header, Status, Update, unwrapped};

use super::Session;
use super::playhead::Anchor;
use super::prediction::{Prediction, Scene};

impl Session {
    /// Takes a datagram that arrived at `now`. One that cannot be read changes nothing.
    pub fn handle_datagram(&mut self, now: Duration, datagram: &[u8]) {
        let Some(Update { header, header_bytes, parcels }) = Update::read(datagram) else { return };
        let Header { sequence: [low, middle, high], tick, beat, epoch, speed, status } = header;
        // The news of a reload is still on its way. The picture waits, and what is passed over is made good as if lost.
        if epoch != self.epoch as u8 {
            return;
        }
        let (time, anchor) = (self.clock.seconds(now), self.playheads.anchor);
        let (tick, beat) = (unwrapped(tick.into(), 16, anchor.tick), unwrapped(beat.into(), 16, anchor.beat));
        if beat > anchor.beat {
            // Until now they have kept the old pace.
            self.advance(now);
            self.playheads.anchor = Anchor { tick, beat, speed: speed.unwrap_or(1.0).clamp(0.0, 1.0).into() };
            self.stats.updates += 1;
            self.stats.actor_updates += self.actors.count() as u64;
        }
        let up = status.as_ref().and_then(|status| status.transit);
        let up = up.map(|steps| (f64::from(steps) + 0.5) * f64::from(Status::TRANSIT_STEP) / 1e6);
        self.clock.hear(time, beat as f64 / f64::from(self.catalogue.tick_rate), up);
        self.stats.actor_bytes += (datagram.len() - header_bytes) as u64;

        let last = unwrapped(u32::from_le_bytes([low, middle, high, 0]), 24, self.arrivals.newest);
        for parcel in parcels {
            let tick = Tick(tick.saturating_sub(parcel.head.ticks_back.into()));
            if self.arrivals.admit(time, last.saturating_sub(parcel.head.back.into()), parcel.head) {
                self.actors.hear(parcel, tick, &self.catalogue);
                if self.arrivals.is_whole() {
                    self.actors.complete = self.actors.complete.max(tick);
                }
            }
        }
        if let Some(status) = status.filter(|_| beat > self.status_beat) {
            self.status_beat = beat;
            self.actors.tidy(self.playheads.others, &self.catalogue, &mut self.blocker);
            self.projectiles.forget_before(self.playheads.others);
            self.handle_status(Tick(tick), &status);
        }
    }

    fn handle_status(&mut self, tick: Tick, status: &Status) {
        self.watched = status.watched;
        self.outbox.hear(status);
        if let Some(own) = &status.own {
            (self.stats.late_orders, self.stats.late_ticks) = (own.late_orders, own.late_ticks);
        }
        let motor = status.own.as_ref().and_then(|own| own.motor(&self.catalogue.pack));
        let Some(prediction) = &mut self.prediction else {
            return self.prediction = motor.filter(|_| self.predicts).map(|motor| Prediction::new(tick, motor));
        };
        let scene = Scene { me: self.me, catalogue: &self.catalogue, actors: &self.actors, outbox: &self.outbox };
        if let Some(correction) = prediction.reconcile(tick, motor, &scene, &mut self.blocker) {
            self.stats.corrections += 1;
            self.stats.corrected_metres += f64::from(correction.metres);
            self.stats.largest_correction = self.stats.largest_correction.max(correction.metres);
            correction.overruled.into_iter().for_each(|tick| self.events.overrule(tick));
        }
    }
}
