//! The narrow phase for shapes at any rotation, on parry3d.

use glam::{Vec3, Vec3Swizzles};
use parry3d::math::Pose as Isometry;
use parry3d::query::PointQuery;
use parry3d::query::details::closest_points_support_map_support_map_with_params as closest_points;
use parry3d::query::gjk::{GJKResult, VoronoiSimplex};
use parry3d::shape::{Ball, Capsule, Cuboid, Cylinder, SupportMap};

use crate::Shape;
use crate::frame::Solid;

/// A plane between two shapes.
#[derive(Clone, Copy, Debug)]
pub struct Separation {
    /// The room across the plane, which is the distance between the shapes. Zero or less if they touch.
    pub gap: f32,
    /// The plane's unit normal, from the second shape towards the first.
    pub normal: Vec3,
}

/// How far apart two solids are.
pub fn separation(a: &Solid, b: &Solid) -> Separation {
    let a_from_b = isometry(a).inv_mul(&isometry(b));
    let (found, radii) = with_core(a.shape, |core_a, radius_a| {
        with_core(b.shape, |core_b, radius_b| {
            (closest_points(&a_from_b, core_a, core_b, f32::MAX, &mut VoronoiSimplex::new(), None), radius_a + radius_b)
        })
    });
    let GJKResult::ClosestPoints(on_a, on_b, towards_b) = found else {
        return Separation { gap: 0.0, normal: Vec3::Y };
    };
    let found = Separation { gap: on_a.distance(on_b) - radii, normal: a.rotation * -towards_b };
    if found.gap <= 0.0 {
        return found;
    }
    // GJK can stall on flat faces and coaxial shapes. A plane that leaves as much room as it claims proves its answer.
    if found.gap - a.room_along(b, found.normal) < PROVEN {
        found
    } else {
        refine(a, b, isometry(a) * on_a, found.normal)
    }
}

const PROVEN: f32 = 2e-4;

/// Projects back and forth between the solids from `on_a`, which converges on the closest points of any convex pair.
fn refine(a: &Solid, b: &Solid, mut on_a: Vec3, normal: Vec3) -> Separation {
    let mut best = Separation { gap: a.room_along(b, normal), normal };
    for _ in 0..32 {
        let on_b = nearest_point(b, on_a);
        let from_b = on_a - on_b;
        on_a = nearest_point(a, on_b);
        let distance = on_a.distance(on_b);
        if distance < PROVEN {
            return Separation { gap: 0.0, normal: best.normal };
        }
        // Each projection is exactly square to the surface that it lands on, and either may be the long, flat one.
        for normal in [from_b.normalize(), (on_a - on_b) / distance] {
            let gap = a.room_along(b, normal);
            if gap > best.gap {
                best = Separation { gap, normal };
            }
        }
        if distance - best.gap < PROVEN {
            break;
        }
    }
    best
}

/// The point of `solid` that is nearest to `point`.
pub fn nearest_point(solid: &Solid, point: Vec3) -> Vec3 {
    let (half, pose) = (solid.shape.half_extents(), isometry(solid));
    let projection = match solid.shape {
        Shape::Box { .. } => Cuboid::new(half).project_point(&pose, point, true),
        Shape::Sphere { radius } => Ball::new(radius).project_point(&pose, point, true),
        Shape::Cylinder { radius, .. } => Cylinder::new(half.y, radius).project_point(&pose, point, true),
        Shape::Capsule { radius, .. } => Capsule::new_y(half.y - radius, radius).project_point(&pose, point, true),
    };
    projection.point
}

impl Solid {
    /// How far it reaches from its centre along a unit `direction`.
    pub fn extent_along(&self, direction: Vec3) -> f32 {
        let (local, half) = ((self.rotation.inverse() * direction).abs(), self.shape.half_extents());
        match self.shape {
            Shape::Box { .. } => local.dot(half),
            Shape::Cylinder { radius, .. } => radius * local.xz().length() + half.y * local.y,
            Shape::Sphere { radius } | Shape::Capsule { radius, .. } => radius + (half.y - radius) * local.y,
        }
    }

    /// The room between the two across a plane whose unit `normal` points towards this one. Their distance is no less.
    pub fn room_along(&self, other: &Self, normal: Vec3) -> f32 {
        (self.centre - other.centre).dot(normal) - self.extent_along(normal) - other.extent_along(normal)
    }
}

fn isometry(solid: &Solid) -> Isometry {
    Isometry::from_parts(solid.centre, solid.rotation)
}

/// GJK is exact on points and segments but only creeps up on curves, so a ball's radius is kept apart from its core.
fn with_core<T>(shape: Shape, query: impl FnOnce(&dyn SupportMap, f32) -> T) -> T {
    let half = shape.half_extents();
    match shape {
        Shape::Box { .. } => query(&Cuboid::new(half), 0.0),
        Shape::Cylinder { radius, .. } => query(&Cylinder::new(half.y, radius), 0.0),
        Shape::Sphere { radius } | Shape::Capsule { radius, .. } => {
            query(&Capsule::new_y(half.y - radius, radius).segment, radius)
        }
    }
}
