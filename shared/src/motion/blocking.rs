//! Keeps one body out of those around it, as it slides, turns or is put down.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::half_planes::{HalfPlane, nearest_within};
use crate::Turn;
use crate::geometry::{Circle, Footprint, Upright};

/// Sliding may graze this deep, so that it does not catch on the seam between two flush boxes.
const GRAZE: f32 = 0.0005;
/// Bodies that are deeper in each other than this must come apart.
const OVERLAP: f32 = 0.002;

/// A body where it stands.
#[derive(Clone, Copy, Debug)]
pub struct Standing<'a> {
    /// Its shape.
    pub body: &'a Upright,
    /// Its feet.
    pub pos: Vec3,
    /// Its yaw.
    pub turn: Turn,
}

/// The bodies that block an actor, its own left out.
pub trait Crowd {
    /// Visits at least each body whose bounding circle touches `around`.
    fn near(&self, around: Circle, visit: impl FnMut(Standing));
}

#[derive(Clone, Copy, Debug)]
struct Obstacle {
    footprint: Footprint,
    /// From it to where the mover was when it was gathered.
    offset: Vec2,
    clearance: f32,
}

impl Obstacle {
    #[inline]
    fn parting(&self, mover: Footprint, shift: Vec2) -> (f32, Vec2) {
        let (room, normal) = mover.parting(self.footprint, self.offset + shift);
        (room - self.clearance, normal)
    }

    /// When `step` from `start` first goes into this obstacle, and the limit on the step that keeps it out.
    #[inline]
    fn cast(&self, mover: Footprint, start: Vec2, step: Vec2) -> Option<(f32, HalfPlane)> {
        let mut time = 0.0;
        for attempts_left in (0..12).rev() {
            let (room, normal) = self.parting(mover, start + step * time);
            let closing = -normal.dot(step);
            if closing <= 0.0 || room - closing * (1.0 - time) >= -GRAZE {
                break;
            }
            if room < -GRAZE || attempts_left == 0 {
                return Some((time, HalfPlane { normal, least: (-closing * time - room).min(0.0) }));
            }
            time = (time + (room + 2.0 * GRAZE) / closing).min(1.0);
        }
        None
    }
}

/// The bodies around one mover. It is kept between actors and ticks only so that nothing is allocated.
#[derive(Clone, Debug)]
pub struct Blocker {
    obstacles: Vec<Obstacle>,
    planes: Vec<HalfPlane>,
}

impl Default for Blocker {
    fn default() -> Self {
        Self { obstacles: Vec::with_capacity(64), planes: Vec::with_capacity(64) }
    }
}

impl Blocker {
    /// Collects the bodies that `body` could touch within `reach` of `pos`, at that height. True if there are any.
    #[inline]
    pub fn gather(&mut self, body: &Upright, pos: Vec3, reach: f32, crowd: &impl Crowd) -> bool {
        self.obstacles.clear();
        crowd.near(Circle { centre: pos.xz(), radius: body.radius() + reach }, |other| {
            let rise = pos.y + body.half_height() - other.pos.y - other.body.half_height();
            if let Some(clearance) = body.clearance(other.body, rise) {
                let offset = pos.xz() - other.pos.xz();
                self.obstacles.push(Obstacle { footprint: other.body.footprint(other.turn), offset, clearance });
            }
        });
        !self.obstacles.is_empty()
    }

    /// The way out of the body that the mover is deepest in, if it is in any.
    pub fn way_out(&self, mover: Footprint) -> Option<Vec2> {
        let partings = self.obstacles.iter().map(|obstacle| obstacle.parting(mover, Vec2::ZERO));
        partings.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|deepest| deepest.0 < -OVERLAP).map(|deepest| deepest.1)
    }

    /// The shortest shift, up to `limit`, that leaves the mover in no other body.
    pub fn make_room(&mut self, mover: Footprint, limit: f32) -> Option<Vec2> {
        self.planes.clear();
        let mut shift = Vec2::ZERO;
        // Each round gives a limit to a body that had none, and a body with one is never entered again.
        for _ in 0..=self.obstacles.len() {
            let known = self.planes.len();
            for obstacle in &self.obstacles {
                let (room, normal) = obstacle.parting(mover, shift);
                if room < -OVERLAP {
                    self.planes.push(HalfPlane { normal, least: normal.dot(shift) - room });
                }
            }
            if self.planes.len() == known {
                return Some(shift);
            }
            shift = nearest_within(&self.planes, Vec2::ZERO).filter(|shift| shift.length() <= limit)?;
        }
        None
    }

    /// The straight step from `start` that is nearest to `wanted` and enters no body on its way.
    pub fn slide(&mut self, mover: Footprint, start: Vec2, wanted: Vec2) -> Vec2 {
        self.planes.clear();
        let mut step = wanted;
        loop {
            let mut first: Option<(usize, f32, HalfPlane)> = None;
            // The obstacles that already have a limit are kept at the front.
            for (index, obstacle) in self.obstacles.iter().enumerate().skip(self.planes.len()) {
                let Some((time, plane)) = obstacle.cast(mover, start, step) else { continue };
                // At a seam both boxes are met at once, and the nearer is the one whose face it is sliding on.
                let time = time + 1e-3 * obstacle.offset.length();
                if first.is_none_or(|(_, earliest, _)| time < earliest) {
                    first = Some((index, time, plane));
                }
            }
            let Some((index, _, plane)) = first else { return step };
            self.obstacles.swap(self.planes.len(), index);
            self.planes.push(plane);
            step = nearest_within(&self.planes, wanted).unwrap_or_default();
        }
    }
}
