//! Moves one actor through one tick.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::intent::Intent;
use super::on_level::Footing;
use super::stride::Bend;
use super::walker::Walker;
use super::{Activity, Blocker, Crowd, Motor, Stride};
use crate::geometry::Upright;
use crate::limits::WORLD_EXTENT;
use crate::pack::{Pack, Rules};
use crate::{Pose, Tick, Turn, wrap_angle};

/// How fast a body that lands on another slips off it, in metres a second.
pub(super) const SLIP_SPEED: f32 = 4.0;
/// The shift that undoes the rounding of positions far from the origin.
pub(super) const ROUNDING_SHIFT: f32 = 0.01;

impl Motor {
    /// Turns, walks, plays root motion, is knocked back and falls through tick `now`, blocked by the level and `crowd`.
    #[inline]
    pub(super) fn step(
        &mut self,
        pack: &Pack,
        now: Tick,
        body: &Upright,
        crowd: &impl Crowd,
        blocker: &mut Blocker,
    ) -> Stride {
        let start = self.pose.pos;
        let intent = self.intend(pack, now);
        let alive = self.activity != Activity::Dead;
        self.passing = alive && (intent.passes || self.passing);
        let solid = alive && !self.passing;
        // A full level can leave a newcomer with no place but one that is taken.
        let crowded = solid && self.footing == Footing::New && self.look_around(body, crowd, blocker);
        let blocking = (solid && !crowded).then_some(crowd);
        match &pack.level {
            Some(level) => {
                self.move_on_level(&pack.rules, &intent, &mut Walker::new(level, &pack.rules, body, blocking, blocker))
            }
            None => self.move_on_floor(&pack.rules, &intent, body, blocking, blocker),
        }
        if self.passing && !intent.passes {
            self.stop_passing(pack, body, crowd, blocker);
        }

        let pos = self.pose.pos;
        let (yaw, turned_fully) = (self.pose.yaw, self.heading == self.pose.yaw);
        let from = Pose { pos: start, yaw: yaw - if turned_fully { intent.spin } else { 0.0 } };
        let bend = intent.bend.filter(|_| turned_fully).map(|bend| {
            let lost = (pos - start).xz().distance(intent.step);
            Bend { kept: if lost < 0.002 { 1.0 } else { (1.0 - lost / intent.step.length()).max(0.0) }, ..bend }
        });
        Stride { from, to: Pose { pos, yaw }, bend }
    }

    /// Puts it at `pose`, at rest. Anything but a step that moves it, or changes the level under it, must
    /// call this. It counts as standing until its next step looks.
    pub fn put(&mut self, pose: Pose) {
        (self.pose, self.turn, self.heading) = (pose, Turn::new(pose.yaw), pose.yaw);
        (self.fall_speed, self.grounded, self.footing) = (0.0, true, Footing::New);
    }

    /// Starts passing if it has been put inside a body, and says whether it has.
    #[cold]
    fn look_around(&mut self, body: &Upright, crowd: &impl Crowd, blocker: &mut Blocker) -> bool {
        blocker.gather(body, self.pose.pos, 0.0, crowd);
        self.passing = blocker.way_out(body.footprint(self.turn)).is_some_and(|out| out.length() > ROUNDING_SHIFT);
        self.footing = Footing::Air;
        self.passing
    }

    #[inline]
    fn move_on_floor<C: Crowd>(
        &mut self,
        rules: &Rules,
        intent: &Intent,
        body: &Upright,
        crowd: Option<&C>,
        blocker: &mut Blocker,
    ) {
        let moves = intent.step != Vec2::ZERO || self.heading != self.pose.yaw;
        let step = if moves { self.turn_and_slide(intent.step, body, crowd, blocker) } else { intent.step };
        let mut pos = advanced(self.pose.pos, step);
        if intent.lift.is_some() || !self.grounded || pos.y != 0.0 {
            pos = self.rise_or_fall(rules, pos, intent.lift, body, crowd, blocker);
        }
        (self.pose.pos, self.grounded) = (pos, pos.y == 0.0);
    }

    #[inline]
    fn turn_and_slide(
        &mut self,
        step: Vec2,
        body: &Upright,
        crowd: Option<&impl Crowd>,
        blocker: &mut Blocker,
    ) -> Vec2 {
        let turning = self.heading != self.pose.yaw;
        let shift_limit = if turning { turn_shift(body) } else { ROUNDING_SHIFT };
        if !crowd.is_some_and(|crowd| blocker.gather(body, self.pose.pos, step.length() + shift_limit, crowd)) {
            if turning {
                (self.pose.yaw, self.turn) = (self.heading, Turn::new(self.heading));
            }
            return step;
        }
        let mut make_room = |turn| blocker.make_room(body.footprint(turn), shift_limit);
        let shift =
            if turning { self.turn_as_far_as_fits(make_room) } else { make_room(self.turn) }.unwrap_or_default();
        shift + blocker.slide(body.footprint(self.turn), shift, step)
    }

    /// Turns towards the heading as far as `fit` finds room, and returns what it found there.
    pub(super) fn turn_as_far_as_fits<T>(&mut self, mut fit: impl FnMut(Turn) -> Option<T>) -> Option<T> {
        let (start, heading) = (self.pose.yaw, self.heading);
        let mut try_yaw = |yaw: f32| {
            let turn = Turn::new(yaw);
            fit(turn).inspect(|_| (self.pose.yaw, self.turn) = (yaw, turn))
        };
        if let Some(room) = try_yaw(heading) {
            return Some(room);
        }
        let (mut fits, mut too_far, mut best) = (0.0, wrap_angle(heading - start), None);
        for _ in 0..4 {
            let angle = (fits + too_far) / 2.0;
            match try_yaw(wrap_angle(start + angle)) {
                None => too_far = angle,
                room => (fits, best) = (angle, room),
            }
        }
        best
    }

    /// The change in height that a tick of free fall makes.
    pub(super) fn fall(&self, rules: &Rules) -> f32 {
        -(self.fall_speed + rules.gravity * rules.tick_seconds() / 2.0) * rules.tick_seconds()
    }

    /// Where it gets to from `pos`. A body that is in the way holds it up until it has slipped off.
    #[cold]
    fn rise_or_fall(
        &mut self,
        rules: &Rules,
        pos: Vec3,
        lift: Option<f32>,
        body: &Upright,
        crowd: Option<&impl Crowd>,
        blocker: &mut Blocker,
    ) -> Vec3 {
        let seconds = rules.tick_seconds();
        let wanted = pos.with_y((pos.y + lift.unwrap_or(self.fall(rules))).clamp(0.0, WORLD_EXTENT));
        let falls_on = lift.is_none() && wanted.y > 0.0;
        self.fall_speed = if falls_on { self.fall_speed + rules.gravity * seconds } else { 0.0 };

        let slip = SLIP_SPEED * seconds;
        let Some(crowd) = crowd.filter(|&crowd| blocker.gather(body, wanted, slip, crowd)) else { return wanted };
        let footprint = body.footprint(self.turn);
        if let Some(shift) = blocker.make_room(footprint, slip) {
            return advanced(wanted, shift);
        }
        self.fall_speed = 0.0;
        let away = blocker.way_out(footprint).unwrap_or_default().normalize_or_zero();
        blocker.gather(body, pos, slip, crowd);
        advanced(pos, blocker.slide(footprint, Vec2::ZERO, away * slip))
    }
}

/// How far a turn may shift `body`. One wall needs `swing_out` at most; a corner needs more.
#[inline]
pub(super) fn turn_shift(body: &Upright) -> f32 {
    ROUNDING_SHIFT + 1.5 * body.swing_out()
}

#[inline]
pub(super) fn advanced(pos: Vec3, step: Vec2) -> Vec3 {
    let to = (pos.xz() + step).clamp(Vec2::splat(-WORLD_EXTENT), Vec2::splat(WORLD_EXTENT));
    Vec3::new(to.x, pos.y, to.y)
}
