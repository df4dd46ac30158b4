//! The projectiles in view, which fly on from what the server said as each appeared.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::Vec3;

use super::ProjectilePicture;

#[derive(Clone, Debug)]
pub struct Flight {
    /// The fractional ticks in which it is drawn.
    pub during: Range<f64>,
    /// As it was after that tick.
    pub known: (f64, ProjectilePicture),
    pub gravity: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Projectiles {
    /// By id, which has 16 bits.
    flying: BTreeMap<u32, Flight>,
    /// Those whose end the picture has yet to reach.
    ending: BTreeMap<u32, Flight>,
}

impl Projectiles {
    pub fn add(&mut self, flight: Flight) {
        self.flying.insert(flight.known.1.id, flight);
    }

    pub fn end(&mut self, id: u32, tick: f64) {
        if let Some(flight) = self.flying.remove(&id) {
            self.ending.insert(id, Flight { during: flight.during.start..tick, ..flight });
        }
    }

    pub fn forget_before(&mut self, tick: f64) {
        self.ending.retain(|_, flight| flight.during.end > tick);
    }

    pub fn draw(&self, tick: f64, tick_rate: u32) -> Vec<ProjectilePicture> {
        let flights = self.ending.values().chain(self.flying.values());
        let pictures = flights.filter(|flight| flight.during.contains(&tick)).map(|flight| {
            let (then, known) = &flight.known;
            let seconds = ((tick - then) / f64::from(tick_rate)) as f32;
            let velocity = known.velocity - Vec3::Y * flight.gravity * seconds;
            let position = known.position + (known.velocity + velocity) * (seconds / 2.0);
            ProjectilePicture { position, velocity, ..known.clone() }
        });
        pictures.collect()
    }
}
