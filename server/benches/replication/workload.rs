//! The replication benchmark's work. The peer in `scripts/peers` compiles this same file.
//!
//! Actors run on a flat floor, and every one takes a new direction at every update. The first few are the clients' own.

use std::f32::consts::PI;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

pub const UPDATE_RATE: u32 = 30;
pub const SPEED: f32 = 4.0;
pub const DATAGRAM_BYTES: usize = 1_100;
const AREA_EACH: f32 = 9.0;

/// What is timed.
#[derive(Clone, Copy, Debug)]
pub struct Work {
    pub actors: usize,
    pub clients: usize,
    /// How far a client sees, in metres. Left out: it sees everyone.
    pub range: Option<f32>,
}

/// What one update brought all the clients together.
#[derive(Clone, Copy, Debug, Default)]
pub struct Delivered {
    /// With the library's own headers, and without the transport's.
    pub bytes: usize,
    /// The actors in view, with each client's own.
    pub visible: usize,
}

/// One side of the comparison.
pub trait Replication {
    /// Actors at `places`, as x and z, and the clients logged in.
    fn new(work: Work, places: &[[f32; 2]]) -> Self;
    fn place(&self, actor: usize) -> [f32; 2];
    /// Turns each actor to its yaw, and runs it that way for the time of one update.
    fn run(&mut self, yaws: &[f32]);
    /// All that is timed: takes the acknowledgements of the last update, and makes every client's datagrams.
    fn replicate(&mut self);
    /// The CPU time within that which went to moving the actors, for a side that cannot do the two apart.
    fn take_simulated_seconds(&mut self) -> f64 {
        0.0
    }
    /// Hands the clients their datagrams, and collects their acknowledgements.
    fn deliver(&mut self) -> Delivered;
}

pub struct Steering<R> {
    pub side: R,
    yaws: Vec<f32>,
    half_side: f32,
    random: Pcg32,
}

impl<R: Replication> Steering<R> {
    pub fn new(work: Work) -> Self {
        let (columns, spacing) = ((work.actors as f32).sqrt().ceil() as usize, AREA_EACH.sqrt());
        let half_side = columns as f32 * spacing / 2.0;
        let mut random = Pcg32::seed_from_u64(7);
        // Off the exact grid, which would put whole rings of actors at the very edge of view.
        let mut scatter = |line: usize| (line as f32 + random.random_range(0.15..0.85)) * spacing - half_side;
        let mut places: Vec<_> =
            (0..work.actors).map(|actor| [actor % columns, actor / columns].map(&mut scatter)).collect();
        // A real server's actors are in no order of place, so neither side may gain from that.
        rand::seq::SliceRandom::shuffle(&mut places[..], &mut random);
        Self { side: R::new(work, &places), yaws: vec![0.0; work.actors], half_side, random }
    }

    /// Sends every actor a new way, and those who have left the square back into it.
    pub fn step(&mut self) {
        for (actor, yaw) in self.yaws.iter_mut().enumerate() {
            let ([x, z], random) = (self.side.place(actor), self.random.random_range(-1.0..1.0));
            *yaw = if x.abs().max(z.abs()) > self.half_side { libm::atan2f(-x, -z) + random } else { PI * random };
        }
        self.side.run(&self.yaws);
    }
}
