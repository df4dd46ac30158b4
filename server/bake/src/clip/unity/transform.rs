//! The curves of one object in a clip, and their change from Unity's left-handed axes to ours.

use glam::{Quat, Vec3};

use super::curve::Curve;
use super::yaml::{Fault, Node};

const COMPONENTS: [&str; 4] = ["x", "y", "z", "w"];

/// For each `m_RotationOrder`, the axes in the order in which they are applied.
const EULER_ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 2, 0], [1, 0, 2], [2, 0, 1], [2, 1, 0]];
const DEFAULT_EULER_ORDER: f32 = 4.0;

/// The entries of a clip's lists of curves that are on one path, each with the name of its list.
#[derive(Default)]
pub(super) struct Object<'n, 'a>(pub Vec<(&'static str, &'n Node<'a>)>);

pub(super) enum Rotation {
    Quaternion(Channels),
    /// In degrees, with the order of the axes.
    Euler(Channels, [usize; 3]),
}

/// The curves of a vector's components, of which any may be missing.
#[derive(Default)]
pub(super) struct Channels([Option<Curve>; 4]);

impl<'n, 'a> Object<'n, 'a> {
    pub fn position(&self) -> Result<Channels, Fault> {
        self.vector("m_PositionCurves", 3, "m_LocalPosition")
    }

    pub fn scale(&self) -> Result<Channels, Fault> {
        self.vector("m_ScaleCurves", 3, "m_LocalScale")
    }

    pub fn rotation(&self) -> Result<Rotation, Fault> {
        let quaternion = self.vector("m_RotationCurves", 4, "m_LocalRotation")?;
        if !quaternion.is_empty() {
            return Ok(Rotation::Quaternion(quaternion));
        }
        let mut order = EULER_ORDERS[DEFAULT_EULER_ORDER as usize];
        if let Some(curve) = self.entries("m_EulerCurves").next().and_then(|entry| entry.get("curve")) {
            let named = EULER_ORDERS.get(curve.finite_or("m_RotationOrder", DEFAULT_EULER_ORDER)? as usize);
            order = *named.ok_or_else(|| curve.fault("`m_RotationOrder` must be from 0 to 5"))?;
        }
        Ok(Rotation::Euler(self.vector("m_EulerCurves", 3, "localEulerAnglesRaw")?, order))
    }

    /// From single curves named `NAME.x`, `NAME.y` and so on.
    pub fn floats(&self, name: &str) -> Result<Channels, Fault> {
        let mut channels = Channels::default();
        for entry in self.entries("m_FloatCurves") {
            let component = entry.text("attribute").strip_prefix(name).and_then(|rest| rest.strip_prefix('.'));
            if let Some(index) = COMPONENTS.iter().position(|&known| Some(known) == component) {
                channels.0[index] = Curve::read(entry, None)?;
            }
        }
        Ok(channels)
    }

    /// From the curve in `list` whose keys have `size` components, or else from single curves named after `floats`.
    fn vector(&self, list: &str, size: usize, floats: &str) -> Result<Channels, Fault> {
        let Some(entry) = self.entries(list).next() else { return self.floats(floats) };
        let mut channels = Channels::default();
        for (channel, component) in channels.0.iter_mut().zip(&COMPONENTS[..size]) {
            *channel = Curve::read(entry, Some(component))?;
        }
        Ok(channels)
    }

    fn entries(&self, list: &str) -> impl Iterator<Item = &'n Node<'a>> {
        self.0.iter().filter(move |entry| entry.0 == list).map(|entry| entry.1)
    }
}

impl Rotation {
    pub fn is_empty(&self) -> bool {
        let (Self::Quaternion(channels) | Self::Euler(channels, _)) = self;
        channels.is_empty()
    }

    /// In our axes: interpolated, but not normalised.
    pub fn at(&self, time: f64) -> Quat {
        let unity = match self {
            Self::Quaternion(channels) => Quat::from_array(channels.at(time, Quat::IDENTITY.to_array())),
            Self::Euler(channels, order) => {
                let degrees = channels.at(time, [0.0; 3]);
                let about = |&axis: &usize| Quat::from_axis_angle(Vec3::AXES[axis], degrees[axis].to_radians());
                order.iter().map(about).fold(Quat::IDENTITY, |so_far, next| next * so_far)
            }
        };
        Quat::from_xyzw(unity.x, -unity.y, -unity.z, unity.w)
    }
}

impl Channels {
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(Option::is_none)
    }

    /// As a position in our axes.
    pub fn position(&self, time: f64) -> Vec3 {
        let [x, y, z] = self.at(time, [0.0; 3]);
        Vec3::new(-x, y, z)
    }

    /// A component that has no curve is that of `rest`.
    pub fn at<const N: usize>(&self, time: f64, rest: [f32; N]) -> [f32; N] {
        std::array::from_fn(|index| self.0[index].as_ref().map_or(rest[index], |curve| curve.at(time) as f32))
    }
}

/// Each entry of the clip's lists of curves, with the name of its list.
pub(super) fn entries<'n, 'a>(clip: &'n Node<'a>) -> impl Iterator<Item = (&'static str, &'n Node<'a>)> {
    super::CURVE_LISTS.iter().flat_map(|&list| clip.items(list).iter().map(move |entry| (list, entry)))
}
