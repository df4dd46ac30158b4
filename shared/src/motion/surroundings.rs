//! What the level is to one body in one place: floors, walls and ceilings.
//!
//! The body's knee is a step above its foothold. What it covers below the knee holds it up, what is between the knee and
//! the top of its head is a wall, and what is above is a ceiling. `docs/levels.md` has the reasons.

use glam::{Vec2, Vec3Swizzles};

use super::Blocker;
use crate::Turn;
use crate::geometry::{Face, Sole, Upright};
use crate::pack::Rules;

/// Heights this close are level with each other.
pub(super) const SKIN: f32 = 0.005;

/// The rules of walking, worked out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gait {
    pub step: f32,
    /// How far the normal of a walkable face rises.
    pub least_up: f32,
    pub max_slope: f32,
    /// The longest move between two looks at the floor: on the steepest stairs it meets one riser at most.
    pub stride: f32,
}

impl Gait {
    #[inline]
    pub fn new(rules: &Rules) -> Self {
        let (sin, cos) = libm::sincosf(rules.max_slope);
        let (step, least_up) = (rules.step_height + SKIN, (cos - 1e-4).max(0.01));
        let max_slope = sin / least_up;
        Self { step, least_up, max_slope, stride: (step / (2.0 * max_slope)).clamp(0.05, 0.15) }
    }

    #[inline]
    fn walks_on(&self, face: &Face) -> bool {
        face.up.y >= self.least_up
    }

    /// Whether `face` is a slope, but too steep.
    #[inline]
    pub fn slips_on(&self, face: &Face) -> bool {
        (0.01..self.least_up).contains(&face.up.y)
    }
}

/// The heights that sort faces in one move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Band {
    pub foothold: f32,
    /// How high a face that is too steep to walk on may reach without being a wall.
    pub kerb: f32,
    /// No knee is higher than this.
    pub highest_knee: f32,
    pub head: f32,
    /// How far any part of the body may get in the move.
    pub travel: f32,
}

impl Band {
    #[inline]
    fn knee(&self, gait: &Gait, face: &Face) -> f32 {
        let along_slope = if gait.walks_on(face) { self.travel * face.slope() } else { 0.0 };
        (self.foothold + gait.step.max(along_slope)).min(self.highest_knee)
    }
}

/// What is under and over a body. A height is infinite if there is no such face.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ground {
    /// The lowest that the feet can be.
    pub rest: f32,
    /// The same if only walkable faces held it up.
    firm_rest: f32,
    /// The highest point that it covers below the knee.
    pub top: f32,
    /// The same, of walkable faces.
    pub floor: f32,
    /// The slope of the steepest walkable face.
    pub slope: f32,
    /// Away from the highest steep face, as long as the sine of its angle.
    pub downhill: Vec2,
    pub ceiling: f32,
}

impl Ground {
    #[inline]
    pub fn under(sole: Sole, at: Vec2, faces: &[Face], gait: &Gait, band: &Band) -> Self {
        const NONE: f32 = f32::NEG_INFINITY;
        let mut ground = Self {
            rest: NONE,
            firm_rest: NONE,
            top: NONE,
            floor: NONE,
            slope: 0.0,
            downhill: Vec2::ZERO,
            ceiling: -NONE,
        };
        for face in faces {
            let Some(highest) = sole.highest(face) else { continue };
            if highest > band.knee(gait, face) + SKIN / 2.0 {
                ground.ceiling = ground.ceiling.min(sole.lowest(face).unwrap_or(highest));
                continue;
            }
            let rest = if highest > ground.firm_rest { sole.rest(face, highest) } else { NONE };
            if gait.walks_on(face) {
                (ground.firm_rest, ground.floor) = (ground.firm_rest.max(rest), ground.floor.max(highest));
                ground.slope = ground.slope.max(face.slope());
            } else if rest > ground.rest {
                // On a ridge or the top of a fence, the way off is on the side that the body's axis is on.
                let side = face.up.dot(at.extend(highest).xzy() - face.corners[0]);
                ground.downhill = face.up.xz() * if side < -1e-4 { -1.0 } else { 1.0 };
            }
            (ground.rest, ground.top) = (ground.rest.max(rest), ground.top.max(highest));
        }
        ground
    }

    /// Whether a body at rest here is on a walkable face.
    #[inline]
    pub fn is_firm(&self) -> bool {
        self.firm_rest > self.rest - SKIN
    }
}

impl Blocker {
    /// Adds the outlines of the gathered faces that are walls to a body which moves `reach` at most.
    #[inline]
    pub(super) fn raise_walls(&mut self, body: &Upright, turn: Turn, reach: f32, gait: &Gait, band: &Band) {
        let (faces, foot, kerb) =
            (std::mem::take(&mut self.faces), band.foothold + SKIN, band.kerb.min(band.highest_knee));
        let beside = faces.iter().filter(|face| face.high > foot && face.low < band.head);
        // A steep slope that goes on past the knee is a bank and no step, so all of it blocks from its foot.
        let is_bank = |banks: &[Vec2], face: &Face| banks.iter().any(|way| way.dot(face.up.xz().normalize()) > 0.7);
        self.banks.clear();
        for face in beside.clone().filter(|face| gait.slips_on(face) && face.low <= kerb && kerb < face.high) {
            let (run, mut near) = ((kerb - foot) / face.slope(), false);
            face.outline([kerb, band.head], |a, b| near |= Self::room_to_wall(body, turn, a, b) < reach + run);
            if near && !is_bank(&self.banks, face) {
                self.banks.push(face.up.xz().normalize());
            }
        }
        for face in beside {
            let knee = match gait.walks_on(face) {
                true => band.knee(gait, face),
                false if gait.slips_on(face) && is_bank(&self.banks, face) => foot.min(kerb),
                false => kerb,
            };
            if face.high > knee {
                face.outline([knee, band.head], |a, b| self.add_wall(body, reach, a, b));
            }
        }
        self.faces = faces;
    }
}
