//! Lowers a body onto a face, in closed form.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Face;
use crate::Turn;
use crate::geometry::Upright;

/// A sole is this much narrower than its body, so that a wall which the body touches is not under it.
const INSET: f32 = 0.005;
const SMALLEST: f32 = 0.001;

/// What a body covers, seen from above.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sole {
    centre: Vec2,
    turn: Turn,
    /// Half the width and depth of a box. Left out: a disc.
    half: Option<Vec2>,
    radius: f32,
    /// The underside is a half ball.
    round: bool,
}

impl Sole {
    #[inline]
    pub fn new(body: &Upright, turn: Turn, centre: Vec2) -> Self {
        let half = body.box_half().map(|half| (half - INSET).max(Vec2::splat(SMALLEST)));
        Self { centre, turn, half, radius: (body.radius() - INSET).max(SMALLEST), round: body.ball() > 0.0 }
    }

    /// The highest point of `face` that it covers.
    #[inline]
    pub fn highest(&self, face: &Face) -> Option<f32> {
        face.height_at(self.centre + self.furthest(-face.up.xz())).or_else(|| {
            let ends = face.edges().into_iter().filter_map(|(a, b)| {
                let [enters, leaves] = self.chord(a.xz() - self.centre, (b - a).xz())?;
                Some(a.y + (b.y - a.y) * if b.y > a.y { leaves } else { enters })
            });
            ends.reduce(f32::max)
        })
    }

    /// The lowest point of `face` that it covers.
    pub fn lowest(&self, face: &Face) -> Option<f32> {
        self.highest(&face.upside_down()).map(|height| -height)
    }

    /// The height of the feet when it rests on `face`, whose [highest](Self::highest) point is given.
    #[inline]
    pub fn rest(&self, face: &Face, highest: f32) -> f32 {
        if !self.round {
            return highest;
        }
        match face.height_at(self.centre - face.up.xz() * self.radius) {
            Some(touch) => touch + self.radius * (face.up.y - 1.0),
            None => face.edges().into_iter().filter_map(|(a, b)| self.roll(a, b)).fold(highest - self.radius, f32::max),
        }
    }

    /// The height of a ball's feet when it rests on an edge.
    fn roll(&self, a: Vec3, b: Vec3) -> Option<f32> {
        let (start, edge) = (a.xz() - self.centre, b - a);
        let length = edge.xz().length();
        let along = edge.xz().try_normalize()?;
        // The upright plane through the edge cuts the ball in a circle.
        let (first, aside) = (start.dot(along), start.perp_dot(along));
        let circle = self.radius * self.radius - aside * aside;
        let touch = (circle.max(0.0).sqrt() * edge.y / edge.length()).clamp(first, first + length);
        let above = circle - touch * touch;
        (above >= 0.0).then(|| a.y + edge.y * ((touch - first) / length).min(1.0) + (above.sqrt() - self.radius))
    }

    #[inline]
    fn furthest(&self, way: Vec2) -> Vec2 {
        match self.half {
            _ if way == Vec2::ZERO => Vec2::ZERO,
            Some(half) => {
                let (left, forward) = (self.turn.left(), self.turn.forward());
                left * half.x.copysign(left.dot(way)) + forward * half.y.copysign(forward.dot(way))
            }
            None => way.normalize_or_zero() * self.radius,
        }
    }

    /// The shares of `edge`, which begins at `start`, between which it is covered.
    #[inline]
    fn chord(&self, start: Vec2, edge: Vec2) -> Option<[f32; 2]> {
        let (mut enters, mut leaves) = (0.0_f32, 1.0_f32);
        if let Some(half) = self.half {
            for (axis, half) in [(self.turn.left(), half.x), (self.turn.forward(), half.y)] {
                let (at, rate) = (axis.dot(start), axis.dot(edge));
                if rate != 0.0 {
                    let half = half.copysign(rate);
                    (enters, leaves) = (enters.max((-half - at) / rate), leaves.min((half - at) / rate));
                } else if at.abs() > half {
                    return None;
                }
            }
        } else {
            let squared = edge.length_squared();
            if squared == 0.0 {
                return (start.length() <= self.radius).then_some([enters, leaves]);
            }
            let (middle, aside) = (-start.dot(edge), start.perp_dot(edge));
            let spread = self.radius * self.radius * squared - aside * aside;
            if spread < 0.0 {
                return None;
            }
            (enters, leaves) =
                (enters.max((middle - spread.sqrt()) / squared), leaves.min((middle + spread.sqrt()) / squared));
        }
        (enters <= leaves).then_some([enters, leaves])
    }
}
