//! A replica to a snapshot, and back.

use glam::{Vec2, Vec3};

use super::Replica;
use crate::compact::{Drain, Snapshot};
use crate::limits::{MAX_HP, MAX_REACH};
use crate::motion::Gauge;
use crate::motion::on_level::Footing;
use crate::pack::Pack;
use crate::{ActorId, Pose, RoleIndex, Tick};

impl Replica {
    /// All of it, as the actor `id`.
    pub fn snapshot(&self, id: ActorId) -> Snapshot {
        let (motor, now) = (&self.motor, self.tick);
        let drain =
            |Gauge { lacking, since }| (lacking != 0.0).then(|| Drain { lacking, age: now.since(since) as u32 });
        let (footing, foothold) = match motor.footing {
            Footing::New => (0, None),
            Footing::Firm(height) => (1, Some(height)),
            Footing::Air => (2, None),
            Footing::Loose(height) => (3, Some(height)),
        };
        Snapshot {
            generation: id.generation(),
            role: motor.role.0.into(),
            pos: motor.pose.pos.into(),
            yaw: motor.pose.yaw,
            heading: (motor.heading != motor.pose.yaw).then_some(motor.heading),
            gait: self.gait,
            spell: motor.spell(now),
            freeze: motor.frozen_through.since(now) as u32,
            push: (motor.push.1 > 0).then(|| (motor.push.1, motor.push.0.into())),
            momentum: (motor.momentum != Vec2::ZERO).then(|| motor.momentum.into()),
            fall_speed: (motor.fall_speed != 0.0).then_some(motor.fall_speed),
            grounded: motor.grounded,
            passing: motor.passing,
            footing,
            foothold,
            hp: self.hp as u32,
            resource: drain(motor.resource),
            guard: drain(self.guard),
        }
    }

    /// The replica that gave `snapshot` after tick `now`, if `pack` and the world have room for such a one.
    pub fn from_snapshot(pack: &Pack, snapshot: &Snapshot, now: Tick) -> Option<Self> {
        let pose = Pose { pos: Vec3::from(snapshot.pos), yaw: snapshot.yaw };
        let (ticks, push) = snapshot.push.unwrap_or_default();
        let [push, momentum] = [push, snapshot.momentum.unwrap_or_default()].map(Vec2::from);
        let is_sound = (snapshot.role as usize) < pack.roles.len()
            && pose.is_in_the_world()
            && push.length() + momentum.length() <= 2.0 * MAX_REACH
            && snapshot.hp <= MAX_HP as u32;
        let mut replica =
            is_sound.then(|| Self::new(pack, RoleIndex(snapshot.role as u16), pose, snapshot.hp as i32, now))?;
        replica.steer(pack, snapshot.gait);
        replica.cast(pack, snapshot.spell);
        let gauge = |Drain { lacking, age }| Gauge { lacking, since: Tick(now.0.saturating_sub(age.into())) };
        replica.guard = snapshot.guard.map(gauge).unwrap_or_default();
        let motor = &mut replica.motor;
        motor.resource = snapshot.resource.map(gauge).unwrap_or_default();
        (motor.heading, motor.frozen_through) = (snapshot.heading.unwrap_or(pose.yaw), now.after(snapshot.freeze));
        (motor.push, motor.momentum, motor.fall_speed) = ((push, ticks), momentum, snapshot.fall_speed.unwrap_or(0.0));
        (motor.grounded, motor.passing) = (snapshot.grounded, snapshot.passing);
        motor.footing = match (snapshot.footing, snapshot.foothold) {
            (1, Some(height)) => Footing::Firm(height),
            (3, Some(height)) => Footing::Loose(height),
            (2, _) => Footing::Air,
            _ => Footing::New,
        };
        Some(replica)
    }
}
