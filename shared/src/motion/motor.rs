//! An actor's state machine: which orders it takes, and when skills, stuns and deaths end.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::on_level::Footing;
use crate::pack::{Effect, Pack, Rules};
use crate::{Order, Pose, RoleIndex, SkillIndex, State, Tick, Turn, wrap_angle};

/// The longest that a knockback takes. A shorter stun makes it quicker.
const KNOCKBACK_MS: u32 = 200;

/// All that decides how one actor moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Motor {
    pub(super) role: RoleIndex,
    pub(super) pose: Pose,
    pub(super) turn: Turn,
    /// The yaw that it wants. It differs from the pose's while there is no room to turn.
    pub(super) heading: f32,
    /// The move order that holds or waits, with its angles filled in.
    pub(super) order: Order,
    /// What that order covers in a tick.
    pub(super) pace: Vec2,
    pub(super) activity: Activity,
    /// What a knockback adds in each of the ticks that it has left.
    pub(super) push: (Vec2, u32),
    /// Below 0 it is rising.
    pub(super) fall_speed: f32,
    /// It stands on the floor. A jump or a launch clears this, and sets `fall_speed`.
    pub(super) grounded: bool,
    pub(super) footing: Footing,
    /// It neither blocks bodies nor is blocked by them: in a dash, and after one until there is room for it.
    pub(super) passing: bool,
    state_started: Tick,
    cooldowns: Vec<(SkillIndex, Tick)>,
}

/// What holds an actor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Activity {
    /// Nothing: it follows its move order.
    Free,
    /// A skill.
    Skill(Playing),
    /// A stun, through that tick.
    Stunned(Tick),
    /// Death.
    Dead,
}

/// The clip player.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Playing {
    /// The skill.
    pub skill: SkillIndex,
    /// Its whole ticks that have passed before the current one.
    pub elapsed: u32,
    /// Its length in ticks.
    pub ticks: u32,
}

/// Why an order changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum Refusal {
    #[error("a number in it is not finite or out of range")]
    Unsound,
    #[error("the role has no such skill")]
    UnknownSkill,
    #[error("another skill is playing, outside a cancel window")]
    Busy,
    #[error("the actor is stunned")]
    Stunned,
    #[error("the actor is dead")]
    Dead,
    #[error("the skill is cooling down")]
    CoolingDown,
}

impl Motor {
    /// An idle actor that first acts in tick `now`.
    pub fn new(pack: &Pack, role: RoleIndex, pose: Pose, now: Tick) -> Self {
        let yaw = wrap_angle(pose.yaw);
        Self {
            role,
            pose: Pose { yaw, ..pose },
            turn: Turn::new(yaw),
            heading: yaw,
            order: Order::Stop,
            pace: Vec2::ZERO,
            activity: Activity::Free,
            push: (Vec2::ZERO, 0),
            fall_speed: 0.0,
            grounded: pack.level.is_some() || pose.pos.y == 0.0,
            footing: Footing::New,
            passing: false,
            state_started: now,
            cooldowns: Vec::with_capacity(pack[role].skills.len().min(16)),
        }
    }

    /// Its role.
    pub fn role(&self) -> RoleIndex {
        self.role
    }

    /// Where it is.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// Its yaw, as sine and cosine.
    pub fn turn(&self) -> Turn {
        self.turn
    }

    /// The move order that holds or waits.
    pub fn order(&self) -> Order {
        self.order
    }

    /// What holds it.
    pub fn activity(&self) -> Activity {
        self.activity
    }

    /// The skill that it is playing.
    pub fn playing(&self) -> Option<Playing> {
        if let Activity::Skill(playing) = self.activity { Some(playing) } else { None }
    }

    /// Its state, as clients and traces are told.
    pub fn state(&self) -> State {
        match (self.activity, self.order) {
            (Activity::Free, Order::Move { run: true, .. }) => State::Run,
            (Activity::Free, Order::Move { .. }) => State::Walk,
            (Activity::Free, _) => State::Idle,
            (Activity::Skill(_), _) => State::Skill,
            (Activity::Stunned(_), _) => State::Stunned,
            (Activity::Dead, _) => State::Dead,
        }
    }

    /// The tick in which that state or skill began.
    pub fn state_started(&self) -> Tick {
        self.state_started
    }

    /// The skills that have started, each with the first tick in which it may start again.
    pub fn cooldowns(&self) -> &[(SkillIndex, Tick)] {
        &self.cooldowns
    }

    /// The yaw that it wants to face.
    pub fn heading(&self) -> f32 {
        self.heading
    }

    /// Points the skill that it has just started along `yaw`.
    pub fn aim(&mut self, yaw: f32) {
        self.heading = yaw;
    }

    /// Takes an order that acts in tick `now`.
    pub fn take(&mut self, pack: &Pack, now: Tick, order: Order) -> Result<(), Refusal> {
        if !order.is_sound() {
            return Err(Refusal::Unsound);
        }
        let state = self.state();
        match order {
            Order::Stop => self.stop(),
            Order::Move { run, direction, facing, throttle } => {
                let direction = direction.map_or(self.heading, wrap_angle);
                let facing = facing.map_or(direction, wrap_angle);
                let speed = if run { pack[self.role].run_speed } else { pack[self.role].walk_speed };
                self.pace = Turn::new(direction).forward() * (speed * throttle * pack.rules.tick_seconds());
                self.order = Order::Move { run, direction: Some(direction), facing: Some(facing), throttle };
            }
            Order::Skill { skill, direction, .. } => {
                let index = pack.skill_index(skill).filter(|_| pack[self.role].skills.contains(&skill));
                let index = index.ok_or(Refusal::UnknownSkill)?;
                self.may_start(pack, now, index)?;
                self.heading = direction.map_or(self.pose.yaw, wrap_angle);
                self.start(pack, now, index);
            }
        }
        if self.state() != state {
            self.state_started = now;
        }
        Ok(())
    }

    fn may_start(&self, pack: &Pack, now: Tick, skill: SkillIndex) -> Result<(), Refusal> {
        match self.activity {
            Activity::Skill(playing) if !playing.can_cancel(pack) => Err(Refusal::Busy),
            Activity::Stunned(_) => Err(Refusal::Stunned),
            Activity::Dead => Err(Refusal::Dead),
            _ if self.cooldowns.iter().any(|&(cooling, ready)| cooling == skill && ready > now) => {
                Err(Refusal::CoolingDown)
            }
            _ => Ok(()),
        }
    }

    fn start(&mut self, pack: &Pack, now: Tick, skill: SkillIndex) {
        self.cooldowns.retain(|&(_, ready)| ready > now);
        if pack[skill].cooldown_frames > 0 {
            self.cooldowns.push((skill, now.after(pack.rules.ticks_for_frames(pack[skill].cooldown_frames))));
        }
        self.stop();
        self.enter(
            Activity::Skill(Playing { skill, elapsed: 0, ticks: pack.rules.ticks_for(pack[skill].length) }),
            now,
        );
    }

    fn stop(&mut self) {
        (self.order, self.pace) = (Order::Stop, Vec2::ZERO);
    }

    pub(super) fn enter(&mut self, activity: Activity, now: Tick) {
        (self.activity, self.state_started) = (activity, now);
        if !matches!(activity, Activity::Skill(_)) {
            self.heading = self.pose.yaw;
        }
    }

    /// Stuns it in tick `now`, for `ticks` more. That ends its skill; a longer stun that it already has stays.
    pub fn stun(&mut self, now: Tick, ticks: u32) {
        match self.activity {
            _ if ticks == 0 => {}
            Activity::Dead => {}
            Activity::Stunned(until) => self.enter(Activity::Stunned(until.max(now.after(ticks))), now),
            _ => self.enter(Activity::Stunned(now.after(ticks)), now),
        }
    }

    /// Pushes it by `distance` over the ticks after `now`, on top of what is left of an earlier push.
    pub fn knock_back(&mut self, rules: &Rules, now: Tick, distance: Vec2) {
        let longest = rules.ticks_for_ms(KNOCKBACK_MS);
        let ticks = match self.activity {
            Activity::Stunned(until) if until > now => longest.min(until.since(now) as u32),
            _ => longest,
        };
        self.push = ((distance + self.push.0 * self.push.1 as f32) / ticks as f32, ticks);
    }

    /// Kills it in tick `now`.
    pub fn die(&mut self, now: Tick) {
        self.stop();
        self.enter(Activity::Dead, now);
    }

    /// Brings it back at `pose` to act in tick `now`. A move order that it was given while dead acts then.
    pub fn revive(&mut self, pose: Pose, now: Tick) {
        self.put(pose);
        self.push = (Vec2::ZERO, 0);
        self.cooldowns.clear();
        self.enter(Activity::Free, now);
    }

    /// Ends tick `now`, and with it a skill or a stun whose end it holds.
    #[inline]
    pub fn finish_tick(&mut self, now: Tick) {
        match &mut self.activity {
            Activity::Skill(playing) if playing.elapsed + 1 < playing.ticks => playing.elapsed += 1,
            Activity::Stunned(until) if *until > now => {}
            Activity::Skill(_) | Activity::Stunned(_) => self.enter(Activity::Free, now.after(1)),
            Activity::Free | Activity::Dead => {}
        }
    }
}

impl Playing {
    pub(super) fn can_cancel(self, pack: &Pack) -> bool {
        let mut windows = pack[self.skill].windows.iter();
        windows.any(|window| window.effect == Effect::Cancel && pack.rules.span(window.frames, self.elapsed).is_some())
    }
}
