//! What a skill hits with, and what its hits do.

use std::sync::Arc;

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::{BoneKey, BoneTrack, Frames};
use crate::{EffectIndex, Shape};

/// A shape in an actor's frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    /// Its kind and size.
    pub shape: Shape,
    /// Its centre.
    pub offset: Vec3,
    /// Its rotation about that centre.
    pub rotation: Quat,
    /// Radians that all of it is turned about the actor's up axis, as its window opens and as it closes.
    pub arc: [f32; 2],
    /// Its path, which stands in for `offset` and `rotation`.
    pub bone: Option<Arc<BoneTrack>>,
}

impl Placement {
    /// `shape`, upright and still, with its centre at `offset`.
    pub fn fixed(shape: Shape, offset: Vec3) -> Self {
        Self { shape, offset, rotation: Quat::IDENTITY, arc: [0.0; 2], bone: None }
    }

    /// `shape`, standing still where a bone has it.
    pub fn at_key(shape: Shape, key: BoneKey) -> Self {
        Self { rotation: key.rotation, ..Self::fixed(shape, key.centre) }
    }

    /// How far the arc has turned the shape at a skill time in frames, which is asked for only if it matters.
    #[inline]
    pub fn arc_at(&self, window: Frames, frame_time: impl FnOnce() -> f64) -> f32 {
        let [open, close] = self.arc;
        if open == close {
            return open;
        }
        let (first, count) = (window.from - 1, window.to + 1 - window.from);
        open + (close - open) * ((frame_time() - f64::from(first)) / f64::from(count)) as f32
    }
}

/// A `hit` or `grab` row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HitWindow {
    /// When it is open.
    pub frames: Frames,
    /// Rows with the same number are one swing. Numbers count from 0 within the skill.
    pub swing: u16,
    /// What it hits with.
    pub place: Placement,
    /// What it does.
    pub blow: Blow,
}

/// One projectile of a `projectile` row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    /// It sets off as this frame begins.
    pub frame: u32,
    /// It is a swing of its own, numbered with the skill's other swings.
    pub swing: u16,
    /// What clients call it.
    pub name: String,
    /// Its shape.
    pub shape: Shape,
    /// Where it sets off, in the actor's frame.
    pub muzzle: Vec3,
    /// The shape's rotation, in a frame that faces along its flight.
    pub rotation: Quat,
    /// Radians to the left of the actor's facing.
    pub yaw: f32,
    /// Radians above the level.
    pub pitch: f32,
    /// As it sets off, in metres a second.
    pub speed: f32,
    /// It flies for as long as this many metres take at that speed.
    pub range: f32,
    /// In metres a second squared.
    pub gravity: f32,
    /// How many targets it goes on through.
    pub pierce: u32,
    /// What it does.
    pub blow: Blow,
}

/// What a touch does. The default does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Blow {
    /// Hit points that it takes, before the multiplier of the part that it touches.
    pub damage: i32,
    /// How long it stuns, or for a grab, how long it can hold.
    pub stun_frames: u32,
    /// How far it pushes the target away from the attacker, in metres. Below 0 it pulls.
    pub knockback: f32,
    /// How high it throws the target, in metres.
    pub launch: f32,
    /// How long the target then lies on the ground.
    pub knockdown_frames: u32,
    /// How long both stand still.
    pub hitstop_frames: u32,
    /// Hit points that it takes through a block.
    pub chip: i32,
    /// What it takes from the guard of a target that blocks.
    pub guard_damage: i32,
    /// How much longer than the attacker a target that blocks stands still.
    pub block_stun_frames: u32,
    /// The defences that do not stop it.
    pub beats: Beats,
    /// Whom it is for.
    pub targets: Targets,
    /// The timed effect that it leaves.
    pub effect: Option<EffectIndex>,
    /// It takes hold of the target.
    pub grab: Option<Grab>,
}

/// Which defences a [`Blow`] goes through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the fields are the windows that they name")]
pub struct Beats {
    pub invulnerable: bool,
    pub parry: bool,
    pub block: bool,
    pub armor: bool,
}

/// Whom a [`Blow`] is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Targets {
    /// Team-mates get `friendly`.
    #[default]
    Enemies,
    /// It passes through enemies, and no defence stops it.
    Allies,
    /// Team-mates are hit as enemies are.
    All,
}

/// How a grab holds its target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Grab {
    /// Where the target's feet are kept, in the holder's frame. Left out: where it was caught.
    pub hold: Option<Vec3>,
}
