//! The exact state of a client's own actor, which is sent only when the client has predicted another.

use super::bits::layout;
use crate::motion::Motor;
use crate::pack::Pack;

/// What a client needs to predict from the tick of an update.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Own {
    /// How many of its orders have come after their tick.
    pub late_orders: u32,
    /// By how many ticks, all together.
    pub late_ticks: u32,
    /// The motor in postcard's format, with nothing for a byte that is 0.
    pub motor: Vec<Option<u8>>,
}

impl Own {
    /// That of `motor`.
    pub fn new(motor: &Motor, late_orders: u32, late_ticks: u32) -> Self {
        let motor = Self::bytes_of(motor).into_iter().map(|byte| (byte != 0).then_some(byte)).collect();
        Self { late_orders, late_ticks, motor }
    }

    /// `motor` as the answer to a login holds it: in postcard's format.
    pub fn bytes_of(motor: &Motor) -> Vec<u8> {
        serialised(motor, Vec::new())
    }

    /// The motor in those bytes, if it is one that `pack` can have.
    pub fn motor_in(bytes: &[u8], pack: &Pack) -> Option<Motor> {
        postcard::from_bytes(bytes).ok().filter(|motor: &Motor| motor.fits(pack))
    }

    /// Its motor, likewise.
    pub fn motor(&self, pack: &Pack) -> Option<Motor> {
        Self::motor_in(&Vec::from_iter(self.motor.iter().map(|byte| byte.unwrap_or(0))), pack)
    }
}

layout!(struct Own { late_orders, late_ticks, motor @ 7 });

/// Digests motors, so that a client can say what it has predicted in two bytes.
#[derive(Clone, Debug, Default)]
pub struct Digester(Vec<u8>);

impl Digester {
    /// The low bits of the XXH3-64 of `motor` in postcard's format.
    pub fn digest(&mut self, motor: &Motor) -> u16 {
        self.0.clear();
        self.0 = serialised(motor, std::mem::take(&mut self.0));
        xxhash_rust::xxh3::xxh3_64(&self.0) as u16
    }
}

fn serialised(motor: &Motor, buffer: Vec<u8>) -> Vec<u8> {
    postcard::to_extend(motor, buffer).expect("every sequence in a motor has a known length")
}
