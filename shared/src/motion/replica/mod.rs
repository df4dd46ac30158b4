//! An actor as other players' clients work it out: by the one motion step, from its intent, with no other body in its way.
//!
//! The server runs the same replica beside the actor. So it knows what clients show, and sends only what they lack.

mod following;
mod snapshots;

use glam::{IVec2, Vec2, Vec3};

use super::on_level::Footing;
use super::{Activity, Blocker, Crowd, Gauge, Look, Motor, Playing, Stride};
use crate::compact::{Change, Doing, Gait, Intent, Nudge, Push, Rare, Spell};
use crate::geometry::Upright;
use crate::limits::{MAX_HP, MAX_MULTIPLIER, MAX_REACH, WORLD_EXTENT};
use crate::pack::{Pack, Pool};
use crate::{ActorId, Order, Pose, RoleIndex, SkillIndex, Tick, Turn};

pub use following::Original;

/// The points in a step of a resource or a guard, and the metres a second in a step of a fall.
const POINT_STEP: f32 = 0.25;
const FALL_STEP: f32 = 0.01;

/// What a client knows of an actor after one tick.
#[derive(Clone, Debug)]
pub struct Replica {
    motor: Motor,
    tick: Tick,
    gait: Option<Gait>,
    hp: i32,
    guard: Gauge,
    /// The tick of its actor's last spawn or teleport. Only the server has it.
    placed: Tick,
}

impl Replica {
    /// An idle actor after tick `now`.
    pub fn new(pack: &Pack, role: RoleIndex, pose: Pose, hp: i32, now: Tick) -> Self {
        let motor = Motor { cooldowns: Vec::new(), ..Motor::new(pack, role, pose, now.after(1)) };
        Self { motor, tick: now, gait: None, hp, guard: Gauge::default(), placed: Tick(0) }
    }

    /// Its motor.
    pub fn motor(&self) -> &Motor {
        &self.motor
    }

    /// The last tick that it has been through.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// Passes over the ticks up to `tick` without running them. It is then wrong until its next snapshot.
    pub fn skip_to(&mut self, tick: Tick) {
        self.tick = self.tick.max(tick);
    }

    /// Its hit points.
    pub fn hp(&self) -> i32 {
        self.hp
    }

    /// What is left of its guard, if its role has one.
    pub fn guard(&self, pack: &Pack) -> Option<f32> {
        pack[self.motor.role].guard.map(|pool| self.guard.level(pool, &pack.rules, self.tick))
    }

    /// Runs its next tick with that tick's `change`. What a change names that `pack` lacks is passed over.
    pub fn step(
        &mut self,
        pack: &Pack,
        change: &Change,
        body: &Upright,
        crowd: &impl Crowd,
        blocker: &mut Blocker,
    ) -> Look {
        let stride = self.advance(pack, change.intent, body, crowd, blocker);
        let look = self.motor.look(self.tick, stride);
        self.motor.finish_tick(pack, self.tick);
        let reached = self.motor.pose;
        self.mend(pack, change);
        let is_jump = change.rare.is_some_and(|rare| rare.placed);
        Look { stride: if is_jump { stride } else { stride.amended(reached, self.motor.pose) }, ..look }
    }

    #[inline]
    fn advance(
        &mut self,
        pack: &Pack,
        intent: Option<Intent>,
        body: &Upright,
        crowd: &impl Crowd,
        blocker: &mut Blocker,
    ) -> Stride {
        self.tick = self.tick.after(1);
        if let Some(intent) = intent {
            self.take(pack, intent);
        } else if self.motor.may_follow_through(pack) {
            self.motor.follow_through(pack, self.tick);
        }
        let stride = self.motor.advance(pack, self.tick, body, crowd, blocker);
        // A snapshot holds neither, so they must not matter.
        self.motor.cooldowns.clear();
        self.motor.shortfall = Vec2::ZERO;
        stride
    }

    #[inline]
    fn take(&mut self, pack: &Pack, intent: Intent) {
        let (state, now) = (self.motor.state(), self.tick);
        self.steer(pack, if let Intent::Move { gait } = intent { Some(gait) } else { None });
        match intent {
            Intent::Skill { skill, heading } => {
                if let Some(skill) = skill_at(pack, skill) {
                    self.motor.start(pack, now, skill, pack[skill].id, None);
                    self.motor.heading = heading.radians();
                }
            }
            _ if self.motor.activity != Activity::Free => self.motor.enter(Activity::Free, now),
            _ if self.motor.state() != state => (self.motor.state_started, self.motor.frozen_ticks) = (now, 0),
            _ => {}
        }
    }

    #[inline]
    fn steer(&mut self, pack: &Pack, gait: Option<Gait>) {
        let order = gait.map_or(Order::Stop, |Gait { run, direction, facing, throttle }| Order::Move {
            run,
            direction: Some(direction.radians()),
            facing: facing.map(|facing| facing.radians()),
            throttle: throttle.map_or(1.0, |steps| (steps as f32 / Gait::FULL_THROTTLE as f32).min(MAX_MULTIPLIER)),
        });
        self.gait = gait;
        self.motor.steer(pack, order);
    }

    #[inline]
    fn mend(&mut self, pack: &Pack, change: &Change) {
        if let Some(Nudge { across: [x, z], up }) = change.nudge {
            let pos = self.motor.pose.pos + Vec3::new(x as f32, up.unwrap_or(0) as f32, z as f32) * Nudge::STEP;
            self.motor.pose.pos = pos.clamp(Vec3::splat(-WORLD_EXTENT), Vec3::splat(WORLD_EXTENT));
            self.motor.footing = Footing::New;
        }
        if let Some(rare) = &change.rare {
            self.mend_rare(pack, rare);
        }
    }

    fn mend_rare(&mut self, pack: &Pack, rare: &Rare) {
        if let Some(spell) = rare.spell {
            self.cast(pack, spell);
        }
        let (motor, now) = (&mut self.motor, self.tick);
        let pace = |steps| (IVec2::from(steps).as_vec2() * Push::STEP).clamp_length_max(MAX_REACH);
        if let Some(yaw) = rare.yaw.map(|yaw| yaw.radians()) {
            (motor.pose.yaw, motor.turn, motor.heading) = (yaw, Turn::new(yaw), yaw);
        }
        motor.frozen_through = rare.freeze.map_or(motor.frozen_through, |left| now.after(left));
        motor.push = rare.push.map_or(motor.push, |push| (pace(push.each), push.ticks));
        motor.momentum = rare.momentum.map_or(motor.momentum, pace);
        if let Some(fall) = rare.fall {
            (motor.grounded, motor.fall_speed) = (fall.is_none(), fall.unwrap_or(0) as f32 * FALL_STEP);
            motor.footing = Footing::New;
        }
        self.hp = rare.hp.map_or(self.hp, |hp| hp.min(MAX_HP as u32) as i32);
        let set = |gauge: &mut Gauge, pool: Option<Pool>, steps: Option<u32>| {
            if let Some((pool, steps)) = pool.zip(steps) {
                *gauge = Gauge { lacking: (pool.most - steps as f32 * POINT_STEP).max(0.0), since: now };
            }
        };
        set(&mut motor.resource, pack[motor.role].resource, rare.resource);
        set(&mut self.guard, pack[motor.role].guard, rare.guard);
    }

    fn cast(&mut self, pack: &Pack, Spell { doing, age, frozen }: Spell) {
        let now = self.tick;
        let activity = match doing {
            Doing::Free => Activity::Free,
            Doing::Skill { skill, elapsed } => skill_at(pack, skill).map_or(Activity::Free, |skill| {
                let (ticks, opener) = (pack.rules.ticks_for(pack[skill].length), pack[skill].id);
                let (elapsed, (looped, landed, landed_late, grips, released)) =
                    (elapsed.min(ticks), Default::default());
                Activity::Skill(Playing { skill, elapsed, ticks, opener, looped, landed, landed_late, grips, released })
            }),
            Doing::Stunned { left } => Activity::Stunned(now.after(left)),
            Doing::Launched { left, down } => Activity::Launched { until: now.after(left), down_ticks: down },
            Doing::Down { left } => Activity::Down(now.after(left)),
            Doing::Held => Activity::Held { by: ActorId(0), until: now.after(u32::MAX), hold: Vec3::ZERO },
            Doing::Dead => Activity::Dead,
        };
        if activity != Activity::Free {
            self.steer(pack, None);
            self.motor.momentum = Vec2::ZERO;
        }
        let started = Tick(now.after(1).0.saturating_sub(age.into()));
        (self.motor.activity, self.motor.state_started, self.motor.frozen_ticks) = (activity, started, frozen.min(age));
    }
}

fn skill_at(pack: &Pack, place: u32) -> Option<SkillIndex> {
    ((place as usize) < pack.skills.len()).then_some(SkillIndex(place as u16))
}

impl Motor {
    /// What holds it after tick `now`.
    #[inline]
    fn spell(&self, now: Tick) -> Spell {
        let left = |until: Tick| until.since(now) as u32;
        let doing = match self.activity {
            Activity::Free => Doing::Free,
            Activity::Skill(playing) => Doing::Skill { skill: playing.skill.0.into(), elapsed: playing.elapsed },
            Activity::Stunned(until) => Doing::Stunned { left: left(until) },
            Activity::Launched { until, down_ticks } => Doing::Launched { left: left(until), down: down_ticks },
            Activity::Down(until) => Doing::Down { left: left(until) },
            Activity::Held { .. } => Doing::Held,
            Activity::Dead => Doing::Dead,
        };
        Spell { doing, age: now.after(1).since(self.state_started) as u32, frozen: self.frozen_ticks }
    }
}
