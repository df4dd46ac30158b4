//! Attacks: a dashed warning of where each will open, its shape while it is open, and the trail that it leaves.

use std::collections::{BTreeMap, VecDeque};

use egui::Color32;
use glam::{Quat, Vec3Swizzles};
use hitframe_shared::frame::Solid;
use hitframe_shared::geometry::{Carried, Clip, Mount};
use hitframe_shared::pack::{HitWindow, Pack};
use hitframe_shared::{ActorId, Pose, Shape, SkillIndex, Turn, yaw_of};
use hitframe_viewer::kit::{self, Finish, Look, Scene};

use super::{posture_at, solid_at};
use crate::moment::{Fighter, Moment};

const TRAIL_SECONDS: f32 = 0.22;
const MOST_TRAIL_SHAPES: usize = 1_500;
/// A trail has a shape for each such stretch of its swing, however slowly frames come.
const TRAIL_STEP_SECONDS: f32 = 1.0 / 120.0;
const WARNING_SECONDS: f32 = 0.6;
const FRIENDLY: Color32 = Color32::from_rgb(0x9f, 0xdc, 0xff);

#[derive(Default)]
pub struct Swings {
    /// The shape and rotation of each kind of projectile, by its name.
    shots: BTreeMap<String, (Shape, Quat)>,
    /// Who was how far into which skill in the last frame, and where.
    before: BTreeMap<ActorId, (SkillIndex, f32, Pose)>,
    /// Oldest first, each with its colour and age.
    trails: VecDeque<(Solid, Color32, f32)>,
}

impl Swings {
    pub fn new(pack: &Pack) -> Self {
        let shots = pack.skills.iter().flat_map(|skill| &skill.shots);
        Self { shots: shots.map(|shot| (shot.name.clone(), (shot.shape, shot.rotation))).collect(), ..Self::default() }
    }

    pub fn paint(&mut self, scene: &mut Scene, moment: &Moment, seconds: f32) {
        self.trails.iter_mut().for_each(|(.., age)| *age += seconds);
        self.trails.retain(|&(.., age)| age < TRAIL_SECONDS);
        let before = std::mem::take(&mut self.before);
        for (fighter, skill) in moment.everyone().filter_map(|fighter| Some((fighter, fighter.skill?))) {
            let earlier = before.get(&fighter.id).filter(|&&(was, since, _)| was == skill && since <= fighter.seconds);
            let earlier = earlier.map_or((0.0, fighter.pose), |&(_, since, pose)| (since, pose));
            self.paint_skill(scene, moment, fighter, skill, earlier);
            self.before.insert(fighter.id, (skill, fighter.seconds, fighter.pose));
        }
        for projectile in &moment.projectiles {
            let Some(&(shape, turned)) = self.shots.get(&*projectile.name) else { continue };
            let rotation = Quat::from_rotation_y(yaw_of(projectile.velocity.xz())) * turned;
            let colour = projectile
                .owner
                .and_then(|owner| moment.fighter(owner))
                .map_or(kit::ATTACK, |owner| colour(moment, owner));
            let solid = Solid { shape, centre: projectile.position, rotation };
            paint_open(scene, &solid, colour, 0.9);
            self.trails.push_back((solid, colour, 0.0));
        }
        self.trails.drain(..self.trails.len().saturating_sub(MOST_TRAIL_SHAPES));
        for (solid, colour, age) in &self.trails {
            scene.paint(solid, *colour, 0.4 * (1.0 - age / TRAIL_SECONDS), Finish::Trail);
        }
    }

    fn paint_skill(
        &mut self,
        scene: &mut Scene,
        moment: &Moment,
        fighter: &Fighter,
        skill: SkillIndex,
        (since, was): (f32, Pose),
    ) {
        let (pack, now, colour) = (&*moment.pack, fighter.seconds, colour(moment, fighter));
        for hit in &pack[skill].hits {
            let [open, close] =
                [hit.frames.from - 1, hit.frames.to].map(|frame| frame as f32 / pack.rules.frame_rate as f32);
            if (open..close).contains(&now) {
                paint_open(scene, &shape_at(pack, skill, hit, fighter.pose, now), colour, 0.4);
            } else if (open - WARNING_SECONDS..open).contains(&now) && moment.is_foe(fighter) {
                let solid = shape_at(pack, skill, hit, pose_at(pack, fighter, skill, open), open);
                let nearness = 1.0 - (open - now) / WARNING_SECONDS;
                scene.paint(&solid, kit::of_look(Look::Startup), 0.25 + 0.7 * nearness, Finish::Dashed(1.0 + nearness));
            }
            let first = since.max(open).max(now - TRAIL_SECONDS);
            let steps = (0..).map(|step| first + step as f32 * TRAIL_STEP_SECONDS);
            for then in steps.take_while(|&then| then < now.min(close)) {
                let pose = was.lerp(fighter.pose, (then - since) / (now - since));
                self.trails.push_back((shape_at(pack, skill, hit, pose, then), colour, now - then));
            }
        }
    }
}

/// Only what can hurt the player is red.
fn colour(moment: &Moment, attacker: &Fighter) -> Color32 {
    if moment.is_foe(attacker) { kit::ATTACK } else { FRIENDLY }
}

fn paint_open(scene: &mut Scene, solid: &Solid, colour: Color32, opacity: f32) {
    scene.paint(solid, colour, opacity, Finish::Plain);
    scene.paint(solid, colour.lerp_to_gamma(Color32::WHITE, 0.3), 1.0, Finish::Outline(2.0));
}

fn shape_at(pack: &Pack, skill: SkillIndex, hit: &HitWindow, pose: Pose, seconds: f32) -> Solid {
    let (posture, share) = posture_at(pack, Clip::Skill(skill), seconds);
    solid_at(pack, &Carried::in_window(&Mount::placed(&hit.place), &hit.place, hit.frames, posture), pose, share)
}

/// Where root motion will have taken the fighter, if nothing is in its way.
fn pose_at(pack: &Pack, fighter: &Fighter, skill: SkillIndex, seconds: f32) -> Pose {
    let Some(root) = &pack[skill].root else { return fighter.pose };
    let (now, then) = (root.at(fighter.seconds.into()), root.at(seconds.into()));
    let heading = fighter.pose.yaw - now.yaw;
    Pose { pos: fighter.pose.pos + Turn::new(heading).apply(then.pos - now.pos), yaw: heading + then.yaw }
}
