//! Tries a body out on a level, to find where an actor can be put.

use glam::{Vec2, Vec3};

use super::surroundings::SKIN;
use super::walker::{Move, Support, Walker};
use super::{Blocker, Nobody};
use crate::Turn;
use crate::geometry::Upright;
use crate::pack::{Level, Rules};

/// One body on a level, with no other bodies.
pub struct Scout<'a>(Walker<'a, Nobody>);

impl<'a> Scout<'a> {
    /// `blocker` is only space to work in.
    pub fn new(level: &'a Level, rules: &Rules, body: &'a Upright, blocker: &'a mut Blocker) -> Self {
        Self(Walker::new(level, rules, body, None, blocker))
    }

    /// `pos` if the body fits there, on the ground or in the air, or else the place just clear of a floor or a wall
    /// that it is partly in.
    pub fn fit(&mut self, pos: Vec3, turn: Turn) -> Option<Vec3> {
        let stance = self.0.put(pos, turn, 0.0);
        let one = Move { shift: 1.5 * self.0.body.radius() + 4.0 * SKIN, ..Move::default() };
        self.0.stride(&stance, one).map(|(stance, _)| stance.pos)
    }

    /// Where it stands if it is fitted at `pos` and let down, unless that is on a steep face or there is nothing below.
    pub fn stand(&mut self, pos: Vec3, turn: Turn) -> Option<Vec3> {
        let pos = self.fit(pos, turn)?;
        let stance = self.0.put(pos, turn, (pos.y - self.0.terrain.lowest()).max(0.0) + self.0.body.ball() + SKIN);
        (stance.support == Support::Firm).then_some(stance.pos)
    }

    /// Where it gets to from `pos` by trying to take `step`, and whether it stands there without having left the ground.
    pub fn walk(&mut self, pos: Vec3, turn: Turn, step: Vec2) -> (Vec3, bool) {
        let mut stance = self.0.put(pos, turn, SKIN);
        self.0.travel(&mut stance, step, 0.0, 0.0);
        (stance.pos, stance.support == Support::Firm)
    }

    /// Points on walkable faces, the likeliest to be the level's main floor first.
    pub fn likely_floors(&self) -> Vec<Vec3> {
        self.0.terrain.likely_floors(self.0.gait.least_up)
    }

    /// Whether the winding of the faces round a body at `pos` says that it is inside something solid.
    pub fn is_in_a_solid(&self, pos: Vec3) -> bool {
        self.0.terrain.encloses(pos + Vec3::Y * self.0.body.half_height())
    }
}
