//! All of one [`Replica`](crate::motion::Replica), to the bit.

use super::bits::layout;
use super::{Gait, Spell};

/// What a resource or a guard lacked when it was last spent from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drain {
    /// In points.
    pub lacking: f32,
    /// The ticks since then.
    pub age: u32,
}

/// A client that has this, and each later change, works out the very same replica as the server.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Snapshot {
    /// How many actors have had its slot before it, which with the slot gives its id.
    pub generation: u32,
    /// Its role's place in the pack.
    pub role: u32,
    /// Its feet.
    pub pos: [f32; 3],
    /// Its yaw.
    pub yaw: f32,
    /// The yaw that it wants, if that is another.
    pub heading: Option<f32>,
    /// Its move order.
    pub gait: Option<Gait>,
    /// What holds it.
    pub spell: Spell,
    /// The ticks of hit-stop that it has left.
    pub freeze: u32,
    /// The ticks of its knockback, and the metres of each.
    pub push: Option<(u32, [f32; 2])>,
    /// The metres a tick that it has accelerated to.
    pub momentum: Option<[f32; 2]>,
    /// How fast it falls, if at all.
    pub fall_speed: Option<f32>,
    /// It stands.
    pub grounded: bool,
    /// It is dashing through bodies.
    pub passing: bool,
    /// 0 if it was just put down, 1 if it has firm ground, 2 if it is in the air, and 3 on a steep face.
    pub footing: u32,
    /// The height of its foothold, for 1 and 3.
    pub foothold: Option<f32>,
    /// Its hit points.
    pub hp: u32,
    /// Its resource, if that was ever short.
    pub resource: Option<Drain>,
    /// Its guard, likewise.
    pub guard: Option<Drain>,
}

layout!(struct Drain { lacking, age @ 6 });
layout!(struct Snapshot {
    generation, role @ 2, pos, yaw, heading, gait, spell, freeze, push @ 3, momentum, fall_speed, grounded, passing,
    footing, foothold, hp @ 6, resource, guard
});
