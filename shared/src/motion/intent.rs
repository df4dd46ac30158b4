//! What an actor's state asks of one tick, before anything gets in its way.

use glam::{Vec2, Vec3Swizzles};

use super::stride::{Bend, Played};
use super::{Activity, Blocker, Crowd, Motor, Playing, Stride};
use crate::geometry::Upright;
use crate::limits::MAX_MULTIPLIER;
use crate::pack::{Pack, WindowKind};
use crate::{Order, Tick, Turn, wrap_angle};

#[derive(Default)]
pub(super) struct Intent {
    pub step: Vec2,
    /// The change in height, while a clip or a grab holds the actor off the ground.
    pub lift: Option<f32>,
    /// The part of its turn that is spread over the tick.
    pub spin: f32,
    pub bend: Option<Bend>,
    /// It dashes through bodies.
    pub passes: bool,
}

impl Motor {
    /// Moves it through tick `now`, unless a hit-stop holds it.
    #[inline]
    pub fn advance(
        &mut self,
        pack: &Pack,
        now: Tick,
        body: &Upright,
        crowd: &impl Crowd,
        blocker: &mut Blocker,
    ) -> Stride {
        if self.is_frozen(now) {
            self.frozen_ticks = self.frozen_ticks.saturating_add(1);
            return Stride::still(self.pose);
        }
        let stride = self.step(pack, now, body, crowd, blocker);
        let (lost, rounding) =
            (self.shortfall - (stride.to.pos - stride.from.pos).xz(), stride.to.pos.xz().abs() * f32::EPSILON);
        self.shortfall = Vec2::select(lost.abs().cmple(rounding), lost, Vec2::ZERO);
        stride
    }

    #[inline]
    pub(super) fn intend(&mut self, pack: &Pack, now: Tick) -> Intent {
        if let (Activity::Skill(playing), Order::Move { .. }) = (self.activity, self.order)
            && playing.can_cancel(pack)
        {
            self.enter(Activity::Free, now);
        }
        let mut intent = match self.activity {
            Activity::Free => self.follow_order(pack, now),
            Activity::Skill(playing) => self.play(pack, playing),
            // Its holder asks anew in each tick. A client, which does not run the holder, keeps it where it is.
            Activity::Held { .. } => Intent { lift: self.hoist.as_mut().map(std::mem::take), ..Intent::default() },
            _ => {
                self.heading = self.pose.yaw;
                Intent::default()
            }
        };
        if self.push.1 > 0 {
            intent.step += self.push.0;
            self.push.1 -= 1;
        }
        if intent.step != Vec2::ZERO {
            intent.step += self.shortfall;
        }
        self.shortfall = intent.step;
        intent
    }

    /// What its timed effects multiply its speed by in tick `now`.
    #[inline]
    pub(super) fn haste(&self, pack: &Pack, now: Tick) -> f32 {
        let hastes = self.hastes.iter().filter(|&&(_, until)| until >= now).map(|&(effect, _)| pack[effect].speed);
        hastes.product::<f32>().min(MAX_MULTIPLIER)
    }

    #[inline]
    fn follow_order(&mut self, pack: &Pack, now: Tick) -> Intent {
        let (role, seconds) = (&pack[self.role], || pack.rules.tick_seconds());
        let pace = self.pace * self.haste(pack, now);
        let mut intent = Intent { step: pace, ..Intent::default() };
        if let Some(acceleration) = role.acceleration {
            let (change, most) = (intent.step - self.momentum, acceleration * seconds() * seconds());
            // The share of the tick that it takes to get there, so that the distance is the same at any tick rate.
            let (change, share) = (change.clamp_length_max(most), (change.length() / most).min(1.0));
            intent.step = self.momentum + change * (1.0 - share / 2.0);
            self.momentum = if share < 1.0 { pace } else { self.momentum + change };
        }
        self.heading = if let Order::Move { facing: Some(facing), .. } = self.order { facing } else { self.pose.yaw };
        if let Some(turn_speed) = role.turn_speed {
            let (wanted, most) = (wrap_angle(self.heading - self.pose.yaw), turn_speed * seconds());
            intent.spin = wanted.clamp(-most, most);
            if intent.spin != wanted {
                self.heading = wrap_angle(self.pose.yaw + intent.spin);
            }
        }
        intent
    }

    #[inline]
    fn play(&mut self, pack: &Pack, playing: Playing) -> Intent {
        let mut dashes = pack[playing.skill].windows.iter().filter(|window| window.kind == WindowKind::Pass);
        let passes = dashes.any(|window| pack.rules.span(window.frames, playing.elapsed).is_some());
        let Some(played) = Played::new(pack, playing.skill, playing.elapsed) else {
            return Intent { passes, ..Intent::default() };
        };
        let (from, to) = (played.at(0.0), played.at(1.0));
        let (yaw, spin) = (self.heading - from.yaw, to.yaw - from.yaw);
        self.heading = wrap_angle(self.heading + spin);
        Intent {
            step: if yaw == self.pose.yaw { self.turn } else { Turn::new(yaw) }.apply(to.pos - from.pos).xz(),
            lift: (from.pos.y > 0.0 || to.pos.y > 0.0).then_some(to.pos.y - from.pos.y),
            spin,
            bend: played.corner_after(0.0).map(|_| Bend { skill: playing.skill, elapsed: playing.elapsed, kept: 1.0 }),
            passes,
        }
    }
}
