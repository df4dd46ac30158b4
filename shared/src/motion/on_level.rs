//! An actor's tick on a level.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::intent::Intent;
use super::step::{SLIP_SPEED, turn_shift};
use super::surroundings::{Gait, SKIN};
use super::walker::{Move, Stance, Support, Walker};
use super::{Blocker, Crowd, Motor};
use crate::Turn;
use crate::geometry::Upright;
use crate::pack::{Level, Rules};

/// What an actor remembers of the level under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Footing {
    /// It has just been put down, and has not looked.
    #[default]
    New,
    /// It is in the air.
    Air,
    /// It is on a steep face, with its foothold at that height.
    Loose(f32),
    /// It stands, with its foothold at that height.
    Firm(f32),
}

impl<'a, C: Crowd> Walker<'a, C> {
    #[inline]
    pub(super) fn new(
        level: &'a Level,
        rules: &Rules,
        body: &'a Upright,
        crowd: Option<&'a C>,
        blocker: &'a mut Blocker,
    ) -> Self {
        Self { terrain: level.terrain(), gait: Gait::new(rules), body, crowd, blocker }
    }

    /// Takes `step` in strides, and rises by `rise` over them while it is in the air. True if that rise or fall is over.
    #[inline]
    pub(super) fn travel(&mut self, stance: &mut Stance, step: Vec2, rise: f32, seconds: f32) -> bool {
        let strides = (step.length() / self.gait.stride) as u32 + 1;
        let share = 1.0 / strides as f32;
        let (mut one, mut stopped) = (Move { step: step * share, rise: rise * share, ..Move::default() }, false);
        for _ in 0..strides {
            let before = stance.pos;
            stopped = self.advance(stance, one, seconds * share) || (stopped && rise > 0.0);
            one.rise = if stopped { 0.0 } else { one.rise };
            if stance.pos == before {
                break;
            }
        }
        stopped
    }
}

impl Motor {
    /// Whether it is standing, and not in the air or sliding down a steep face.
    pub fn is_grounded(&self) -> bool {
        self.grounded
    }

    /// Does what it intends, as far as the level and the bodies of `walker` allow.
    #[inline]
    pub(super) fn move_on_level(&mut self, rules: &Rules, intent: &Intent, walker: &mut Walker<impl Crowd>) {
        let (body, seconds) = (walker.body, rules.tick_seconds());
        self.grounded &= intent.lift.is_none();
        if body.swing_out() == 0.0 && self.heading != self.pose.yaw {
            (self.pose.yaw, self.turn) = (self.heading, Turn::new(self.heading));
        }
        let turning = self.heading != self.pose.yaw;
        if self.grounded && matches!(self.footing, Footing::Firm(_)) && intent.step == Vec2::ZERO && !turning {
            return;
        }
        let mut stance = self.stance(walker);
        if turning {
            let (from, one) = (stance, Move { shift: turn_shift(body), swing: body.swing_out(), ..Move::default() });
            let turned = self.turn_as_far_as_fits(|turn| walker.stride(&Stance { turn, ..from }, one));
            stance = turned.map_or(from, |(stance, _)| stance);
        }
        let falling = stance.support == Support::Air;
        let rise = if falling { intent.lift.unwrap_or(self.fall(rules)) } else { 0.0 };
        let start = stance.pos.y;
        let stopped = walker.travel(&mut stance, intent.step, rise, seconds);
        self.fall_speed = if stopped || !falling || intent.lift.is_some() {
            0.0
        } else if stance.pos.y > start + rise + SKIN {
            // It is sliding down a steep face, and gathers no more speed than that.
            (self.fall_speed + rules.gravity * seconds).min(SLIP_SPEED.max((start - stance.pos.y) / seconds))
        } else {
            self.fall_speed + rules.gravity * seconds
        };
        self.take_stance(stance);
    }

    #[inline]
    pub(super) fn stance(&self, walker: &mut Walker<impl Crowd>) -> Stance {
        let (pos, turn) = (self.pose.pos, self.turn);
        let standing = |support, foothold| Stance { pos, turn, support, foothold, floor: foothold };
        match self.footing {
            Footing::Firm(foothold) if self.grounded => standing(Support::Firm, foothold),
            Footing::Loose(foothold) if self.grounded => standing(Support::Loose, foothold),
            _ if self.grounded => walker.put(pos, turn, SKIN),
            _ => Stance { support: Support::Air, ..walker.put(pos, turn, 0.0) },
        }
    }

    #[inline]
    pub(super) fn take_stance(&mut self, stance: Stance) {
        (self.pose.pos, self.grounded) = (stance.pos, stance.support != Support::Air);
        self.footing = match stance.support {
            Support::Air => Footing::Air,
            Support::Loose => Footing::Loose(stance.foothold),
            Support::Firm => Footing::Firm(stance.foothold),
        };
    }
}
