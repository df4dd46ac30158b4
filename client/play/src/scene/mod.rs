//! The shapes of one frame.

mod bodies;
mod swings;

use std::sync::Arc;

use egui::Color32;
use glam::{Quat, Vec3};
use hitframe_shared::frame::Solid;
use hitframe_shared::geometry::{Carried, Clip, Figures, Posture};
use hitframe_shared::motion::Stride;
use hitframe_shared::pack::Pack;
use hitframe_shared::{Pose, Shape};
use hitframe_viewer::kit::{self, Finish, Lens, Scene, theme};

use crate::feedback::{Feedback, Impact};
use crate::moment::{Fighter, Moment};
use swings::Swings;

const SPARK_SECONDS: f32 = 0.35;
const SPARKS: u32 = 9;
/// In radians. Turning by it again and again never comes back to the same place.
const GOLDEN_ANGLE: f32 = 2.399_963;

/// What drawing keeps from frame to frame.
#[derive(Default)]
pub struct Stage {
    pack: Arc<Pack>,
    figures: Figures,
    swings: Swings,
}

impl Stage {
    /// `seconds` have passed since the last frame.
    pub fn draw(&mut self, moment: &Moment, feedback: &Feedback, seconds: f32, lens: Lens) -> Scene {
        if !Arc::ptr_eq(&self.pack, &moment.pack) {
            *self = Self {
                pack: moment.pack.clone(),
                figures: Figures::new(&moment.pack),
                swings: Swings::new(&moment.pack),
            };
        }
        let mut scene = Scene::empty(&moment.pack, lens);
        for fighter in moment.everyone() {
            bodies::paint(&mut scene, &self.figures, moment, fighter, feedback, &lens);
        }
        self.swings.paint(&mut scene, moment, seconds);
        feedback.impacts.iter().for_each(|impact| sparks(&mut scene, impact));
        scene
    }
}

/// The player is blue and team-mates green. Each role of enemy has a hue of its own, away from those, red and yellow.
pub fn colour_of(moment: &Moment, fighter: &Fighter) -> Color32 {
    const FOES: [u32; 6] = [0xb9784f, 0xb56b93, 0xc9b8a6, 0x9a7bd9, 0x8f6f62, 0x8b8f99];
    if fighter.id == moment.me.id {
        Color32::from_rgb(0x3f, 0x9b, 0xff)
    } else if moment.is_foe(fighter) {
        let [_, r, g, b] = FOES[usize::from(fighter.role.0) % FOES.len()].to_be_bytes();
        Color32::from_rgb(r, g, b)
    } else {
        theme::GOOD
    }
}

fn sparks(scene: &mut Scene, impact: &Impact) {
    let progress = impact.age / SPARK_SECONDS;
    if progress >= 1.0 {
        return;
    }
    let colour = if impact.kind.landed() {
        Color32::from_rgb(0xff, 0xe9, 0xa8)
    } else {
        kit::legible(kit::of_verdict(impact.kind))
    };
    for spark in 0..SPARKS {
        let around = Quat::from_rotation_y((impact.number % 64 + spark) as f32 * GOLDEN_ANGLE);
        let rotation = around * Quat::from_rotation_x(0.5 - 1.8 * spark as f32 / SPARKS as f32);
        let shape = Shape::Box { width: 0.035, height: 0.035, depth: 0.4 * (1.0 - progress) };
        let centre = impact.at + rotation * Vec3::Z * (0.25 + progress.sqrt());
        scene.paint(&Solid { shape, centre, rotation }, colour, 0.99, Finish::Plain);
    }
}

/// A clip `seconds` in, as the tick that holds that moment and the share of that tick.
fn posture_at(pack: &Pack, clip: Clip, seconds: f32) -> (Posture, f32) {
    let ticks = seconds.max(0.0) * pack.rules.tick_rate as f32;
    (Posture { clip, elapsed: ticks as u32, frozen: false }, ticks.fract())
}

/// Where the server's own geometry puts a shape.
fn solid_at(pack: &Pack, carried: &Carried<'_>, pose: Pose, share: f32) -> Solid {
    carried.sweep(pack, &Stride::still(pose), share..share).solid(0.0)
}
