//! Which of a clip's curves are its root, and their change from Unity's left-handed axes to ours.

use glam::{Quat, Vec3};

use super::curve::Curve;
use super::yaml::{Fault, Node};
use crate::clip::RootCurve;

const COMPONENTS: [&str; 4] = ["x", "y", "z", "w"];

/// For each `m_RotationOrder`, the axes in the order in which they are applied.
const EULER_ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 2, 0], [1, 0, 2], [2, 0, 1], [2, 1, 0]];
const DEFAULT_EULER_ORDER: f32 = 4.0;

pub(super) struct Root {
    /// The time on the curves at which the clip starts.
    start: f64,
    position: Channels,
    rotation: Rotation,
}

enum Rotation {
    Quaternion(Channels),
    /// In degrees, with the order of the axes.
    Euler(Channels, [usize; 3]),
}

/// The curves of a vector's components, of which any may be missing.
#[derive(Default)]
struct Channels([Option<Curve>; 4]);

impl Root {
    pub fn read(clip: &Node<'_>, start: f64) -> Result<Self, Fault> {
        for (position, rotation) in [("MotionT", "MotionQ"), ("RootT", "RootQ")] {
            let (position, rotation) = (Channels::of_floats(clip, position)?, Channels::of_floats(clip, rotation)?);
            if !position.is_empty() {
                return Ok(Self { start, position, rotation: Rotation::Quaternion(rotation) });
            }
        }
        let position = Channels::of_transform(clip, "m_PositionCurves", 3, "m_LocalPosition")?;
        Ok(Self { start, position, rotation: rotation_without_travel(clip)? })
    }
}

/// The rotation of a clip that has neither `MotionT` nor `RootT`.
fn rotation_without_travel(clip: &Node<'_>) -> Result<Rotation, Fault> {
    if let Some(packed) = clip.items("m_CompressedRotationCurves").iter().find(|entry| entry.text("m_Path").is_empty())
    {
        return Err(packed.fault(
            "the root's rotation is compressed; in Unity, set Anim. Compression to Off and extract the clip again",
        ));
    }
    let quaternions = [
        Channels::of_floats(clip, "MotionQ")?,
        Channels::of_floats(clip, "RootQ")?,
        Channels::of_transform(clip, "m_RotationCurves", 4, "m_LocalRotation")?,
    ];
    if let Some(found) = quaternions.into_iter().find(|channels| !channels.is_empty()) {
        return Ok(Rotation::Quaternion(found));
    }
    let curve = on_empty_path(clip, "m_EulerCurves").next().and_then(|entry| entry.get("curve")).unwrap_or(clip);
    let order = EULER_ORDERS.get(curve.finite_or("m_RotationOrder", DEFAULT_EULER_ORDER)? as usize);
    let order = order.ok_or_else(|| curve.fault("`m_RotationOrder` must be from 0 to 5"))?;
    Ok(Rotation::Euler(Channels::of_transform(clip, "m_EulerCurves", 3, "localEulerAnglesRaw")?, *order))
}

impl RootCurve for Root {
    fn position(&self, seconds: f64) -> Vec3 {
        let [x, y, z, _] = self.position.at(self.start + seconds);
        Vec3::new(-x, y, z)
    }

    fn rotation(&self, seconds: f64) -> Quat {
        let unity = match &self.rotation {
            Rotation::Quaternion(channels) => Quat::from_array(channels.at(self.start + seconds)),
            Rotation::Euler(channels, order) => {
                let degrees = channels.at(self.start + seconds);
                let about = |&axis: &usize| Quat::from_axis_angle(Vec3::AXES[axis], degrees[axis].to_radians());
                order.iter().map(about).fold(Quat::IDENTITY, |so_far, next| next * so_far)
            }
        };
        Quat::from_xyzw(unity.x, -unity.y, -unity.z, unity.w)
    }
}

impl Channels {
    /// From single curves named `NAME.x`, `NAME.y` and so on.
    fn of_floats(clip: &Node<'_>, name: &str) -> Result<Self, Fault> {
        let mut channels = Self::default();
        for entry in on_empty_path(clip, "m_FloatCurves") {
            let component = entry.text("attribute").strip_prefix(name).and_then(|rest| rest.strip_prefix('.'));
            if let Some(index) = COMPONENTS.iter().position(|&known| Some(known) == component) {
                channels.0[index] = Curve::read(entry, None)?;
            }
        }
        Ok(channels)
    }

    /// From the curve in `list` whose keys have `size` components, or else from single curves named after `floats`.
    fn of_transform(clip: &Node<'_>, list: &str, size: usize, floats: &str) -> Result<Self, Fault> {
        let Some(entry) = on_empty_path(clip, list).next() else { return Self::of_floats(clip, floats) };
        let mut channels = Self::default();
        for (channel, component) in channels.0.iter_mut().zip(&COMPONENTS[..size]) {
            *channel = Curve::read(entry, Some(component))?;
        }
        Ok(channels)
    }

    fn is_empty(&self) -> bool {
        self.0.iter().all(Option::is_none)
    }

    /// A missing component is that of no travel and no rotation.
    fn at(&self, time: f64) -> [f32; 4] {
        let rest = Quat::IDENTITY.to_array();
        std::array::from_fn(|index| self.0[index].as_ref().map_or(rest[index], |curve| curve.at(time) as f32))
    }
}

fn on_empty_path<'n, 'a>(clip: &'n Node<'a>, list: &str) -> impl Iterator<Item = &'n Node<'a>> {
    clip.items(list).iter().filter(|entry| entry.text("path").is_empty())
}
