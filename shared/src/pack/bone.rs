//! The path of a shape on a bone, baked so that no skeleton is evaluated.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

/// Where a shape is in its actor's frame through a stretch of a clip. Root motion is not in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BoneTrack {
    /// At least one, in strictly rising order of time. They are as close together as the path needs.
    pub keys: Vec<BoneKey>,
}

/// The shape at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BoneKey {
    /// From the clip's start.
    pub seconds: f32,
    /// The shape's centre, in metres.
    pub centre: Vec3,
    /// Its rotation about that centre.
    pub rotation: Quat,
}

impl BoneKey {
    /// The shape at `seconds`, on its way to the later key `next`.
    pub fn towards(self, next: Self, seconds: f32) -> Self {
        let share = (seconds - self.seconds) / (next.seconds - self.seconds);
        let centre = self.centre + (next.centre - self.centre) * share;
        Self { seconds, centre, rotation: self.rotation.lerp(next.rotation, share) }
    }
}

impl BoneTrack {
    /// The shape at `seconds`. It stands still before the first key and after the last.
    pub fn at(&self, seconds: f32) -> BoneKey {
        let next = self.keys.partition_point(|key| key.seconds <= seconds);
        match (self.keys.get(next.wrapping_sub(1)), self.keys.get(next)) {
            (Some(&before), Some(&after)) => before.towards(after, seconds),
            _ => BoneKey { seconds, ..self.keys[next.saturating_sub(1)] },
        }
    }

    /// The time of the first key that is later than `seconds`.
    pub fn key_after(&self, seconds: f32) -> Option<f32> {
        self.keys.get(self.keys.partition_point(|key| key.seconds <= seconds)).map(|key| key.seconds)
    }
}
