//! Distances in closed form between shapes that stand upright.
//!
//! Each of the four shapes is a prism with a ball rolled round it, so the distance between two of them splits into a part
//! on the ground and a part in height. This is a special case beside parry3d; `docs/architecture.md` has the
//! profile that asks for it.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Separation;
use crate::{Shape, Turn};

/// An upright shape, taken apart for distance queries.
#[derive(Clone, Copy, Debug)]
pub struct Upright {
    /// Half the width and depth of a box, else zero.
    half: Vec2,
    /// The radius of a cylinder, else zero.
    disc: f32,
    /// The radius of a sphere or a capsule, else zero.
    ball: f32,
    /// Half the height, less the ball.
    core_half_height: f32,
    radius: f32,
}

/// The rectangle that a box covers on the ground, the line of a wall, or the point that is the axis of a round shape.
#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    half: Vec2,
    forward: Vec2,
}

impl Upright {
    /// Takes `shape` apart.
    pub fn new(shape: Shape) -> Self {
        let extents = shape.half_extents();
        let (half, disc, ball) = match shape {
            Shape::Box { .. } => (extents.xz(), 0.0, 0.0),
            Shape::Cylinder { radius, .. } => (Vec2::ZERO, radius, 0.0),
            Shape::Sphere { radius } | Shape::Capsule { radius, .. } => (Vec2::ZERO, 0.0, radius),
        };
        Self { half, disc, ball, core_half_height: extents.y - ball, radius: half.length() + disc + ball }
    }

    /// The radius of the circle that it covers at any yaw.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// Half its overall height.
    pub fn half_height(&self) -> f32 {
        self.core_half_height + self.ball
    }

    /// How much further it can reach in some direction by turning: zero for a round shape.
    pub fn swing_out(&self) -> f32 {
        self.half.length() - self.half.min_element()
    }

    /// Half the width and depth, if it is a box.
    pub(crate) fn box_half(&self) -> Option<Vec2> {
        (self.half.x > 0.0).then_some(self.half)
    }

    /// The radius of its underside: zero if that is flat.
    pub(crate) fn ball(&self) -> f32 {
        self.ball
    }

    /// How far its footprint stays from a wall. A body thinner than 2 cm is kept as far off as one of that size.
    pub(crate) fn wall_clearance(&self) -> f32 {
        (self.disc + self.ball).max(0.01 - self.half.min_element())
    }

    /// Its footprint at a yaw.
    pub fn footprint(&self, turn: Turn) -> Footprint {
        Footprint { half: self.half, forward: turn.forward() }
    }

    /// How far apart the two footprints are when the shapes touch, with centres `rise` apart in height. None if one
    /// passes over the other.
    #[inline]
    pub fn clearance(&self, other: &Self, rise: f32) -> Option<f32> {
        let (discs, balls) = (self.disc + other.disc, self.ball + other.ball);
        let above = rise.abs() - self.core_half_height - other.core_half_height;
        if above < 0.0 {
            Some(discs + balls)
        } else {
            (above < balls).then(|| discs + (balls * balls - above * above).sqrt())
        }
    }

    /// The separation from `other`, whose centre is at `-offset` from this one's.
    #[inline]
    pub fn separation(&self, turn: Turn, other: &Self, other_turn: Turn, offset: Vec3) -> Separation {
        let (aside, away) = self.footprint(turn).distance(other.footprint(other_turn), offset.xz());
        let aside = aside - self.disc - other.disc;
        let above = offset.y.abs() - self.core_half_height - other.core_half_height;
        let (away, up) = (Vec3::new(away.x, 0.0, away.y), Vec3::Y * offset.y.signum());
        let (gap, normal) = if aside > 1e-9 && above > 1e-9 {
            let gap = Vec2::new(aside, above).length();
            (gap, (away * aside + up * above) / gap)
        } else if aside > above {
            (aside, away)
        } else {
            (above, up)
        };
        Separation { gap: gap - self.ball - other.ball, normal }
    }
}

impl Footprint {
    pub(crate) const POINT: Self = Self { half: Vec2::ZERO, forward: Vec2::Y };

    /// The line that runs along `edge`.
    #[inline]
    pub(crate) fn line(edge: Vec2) -> Self {
        let length = edge.length();
        if length < 1e-6 {
            Self::POINT
        } else {
            Self { half: Vec2::new(length / 2.0, 0.0), forward: edge.perp() / length }
        }
    }

    #[inline]
    fn left(self) -> Vec2 {
        -self.forward.perp()
    }

    pub(crate) fn is_point(self) -> bool {
        self.half.x == 0.0
    }

    /// A line that parts this footprint, centred at `offset`, from `other` at the origin: the room across it, below zero
    /// if they overlap, and its normal towards this one. It is the distance, except between the corners of two boxes,
    /// where it may be less.
    #[inline]
    pub fn parting(self, other: Self, offset: Vec2) -> (f32, Vec2) {
        match (self.is_point(), other.is_point()) {
            (true, true) => {
                let distance = offset.length();
                (distance, if distance > 1e-9 { offset / distance } else { Vec2::X })
            }
            (true, false) => other.distance_to_point(offset),
            (false, true) => {
                let (distance, normal) = self.distance_to_point(-offset);
                (distance, -normal)
            }
            (false, false) => self.best_face(other, offset),
        }
    }

    /// As [`Self::parting`], by a side or an end of `other`.
    pub(crate) fn parting_by_face_of(self, other: Self, offset: Vec2) -> (f32, Vec2) {
        let across = |axis: Vec2, half: f32| {
            let along = axis.dot(offset);
            (along.abs() - half - self.local(axis).abs().dot(self.half), axis * 1.0_f32.copysign(along))
        };
        let (end, side) = (across(other.left(), other.half.x), across(other.forward, other.half.y));
        if end.0 > side.0 { end } else { side }
    }

    /// As [`Self::parting`], but exact between corners too.
    #[inline]
    fn distance(self, other: Self, offset: Vec2) -> (f32, Vec2) {
        let parting = self.parting(other, offset);
        if parting.0 <= 0.0 || self.is_point() || other.is_point() {
            return parting;
        }
        let (mine, theirs) = (self.nearest_corner(other, offset), -other.nearest_corner(self, -offset));
        let between = if mine.length_squared() < theirs.length_squared() { mine } else { theirs };
        let distance = between.length();
        // So short a vector has no reliable direction, and the face's answer is as good.
        if distance > parting.0 + 1e-5 { (distance, between / distance) } else { parting }
    }

    #[inline]
    fn best_face(self, other: Self, offset: Vec2) -> (f32, Vec2) {
        let axes = [self.left(), self.forward, other.left(), other.forward];
        let (cos, sin) = (axes[1].dot(axes[3]).abs(), axes[1].dot(axes[2]).abs());
        let spread = |own: Vec2, across: Vec2| own + across * cos + Vec2::new(across.y, across.x) * sin;
        let (mine, theirs) = (spread(self.half, other.half), spread(other.half, self.half));
        let (along, extents) = (axes.map(|axis| axis.dot(offset)), [mine.x, mine.y, theirs.x, theirs.y]);
        let rooms: [f32; 4] = std::array::from_fn(|face| along[face].abs() - extents[face]);
        // Arithmetic on the index, since no branch predictor can guess the face.
        let (own, others) = (usize::from(rooms[1] > rooms[0]), 2 + usize::from(rooms[3] > rooms[2]));
        let face = std::hint::select_unpredictable(rooms[others] > rooms[own], others, own);
        (rooms[face], axes[face] * 1.0_f32.copysign(along[face]))
    }

    fn local(self, vector: Vec2) -> Vec2 {
        Vec2::new(self.left().dot(vector), self.forward.dot(vector))
    }

    fn world(self, local: Vec2) -> Vec2 {
        self.left() * local.x + self.forward * local.y
    }

    fn distance_to_point(self, point: Vec2) -> (f32, Vec2) {
        let local = self.local(point);
        let outside = local.abs() - self.half;
        let (distance, normal) = if outside.min_element() > 1e-9 {
            (outside.length(), outside.normalize())
        } else if outside.x > outside.y {
            (outside.x, Vec2::X)
        } else {
            (outside.y, Vec2::Y)
        };
        (distance, self.world(normal * local.signum()))
    }

    /// The shortest vector from `other` to a corner of this footprint.
    #[inline]
    fn nearest_corner(self, other: Self, offset: Vec2) -> Vec2 {
        let centre = other.local(offset);
        let left = other.local(self.left()) * self.half.x;
        let forward = other.local(self.forward) * self.half.y;
        let mut best = Vec2::MAX;
        for corner in [left + forward, left - forward, forward - left, -left - forward] {
            let corner = centre + corner;
            let between = corner - corner.clamp(-other.half, other.half);
            best = if between.length_squared() < best.length_squared() { between } else { best };
        }
        other.world(best)
    }
}
