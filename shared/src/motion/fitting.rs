//! Whether a motor that was read from elsewhere is safe to run.

use glam::Vec2;

use super::Motor;
use crate::limits::MAX_REACH;
use crate::pack::Pack;
use crate::{Order, SkillIndex};

impl Motor {
    /// Whether all that it points to is in `pack`, and its numbers are such that a step ends, and ends somewhere.
    pub fn fits(&self, pack: &Pack) -> bool {
        usize::from(self.role.0) < pack.roles.len() && self.has_skills_of(pack) && self.has_sound_numbers()
    }

    fn has_skills_of(&self, pack: &Pack) -> bool {
        let is_known = |skill: SkillIndex| usize::from(skill.0) < pack.skills.len();
        self.cooldowns.len() <= pack.skills.len()
            && self.cooldowns.iter().all(|&(skill, _)| is_known(skill))
            && self.hastes.len() <= pack.effects.len()
            && self.hastes.iter().all(|(effect, _)| usize::from(effect.0) < pack.effects.len())
            && self.playing().is_none_or(|playing| {
                is_known(playing.skill)
                    && playing.ticks == pack.rules.ticks_for(pack[playing.skill].length)
                    && playing.elapsed <= playing.ticks
            })
    }

    fn has_sound_numbers(&self) -> bool {
        // On a level a step is taken in short strides, so its length is its cost.
        let step: f32 = [self.pace, self.momentum, self.shortfall, self.push.0].map(Vec2::length).iter().sum();
        let releases = [self.playing().and_then(|it| it.released), self.buffered.and_then(|it| it.released)];
        self.pose.is_in_the_world()
            && self.turn.forward().is_normalized()
            && step <= 2.0 * MAX_REACH
            && [self.heading, self.fall_speed, self.hoist.unwrap_or(0.0)].iter().all(|number| number.is_finite())
            && self.order.is_sound()
            && self.buffered.is_none_or(|buffered| buffered.order.is_sound())
            && releases.into_iter().flatten().all(|direction| Order::Release { direction }.is_sound())
    }
}
