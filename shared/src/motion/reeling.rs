//! What hits do to an actor, and when that ends.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Activity, Motor};
use crate::pack::{Pack, Rules};
use crate::{ActorId, Pose, Tick, Turn, yaw_of};

/// The longest that a knockback takes on the ground. A shorter stun makes it quicker.
const KNOCKBACK_MS: u32 = 200;
/// How fast a grab pulls its target into place, in metres a second.
const DRAG_SPEED: f32 = 30.0;

/// All that throws one actor off in one tick. Each part is the most that any hit asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Impact {
    /// Ticks of stun.
    pub stun: u32,
    /// Metres of launch.
    pub launch: f32,
    /// Ticks of lying down.
    pub down: u32,
    /// The sum of the pushes, in metres.
    pub push: Vec2,
}

impl Motor {
    /// Throws it off in tick `now`. Anything but a push ends its skill, and a longer stun that it already has stays.
    pub fn reel(&mut self, rules: &Rules, now: Tick, impact: Impact) {
        let from = now.max(self.frozen_through);
        let (until, down_ticks) = match self.activity {
            Activity::Stunned(until) => (until, 0),
            Activity::Launched { until, down_ticks } => (until, down_ticks),
            _ => (from, 0),
        };
        let (until, down_ticks) = (until.max(from.after(impact.stun)), down_ticks.max(impact.down));
        let was_launched = matches!(self.activity, Activity::Launched { .. });
        if impact.launch > 0.0 {
            self.leap(rules, impact.launch);
        }
        match self.activity {
            Activity::Dead => {}
            _ if impact.launch > 0.0 || was_launched || (impact.down > 0 && !self.grounded) => {
                self.enter(Activity::Launched { until, down_ticks }, now);
            }
            _ if impact.down > 0 => self.enter(Activity::Down(from.after(impact.down)), now),
            _ if impact.stun > 0 => self.enter(Activity::Stunned(until), now),
            Activity::Held { .. } if impact.push != Vec2::ZERO => self.enter(Activity::Free, now.after(1)),
            _ => {}
        }
        if impact.push != Vec2::ZERO {
            let longest = rules.ticks_for_ms(KNOCKBACK_MS);
            let ticks = match self.activity {
                _ if impact.launch > 0.0 => {
                    (-2.0 * self.fall_speed / rules.gravity / rules.tick_seconds()).ceil() as u32
                }
                Activity::Stunned(until) if until > from => longest.min(until.since(from) as u32),
                _ => longest,
            };
            self.push = ((impact.push + self.push.0 * self.push.1 as f32) / ticks.max(1) as f32, ticks.max(1));
        }
    }

    pub(super) fn leap(&mut self, rules: &Rules, height: f32) {
        (self.grounded, self.fall_speed) = (false, -(2.0 * rules.gravity * height).sqrt());
    }

    /// Stops its time for `ticks` after `now`, which has [finished](Self::finish_tick).
    pub fn freeze(&mut self, now: Tick, ticks: u32) {
        let added = now.after(ticks).since(now.max(self.frozen_through)) as u32;
        if added == 0 {
            return;
        }
        self.frozen_through = now.after(ticks);
        self.buffered.iter_mut().for_each(|buffered| buffered.until = buffered.until.after(added));
        if let Activity::Stunned(until)
        | Activity::Down(until)
        | Activity::Launched { until, .. }
        | Activity::Held { until, .. } = &mut self.activity
        {
            *until = until.after(added);
        }
    }

    /// Puts it in the grip of `by` in tick `now`, for `ticks` more at most.
    pub fn seize(&mut self, now: Tick, by: ActorId, hold: Vec3, ticks: u32) {
        (self.push, self.buffered) = ((Vec2::ZERO, 0), None);
        self.enter(Activity::Held { by, until: now.max(self.frozen_through).after(ticks), hold }, now);
    }

    /// Sends a held actor to its place in the tick after `now`. With no pose of a `holder` it is let go.
    pub fn drag(&mut self, rules: &Rules, now: Tick, holder: Option<Pose>) {
        let Activity::Held { hold, .. } = self.activity else { return };
        let Some(holder) = holder else { return self.enter(Activity::Free, now.after(1)) };
        let Pose { pos, .. } = self.pose;
        let way =
            (holder.pos + Turn::new(holder.yaw).apply(hold) - pos).clamp_length_max(DRAG_SPEED * rules.tick_seconds());
        self.push = (way.xz(), 1);
        self.hoist = (hold.y > 0.0).then_some(way.y);
        self.heading = yaw_of((holder.pos - pos).xz());
    }

    /// Kills it in tick `now`.
    pub fn die(&mut self, now: Tick) {
        self.stop();
        self.hastes.clear();
        self.buffered = None;
        self.enter(Activity::Dead, now);
    }

    /// Ends tick `now`, and with it a skill, a stun, a flight or a grab whose end it holds.
    #[inline]
    pub fn finish_tick(&mut self, pack: &Pack, now: Tick) {
        if self.is_frozen(now) {
            return;
        }
        let next = match &mut self.activity {
            Activity::Skill(playing) if playing.elapsed + 1 < playing.ticks || playing.runs_on(pack) => {
                return playing.elapsed = playing.ticks.min(playing.elapsed + 1);
            }
            Activity::Stunned(until) | Activity::Down(until) | Activity::Held { until, .. } if *until > now => return,
            Activity::Launched { .. } if !self.grounded => return,
            &mut Activity::Launched { down_ticks: ticks @ 1.., .. } => Activity::Down(now.after(ticks)),
            &mut Activity::Launched { until, .. } if until > now => Activity::Stunned(until),
            Activity::Free | Activity::Dead => return,
            _ => Activity::Free,
        };
        self.enter(next, now.after(1));
    }
}
