//! Hiding errors, and the ways to draw other actors.

use std::f32::consts::LN_2;

use glam::Vec3;
use hitframe_shared::{Pose, Tick, wrap_angle};

/// The time in which an error falls to half.
const HALF_LIFE: f32 = 0.04;
/// Anything further is a jump, and is shown as one.
const JUMP_METRES: f32 = 2.5;
/// How a chase at a fixed speed turns, as a half-life.
const TURNING: f32 = 0.05;

/// How other actors are drawn. Each way gives the same path at any frame rate.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Smoothing {
    /// Where they truly were a little earlier. The delay follows the link's jitter and loss. Only this way shows what hits
    /// will meet; the others round off corners and sudden turns, and wait for no lost update.
    #[default]
    Interpolate,
    /// Chasing the newest update, and halving the distance in so many seconds.
    Lerp {
        /// Above 0.
        half_life: f32,
    },
    /// Chasing it at up to so many metres a second.
    MoveTowards {
        /// Above 0.
        speed: f32,
    },
    /// Chasing it on a critically damped spring, which runs so many seconds behind.
    SmoothDamp {
        /// Above 0.
        seconds: f32,
    },
}

impl Smoothing {
    pub(super) fn is_sound(self) -> bool {
        match self {
            Self::Interpolate => true,
            Self::Lerp { half_life: value }
            | Self::MoveTowards { speed: value }
            | Self::SmoothDamp { seconds: value } => value.is_normal() && value > 0.0,
        }
    }

    /// How far a chase is behind an actor at a steady pace.
    pub(super) fn lag_seconds(self) -> f32 {
        match self {
            Self::Interpolate | Self::MoveTowards { .. } => 0.0,
            Self::Lerp { half_life } => half_life / LN_2,
            Self::SmoothDamp { seconds } => seconds,
        }
    }
}

fn left_after(seconds: f32, half_life: f32) -> f32 {
    libm::exp2f(-seconds / half_life)
}

/// What is added to a pose so that a correction of it shows as a glide.
#[derive(Clone, Copy, Debug, Default)]
pub struct Glide(Pose);

impl Glide {
    /// Takes the old place less the new one, and says whether that is hidden.
    pub fn add(&mut self, error: Vec3) -> bool {
        let is_hidden = error.length() < JUMP_METRES;
        self.0.pos = if is_hidden { self.0.pos + error } else { Vec3::ZERO };
        is_hidden
    }

    pub fn add_turn(&mut self, error: f32) {
        self.0.yaw = wrap_angle(self.0.yaw + error);
    }

    /// `pose` as it is drawn, so many `seconds` after the last time.
    pub fn apply(&mut self, pose: Pose, seconds: f32) -> Pose {
        if self.0 != Pose::default() {
            let left = left_after(seconds, HALF_LIFE);
            let is_gone = left * (self.0.pos.length() + self.0.yaw.abs()) < 1e-4;
            self.0 = if is_gone { Pose::default() } else { Pose { pos: self.0.pos * left, yaw: self.0.yaw * left } };
        }
        Pose { pos: pose.pos + self.0.pos, yaw: wrap_angle(pose.yaw + self.0.yaw) }
    }
}

/// A pose that follows another. It steps by ticks, and frames fall between those.
#[derive(Clone, Copy, Debug)]
pub struct Chase {
    pub tick: Tick,
    from: Pose,
    to: Pose,
    velocity: Vec3,
    target: Vec3,
}

impl Chase {
    pub fn new(tick: Tick, pose: Pose) -> Self {
        Self { tick, from: pose, to: pose, velocity: Vec3::ZERO, target: pose.pos }
    }

    /// Runs one tick of so many `seconds`, at whose end the other is at `target`.
    pub fn step(&mut self, smoothing: Smoothing, seconds: f32, target: Pose) {
        let (from, off) = (self.to, self.to.pos - target.pos);
        let (off, half_life) = match smoothing {
            Smoothing::Interpolate => (Vec3::ZERO, f32::MIN_POSITIVE),
            Smoothing::Lerp { half_life } => (off * left_after(seconds, half_life), half_life),
            Smoothing::MoveTowards { speed } => (off.move_towards(Vec3::ZERO, speed * seconds), TURNING),
            Smoothing::SmoothDamp { seconds: lag } => {
                let stiffness = 2.0 / lag.max(seconds / 100.0);
                let (pull, left) = ((self.velocity + off * stiffness) * seconds, libm::expf(-stiffness * seconds));
                self.velocity = (self.velocity - pull * stiffness) * left;
                ((off + pull) * left, lag * LN_2)
            }
        };
        let to = Pose { pos: target.pos + off, yaw: target.lerp(from, left_after(seconds, half_life)).yaw };
        let has_jumped = self.target.distance(target.pos) > JUMP_METRES;
        *self = if has_jumped { Self::new(self.tick, target) } else { Self { from, to, target: target.pos, ..*self } };
        self.tick = self.tick.after(1);
    }

    /// The pose at `share` of its last tick.
    pub fn at(&self, share: f32) -> Pose {
        self.from.lerp(self.to, share)
    }
}
