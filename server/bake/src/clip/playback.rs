//! How a clip's root moves an actor.

use std::f32::consts::TAU;

use glam::Vec3;
use hitframe_shared::limits::{MAX_ARC_TURNS, MAX_SPEED};
use hitframe_shared::pack::RootTrack;
use hitframe_shared::{Pose, Turn};

/// Metres or radians that count as standing still. Exporters leave noise of about this size.
const STILL: f32 = 1e-5;
/// A step that is this many times those beside it is a stepped key.
const JUMP_RATIO: f32 = 10.0;
/// Metres beyond which even a stepped key is more likely to be in the wrong unit.
const LONGEST_JUMP: f32 = 100.0;

/// The parts of a root's motion that move the actor. The others stay in its bones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RootMoves {
    /// Along the ground.
    pub level: bool,
    pub up: bool,
    pub turns: bool,
}

impl RootMoves {
    pub const ALL: Self = Self { level: true, up: true, turns: true };
}

impl Default for RootMoves {
    fn default() -> Self {
        Self::ALL
    }
}

/// A clip's own settings.
#[derive(Clone, Copy, Default)]
pub(super) struct Playback {
    pub moves: RootMoves,
    /// Radians by which the whole clip is turned.
    pub heading: f32,
    /// Left and right are swapped, after it is turned.
    pub mirrored: bool,
}

impl Playback {
    /// A place in the clip, turned and mirrored.
    pub fn place(&self, authored: Vec3) -> Vec3 {
        Turn::new(self.heading).apply(authored) * Vec3::new(self.side(), 1.0, 1.0)
    }

    /// Where a sample of the root takes the actor, if no more than `allowed` moves it.
    pub fn pose(&self, authored: Pose, allowed: RootMoves, scale: f32) -> Pose {
        let place = self.place(authored.pos) * scale;
        let level = if self.moves.level && allowed.level { place } else { Vec3::ZERO };
        // The floor holds an actor up, however low its hips go.
        let height = if self.moves.up && allowed.up { place.y.max(0.0) } else { 0.0 };
        let yaw = if self.moves.turns && allowed.turns { authored.yaw * self.side() } else { 0.0 };
        Pose { pos: level.with_y(height) + 0.0, yaw: yaw + 0.0 }
    }

    fn side(&self) -> f32 {
        if self.mirrored { -1.0 } else { 1.0 }
    }
}

pub(super) fn moves(root: &RootTrack) -> bool {
    root.samples.iter().any(|sample| sample.pos.length() > STILL || sample.yaw.abs() > STILL)
}

pub(super) fn check_speed(root: &RootTrack) -> Result<(), String> {
    let step_at =
        |index: usize| root.samples.get(index..index + 2).map_or(0.0, |pair| pair[0].pos.distance(pair[1].pos));
    let longest = MAX_SPEED / root.rate as f32;
    for (index, pair) in root.samples.windows(2).enumerate() {
        let (step, seconds) = (step_at(index), index as f32 / root.rate as f32);
        let beside = index.checked_sub(1).map_or(0.0, step_at).max(step_at(index + 1));
        if step > longest && step > JUMP_RATIO * beside && step < LONGEST_JUMP {
            return Err(format!(
                "the root jumps {step:.1} m at {seconds:.2} s, and an actor goes at most {MAX_SPEED} m/s; spread the \
                 jump over {:.3} s or more",
                (step / longest).ceil() / root.rate as f32 + 0.0005
            ));
        } else if step > longest {
            let speed = step * root.rate as f32;
            return Err(format!(
                "the root moves at {speed:.0} m/s at {seconds:.2} s, and the limit is {MAX_SPEED}; if the clip is in \
                 centimetres, set `scale` to 0.01"
            ));
        } else if (pair[1].yaw - pair[0].yaw).abs() > MAX_ARC_TURNS * TAU {
            return Err(format!("the root turns over {MAX_ARC_TURNS} times in one sample at {seconds:.2} s"));
        }
    }
    Ok(())
}
