//! A camera on a viewport: from the world to the screen and back.

use egui::{Pos2, Rect, vec2};
use glam::Vec3;

/// Where a scene is seen from.
#[expect(missing_docs, reason = "the eye and its three axes need no more words")]
#[derive(Clone, Copy, Debug)]
pub struct Lens {
    /// In egui's points, like every screen position here.
    pub viewport: Rect,
    pub eye: Vec3,
    pub right: Vec3,
    pub up: Vec3,
    pub forward: Vec3,
    /// From the eye to the point that it looks at.
    pub distance: f32,
    /// The tangent of half of the vertical field of view.
    pub slope: f32,
    pub orthographic: bool,
}

impl Lens {
    /// Nothing nearer to the eye is drawn.
    pub const NEAR: f32 = 0.1;
    /// The viewer's slope.
    pub const SLOPE: f32 = 0.32;

    /// Points that a metre covers, a metre from the eye.
    pub fn focal_length(&self) -> f32 {
        self.viewport.height().max(1.0) / 2.0 / self.slope
    }

    pub(crate) fn focus(&self) -> Vec3 {
        self.eye + self.forward * self.distance
    }

    /// Points that a metre covers there.
    pub fn points_per_metre(&self, at: Vec3) -> f32 {
        self.focal_length() / self.foreshortening(at).max(Self::NEAR)
    }

    /// Whether bodies at the focus are large enough that labels do not bury them.
    pub fn is_close(&self) -> bool {
        self.points_per_metre(self.focus()) >= 11.0
    }

    /// Points from the middle of the view to `point`, if that is in view.
    pub fn off_centre(&self, point: Vec3) -> Option<f32> {
        self.project(point).filter(|&at| self.viewport.contains(at)).map(|at| at.distance(self.viewport.center()))
    }

    /// Where `point` is on the screen, unless it is behind the eye or not a number.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        let from_eye = point - self.eye;
        let offset = vec2(from_eye.dot(self.right), -from_eye.dot(self.up)) * self.points_per_metre(point);
        (self.foreshortening(point) > Self::NEAR && offset.is_finite()).then(|| self.viewport.center() + offset)
    }

    /// Whether any of that ball may be in view.
    pub fn sees(&self, centre: Vec3, radius: f32) -> bool {
        let from_eye = centre - self.eye;
        let half_view = self.viewport.size() / 2.0 * (self.foreshortening(centre) + radius) / self.focal_length();
        centre.is_finite()
            && radius.is_finite()
            && from_eye.dot(self.right).abs() <= half_view.x + radius
            && from_eye.dot(self.up).abs() <= half_view.y + radius
    }

    /// The origin and unit direction of the line of sight through `pointer`.
    pub fn ray(&self, pointer: Pos2) -> (Vec3, Vec3) {
        let slope = (pointer - self.viewport.center()) / self.focal_length();
        let across = self.right * slope.x - self.up * slope.y;
        if self.orthographic {
            // An orthographic view shows all that is up to 1,000 m above its focus.
            (self.focus() + across * self.distance - self.forward * 1_000.0, self.forward)
        } else {
            (self.eye, (self.forward + across).normalize())
        }
    }

    /// The side of the floor's smallest squares, in metres.
    pub fn grid_cell(&self) -> f32 {
        match self.distance {
            ..90.0 => 1.0,
            ..900.0 => 10.0,
            _ => 100.0,
        }
    }

    fn foreshortening(&self, point: Vec3) -> f32 {
        if self.orthographic { self.distance } else { (point - self.eye).dot(self.forward) }
    }
}
