//! Whom the player locks on to, and whom a swing turns to without a lock.

use hitframe_shared::{ActorId, wrap_angle};

use crate::moment::{Fighter, Moment};

const LOCK_RANGE: f32 = 18.0;
/// When the target dies, the lock passes to an enemy this near.
const HANDOVER_RANGE: f32 = 6.0;
/// A radian off the middle of the view counts as this many metres.
const METRES_PER_RADIAN: f32 = 6.0;
const ASSIST_RANGE: f32 = 3.5;
const ASSIST_ANGLE: f32 = 1.1;

#[derive(Debug, Default)]
pub struct Lock(Option<ActorId>);

impl Lock {
    pub fn target<'a>(&self, moment: &'a Moment) -> Option<&'a Fighter> {
        moment.fighter(self.0?)
    }

    pub fn toggle(&mut self, moment: &Moment, yaw: f32) {
        self.0 = best(moment, yaw, LOCK_RANGE).filter(|_| self.0.is_none()).map(|foe| foe.id);
    }

    /// The next enemy to the right, and so round all of them.
    pub fn advance(&mut self, moment: &Moment, yaw: f32) {
        let Some(target) = self.target(moment) else { return self.toggle(moment, yaw) };
        let turn = |foe: &Fighter| (moment.me.yaw_to(target) - moment.me.yaw_to(foe)).rem_euclid(std::f32::consts::TAU);
        let others = foes(moment, LOCK_RANGE).filter(|foe| foe.id != target.id);
        self.0 = Some(others.min_by(|a, b| turn(a).total_cmp(&turn(b))).unwrap_or(target).id);
    }

    /// Lets go of a target that is dead or gone.
    pub fn review(&mut self, moment: &Moment, yaw: f32) {
        let target = self.target(moment).filter(|_| moment.me.is_alive());
        let kept =
            target.and_then(|target| if target.is_alive() { Some(target) } else { best(moment, yaw, HANDOVER_RANGE) });
        self.0 = kept.map(|foe| foe.id);
    }
}

/// The enemy that a swing along `yaw` is plainly meant for.
pub fn within_reach(moment: &Moment, yaw: f32) -> Option<&Fighter> {
    best(moment, yaw, ASSIST_RANGE).filter(|foe| off(moment, foe, yaw) <= ASSIST_ANGLE)
}

fn best(moment: &Moment, yaw: f32, range: f32) -> Option<&Fighter> {
    let cost = |foe: &Fighter| moment.me.distance_to(foe) + METRES_PER_RADIAN * off(moment, foe, yaw);
    foes(moment, range).min_by(|a, b| cost(a).total_cmp(&cost(b)))
}

fn off(moment: &Moment, foe: &Fighter, yaw: f32) -> f32 {
    wrap_angle(moment.me.yaw_to(foe) - yaw).abs()
}

fn foes(moment: &Moment, range: f32) -> impl Iterator<Item = &Fighter> {
    moment.others.iter().filter(move |other| {
        moment.is_foe(other)
            && other.is_alive()
            && moment.me.distance_to(other) <= range
            && moment.is_clear(moment.point_on(&moment.me, 0.8), moment.point_on(other, 0.8))
    })
}
