//! One triangle of a level.

use glam::{Vec2, Vec3, Vec3Swizzles};

/// A face whose normal rises less than this is a line when seen from above.
const VERTICAL: f32 = 1e-4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Face {
    /// In the file's winding.
    pub corners: [Vec3; 3],
    /// The one of its two normals that does not point down.
    pub up: Vec3,
    pub low: f32,
    pub high: f32,
}

impl Face {
    pub fn new(corners: [Vec3; 3]) -> Option<Self> {
        let [a, b, c] = corners.map(|corner| corner.as_dvec3());
        let normal = (b - a).cross(c - a).try_normalize()?.as_vec3();
        let heights = Vec3::from(corners.map(|corner| corner.y));
        let up = if normal.y < 0.0 { -normal } else { normal };
        Some(Self { corners, up, low: heights.min_element(), high: heights.max_element() })
    }

    /// Heights stay as they are, so that standing on a level face is exact.
    #[inline]
    pub fn seen_from(&self, origin: Vec3) -> Self {
        let ([a, b, c], origin) = (self.corners, origin.with_y(0.0));
        Self { corners: [a - origin, b - origin, c - origin], ..*self }
    }

    pub fn upside_down(&self) -> Self {
        let corners = self.corners.map(|corner| corner.with_y(-corner.y));
        Self { corners, up: (-self.up).with_y(self.up.y), low: -self.high, high: -self.low }
    }

    /// The normal that its winding gives it, as long as twice its area.
    pub fn front(&self) -> Vec3 {
        let [a, b, c] = self.corners;
        (b - a).cross(c - a)
    }

    #[inline]
    pub fn is_vertical(&self) -> bool {
        self.up.y < VERTICAL
    }

    /// Its rise for each metre across.
    #[inline]
    pub fn slope(&self) -> f32 {
        self.up.xz().length() / self.up.y
    }

    #[inline]
    pub fn edges(&self) -> [(Vec3, Vec3); 3] {
        let [a, b, c] = self.corners;
        [(a, b), (b, c), (c, a)]
    }

    /// Its height over `point`, if it is over it.
    #[inline]
    pub fn height_at(&self, point: Vec2) -> Option<f32> {
        let [a, b, c] = self.corners;
        let (to_a, to_b, to_c) = (a.xz() - point, b.xz() - point, c.xz() - point);
        let sides = Vec3::new(to_a.perp_dot(to_b), to_b.perp_dot(to_c), to_c.perp_dot(to_a));
        let inside = (sides.min_element() >= 0.0) != (sides.max_element() <= 0.0);
        (inside && !self.is_vertical()).then(|| (a.y + self.up.xz().dot(to_a) / self.up.y).clamp(self.low, self.high))
    }

    /// Visits the edges, as seen from above, of its part between two heights.
    pub fn outline(&self, [low, high]: [f32; 2], mut visit: impl FnMut(Vec2, Vec2)) {
        let (mut points, mut count) = ([Vec2::ZERO; 6], 0);
        for (a, b) in self.edges().into_iter().filter(|(a, b)| a.y.max(b.y) >= low && a.y.min(b.y) <= high) {
            let cut = |end: Vec3| a.xz().lerp(b.xz(), (end.y.clamp(low, high) - a.y) / (b.y - a.y));
            let within = |end: Vec3| (low..=high).contains(&end.y);
            points[count] = if within(a) { a.xz() } else { cut(a) };
            count += 1;
            if !within(b) {
                points[count] = cut(b);
                count += 1;
            }
        }
        let points = &points[..count];
        let Some(&(mut last)) = points.last() else { return };
        if self.is_vertical() {
            let along = self.up.xz().perp();
            let (mut first, mut end) = (last, last);
            for &point in points {
                first = if along.dot(point - first) < 0.0 { point } else { first };
                end = if along.dot(point - end) > 0.0 { point } else { end };
            }
            return visit(first, end);
        }
        points.iter().for_each(|&point| visit(std::mem::replace(&mut last, point), point));
    }

    /// The share of the way at which it cuts the segment. Two faces work out a shared edge from the same numbers, so no
    /// segment passes between them, as it can with parry3d's test.
    pub fn cut(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let [a, b, c, way] =
            [self.corners[0], self.corners[1], self.corners[2], to].map(|at| at.as_dvec3() - from.as_dvec3());
        let sides = glam::DVec3::new(way.dot(a.cross(b)), way.dot(b.cross(c)), way.dot(c.cross(a)));
        let inside = (sides.min_element() >= 0.0) != (sides.max_element() <= 0.0);
        let normal = (b - a).cross(c - a);
        let share = normal.dot(a) / normal.dot(way);
        (inside && (0.0..=1.0).contains(&share)).then_some(share as f32)
    }
}
