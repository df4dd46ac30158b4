//! Which of a clip's curves are its root.

use glam::{Quat, Vec3};

use super::transform::{Channels, Object, Rotation, entries};
use super::yaml::{Fault, Node};

pub(in crate::clip) struct Root {
    /// The time on the curves at which the clip starts.
    start: f64,
    position: Channels,
    rotation: Rotation,
}

impl Root {
    pub(super) fn read(clip: &Node<'_>, start: f64) -> Result<Self, Fault> {
        let object = Object(entries(clip).filter(|entry| entry.1.text("path").is_empty()).collect());
        for (position, rotation) in [("MotionT", "MotionQ"), ("RootT", "RootQ")] {
            let (position, rotation) = (object.floats(position)?, object.floats(rotation)?);
            if !position.is_empty() {
                return Ok(Self { start, position, rotation: Rotation::Quaternion(rotation) });
            }
        }
        Ok(Self { start, position: object.position()?, rotation: rotation_without_travel(clip, &object)? })
    }

    pub fn at(&self, seconds: f64) -> (Vec3, Quat) {
        (self.position.position(self.start + seconds), self.rotation.at(self.start + seconds))
    }
}

/// The rotation of a clip that has neither `MotionT` nor `RootT`.
fn rotation_without_travel(clip: &Node<'_>, object: &Object<'_, '_>) -> Result<Rotation, Fault> {
    if let Some(packed) = clip.items("m_CompressedRotationCurves").iter().find(|entry| entry.text("m_Path").is_empty())
    {
        return Err(packed.fault(format!("the root's rotation is compressed; {}", super::COMPRESSION_FIX)));
    }
    match [object.floats("MotionQ")?, object.floats("RootQ")?].into_iter().find(|channels| !channels.is_empty()) {
        Some(found) => Ok(Rotation::Quaternion(found)),
        None => object.rotation(),
    }
}
