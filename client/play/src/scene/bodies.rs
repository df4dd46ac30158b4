//! A fighter's body. With no animation to play, its lean and its tint say what it is about to do.

use egui::Color32;
use glam::{Quat, Vec3};
use hitframe_shared::frame::Solid;
use hitframe_shared::geometry::{Clip, Figures};
use hitframe_shared::pack::{Pack, Phase};
use hitframe_shared::{PartIndex, Shape, State};
use hitframe_viewer::kit::{self, Finish, Lens, Look, Scene};

use super::{colour_of, posture_at, solid_at};
use crate::feedback::Feedback;
use crate::moment::{Fighter, Moment};

const FLASH_SECONDS: f32 = 0.16;
const FALL_SECONDS: f32 = 0.2;
/// In radians.
const LYING: f32 = -1.45;
/// Nearer to the eye than this, in metres, a body would fill the view.
const TOO_NEAR: f32 = 1.6;

pub fn paint(
    scene: &mut Scene,
    figures: &Figures,
    moment: &Moment,
    fighter: &Fighter,
    feedback: &Feedback,
    lens: &Lens,
) {
    let (pack, pose) = (&*moment.pack, fighter.pose);
    let view = fighter.skill_view(pack);
    let (look, own) = (Look::new(fighter.state, view), colour_of(moment, fighter));
    let tint = match look {
        Look::Startup
            if fighter.id != moment.me.id && fighter.skill.is_some_and(|skill| pack.threat(&pack[skill]).is_some()) =>
        {
            0.75
        }
        Look::Invulnerable | Look::Parrying | Look::Dead => 0.7,
        _ => 0.0,
    };
    let flash = feedback.sting(fighter.id, FLASH_SECONDS);
    let colour = own.lerp_to_gamma(kit::of_look(look), tint).lerp_to_gamma(Color32::WHITE, flash);
    let body = figures.body(fighter.role).solid(pose);
    let half = body.shape.half_extents();
    let opacity = match look {
        _ if body.centre.distance(lens.eye) - half.length() < TOO_NEAR => 0.25,
        Look::Dead | Look::Invulnerable => 0.55,
        _ => 1.0,
    };
    // Only what keeps an actor from acting or being hit is worth a pattern.
    let pattern = if matches!(look, Look::Recovery | Look::Blocking | Look::Parrying) { Look::Idle } else { look };

    let lean = lean(pack, fighter, view.map(|view| view.phase));
    let tilt = Quat::from_axis_angle(body.rotation * Vec3::X, lean);
    let sinking = (half.y - half.z).max(0.0) * (1.0 - lean.cos());
    let clip = match (fighter.skill, fighter.state) {
        (Some(skill), _) => Clip::Skill(skill),
        (_, State::Idle) => Clip::Loop(0),
        (_, State::Walk) => Clip::Loop(1),
        (_, State::Run) => Clip::Loop(2),
        _ => Clip::Rest,
    };
    let (posture, share) = posture_at(pack, clip, fighter.seconds);
    let is_armored = view.is_some_and(|view| view.armored);
    figures.each_shape(pack, fighter.role, posture, share..share.next_up(), |part, _| {
        let solid = solid_at(pack, &part.carried, pose, share);
        let centre = body.centre + tilt * (solid.centre - body.centre) - Vec3::Y * sinking;
        let solid = Solid { centre, rotation: tilt * solid.rotation, ..solid };
        let finish = match part.part {
            _ if part.multiplier > 1.0 => Finish::WeakPoint,
            PartIndex::BODY => Finish::Body(pattern),
            _ => Finish::Limb(pattern),
        };
        scene.paint(&solid, colour, opacity, finish);
        let (whiteness, width) = if is_armored { (0.9, 4.0) } else { (0.3, 1.2) };
        scene.paint(&solid, colour.lerp_to_gamma(Color32::WHITE, whiteness), 0.9 * opacity, Finish::Outline(width));
    });

    if matches!(look, Look::Blocking | Look::Parrying) {
        let shape = Shape::Box { width: 2.0 * half.x + 0.6, height: 1.5 * half.y, depth: 0.06 };
        let shield = Solid { shape, centre: body.centre + body.rotation * Vec3::Z * (half.z + 0.25), ..body };
        scene.paint(&shield, kit::of_look(Look::Parrying), 0.4, Finish::Plain);
        scene.paint(&shield, kit::of_look(Look::Parrying), 1.0, Finish::Outline(2.0));
    }
    if fighter.is_alive() {
        let feet = Solid { centre: ground_under(moment, fighter), ..body };
        scene.paint(&feet, kit::legible(own), 0.95, Finish::Footing { ring: false });
    }
}

/// Radians forward: back for the wind-up, into the blow, and over when it is knocked down.
fn lean(pack: &Pack, fighter: &Fighter, phase: Option<Phase>) -> f32 {
    let settled = (fighter.seconds / FALL_SECONDS).min(1.0);
    let skill = fighter.skill.map(|skill| &pack[skill]).filter(|skill| pack.threat(skill).is_some());
    let frame = fighter.seconds * pack.rules.frame_rate as f32;
    match (fighter.state, skill.zip(phase)) {
        (State::Dead | State::Down, _) => LYING * settled,
        (State::Launched, _) => LYING * 0.6 * settled,
        (State::Stunned | State::Held, _) => -0.2,
        (State::Run, _) => 0.12 * settled,
        (_, Some((_, Phase::Startup))) => -0.25 * settled,
        (_, Some((_, Phase::Active))) => 0.3,
        (_, Some((skill, Phase::Recovery))) => {
            let closed =
                skill.active_frames().map(|frames| frames.to as f32).filter(|&to| to <= frame).fold(0.0, f32::max);
            0.3 * (1.0 - (frame - closed) / pack.rules.frame_rate as f32 / FALL_SECONDS).clamp(0.0, 1.0)
        }
        _ => 0.0,
    }
}

/// The shadow stays on the floor, which is what shows the height of a jump.
fn ground_under(moment: &Moment, fighter: &Fighter) -> Vec3 {
    let Some(level) = &moment.pack.level else { return fighter.pose.pos.with_y(0.0) };
    let (from, drop) = (fighter.pose.pos + Vec3::Y * 0.05, Vec3::NEG_Y * 10.0);
    level.cast_ray(from, from + drop).map_or(fighter.pose.pos, |share| from + drop * share)
}
