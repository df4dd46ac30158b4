//! The camera that the user steers.

use std::f32::consts::FRAC_PI_2;

use egui::Rect;
use glam::Vec3;
use hitframe_shared::Turn;

use super::Lens;

const RADIANS_PER_POINT: f32 = 0.006;
const NEAREST: f32 = 1.5;
/// A fight that starts in a huddle soon spreads.
const NEAREST_FRAMING: f32 = 17.0;
const FARTHEST: f32 = 60_000.0;
/// Room around what is framed, for bodies, labels and the fight to move in.
const FRAMING_MARGIN: f32 = 1.6;

/// Orbits a focus, or looks straight down on it with no perspective, so that distances can be compared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub focus: Vec3,
    pub top_down: bool,
    distance: f32,
    /// Where the eye is, seen from the focus.
    yaw: f32,
    pitch: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self { focus: Vec3::ZERO, top_down: false, distance: 20.0, yaw: 0.45, pitch: 0.68 }
    }
}

impl Camera {
    pub fn lens(&self, viewport: Rect) -> Lens {
        let (yaw, pitch) = if self.top_down { (0.0, FRAC_PI_2) } else { (self.yaw, self.pitch) };
        let turn = Turn::new(yaw);
        let forward = -turn.apply(Vec3::new(0.0, pitch.sin(), pitch.cos()));
        let right = turn.apply(Vec3::X);
        let eye = self.focus - forward * self.distance;
        let (distance, orthographic) = (self.distance, self.top_down);
        Lens { viewport, eye, right, up: right.cross(forward), forward, distance, slope: Lens::SLOPE, orthographic }
    }

    pub fn orbit(&mut self, drag: egui::Vec2) {
        self.yaw -= drag.x * RADIANS_PER_POINT;
        self.pitch = (self.pitch + drag.y * RADIANS_PER_POINT).clamp(0.03, 1.5);
    }

    /// Slides the floor along with the pointer.
    pub fn pan(&mut self, drag: egui::Vec2, viewport: Rect) {
        let lens = self.lens(viewport);
        let metres = drag / lens.points_per_metre(self.focus);
        let away = Vec3::Y.cross(lens.right) / (-lens.forward.y).max(0.3);
        self.focus += away * metres.y - lens.right * metres.x;
    }

    /// Makes things `factor` times as large.
    pub fn zoom(&mut self, factor: f32) {
        self.distance = (self.distance / factor).clamp(NEAREST, FARTHEST);
    }

    /// Comes as close as it can with all of `points` in view. With no points it stays.
    pub fn frame(&mut self, points: impl Iterator<Item = Vec3> + Clone, viewport: Rect) {
        let points = points.filter(|point| point.is_finite());
        let (Some(low), Some(high)) = (points.clone().reduce(Vec3::min), points.clone().reduce(Vec3::max)) else {
            return;
        };
        // The middle height of the points is on a storey that someone stands on, which half-way up may not be.
        let mut heights: Vec<_> = points.clone().map(|point| point.y).collect();
        let middle = (heights.len() - 1) / 2;
        self.focus = (low / 2.0 + high / 2.0).with_y(*heights.select_nth_unstable_by(middle, f32::total_cmp).1);
        self.back_off_from(points.clone(), viewport);
        // In perspective the near side takes more of the screen, so the picture is off centre.
        for _ in 0..3 {
            let lens = self.lens(viewport);
            let picture =
                Rect::from_points(&points.clone().filter_map(|point| lens.project(point)).collect::<Vec<_>>());
            if picture.is_finite() {
                self.pan((viewport.center() - picture.center()) * 0.7, viewport);
                self.back_off_from(points.clone(), viewport);
            }
        }
    }

    fn back_off_from(&mut self, points: impl Iterator<Item = Vec3>, viewport: Rect) {
        let lens = self.lens(viewport);
        let slope = viewport.size().max(egui::Vec2::splat(1.0)) / 2.0 / lens.focal_length();
        let needed = points.map(|point| {
            let offset = point - self.focus;
            let fit = |axis: Vec3, slope: f32| (offset.dot(axis).abs() + FRAMING_MARGIN) / slope;
            let nearer = if self.top_down { 0.0 } else { -offset.dot(lens.forward) };
            fit(lens.right, slope.x).max(fit(lens.up, slope.y)) + nearer
        });
        self.distance = needed.fold(NEAREST_FRAMING, f32::max).min(FARTHEST);
    }
}

#[cfg(test)]
mod tests {
    use egui::vec2;

    use super::*;
    use crate::fixtures::VIEWPORT;

    fn both_cameras() -> [Camera; 2] {
        [false, true].map(|top_down| Camera { top_down, ..Default::default() })
    }

    #[test]
    fn the_ray_through_a_projected_point_passes_through_it() {
        for camera in both_cameras() {
            let (lens, point) = (camera.lens(VIEWPORT), Vec3::new(3.0, 1.0, -2.0));
            let (origin, direction) = lens.ray(lens.project(point).unwrap());
            assert!((point - origin).cross(direction).length() < 1e-3);
        }
    }

    #[test]
    fn framing_brings_every_point_into_view() {
        let points = [Vec3::new(900.0, 1.0, 40.0), Vec3::new(1_100.0, 1.0, -70.0), Vec3::new(950.0, 9.0, 300.0)];
        for mut camera in both_cameras() {
            camera.frame(points.into_iter().chain([Vec3::NAN]), VIEWPORT);
            let lens = camera.lens(VIEWPORT);
            assert!(points.iter().all(|&point| VIEWPORT.contains(lens.project(point).unwrap())));
        }
    }

    #[test]
    fn panning_keeps_the_floor_under_the_pointer() {
        for mut camera in both_cameras() {
            camera.pan(vec2(20.0, -10.0), VIEWPORT);
            let moved = camera.lens(VIEWPORT).project(Vec3::ZERO).unwrap() - VIEWPORT.center();
            assert!((moved - vec2(20.0, -10.0)).length() < 0.5, "{moved:?}");
        }
    }

    #[test]
    fn the_eye_stays_above_the_floor_and_outside_the_focus() {
        let mut camera = Camera::default();
        camera.orbit(vec2(0.0, -1e4));
        camera.zoom(1e9);
        let eye = camera.lens(VIEWPORT).eye;
        assert!(eye.y > 0.0 && eye.length() > 1.0);
    }

    #[test]
    fn what_is_behind_the_eye_is_not_seen() {
        let lens = Camera::default().lens(VIEWPORT);
        let behind = lens.eye - lens.forward * 20.0;
        assert!(lens.project(behind).is_none() && !lens.sees(behind, 1.0));
    }
}
