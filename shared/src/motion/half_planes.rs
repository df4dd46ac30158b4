//! The nearest point that keeps to a set of straight limits. Sliding and making room are both this question.

use glam::Vec2;

const EPSILON: f32 = 1e-5;

/// The points `p` with `normal · p ≥ least`.
#[derive(Clone, Copy, Debug)]
pub struct HalfPlane {
    pub normal: Vec2,
    pub least: f32,
}

/// The point nearest to `wanted` that is in all of `planes`.
pub fn nearest_within(planes: &[HalfPlane], wanted: Vec2) -> Option<Vec2> {
    let mut point = wanted;
    for (index, plane) in planes.iter().enumerate() {
        // If the best point so far breaks this limit, the new best lies on its edge.
        if plane.normal.dot(point) < plane.least - EPSILON {
            point = nearest_on_edge(plane, &planes[..index], wanted)?;
        }
    }
    Some(point)
}

fn nearest_on_edge(edge: &HalfPlane, others: &[HalfPlane], wanted: Vec2) -> Option<Vec2> {
    let (origin, along) = (edge.normal * edge.least, edge.normal.perp());
    let (mut low, mut high) = (f32::NEG_INFINITY, f32::INFINITY);
    for other in others {
        let (slope, lacking) = (other.normal.dot(along), other.least - other.normal.dot(origin) - EPSILON);
        if slope > 0.0 {
            low = low.max(lacking / slope);
        } else if slope < 0.0 {
            high = high.min(lacking / slope);
        } else if lacking > 0.0 {
            return None;
        }
    }
    (low <= high).then(|| origin + along * wanted.dot(along).clamp(low, high)).filter(|point| point.is_finite())
}
