//! The third-person camera, on a boom that the level shortens.

use egui::Rect;
use glam::Vec3;
use hitframe_shared::pack::Level;
use hitframe_shared::{Turn, wrap_angle};
use hitframe_viewer::kit::Lens;

use crate::moment::{Fighter, Moment};

/// A vertical field of view of 56 degrees.
const SLOPE: f32 = 0.53;
/// The room that is kept round the eye, so that the near plane cuts no wall.
const CLEARANCE: f32 = 0.25;
/// How fast each thing settles, in e-foldings a second.
const RISE_RATE: f32 = 9.0;
const LOCK_RATE: f32 = 7.0;
const BOOM_RATE: f32 = 4.0;
/// A locked camera looks this many radians past the player, who would otherwise hide the target.
const LOCK_OFFSET: f32 = 0.65;
/// At this many metres from the target, half as much does.
const HALF_OFFSET_RANGE: f32 = 8.0;

#[derive(Debug)]
pub struct Camera {
    /// Where forward is, for the player.
    pub yaw: f32,
    /// Radians below the level.
    pitch: f32,
    zoom: f32,
    /// The view's turn from `yaw`.
    offset: f32,
    pivot: Option<Vec3>,
    boom: f32,
}

impl Camera {
    pub fn behind(fighter: &Fighter) -> Self {
        Self { yaw: fighter.pose.yaw, pitch: 0.48, zoom: 1.0, offset: 0.0, pivot: None, boom: f32::INFINITY }
    }

    /// By radians to the right and down.
    pub fn turn(&mut self, by: egui::Vec2) {
        self.yaw = wrap_angle(self.yaw - by.x);
        self.pitch = (self.pitch + by.y).clamp(-0.35, 1.35);
    }

    pub fn zoom(&mut self, factor: f32) {
        self.zoom = (self.zoom * factor).clamp(0.5, 2.5);
    }

    /// Moves on by `seconds`.
    pub fn follow(&mut self, moment: &Moment, target: Option<&Fighter>, seconds: f32, viewport: Rect) -> Lens {
        let share = |rate: f32| 1.0 - (-rate * seconds).exp();
        if let Some(target) = target {
            self.yaw = wrap_angle(self.yaw + wrap_angle(moment.me.yaw_to(target) - self.yaw) * share(LOCK_RATE));
        }
        let offset =
            target.map_or(0.0, |target| LOCK_OFFSET / (1.0 + moment.me.distance_to(target) / HALF_OFFSET_RANGE));
        self.offset += (offset - self.offset) * share(LOCK_RATE);

        // The head is known to be in the open. Steps and jumps are eased, unless that would leave the open.
        let head = moment.point_on(&moment.me, 0.85);
        let eased = self.pivot.map(|before| head.with_y(before.y + (head.y - before.y) * share(RISE_RATE)));
        let pivot = eased.filter(|&eased| eased.distance(head) < 2.0 && moment.is_clear(head, eased)).unwrap_or(head);
        self.pivot = Some(pivot);

        let turn = Turn::new(self.yaw + self.offset);
        let forward = turn.apply(Vec3::new(0.0, -self.pitch.sin(), self.pitch.cos()));
        let right = turn.apply(-Vec3::X);
        let up = right.cross(forward);
        let wanted = self.zoom * (3.6 + 1.5 * moment.height(&moment.me));
        let room = room(moment.pack.level.as_deref(), pivot, -forward * wanted, [right, up]) * wanted;
        // It gives way at once, and comes back slowly.
        self.boom = if room < self.boom { room } else { self.boom + (room - self.boom) * share(BOOM_RATE) };
        let eye = pivot - forward * self.boom;
        Lens { viewport, eye, right, up, forward, distance: wanted, slope: SLOPE, orthographic: false }
    }
}

/// The share of `boom` that is in the open, with room round its end.
fn room(level: Option<&Level>, pivot: Vec3, boom: Vec3, [right, up]: [Vec3; 2]) -> f32 {
    let rays = [Vec3::ZERO, right + up, right - up, up - right, -right - up].map(|corner| boom + corner * CLEARANCE);
    let cuts = rays.into_iter().filter_map(|ray| match level {
        Some(level) => level.cast_ray(pivot, pivot + ray),
        None => (pivot.y + ray.y < 0.0).then(|| pivot.y / -ray.y),
    });
    cuts.map(|share| (share - CLEARANCE / boom.length()).max(0.0)).fold(1.0, f32::min)
}
