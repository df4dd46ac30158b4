//! Keeps one body out of the bodies and walls around it, as it slides, turns or is put down.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::half_planes::{HalfPlane, nearest_within};
use crate::Turn;
use crate::geometry::{Circle, Face, Footprint, Upright};

/// Sliding may graze this deep, so that it does not catch on the seam between two flush boxes.
const GRAZE: f32 = 0.0005;
/// Bodies that are deeper in each other than this must come apart.
const OVERLAP: f32 = 0.002;

/// How far into a wall a step is followed, past its end if need be, to see which side it comes in by. It is more than
/// any overlap that is let be, so the end of the next flush wall is never the answer.
const WALL_DEPTH: f32 = 1.5 * OVERLAP;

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

/// The crowd of a body that only the level blocks.
#[derive(Clone, Copy, Debug)]
pub struct Nobody;

impl Crowd for &[Standing<'_>] {
    fn near(&self, _: Circle, visit: impl FnMut(Standing)) {
        self.iter().copied().for_each(visit);
    }
}

impl Crowd for Nobody {
    fn near(&self, _: Circle, _: impl FnMut(Standing)) {}
}

#[derive(Clone, Copy, Debug)]
struct Obstacle {
    footprint: Footprint,
    /// From it to where the mover was when it was gathered.
    offset: Vec2,
    clearance: f32,
    /// For a wall, its distance from the mover's axis.
    wall: Option<f32>,
}

impl Obstacle {
    #[inline]
    fn wall(body: &Upright, a: Vec2, b: Vec2) -> Self {
        let (footprint, offset) = (Footprint::line(b - a), (a + b) / -2.0);
        let distance = Footprint::POINT.parting(footprint, offset).0;
        Self { footprint, offset, clearance: body.wall_clearance(), wall: Some(distance) }
    }

    #[inline]
    fn parting(&self, mover: Footprint, shift: Vec2) -> (f32, Vec2) {
        let (room, normal) = mover.parting(self.footprint, self.offset + shift);
        (room - self.clearance, normal)
    }

    /// The limit that a wall's own face sets, if `plane` is only the corner of a box clipping the end of that wall.
    fn grazed(&self, mover: Footprint, start: Vec2, step: Vec2, plane: HalfPlane) -> Option<HalfPlane> {
        self.wall.filter(|_| !mover.is_point())?;
        let taken = step * (plane.least / plane.normal.dot(step));
        let (room, normal) = mover.parting_by_face_of(self.footprint, self.offset + start + taken);
        let room = room - self.clearance;
        let is_other_face = normal.dot(plane.normal) < 0.9999;
        (is_other_face && room > -WALL_DEPTH).then(|| HalfPlane { normal, least: (normal.dot(taken) - room).min(0.0) })
    }

    /// When `step` from `start` first goes into this obstacle, and the limit on the step that keeps it out.
    #[inline]
    fn cast(&self, mover: Footprint, start: Vec2, step: Vec2) -> Option<(f32, HalfPlane)> {
        let (deep, latest) = if self.wall.is_some() { (WALL_DEPTH, f32::INFINITY) } else { (GRAZE, 1.0) };
        let mut time = 0.0;
        for attempts_left in (0..12).rev() {
            let (room, normal) = self.parting(mover, start + step * time);
            let closing = -normal.dot(step);
            if closing <= 0.0 || room - closing * (1.0 - time) >= -GRAZE {
                break;
            }
            if room < -deep || attempts_left == 0 {
                let plane = HalfPlane { normal, least: (-closing * time - room).min(0.0) };
                return Some((time, self.grazed(mover, start, step, plane).unwrap_or(plane)));
            }
            time = (time + (room + (deep + GRAZE)) / closing).min(latest);
        }
        None
    }
}

/// The bodies and walls around one mover. It is kept between actors and ticks only so that nothing is allocated.
#[derive(Clone, Debug)]
pub struct Blocker {
    obstacles: Vec<Obstacle>,
    planes: Vec<HalfPlane>,
    pub(super) faces: Vec<Face>,
    /// The ways that the banks beside the mover face.
    pub(super) banks: Vec<Vec2>,
}

impl Default for Blocker {
    fn default() -> Self {
        Self {
            obstacles: Vec::with_capacity(256),
            planes: Vec::with_capacity(256),
            faces: Vec::with_capacity(256),
            banks: Vec::with_capacity(8),
        }
    }
}

impl Blocker {
    /// Collects the bodies that `body` could touch within `reach` of `pos`, at that height. True if there are any.
    #[inline]
    pub fn gather(&mut self, body: &Upright, pos: Vec3, reach: f32, crowd: &impl Crowd) -> bool {
        self.gather_between(body, pos, [pos.y; 2], reach, Some(crowd));
        !self.obstacles.is_empty()
    }

    /// As [`Self::gather`], with its feet anywhere between two heights. True if any body is near at any height.
    #[inline]
    pub(super) fn gather_between(
        &mut self,
        body: &Upright,
        pos: Vec3,
        [low, high]: [f32; 2],
        reach: f32,
        crowd: Option<&impl Crowd>,
    ) -> bool {
        self.obstacles.clear();
        let Some(crowd) = crowd else { return false };
        let mut company = false;
        crowd.near(Circle { centre: pos.xz(), radius: body.radius() + reach }, |other| {
            company = true;
            let rise = |feet: f32| feet + body.half_height() - other.pos.y - other.body.half_height();
            if let Some(clearance) = body.clearance(other.body, rise(low).max(rise(high).min(0.0))) {
                let (footprint, offset) = (other.body.footprint(other.turn), pos.xz() - other.pos.xz());
                self.obstacles.push(Obstacle { footprint, offset, clearance, wall: None });
            }
        });
        company
    }

    /// Adds the wall from `a` to `b`, as the mover sees them, if `body` could touch it within `reach`.
    #[inline]
    pub(super) fn add_wall(&mut self, body: &Upright, reach: f32, a: Vec2, b: Vec2) {
        let (edge, furthest) = (b - a, body.radius().max(body.wall_clearance()) + reach + WALL_DEPTH);
        let nearest = a + edge * (-a.dot(edge) / edge.length_squared().max(1e-12)).clamp(0.0, 1.0);
        if nearest.length_squared() < furthest * furthest {
            self.obstacles.push(Obstacle::wall(body, a, b));
        }
    }

    pub(super) fn room_to_wall(body: &Upright, turn: Turn, a: Vec2, b: Vec2) -> f32 {
        Obstacle::wall(body, a, b).parting(body.footprint(turn), Vec2::ZERO).0
    }

    /// The shift out of the body that the mover is deepest in, if it is in any.
    pub fn way_out(&self, mover: Footprint) -> Option<Vec2> {
        let partings = self.obstacles.iter().map(|obstacle| obstacle.parting(mover, Vec2::ZERO));
        partings
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .filter(|deepest| deepest.0 < -OVERLAP)
            .map(|(room, normal)| normal * -room)
    }

    /// The shortest shift, up to `limit`, that leaves the mover in no body or wall, and takes it through no wall.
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
                return (shift == Vec2::ZERO || !self.crosses_a_wall(shift)).then_some(shift);
            }
            shift = nearest_within(&self.planes, Vec2::ZERO).filter(|shift| shift.length() <= limit)?;
        }
        None
    }

    /// Whether the mover's axis does. It is given some thickness, since a cast goes `WALL_DEPTH` in before it looks.
    fn crosses_a_wall(&self, shift: Vec2) -> bool {
        let mut walls = self.obstacles.iter().filter(|obstacle| obstacle.wall.is_some());
        walls.any(|&wall| {
            Obstacle { clearance: 2.0 * WALL_DEPTH, ..wall }.cast(Footprint::POINT, Vec2::ZERO, shift).is_some()
        })
    }

    /// The straight step from `start` that is nearest to `wanted` and enters no body or wall on its way.
    pub fn slide(&mut self, mover: Footprint, start: Vec2, wanted: Vec2) -> Vec2 {
        self.planes.clear();
        let mut step = wanted;
        loop {
            let mut first: Option<(usize, f32, HalfPlane)> = None;
            // The obstacles that already have a limit are kept at the front.
            for (index, obstacle) in self.obstacles.iter().enumerate().skip(self.planes.len()) {
                let Some((time, plane)) = obstacle.cast(mover, start, step) else { continue };
                // At a seam both boxes are met at once, and the nearer is the one whose face it is sliding on.
                let time = time + 1e-3 * obstacle.wall.unwrap_or_else(|| obstacle.offset.length());
                if first.is_none_or(|(_, earliest, _)| time < earliest) {
                    first = Some((index, time, plane));
                }
            }
            let Some((index, _, plane)) = first else { break };
            self.obstacles.swap(self.planes.len(), index);
            self.planes.push(plane);
            step = nearest_within(&self.planes, wanted).unwrap_or_default();
        }
        // The end of a wall can be met a moment before the flush wall that hides it, and its limit is then not needed.
        if self.planes.len() > 1 && self.obstacles[0].wall.is_some() {
            let is_clear = |step: &Vec2| self.obstacles.iter().all(|other| other.cast(mover, start, *step).is_none());
            return nearest_within(&self.planes[1..], wanted).filter(is_clear).unwrap_or(step);
        }
        step
    }
}
