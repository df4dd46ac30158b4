//! One number over time, as Unity's `AnimationCurve` gives it.

use super::yaml::{Fault, Node};

/// With this weight on both sides, a Bézier segment is the Hermite one.
const PLAIN_WEIGHT: f64 = 1.0 / 3.0;
/// Halvings that find a weighted segment's parameter, to well below what an `f32` holds.
const BISECTIONS: u32 = 40;

/// At least one key, in order of time.
pub(super) struct Curve(Vec<Key>);

struct Key {
    time: f64,
    value: f64,
    arriving: Tangent,
    leaving: Tangent,
}

struct Tangent {
    /// Infinite for a step.
    slope: f64,
    /// The share of the segment's time that the handle reaches over.
    weight: f64,
}

/// The keys of an entry in one of a clip's lists of curves.
pub(super) fn keys<'n, 'a>(entry: &'n Node<'a>) -> &'n [Node<'a>] {
    entry.get("curve").map_or(&[], |curve| curve.items("m_Curve"))
}

impl Curve {
    /// The entry's curve, unless it has no keys. Keys that hold vectors are read by their `component`.
    pub fn read(entry: &Node<'_>, component: Option<&str>) -> Result<Option<Self>, Fault> {
        let mut keys = keys(entry).iter().map(|key| Key::read(key, component)).collect::<Result<Vec<_>, _>>()?;
        keys.sort_by(|a, b| a.time.total_cmp(&b.time));
        Ok((!keys.is_empty()).then_some(Self(keys)))
    }

    /// The value at `time`. The first and last keys hold beyond the ends.
    pub fn at(&self, time: f64) -> f64 {
        // Key times are `f32`s, and a sample that falls on a stepped key must not land just before it.
        let time = f64::from(time as f32);
        let next = self.0.partition_point(|key| key.time <= time);
        match (self.0[..next].last(), self.0.get(next)) {
            (Some(from), Some(to)) => between(from, to, time),
            _ => self.0[next.saturating_sub(1)].value,
        }
    }
}

impl Key {
    fn read(key: &Node<'_>, component: Option<&str>) -> Result<Self, Fault> {
        let part = |name| key.require(name).and_then(|node| component.map_or(Ok(node), |part| node.require(part)));
        let weighted_sides = key.finite_or("weightedMode", 0.0)? as u8;
        let tangent = |slope, weight, side: u8| -> Result<Tangent, Fault> {
            let weight = match weighted_sides & side {
                0 => PLAIN_WEIGHT,
                _ => part(weight)?.finite_number()?.clamp(0.0, 1.0).into(),
            };
            Ok(Tangent { slope: part(slope)?.number()?.into(), weight })
        };
        Ok(Self {
            time: key.finite("time")?.into(),
            value: part("value")?.finite_number()?.into(),
            arriving: tangent("inSlope", "inWeight", 1)?,
            leaving: tangent("outSlope", "outWeight", 2)?,
        })
    }
}

fn between(from: &Key, to: &Key, time: f64) -> f64 {
    let (leaving, arriving) = (&from.leaving, &to.arriving);
    if leaving.slope.is_infinite() || arriving.slope.is_infinite() {
        return from.value;
    }
    let span = to.time - from.time;
    let share = (time - from.time) / span;
    let parameter = match (leaving.weight, arriving.weight) {
        (PLAIN_WEIGHT, PLAIN_WEIGHT) => share,
        (first, second) => parameter_at(share, [first, 1.0 - second, 1.0]),
    };
    let rise = to.value - from.value;
    let handles = [leaving.slope * leaving.weight * span, rise - arriving.slope * arriving.weight * span, rise];
    from.value + bezier(handles, parameter)
}

/// Where along a segment its time reaches `share`. Time never runs backwards, since weights are from 0 to 1.
fn parameter_at(share: f64, times: [f64; 3]) -> f64 {
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..BISECTIONS {
        let middle = (low + high) / 2.0;
        if bezier(times, middle) < share { low = middle } else { high = middle }
    }
    low
}

/// A cubic Bézier curve that starts at 0.
fn bezier([first, second, end]: [f64; 3], along: f64) -> f64 {
    let left = 1.0 - along;
    along * (3.0 * left * (left * first + along * second) + along * along * end)
}
