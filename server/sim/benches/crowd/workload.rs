//! The crowd benchmark's work. The peer in `scripts/peers` compiles this same file.
//!
//! Bodies walk at random in a square, blocking each other. Each picks a new heading five times a second, and swings a
//! box ahead of itself through one of those five legs, still walking. On the level they are dropped from above, so they
//! start on every storey.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::land::{SKY, land};
use crate::mesh::{Mesh, Point};

pub const TICK_RATE: u32 = 60;
pub const SPEED: f32 = 4.0;
pub const BODY: [f32; 3] = [0.6, 1.8, 0.6];
pub const BLADE: [f32; 3] = [0.4, 0.4, 1.0];
pub const BLADE_OFFSET: [f32; 3] = [0.0, 1.2, 1.0];
pub const LEG_TICKS: usize = 12;
const LEGS_PER_SWING: usize = 5;
const WARM_UP_TICKS: usize = 120;

/// What is timed.
#[derive(Clone, Copy, Debug)]
pub struct Work {
    pub actors: usize,
    pub area_each: f32,
    /// They are on the level, and not on an endless floor.
    pub level: bool,
    /// They are capsules as wide and tall as [`BODY`], and not boxes.
    pub capsules: bool,
}

/// One side of the comparison.
pub trait Crowd {
    /// Actors with their feet at `places`, facing +Z.
    fn new(places: &[Point], level: Option<Mesh>, capsules: bool) -> Self;
    fn is_grounded(&self, actor: usize) -> bool;
    fn place(&self, actor: usize) -> [f32; 2];
    /// Sends an actor along `yaw` for a leg.
    fn steer(&mut self, actor: usize, yaw: f32, swing: bool);
    /// Runs a tick, and returns its hits.
    fn tick(&mut self) -> usize;
}

pub struct Walk<C> {
    pub crowd: C,
    pub actors: usize,
    half_side: f32,
    random: Pcg32,
    tick: usize,
}

impl<C: Crowd> Walk<C> {
    /// A crowd that has already mixed.
    pub fn new(Work { actors, area_each, level, capsules }: Work) -> Self {
        let (columns, spacing) = ((actors as f32).sqrt().ceil() as usize, area_each.sqrt());
        let half_side = (actors as f32 * area_each).sqrt() / 2.0;
        let place =
            |actor: usize| [actor % columns, actor / columns].map(|line| (line as f32 + 0.5) * spacing - half_side);
        // A real server's actors are in no order of place, so neither side may gain from that.
        let mut places: Vec<_> = (0..actors).map(place).map(|[x, z]| [x, if level { SKY } else { 0.0 }, z]).collect();
        let mut random = Pcg32::seed_from_u64(7);
        rand::seq::SliceRandom::shuffle(&mut places[..], &mut random);
        let mut walk = Self { crowd: C::new(&places, level.then(land), capsules), actors, half_side, random, tick: 0 };
        (0..WARM_UP_TICKS).for_each(|_| _ = walk.step());
        walk
    }

    /// Steers those whose leg is over and runs a tick. Returns its hits.
    pub fn step(&mut self) -> usize {
        for actor in (self.tick % LEG_TICKS..self.actors).step_by(LEG_TICKS) {
            let [x, z] = self.crowd.place(actor);
            let random = self.random.random_range(-1.0..1.0);
            let outside = x.abs().max(z.abs()) > self.half_side;
            let yaw = if outside { libm::atan2f(-x, -z) + random } else { std::f32::consts::PI * random };
            self.crowd.steer(actor, yaw, (actor + self.tick / LEG_TICKS).is_multiple_of(LEGS_PER_SWING));
        }
        self.tick += 1;
        self.crowd.tick()
    }
}
