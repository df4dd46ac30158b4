//! An actor's state machine. `taking` gives it orders, `reeling` what hits do, and `intent` and `step` move it.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::Gauge;
use super::on_level::Footing;
use super::taking::Buffered;
use crate::geometry::{Clip, Posture};
use crate::pack::Pack;
use crate::{ActorId, EffectIndex, Order, Pose, RoleIndex, SkillId, SkillIndex, State, Tick, Turn, wrap_angle};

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
    /// The timed effects that multiply that, each with its last tick.
    pub(super) hastes: Vec<(EffectIndex, Tick)>,
    /// The pace that a role with an acceleration has reached.
    pub(super) momentum: Vec2,
    /// What rounding took from its last step, and the next one makes up. Far from the origin it would add up.
    pub(super) shortfall: Vec2,
    pub(super) activity: Activity,
    /// What a knockback adds in each of the ticks that it has left.
    pub(super) push: (Vec2, u32),
    /// How far a grab that lifts it does so in the next tick.
    pub(super) hoist: Option<f32>,
    /// Below 0 it is rising.
    pub(super) fall_speed: f32,
    /// It stands on the floor. A jump or a launch clears this, and sets `fall_speed`.
    pub(super) grounded: bool,
    pub(super) footing: Footing,
    /// It neither blocks bodies nor is blocked by them: in a dash, and after one until there is room for it.
    pub(super) passing: bool,
    pub(super) state_started: Tick,
    /// The last tick of a hit-stop.
    pub(super) frozen_through: Tick,
    /// How many ticks of this state were frozen.
    pub(super) frozen_ticks: u32,
    pub(super) buffered: Option<Buffered>,
    pub(super) resource: Gauge,
    pub(super) cooldowns: Vec<(SkillIndex, Tick)>,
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
    /// A launch, until it lands.
    Launched {
        /// Unless it then lies down, it is stunned through this tick.
        until: Tick,
        /// How long it then lies down.
        down_ticks: u32,
    },
    /// A knockdown, through that tick.
    Down(Tick),
    /// A grab.
    Held {
        /// Whose.
        by: ActorId,
        /// Its last tick, unless the holder lets go first.
        until: Tick,
        /// Where its feet belong, in the holder's frame.
        hold: Vec3,
    },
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
    /// The skill whose order began the combo.
    pub opener: SkillId,
    /// It has led into itself at its end, so a defence that opens with it is no new one.
    pub looped: bool,
    /// One of its swings has landed.
    pub landed: bool,
    /// The most ticks for which such a hit was held. The routes that need a hit stay open that much longer.
    pub landed_late: u32,
    /// Its actor has someone in a grab.
    pub grips: bool,
    /// Its button has been let go, and where that order asked to face.
    pub released: Option<Option<f32>>,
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
            hastes: Vec::new(),
            momentum: Vec2::ZERO,
            shortfall: Vec2::ZERO,
            activity: Activity::Free,
            push: (Vec2::ZERO, 0),
            hoist: None,
            fall_speed: 0.0,
            grounded: pack.level.is_some() || pose.pos.y == 0.0,
            footing: Footing::New,
            passing: false,
            state_started: now,
            frozen_through: Tick(0),
            frozen_ticks: 0,
            buffered: None,
            resource: Gauge::default(),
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

    /// Whether it is out of hit points.
    pub fn is_dead(&self) -> bool {
        matches!(self.activity, Activity::Dead)
    }

    /// Whether it is off the ground.
    pub fn is_airborne(&self) -> bool {
        !self.grounded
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
            (Activity::Launched { .. }, _) => State::Launched,
            (Activity::Down(_), _) => State::Down,
            (Activity::Held { .. }, _) => State::Held,
            (Activity::Dead, _) => State::Dead,
        }
    }

    /// The tick in which that state or skill began.
    pub fn state_started(&self) -> Tick {
        self.state_started
    }

    /// How many ticks of that state its animation has stood still.
    pub fn frozen_ticks(&self) -> u32 {
        self.frozen_ticks
    }

    /// What its animation does in tick `now`, through which it has just [advanced](Self::advance).
    pub fn posture(&self, now: Tick) -> Posture {
        let frozen = self.is_frozen(now);
        let lasted = (now.since(self.state_started) as u32).saturating_sub(self.frozen_ticks);
        let (clip, elapsed) = match (self.playing(), self.state()) {
            (Some(playing), _) => (Clip::Skill(playing.skill), playing.elapsed.saturating_sub(frozen.into())),
            (_, gait @ (State::Idle | State::Walk | State::Run)) => (Clip::Loop(gait as u8), lasted),
            _ => (Clip::Rest, 0),
        };
        Posture { clip, elapsed, frozen }
    }

    /// The last tick of its latest hit-stop or block stun.
    pub fn frozen_through(&self) -> Tick {
        self.frozen_through
    }

    /// Whether it stands still through tick `now`.
    pub fn is_frozen(&self, now: Tick) -> bool {
        now <= self.frozen_through
    }

    /// The skills that have started, each with the first tick in which it may start again.
    pub fn cooldowns(&self) -> &[(SkillIndex, Tick)] {
        &self.cooldowns
    }

    /// What is left of its resource in tick `now`, if its role has one.
    pub fn resource(&self, pack: &Pack, now: Tick) -> Option<f32> {
        pack[self.role].resource.map(|pool| self.resource.level(pool, &pack.rules, now))
    }

    /// Takes from its resource in tick `now`. Below 0 it gives.
    pub fn spend(&mut self, pack: &Pack, now: Tick, points: f32) {
        if let Some(pool) = pack[self.role].resource {
            self.resource.spend(pool, &pack.rules, now, points);
        }
    }

    /// The yaw that it wants to face.
    pub fn heading(&self) -> f32 {
        self.heading
    }

    /// Points the skill that it has just started along `yaw`.
    pub fn aim(&mut self, yaw: f32) {
        self.heading = yaw;
    }

    /// Takes what a timed effect that it is given in tick `now` does to its speed.
    pub fn hasten(&mut self, pack: &Pack, effect: EffectIndex, now: Tick) {
        if pack[effect].speed != 1.0 {
            self.hastes.retain(|&(other, until)| other != effect && until > now);
            self.hastes.push((effect, now.after(pack.rules.ticks_for_frames(pack[effect].frames))));
            self.hastes.sort_unstable();
        }
    }

    pub(super) fn stop(&mut self) {
        (self.order, self.pace) = (Order::Stop, Vec2::ZERO);
    }

    pub(super) fn enter(&mut self, activity: Activity, now: Tick) {
        (self.activity, self.state_started, self.frozen_ticks, self.momentum) = (activity, now, 0, Vec2::ZERO);
        if !matches!(activity, Activity::Skill(_)) {
            self.heading = self.pose.yaw;
        }
    }

    /// Puts it at `pose`, at rest. What it is doing goes on there.
    pub fn place(&mut self, pose: Pose) {
        self.put(pose);
        (self.push, self.momentum) = ((Vec2::ZERO, 0), Vec2::ZERO);
    }

    /// Brings it back at `pose` to act in tick `now`. A move order that it was given while dead acts then.
    pub fn revive(&mut self, pose: Pose, now: Tick) {
        self.place(pose);
        self.cooldowns.clear();
        (self.resource, self.frozen_through) = Default::default();
        self.enter(Activity::Free, now);
    }

    /// Carries it over from the pack `old` to `new`, where it has `role`. A skill that has changed ends.
    pub fn reload(&mut self, old: &Pack, new: &Pack, role: RoleIndex, now: Tick) {
        self.role = role;
        self.cooldowns.retain_mut(|(skill, _)| new.skill_index(old[*skill].id).map(|index| *skill = index).is_some());
        self.hastes.retain_mut(|(effect, _)| new.same_effect(old, *effect).map(|index| *effect = index).is_some());
        if let Activity::Skill(playing) = &mut self.activity {
            match new.same_skill(old, playing.skill) {
                Some(skill) => playing.skill = skill,
                None => self.enter(Activity::Free, now),
            }
        }
        self.steer(new, self.order);
    }
}
