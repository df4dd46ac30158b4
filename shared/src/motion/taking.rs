//! Which orders an actor takes, which wait, and how one skill leads into the next.

use serde::{Deserialize, Serialize};

use super::{Activity, Motor, Playing};
use crate::pack::{Pack, Route, Trigger};
use crate::{ActorId, Order, SkillId, SkillIndex, Tick, Turn, wrap_angle};

/// A cost that is met but for rounding is met.
const COST_SLACK: f32 = 1e-3;

/// Why an order changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum Refusal {
    #[error("a number in it is not finite or out of range")]
    Unsound,
    #[error("the role has no such skill")]
    UnknownSkill,
    #[error("only another skill leads into that one")]
    FollowUpOnly,
    #[error("another skill is playing, outside a cancel window that leads there")]
    Busy,
    #[error("the actor is stunned, launched, down or held")]
    Stunned,
    #[error("the actor is dead")]
    Dead,
    #[error("the skill is cooling down")]
    CoolingDown,
    #[error("the skill costs more than the actor has")]
    CannotAfford,
    #[error("the role has no jump_height")]
    CannotJump,
    #[error("the actor is in the air")]
    Airborne,
}

/// A skill has started, and lock-on is due.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Started {
    /// Whom its order asked for.
    pub target: Option<ActorId>,
}

/// The latest press that came too early.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Buffered {
    pub order: Order,
    /// The last tick in which it is tried.
    pub until: Tick,
    /// A release that came after it.
    pub released: Option<Option<f32>>,
    /// A move order came after it, which it must not end.
    steered: bool,
}

impl Motor {
    /// Takes an order that acts in tick `now`.
    pub fn take(&mut self, pack: &Pack, now: Tick, order: Order) -> Result<Option<Started>, Refusal> {
        if !order.is_sound() {
            return Err(Refusal::Unsound);
        }
        match order {
            Order::Stop | Order::Move { .. } => {
                let state = self.state();
                self.steer(pack, order);
                if self.state() != state {
                    (self.state_started, self.frozen_ticks) = (now, 0);
                }
                self.buffered.iter_mut().for_each(|buffered| buffered.steered = true);
                Ok(None)
            }
            Order::Release { direction } => {
                self.buffered.iter_mut().for_each(|buffered| buffered.released = Some(direction));
                if let Activity::Skill(playing) = &mut self.activity {
                    playing.released = Some(direction);
                }
                Ok(None)
            }
            Order::Skill { .. } | Order::Jump => self.press_or_buffer(pack, now, order),
        }
    }

    #[inline]
    pub(super) fn steer(&mut self, pack: &Pack, order: Order) {
        let Order::Move { run, direction, facing, throttle } = order else { return self.stop() };
        let direction = direction.map_or(self.heading, wrap_angle);
        let facing = facing.map_or(direction, wrap_angle);
        let speed = if run { pack[self.role].run_speed } else { pack[self.role].walk_speed };
        self.pace = Turn::new(direction).forward() * (speed * throttle * pack.rules.tick_seconds());
        self.order = Order::Move { run, direction: Some(direction), facing: Some(facing), throttle };
    }

    fn press_or_buffer(&mut self, pack: &Pack, now: Tick, order: Order) -> Result<Option<Started>, Refusal> {
        let ticks = pack.rules.ticks_for_ms(pack.rules.input_buffer_ms);
        let pressed = self.press(pack, now, Buffered { order, until: now, released: None, steered: false });
        // A press during a hit-stop always waits: the player cannot know how long it lasts.
        let can_wait = ticks > 0 || self.is_frozen(now);
        if can_wait && matches!(pressed, Err(Refusal::Busy | Refusal::Stunned | Refusal::Airborne)) {
            let until = now.max(self.frozen_through.after(1)).after(ticks);
            self.buffered = Some(Buffered { order, until, released: None, steered: false });
            return Ok(None);
        }
        pressed
    }

    fn press(&mut self, pack: &Pack, now: Tick, press: Buffered) -> Result<Option<Started>, Refusal> {
        let role = &pack[self.role];
        match press.order {
            Order::Skill { skill, .. } if !role.knows(skill) => return Err(Refusal::UnknownSkill),
            Order::Jump if role.jump_height == 0.0 => return Err(Refusal::CannotJump),
            _ => {}
        }
        let playing = match self.activity {
            Activity::Dead => return Err(Refusal::Dead),
            Activity::Free | Activity::Skill(_) if self.is_frozen(now) => return Err(Refusal::Busy),
            Activity::Free | Activity::Skill(_) => self.playing(),
            _ => return Err(Refusal::Stunned),
        };
        let routed = playing.and_then(|playing| playing.route_for(pack, &role.skills, press.order));
        if routed.is_none() && playing.is_some_and(|playing| !playing.can_cancel(pack)) {
            return Err(Refusal::Busy);
        }
        let Order::Skill { skill: ordered, direction, target } = press.order else {
            return self.jump(pack, now).map(|()| None);
        };
        if routed.is_none() && !role.skills.contains(&ordered) {
            return Err(if playing.is_some() { Refusal::Busy } else { Refusal::FollowUpOnly });
        }
        let skill = self.ready(pack, now, routed.unwrap_or(ordered))?;
        let carries_on = playing.filter(|_| routed.is_some() && !role.skills.contains(&ordered));
        self.start(pack, now, skill, carries_on.map_or(ordered, |playing| playing.opener), press.released);
        self.heading = direction.map_or(self.pose.yaw, wrap_angle);
        self.buffered = None;
        if !press.steered {
            self.stop();
        }
        Ok(Some(Started { target }))
    }

    fn jump(&mut self, pack: &Pack, now: Tick) -> Result<(), Refusal> {
        if !self.grounded {
            return Err(Refusal::Airborne);
        } else if self.playing().is_some() {
            self.enter(Activity::Free, now);
        }
        self.buffered = None;
        self.leap(&pack.rules, pack[self.role].jump_height);
        Ok(())
    }

    /// The skill, if it has cooled down and can be paid for in tick `now`.
    pub fn ready(&self, pack: &Pack, now: Tick, id: SkillId) -> Result<SkillIndex, Refusal> {
        let skill = pack.skill_index(id).ok_or(Refusal::UnknownSkill)?;
        if self.cooldowns.iter().any(|&(cooling, ready)| cooling == skill && ready > now) {
            Err(Refusal::CoolingDown)
        } else if self.resource(pack, now).is_some_and(|left| left + COST_SLACK < pack[skill].cost) {
            Err(Refusal::CannotAfford)
        } else {
            Ok(skill)
        }
    }

    pub(super) fn start(
        &mut self,
        pack: &Pack,
        now: Tick,
        skill: SkillIndex,
        opener: SkillId,
        released: Option<Option<f32>>,
    ) {
        self.cooldowns.retain(|&(_, ready)| ready > now);
        if pack[skill].cooldown_frames > 0 {
            self.cooldowns.push((skill, now.after(pack.rules.ticks_for_frames(pack[skill].cooldown_frames))));
        }
        self.spend(pack, now, pack[skill].cost);
        let ticks = pack.rules.ticks_for(pack[skill].length);
        let looped = self.playing().is_some_and(|before| before.skill == skill && before.elapsed == before.ticks);
        let (elapsed, landed, landed_late, grips) = Default::default();
        self.enter(
            Activity::Skill(Playing { skill, elapsed, ticks, opener, looped, landed, landed_late, grips, released }),
            now,
        );
    }

    /// Whether [`follow_through`](Self::follow_through) could change anything.
    #[inline]
    pub fn may_follow_through(&self, pack: &Pack) -> bool {
        self.buffered.is_some() || self.playing().is_some_and(|playing| !pack[playing.skill].routes.is_empty())
    }

    /// After the orders of tick `now`: tries the press that waits, then the routes that need none.
    pub fn follow_through(&mut self, pack: &Pack, now: Tick) -> Option<Started> {
        if self.is_frozen(now) {
            return None;
        }
        self.buffered.take_if(|buffered| buffered.until < now);
        if let Some(started) = self.buffered.and_then(|buffered| self.press(pack, now, buffered).ok()) {
            return started;
        }
        let playing = self.playing()?;
        for route in pack[playing.skill].routes.iter().filter(|route| playing.sets_off(pack, route)) {
            if route.into.is_empty() {
                self.enter(Activity::Free, now);
                return None;
            } else if let Some(skill) = route.into.iter().find_map(|&id| self.ready(pack, now, id).ok()) {
                let spent = playing.released.filter(|_| route.on == Trigger::Release);
                self.start(pack, now, skill, playing.opener, playing.released.filter(|_| spent.is_none()));
                self.heading = spent.flatten().map_or(self.pose.yaw, wrap_angle);
                return Some(Started::default());
            }
        }
        if playing.elapsed == playing.ticks {
            self.enter(Activity::Free, now);
        }
        None
    }

    /// Notes that a swing of the skill that began in tick `started` has landed, `late` ticks after its touch.
    pub fn note_landed(&mut self, started: Tick, late: u32) {
        if let (Activity::Skill(playing), true) = (&mut self.activity, self.state_started == started) {
            (playing.landed, playing.landed_late) = (true, playing.landed_late.max(late));
        }
    }

    /// Notes whether it has someone in a grab.
    #[inline]
    pub fn note_grip(&mut self, grips: bool) {
        if let Activity::Skill(playing) = &mut self.activity {
            playing.grips = grips;
        }
    }
}

impl Playing {
    /// Whether `holds` now, or would if no hit had been held.
    fn lately(self, holds: impl Fn(u32) -> bool) -> bool {
        (self.elapsed.saturating_sub(self.landed_late)..=self.elapsed).any(holds)
    }

    fn open_to_presses(self, pack: &Pack) -> impl Iterator<Item = &Route> {
        pack[self.skill].routes.iter().filter(move |route| {
            let is_open = |elapsed| pack.rules.span(route.frames, elapsed).is_some();
            (route.on == Trigger::Press && is_open(self.elapsed))
                || (route.on == Trigger::Confirm && self.landed && self.lately(is_open))
        })
    }

    /// Whether any order ends the skill now.
    pub(super) fn can_cancel(self, pack: &Pack) -> bool {
        self.open_to_presses(pack).any(|route| route.into.is_empty())
    }

    /// An order that carries the combo on now, for an actor who can start `own` by itself.
    pub fn combo_press(self, pack: &Pack, own: &[SkillId]) -> Option<SkillId> {
        let mut routes = self.open_to_presses(pack);
        routes.find_map(|route| route.button.or(route.into.first().copied().filter(|into| !own.contains(into))))
    }

    /// The skill that `order` leads into by name. Pressing the opener again stands for a skill with no button of its own.
    fn route_for(self, pack: &Pack, own: &[SkillId], order: Order) -> Option<SkillId> {
        let Order::Skill { skill: ordered, .. } = order else { return None };
        self.open_to_presses(pack).find_map(|route| match route.button {
            Some(button) => route.into.first().copied().filter(|_| button == ordered),
            None if route.into.contains(&ordered) => Some(ordered),
            None => route.into.iter().copied().find(|into| ordered == self.opener && !own.contains(into)),
        })
    }

    fn sets_off(self, pack: &Pack, route: &Route) -> bool {
        let is_open = |elapsed| pack.rules.span(route.frames, elapsed).is_some();
        let has_just_closed = |elapsed| pack.rules.ticks_for_frames(route.frames.to).min(self.ticks) == elapsed;
        // A hit in the window's last tick is only known in the tick after it.
        let is_in_time = || self.lately(|elapsed| is_open(elapsed) || has_just_closed(elapsed));
        match route.on {
            Trigger::Press | Trigger::Confirm => false,
            Trigger::Hit => self.landed && is_in_time(),
            Trigger::Grab => self.grips && is_in_time(),
            Trigger::Release => self.released.is_some() && is_open(self.elapsed),
            Trigger::End => has_just_closed(self.elapsed),
        }
    }

    /// Whether a route will take over from its last tick.
    pub(super) fn runs_on(self, pack: &Pack) -> bool {
        let over = Self { elapsed: self.ticks, ..self };
        let mut routes = pack[self.skill].routes.iter();
        routes.any(|route| route.on != Trigger::Release && !route.into.is_empty() && over.sets_off(pack, route))
    }
}
