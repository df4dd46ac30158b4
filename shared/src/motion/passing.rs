//! Gets an actor out of the bodies that it has dashed into.

use std::f32::consts::FRAC_PI_4;

use glam::{Vec2, Vec3};

use super::step::{SLIP_SPEED, advanced};
use super::walker::Walker;
use super::{Blocker, Crowd, Motor, Nobody};
use crate::Turn;
use crate::geometry::Upright;
use crate::pack::Pack;

/// How far it may be moved at once to get out, in metres beyond its own width.
const FURTHEST: f32 = 1.0;
const RINGS: u8 = 4;

impl Motor {
    /// Whether it neither blocks bodies nor is blocked by them: in a dash, and after one until there is room for it.
    pub fn is_passing(&self) -> bool {
        self.passing
    }

    /// Moves it to a place close by that is in no body, and ends its passing. With no such place it drifts outwards.
    #[cold]
    pub(super) fn stop_passing(&mut self, pack: &Pack, body: &Upright, crowd: &impl Crowd, blocker: &mut Blocker) {
        let (pos, footprint, limit) = (self.pose.pos, body.footprint(self.turn), 2.0 * body.radius() + FURTHEST);
        blocker.gather(body, pos, limit, crowd);
        let Some(out) = blocker.way_out(footprint) else { return self.passing = false };
        let shortest = blocker.make_room(footprint, limit);
        let is_free = |at: Vec3, blocker: &mut Blocker| {
            blocker.gather(body, at, 0.0, crowd);
            blocker.way_out(footprint).is_none()
        };
        // The shortest way may lead into a wall or a third body.
        let around = (1..=RINGS).flat_map(|ring| {
            let distance = limit * f32::from(ring) / f32::from(RINGS);
            (0..8_u8).map(move |eighth| Turn::new(FRAC_PI_4 * f32::from(eighth)).forward() * distance)
        });
        let (grounded, footing) = (self.grounded, self.footing);
        for shift in shortest.into_iter().chain(around) {
            if is_free(advanced(pos, shift), blocker) {
                self.shift(pack, body, shift, blocker);
                if self.grounded >= grounded && is_free(self.pose.pos, blocker) {
                    return self.passing = false;
                }
                (self.pose.pos, self.grounded, self.footing) = (pos, grounded, footing);
            }
        }
        self.shift(pack, body, out.clamp_length_max(SLIP_SPEED * pack.rules.tick_seconds()), blocker);
    }

    /// Moves it across, blocked only by the level.
    fn shift(&mut self, pack: &Pack, body: &Upright, by: Vec2, blocker: &mut Blocker) {
        let Some(level) = &pack.level else { return self.pose.pos = advanced(self.pose.pos, by) };
        let mut walker = Walker::new(level, &pack.rules, body, None::<&Nobody>, blocker);
        let mut stance = self.stance(&mut walker);
        walker.travel(&mut stance, by, 0.0, pack.rules.tick_seconds());
        self.take_stance(stance);
    }
}
