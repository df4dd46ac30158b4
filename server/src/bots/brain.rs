//! How a bot picks its next order.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::Vec3Swizzles;
use hitframe_shared::{ActorId, Order, Pose, RoleIndex, SkillId, SkillIndex, State, wrap_angle, yaw_of};
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::playbook::{Move, Playbook};

/// How far a bot looks for someone to fight, in metres.
pub const SIGHT: f32 = 7.0;
/// The seconds between two decisions.
const REACTION: std::ops::Range<f64> = 0.12..0.25;

/// How often a decision is to leave the fight. Without that, all fights merge into one huddle.
const RESTLESSNESS: f64 = 0.07;

/// What a bot sees of an actor.
#[derive(Clone, Copy, Debug)]
pub struct Fighter {
    pub id: ActorId,
    pub role: RoleIndex,
    pub pose: Pose,
    pub state: State,
    /// Its skill, and the seconds for which that has played.
    pub skill: Option<(SkillIndex, f32)>,
}

#[derive(Clone, Debug)]
pub struct Brain {
    random: Pcg32,
    next_thought: f64,
    /// The skills that it has used, with the time at which each is ready again.
    cooling: Vec<(SkillId, f64)>,
    /// Which way it circles: 1 or -1.
    side: f32,
}

impl Brain {
    pub fn new(seed: u64) -> Self {
        let mut random = Pcg32::seed_from_u64(seed);
        Self { next_thought: random.random_range(0.0..REACTION.end), random, cooling: Vec::new(), side: 1.0 }
    }

    /// Whether to [`think`](Self::think) at `now`, in seconds of game time.
    pub fn is_due(&self, now: f64) -> bool {
        now >= self.next_thought
    }

    /// `foe` is the nearest living enemy within [`SIGHT`].
    pub fn think(&mut self, playbook: &Playbook, now: f64, me: Fighter, foe: Option<Fighter>) -> Option<Order> {
        self.next_thought = now + self.random.random_range(REACTION);
        self.cooling.retain(|&(_, ready)| ready > now);
        if !matches!(me.state, State::Idle | State::Walk | State::Run) {
            return None;
        }
        let Some(foe) = foe else { return self.roam(me) };
        if self.random.random_bool(RESTLESSNESS) {
            return Some(self.break_away(now, me));
        }
        let between = (foe.pose.pos - me.pose.pos).xz();
        let (towards, distance) = (yaw_of(between), between.length());

        let aimed_at_me = wrap_angle(foe.pose.yaw - towards - PI).abs() < 1.0;
        let threatened = foe.skill.is_some_and(|(skill, played)| {
            let attack = playbook.of_skill(skill);
            attack.reach.is_some_and(|reach| distance < reach + 1.0) && (0.0..0.3).contains(&(attack.opens - played))
        });
        if threatened
            && aimed_at_me
            && self.random.random_bool(0.6)
            && let Some(defence) = self.pick(playbook, me, |skill| skill.defends)
        {
            let direction = towards + if defence.evades { self.side * 0.6 } else { 0.0 };
            return Some(self.start(now, defence, direction, foe));
        }

        // It judges its reach only roughly, so that some swings just miss.
        let gap = (distance - playbook.radius(foe.role)) * self.random.random_range(0.95..1.35);
        let attack = self.pick(playbook, me, |skill| skill.reach.is_some_and(|reach| gap < reach));
        match attack {
            Some(attack) if self.random.random_bool(0.35) => Some(self.start(now, attack, towards, foe)),
            _ => Some(self.close_in(towards, gap)),
        }
    }

    fn pick(&mut self, playbook: &Playbook, me: Fighter, suits: impl Fn(&Move) -> bool) -> Option<Move> {
        let ready = playbook.of_role(me.role).filter(|skill| self.cooling.iter().all(|&(id, _)| id != skill.id));
        ready.filter(|skill| suits(skill)).choose(&mut self.random).copied()
    }

    fn start(&mut self, now: f64, skill: Move, direction: f32, foe: Fighter) -> Order {
        self.cooling.push((skill.id, now + f64::from(skill.ready)));
        self.next_thought = now + f64::from(skill.ends);
        Order::Skill { skill: skill.id, direction: Some(direction), target: Some(foe.id) }
    }

    /// Runs up to the foe, then circles it, facing it.
    fn close_in(&mut self, towards: f32, gap: f32) -> Order {
        if self.random.random_bool(0.12) {
            self.side = -self.side;
        }
        if gap > 3.0 {
            return Order::run(towards + 0.2 * self.side);
        } else if self.random.random_bool(0.15) {
            return Order::Stop;
        }
        let aside = if gap > 1.5 { 0.6 } else { FRAC_PI_2 + 0.3 };
        Order::Move { run: false, direction: Some(towards + aside * self.side), facing: Some(towards), throttle: 1.0 }
    }

    /// Runs off for a moment: outwards from the middle of the arena, and round it when further out.
    fn break_away(&mut self, now: f64, me: Fighter) -> Order {
        self.next_thought = now + self.random.random_range(0.6..1.2);
        let from_middle = me.pose.pos.xz();
        let veer = (from_middle.length() / SIGHT).min(1.3) * FRAC_PI_2 + self.random.random_range(-0.4..0.4);
        Order::run(yaw_of(from_middle) + self.side * veer)
    }

    /// Drifts to the middle of the arena, where the others are.
    fn roam(&mut self, me: Fighter) -> Option<Order> {
        let home = yaw_of(-me.pose.pos.xz());
        (me.state == State::Idle || self.random.random_bool(0.3))
            .then(|| Order::run(home + self.random.random_range(-0.8..0.8)))
    }
}
