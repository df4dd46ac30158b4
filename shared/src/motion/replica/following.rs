//! The server's side of a replica: which change keeps it true to its actor.

use glam::Vec2;

use super::{FALL_STEP, POINT_STEP, Replica};
use crate::compact::{Angle, Change, Gait, Intent, Nudge, Push, Rare};
use crate::geometry::Upright;
use crate::motion::stride::Played;
use crate::motion::{Activity, Blocker, Gauge, Motor, Nobody};
use crate::pack::{Pack, Pool};
use crate::{Order, Tick, wrap_angle};

/// How far off a replica may be, in metres.
const TOLERANCE: f32 = 0.013;
/// An error that is worth mending in a change that is sent anyway.
const WORTH_MENDING: f32 = 0.009;
/// In radians: a centimetre at a metre from the axis.
const YAW_TOLERANCE: f32 = 0.01;
/// In metres a tick, and in metres a second.
const PACE_TOLERANCE: f32 = 0.002;
const FALL_TOLERANCE: f32 = 0.05;

/// The actor that a replica stands for, after a tick.
#[derive(Clone, Copy, Debug)]
pub struct Original<'a> {
    /// Its motor.
    pub motor: &'a Motor,
    /// Its hit points.
    pub hp: i32,
    /// Its guard.
    pub guard: Gauge,
    /// The tick of its last spawn or teleport.
    pub placed: Tick,
}

impl Replica {
    /// One that is true to `original` after tick `now`.
    pub fn of(pack: &Pack, original: Original, now: Tick) -> Self {
        let mut replica = Self::new(pack, original.motor.role, original.motor.pose, original.hp, now);
        replica.placed = original.placed;
        replica.steer(pack, original.motor.gait(pack, now));
        replica.mend_rare(pack, &replica.rare_errors(pack, original));
        replica
    }

    /// Runs the tick that `original` has just run, and returns what a client needs to do the same.
    #[inline]
    pub fn follow(&mut self, pack: &Pack, original: Original, body: &Upright, blocker: &mut Blocker) -> Option<Change> {
        let intent = self.new_intent(pack, original.motor);
        self.advance(pack, intent, body, &Nobody, blocker);
        self.motor.finish_tick(pack, self.tick);

        let rare = Some(self.rare_errors(pack, original)).filter(|rare| *rare != Rare::default());
        let tolerance = if intent.is_some() || rare.is_some() { WORTH_MENDING } else { TOLERANCE };
        let error = original.motor.pose.pos - self.motor.pose.pos;
        let nudge = (error.length_squared() > tolerance * tolerance).then(|| {
            let steps = (error / Nudge::STEP).round().as_ivec3();
            Nudge { across: [steps.x, steps.z], up: (steps.y != 0).then_some(steps.y) }
        });
        (intent.is_some() || nudge.is_some() || rare.is_some()).then(|| {
            let change = Change { intent, nudge, rare };
            self.mend(pack, &change);
            self.placed = original.placed;
            change
        })
    }

    #[inline]
    fn new_intent(&self, pack: &Pack, original: &Motor) -> Option<Intent> {
        let now = self.tick.after(1);
        match original.activity {
            Activity::Skill(playing) if original.state_started == now => {
                let spin = Played::new(pack, playing.skill, 0).map_or(0.0, |root| root.at(1.0).yaw - root.at(0.0).yaw);
                Some(Intent::Skill { skill: playing.skill.0.into(), heading: Angle::new(original.heading - spin) })
            }
            // A state that starts with the next tick was not what moved it in this one.
            Activity::Free if original.state_started <= now => {
                let gait = original.gait(pack, now);
                let is_new = gait != self.gait || !matches!(self.motor.activity, Activity::Free);
                is_new.then(|| gait.map_or(Intent::Stop, |gait| Intent::Move { gait }))
            }
            _ => None,
        }
    }

    #[inline]
    fn rare_errors(&self, pack: &Pack, original: Original) -> Rare {
        let (right, mine, now, role) = (original.motor, &self.motor, self.tick, &pack[self.motor.role]);
        let steps = |pace: Vec2| (pace / Push::STEP).round().as_ivec2().to_array();
        let differ = |a: Vec2, b: Vec2| a.distance_squared(b) > PACE_TOLERANCE * PACE_TOLERANCE;
        let points = |pool: Option<Pool>, right: Gauge, mine: Gauge| {
            let [right, mine] = pool.map(|pool| [right, mine].map(|gauge| gauge.level(pool, &pack.rules, now)))?;
            ((right - mine).abs() > POINT_STEP).then_some((right / POINT_STEP + 0.5) as u32)
        };
        let (spell, freeze) = (right.spell(now), right.frozen_through.since(now));
        let is_pushed_wrongly = right.push.1 != mine.push.1 || (right.push.1 > 0 && differ(right.push.0, mine.push.0));
        let falls_wrongly = right.grounded != mine.grounded
            || (!right.grounded && (right.fall_speed - mine.fall_speed).abs() > FALL_TOLERANCE);
        Rare {
            yaw: (wrap_angle(right.pose.yaw - mine.pose.yaw).abs() > YAW_TOLERANCE).then(|| Angle::new(right.pose.yaw)),
            spell: (spell != mine.spell(now)).then_some(spell),
            freeze: (freeze != mine.frozen_through.since(now)).then_some(freeze as u32),
            push: is_pushed_wrongly.then(|| Push { ticks: right.push.1, each: steps(right.push.0) }),
            momentum: (matches!(right.activity, Activity::Free) && differ(right.momentum, mine.momentum))
                .then(|| steps(right.momentum)),
            fall: falls_wrongly.then(|| (!right.grounded).then(|| (right.fall_speed / FALL_STEP).round() as i32)),
            hp: (original.hp != self.hp).then_some(original.hp as u32),
            resource: points(role.resource, right.resource, mine.resource),
            guard: points(role.guard, original.guard, self.guard),
            placed: original.placed != self.placed,
        }
    }
}

impl Motor {
    /// The move order that it follows in tick `now`. One that waits is its player's own business.
    #[inline]
    fn gait(&self, pack: &Pack, now: Tick) -> Option<Gait> {
        let (Activity::Free, Order::Move { run, direction, facing, throttle }) = (self.activity, self.order) else {
            return None;
        };
        let (direction, facing) = (Angle::new(direction?), Angle::new(facing?));
        let throttle = Gait::steps_of(throttle * self.haste(pack, now));
        Some(Gait {
            run,
            direction,
            facing: (facing != direction).then_some(facing),
            throttle: (throttle != Gait::FULL_THROTTLE).then_some(throttle),
        })
    }
}
