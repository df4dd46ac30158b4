//! Moves one actor through one tick.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::stride::Bend;
use super::{Activity, Blocker, Crowd, Motor, Stride};
use crate::geometry::Upright;
use crate::limits::WORLD_EXTENT;
use crate::pack::Pack;
use crate::{Pose, Tick, Turn, wrap_angle};

/// How fast a body that lands on another slips off it, in metres a second.
const SLIP_SPEED: f32 = 4.0;
/// The shift that undoes the rounding of positions far from the origin.
const ROUNDING_SHIFT: f32 = 0.01;

impl Motor {
    /// Turns, walks, plays root motion, is knocked back and falls through tick `now`, blocked by `crowd`.
    #[inline]
    pub fn step(
        &mut self,
        pack: &Pack,
        now: Tick,
        body: &Upright,
        crowd: &impl Crowd,
        blocker: &mut Blocker,
    ) -> Stride {
        let start = self.pose.pos;
        let intent = self.intend(pack, now);
        let solid = self.activity != Activity::Dead && !intent.passes;
        let blockable = solid && (intent.step != Vec2::ZERO || self.heading != self.pose.yaw);
        let step = if blockable { self.turn_and_slide(intent.step, body, crowd, blocker) } else { intent.step };
        let mut pos = advanced(start, step);
        if intent.lift.is_some() || !self.grounded {
            pos = self.rise_or_fall(pack, pos, intent.lift, solid.then_some(body), crowd, blocker);
        }
        (self.pose.pos, self.grounded) = (pos, pos.y == 0.0);

        let (yaw, turned_fully) = (self.pose.yaw, self.heading == self.pose.yaw);
        let from = Pose { pos: start, yaw: yaw - if turned_fully { intent.spin } else { 0.0 } };
        let bend = intent.bend.filter(|_| turned_fully).map(|bend| {
            let lost = (pos - start).xz().distance(intent.step);
            Bend { kept: if lost < 0.002 { 1.0 } else { (1.0 - lost / intent.step.length()).max(0.0) }, ..bend }
        });
        Stride { from, to: Pose { pos, yaw }, bend }
    }

    #[inline]
    fn turn_and_slide(&mut self, step: Vec2, body: &Upright, crowd: &impl Crowd, blocker: &mut Blocker) -> Vec2 {
        let turning = self.heading != self.pose.yaw;
        // One wall needs a shift of `swing_out` at most; a corner needs more.
        let shift_limit = ROUNDING_SHIFT + if turning { 1.5 * body.swing_out() } else { 0.0 };
        if !blocker.gather(body, self.pose.pos, step.length() + shift_limit, crowd) {
            if turning {
                (self.pose.yaw, self.turn) = (self.heading, Turn::new(self.heading));
            }
            return step;
        }
        let shift = if turning {
            self.turn_as_far_as_fits(body, shift_limit, blocker)
        } else {
            blocker.make_room(body.footprint(self.turn), shift_limit).unwrap_or_default()
        };
        shift + blocker.slide(body.footprint(self.turn), shift, step)
    }

    /// Turns towards the heading, and returns the shift that makes room for it.
    fn turn_as_far_as_fits(&mut self, body: &Upright, shift_limit: f32, blocker: &mut Blocker) -> Vec2 {
        let (start, heading) = (self.pose.yaw, self.heading);
        let mut try_yaw = |yaw: f32| {
            let turn = Turn::new(yaw);
            blocker.make_room(body.footprint(turn), shift_limit).inspect(|_| (self.pose.yaw, self.turn) = (yaw, turn))
        };
        if let Some(shift) = try_yaw(heading) {
            return shift;
        }
        let (mut fits, mut too_far, mut shift) = (0.0, wrap_angle(heading - start), Vec2::ZERO);
        for _ in 0..4 {
            let angle = (fits + too_far) / 2.0;
            match try_yaw(wrap_angle(start + angle)) {
                Some(room) => (fits, shift) = (angle, room),
                None => too_far = angle,
            }
        }
        shift
    }

    /// Where it gets to from `pos`. A body that is in the way holds it up until it has slipped off.
    #[cold]
    fn rise_or_fall(
        &mut self,
        pack: &Pack,
        pos: Vec3,
        lift: Option<f32>,
        body: Option<&Upright>,
        crowd: &impl Crowd,
        blocker: &mut Blocker,
    ) -> Vec3 {
        let seconds = pack.rules.tick_seconds();
        let rise = lift.unwrap_or(-(self.fall_speed + pack.rules.gravity * seconds / 2.0) * seconds);
        let wanted = pos.with_y((pos.y + rise).clamp(0.0, WORLD_EXTENT));
        let falls_on = lift.is_none() && wanted.y > 0.0;
        self.fall_speed = if falls_on { self.fall_speed + pack.rules.gravity * seconds } else { 0.0 };

        let slip = SLIP_SPEED * seconds;
        let Some(body) = body.filter(|body| blocker.gather(body, wanted, slip, crowd)) else { return wanted };
        let footprint = body.footprint(self.turn);
        if let Some(shift) = blocker.make_room(footprint, slip) {
            return advanced(wanted, shift);
        }
        self.fall_speed = 0.0;
        let away = blocker.way_out(footprint).unwrap_or_default();
        blocker.gather(body, pos, slip, crowd);
        advanced(pos, blocker.slide(footprint, Vec2::ZERO, away * slip))
    }
}

#[inline]
fn advanced(pos: Vec3, step: Vec2) -> Vec3 {
    let to = (pos.xz() + step).clamp(Vec2::splat(-WORLD_EXTENT), Vec2::splat(WORLD_EXTENT));
    Vec3::new(to.x, pos.y, to.y)
}
