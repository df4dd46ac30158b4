//! The projectiles in view, which fly on from what the server said as each appeared.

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
pub struct Projectiles(Vec<Flight>);

impl Projectiles {
    pub fn add(&mut self, flight: Flight) {
        self.0.push(flight);
    }

    pub fn end(&mut self, id: u32, tick: f64) {
        let flight = self.0.iter_mut().find(|flight| flight.known.1.id == id && flight.during.end == f64::INFINITY);
        flight.into_iter().for_each(|flight| flight.during.end = tick);
    }

    pub fn forget_before(&mut self, tick: f64) {
        self.0.retain(|flight| flight.during.end > tick);
    }

    pub fn draw(&self, tick: f64, tick_rate: u32) -> Vec<ProjectilePicture> {
        let pictures = self.0.iter().filter(|flight| flight.during.contains(&tick)).map(|flight| {
            let (then, known) = &flight.known;
            let seconds = ((tick - then) / f64::from(tick_rate)) as f32;
            let velocity = known.velocity - Vec3::Y * flight.gravity * seconds;
            let position = known.position + (known.velocity + velocity) * (seconds / 2.0);
            ProjectilePicture { position, velocity, ..known.clone() }
        });
        pictures.collect()
    }
}
