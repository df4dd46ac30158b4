//! A fixed piece of motion on a game's own pack. Two builds that end it alike can predict for each other.

use glam::{Vec2, Vec3};
use xxhash_rust::xxh3::Xxh3Default;

use super::{Blocker, Gauge, Impact, Motor, Original, Replica, Standing};
use crate::compact::{Bits, Digester, Writer};
use crate::geometry::Upright;
use crate::pack::Pack;
use crate::{Order, Pose, RoleIndex, SkillId, Tick, Turn};

/// These keep it to a few milliseconds, whatever the size of the game.
const ROLES: usize = 4;
const SKILLS: usize = 4;
const TICKS: u64 = 96;

/// A digest of how this build moves the actors of `pack`, and of what it would send about that.
pub fn fingerprint(pack: &Pack) -> u64 {
    let start = pack.level.as_ref().and_then(|level| level.spawn_points().next()).map(|marker| marker.pose);
    let mut hasher = Xxh3Default::new();
    for (index, role) in (0..).map(RoleIndex).zip(&pack.roles).take(ROLES) {
        let skills = role.skills.iter().copied().chain([SkillId(0)]);
        skills.take(SKILLS).for_each(|skill| drill(pack, index, skill, start.unwrap_or_default(), &mut hasher));
    }
    hasher.digest()
}

fn drill(pack: &Pack, role: RoleIndex, skill: SkillId, start: Pose, hasher: &mut Xxh3Default) {
    fn original(motor: &Motor) -> Original<'_> {
        Original { motor, hp: 1, guard: Gauge::default(), placed: Tick(0) }
    }
    let (body, mut motor) = (Upright::new(pack[role].body), Motor::new(pack, role, start, Tick(1)));
    let in_the_way = start.pos + Vec3::new(0.1, 0.0, 2.0 * body.radius() + 0.2);
    let crowd = [Standing { body: &body, pos: in_the_way, turn: Turn::new(0.4) }];
    let mut replica = Replica::of(pack, original(&motor), Tick(0));
    let (mut blocker, mut digester, mut sent) = (Blocker::default(), Digester::default(), Writer::default());
    for now in (1..=TICKS).map(Tick) {
        let order = match now.0 {
            1 => Some(Order::run(0.1)),
            12 => Some(Order::Move { run: false, direction: Some(-2.0), facing: Some(1.0), throttle: 0.7 }),
            18 | 40 => Some(Order::Skill { skill, direction: Some(0.8), target: None }),
            30 => Some(Order::Release { direction: None }),
            60 => Some(Order::Jump),
            _ => None,
        };
        // A role that cannot do one of these is refused it on both ends.
        let _ = order.map(|order| motor.take(pack, now, order));
        motor.follow_through(pack, now);
        motor.advance(pack, now, &body, &&crowd[..], &mut blocker);
        if now.0 == 70 {
            motor.reel(&pack.rules, now, Impact { stun: 5, launch: 0.1, down: 3, push: Vec2::new(0.5, -0.3) });
        }
        motor.finish_tick(pack, now);
        hasher.update(&digester.digest(&motor).to_le_bytes());
        replica.follow(pack, original(&motor), &body, &mut blocker).write(&mut sent, 0);
    }
    hasher.update(&sent.to_bytes());
}
