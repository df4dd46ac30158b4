//! parry3d's own mesh and shapes, which share no code with the step.

use glam::{Quat, Vec3, Vec3Swizzles};
use hitframe_shared::pack::Level;
use hitframe_shared::{Pose, Shape};
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::Pose as Isometry;
use parry3d::query::details::{closest_points_support_map_support_map, intersection_test_cuboid_triangle};
use parry3d::query::{ClosestPoints, Ray, RayCast};
use parry3d::shape::{Capsule, Cuboid, Cylinder, SupportMap, TriMesh, Triangle};

pub struct Judge(pub TriMesh);

impl Judge {
    pub fn new(level: &Level) -> Self {
        Self(TriMesh::new(level.vertices.clone(), level.triangles.clone()).unwrap())
    }

    /// Whether the level touches a body that is grown by `margin` on every side.
    pub fn touches(&self, body: Shape, pose: Pose, margin: f32) -> bool {
        let half = body.half_extents() + margin;
        let (centre, inwards) = (centre(body, pose), Quat::from_rotation_y(-pose.yaw));
        let reach = Vec3::splat(half.xz().length()).with_y(half.y);
        self.0.bvh().intersect_aabb(&Aabb::from_half_extents(centre, reach + 0.01)).any(|index| {
            // In the body's frame, so that the judge is as exact far out as at the origin.
            let corners = self.0.triangle(index).vertices().map(|corner| inwards * (corner - centre));
            meets(body, half, corners)
        })
    }

    pub fn is_inside(&self, body: Shape, pose: Pose) -> bool {
        self.touches(body, pose, -0.01)
    }

    /// The share of the way at which the level cuts a segment.
    pub fn cut(&self, from: Vec3, to: Vec3) -> Option<f32> {
        self.0.cast_local_ray(&Ray::new(from, to - from), 1.0, false)
    }

    /// Whether the level lies between the centres of a body in two poses, by the straight way and by both square ways.
    pub fn parts(&self, body: Shape, from: Pose, to: Pose) -> bool {
        let (from, to) = (centre(body, from), centre(body, to));
        let cut = |a: Vec3, b: Vec3| a != b && self.cut(a, b).is_some();
        [from, from.with_y(to.y), to.with_y(from.y)].into_iter().all(|corner| cut(from, corner) || cut(corner, to))
    }
}

/// Whether a triangle touches a shape of that kind and size at the origin.
fn meets(body: Shape, half: Vec3, [a, b, c]: [Vec3; 3]) -> bool {
    let (triangle, here) = (Triangle::new(a, b, c), Isometry::IDENTITY);
    if !triangle.local_aabb().intersects(&Aabb::from_half_extents(Vec3::ZERO, half)) {
        return false;
    }
    if triangle.scaled_normal().dot(a).abs() > triangle.scaled_normal().abs().dot(half) {
        return false;
    }
    // GJK loses centimetres on a long triangle.
    for [a, b, c] in [[a, b, c], [b, c, a], [c, a, b]] {
        if a.distance(b) > 4.0 && a.distance(b) >= b.distance(c).max(c.distance(a)) {
            return meets(body, half, [a, a.midpoint(b), c]) || meets(body, half, [a.midpoint(b), b, c]);
        }
    }
    let within = |core: &dyn SupportMap, radius: f32| {
        closest_points_support_map_support_map(&here, core, &triangle, radius) != ClosestPoints::Disjoint
    };
    match body {
        Shape::Box { .. } => intersection_test_cuboid_triangle(&here, &Cuboid::new(half), &triangle),
        Shape::Cylinder { .. } => within(&Cylinder::new(half.y, half.x), 0.0),
        Shape::Sphere { .. } | Shape::Capsule { .. } => within(&Capsule::new_y(half.y - half.x, 0.0).segment, half.x),
    }
}

fn centre(body: Shape, pose: Pose) -> Vec3 {
    pose.pos + Vec3::Y * body.half_extents().y
}
