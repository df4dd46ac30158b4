//! Where on a level a bot can go. It tries its next steps out, and plans no route.

use glam::{Vec2, Vec3, Vec3Swizzles};
use hitframe_shared::motion::{Blocker, Scout};
use hitframe_shared::{Turn, wrap_angle};

use super::brain::Fighter;
use super::playbook::Playbook;

/// It looks for a floor after each this many metres.
const PROBE: f32 = 1.5;
/// A way is open if it gets this share of the distance.
const PROGRESS: f32 = 0.6;
/// The turns that it tries where its way is shut, in radians towards its favourite side.
const DETOURS: [f32; 8] = [0.0, 0.7, 1.4, 2.1, -0.7, -1.4, -2.1, 3.1];

#[derive(Clone, Debug, Default)]
pub struct Footing(Blocker);

impl Footing {
    /// Where `me` would stand after going `way`. Left out: it would fall out of the level.
    pub fn landing(&mut self, playbook: &Playbook, me: Fighter, way: Vec2) -> Option<Vec3> {
        let Some(level) = &playbook.pack.level else { return Some(me.pose.pos + Vec3::new(way.x, 0.0, way.y)) };
        let mut scout = Scout::new(level, &playbook.pack.rules, playbook.body(me.role), &mut self.0);
        let (turn, probes) = (Turn::new(me.pose.yaw), (way.length() / PROBE).ceil().min(8.0));
        (0..probes as u32).try_fold(me.pose.pos, |pos, _| match scout.walk(pos, turn, way / probes) {
            (pos, true) => Some(pos),
            (pos, false) => scout.stand(pos, turn),
        })
    }

    /// The first yaw near `wish` along which `metres` lead neither into a wall nor over an edge.
    pub fn steer(&mut self, playbook: &Playbook, me: Fighter, wish: f32, side: f32, metres: f32) -> Option<f32> {
        DETOURS.into_iter().map(|detour| wrap_angle(wish + side * detour)).find(|&yaw| {
            let ahead = Turn::new(yaw).forward();
            let end = self.landing(playbook, me, ahead * metres);
            end.is_some_and(|end| (end - me.pose.pos).xz().dot(ahead) >= PROGRESS * metres)
        })
    }
}

/// Whether no wall or floor lies between the two.
pub fn sees(playbook: &Playbook, me: Fighter, other: Fighter) -> bool {
    let centre = |fighter: Fighter| fighter.pose.pos + Vec3::Y * playbook.body(fighter.role).half_height();
    playbook.pack.level.as_ref().is_none_or(|level| level.cast_ray(centre(me), centre(other)).is_none())
}
