//! What an actor's state asks of one tick, before anything gets in its way.

use glam::{Vec2, Vec3Swizzles};

use super::stride::{Bend, Played};
use super::{Activity, Motor};
use crate::pack::Pack;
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
    #[inline]
    pub(super) fn intend(&mut self, pack: &Pack, now: Tick) -> Intent {
        let mut intent = Intent::default();
        if let (Activity::Skill(playing), Order::Move { .. }) = (self.activity, self.order)
            && playing.can_cancel(pack)
        {
            self.enter(Activity::Free, now);
        }
        match (self.activity, self.order) {
            (Activity::Free, Order::Move { facing: Some(facing), .. }) => {
                (intent.step, self.heading) = (self.pace, facing);
            }
            (Activity::Skill(playing), _) => {
                if let Some(played) = Played::new(pack, playing.skill, playing.elapsed) {
                    let (from, to) = (played.at(0.0), played.at(1.0));
                    let yaw = self.heading - from.yaw;
                    intent.step =
                        if yaw == self.pose.yaw { self.turn } else { Turn::new(yaw) }.apply(to.pos - from.pos).xz();
                    intent.lift = (from.pos.y > 0.0 || to.pos.y > 0.0).then_some(to.pos.y - from.pos.y);
                    intent.spin = to.yaw - from.yaw;
                    let bend = Bend { skill: playing.skill, elapsed: playing.elapsed, kept: 1.0 };
                    intent.bend = played.corner_after(0.0).map(|_| bend);
                    self.heading = wrap_angle(self.heading + intent.spin);
                }
            }
            _ => self.heading = self.pose.yaw,
        }
        if self.push.1 > 0 {
            intent.step += self.push.0;
            self.push.1 -= 1;
        }
        intent
    }
}
