//! How far a skill's attacks get, for frame data, monsters and bots.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{HitWindow, Pack, Rules, Shot, Skill, Trigger};
use crate::frame::Solid;
use crate::{Pose, Turn};

/// Places at which each window is looked at.
const SAMPLES: u32 = 64;

impl Skill {
    /// How far ahead of the starting point its attacks get, if nothing is in the way. Left out: it has none.
    pub fn reach(&self, rules: &Rules) -> Option<f32> {
        let hits = self.hits.iter().flat_map(|hit| (0..=SAMPLES).map(move |sample| self.hit_ahead(rules, hit, sample)));
        hits.chain(self.shots.iter().map(|shot| self.shot_ahead(rules, shot))).reduce(f32::max)
    }

    fn root_at(&self, seconds: f64) -> Pose {
        self.root.as_ref().map(|root| root.at(seconds)).unwrap_or_default()
    }

    fn hit_ahead(&self, rules: &Rules, hit: &HitWindow, sample: u32) -> f32 {
        let (first, place) = (f64::from(hit.frames.from - 1), &hit.place);
        let frame_time = first + (f64::from(hit.frames.to) - first) * f64::from(sample) / f64::from(SAMPLES);
        let seconds = frame_time / f64::from(rules.frame_rate);
        let key = place.bone.as_ref().map(|track| track.at(seconds as f32));
        let (centre, rotation) = key.map_or((place.offset, place.rotation), |key| (key.centre, key.rotation));
        let root = self.root_at(seconds);
        let ahead = Turn::new(-root.yaw - place.arc_at(hit.frames, || frame_time)).apply(Vec3::Z);
        root.pos.z + centre.dot(ahead) + Solid { shape: place.shape, centre, rotation }.extent_along(ahead)
    }

    fn shot_ahead(&self, rules: &Rules, shot: &Shot) -> f32 {
        let root = self.root_at(f64::from(shot.frame - 1) / f64::from(rules.frame_rate));
        let (muzzle, velocity) = (root.pos + Turn::new(root.yaw).apply(shot.muzzle), shot.velocity(root.yaw, 0.0));
        let fall = Vec2::new(velocity.y, (2.0 * shot.gravity * muzzle.y.max(0.0)).sqrt());
        let lands = if shot.gravity > 0.0 { (velocity.y + fall.length()) / shot.gravity } else { f32::INFINITY };
        muzzle.z + velocity.xz().y * shot.seconds().min(lands) + shot.shape.half_extents().z
    }
}

impl Shot {
    /// As it leaves an actor who faces `yaw` and aims `pitch` higher than usual.
    pub fn velocity(&self, yaw: f32, pitch: f32) -> Vec3 {
        let slope = Turn::new(self.pitch + pitch).forward();
        Turn::new(yaw + self.yaw).apply(Vec3::new(0.0, slope.x, slope.y)) * self.speed
    }

    /// How long it flies.
    pub fn seconds(&self) -> f32 {
        self.range / self.speed
    }
}

impl Pack {
    /// The [reach](Skill::reach) of a skill, or for one that only charges, that of the first attack that it leads into.
    pub fn threat(&self, skill: &Skill) -> Option<f32> {
        let charged = skill.routes.iter().filter(|route| matches!(route.on, Trigger::Release | Trigger::End));
        let mut next = charged.flat_map(|route| &route.into).filter_map(|&id| self.skill(id));
        skill.reach(&self.rules).or_else(|| next.find_map(|next| next.reach(&self.rules)))
    }
}
