//! Which actor is under the pointer.

use egui::Pos2;
use glam::{Vec2, Vec3, Vec3Swizzles};
use hitframe_shared::frame::{Frame, Solid};
use hitframe_shared::{ActorId, Shape};

use super::Lens;

/// How far a click may miss, in points, so that a distant actor can be picked.
const SLACK: f32 = 3.0;

/// The nearest actor whose body is under `pointer`.
pub fn pick(frame: &Frame, lens: &Lens, pointer: Pos2) -> Option<ActorId> {
    let (origin, direction) = lens.ray(pointer);
    let hits = frame.actors.iter().filter_map(|actor| {
        let slack = SLACK / lens.points_per_metre(actor.body.centre);
        Some((cast(&actor.body, origin, direction, slack)?, actor.id))
    });
    hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
}

/// How far the ray goes before it is within `slack` of the body. It advances by the distance that is known to be free.
fn cast(body: &Solid, origin: Vec3, direction: Vec3, slack: f32) -> Option<f32> {
    let reach = body.shape.half_extents().length() + slack;
    let to_centre = body.centre - origin;
    if to_centre.cross(direction).length() > reach {
        return None;
    }
    let abreast = to_centre.dot(direction);
    let mut travelled = (abreast - reach).max(0.0);
    for _ in 0..128 {
        let free = distance_to(body.shape, body.rotation.conjugate() * (direction * travelled - to_centre));
        if free <= slack && to_centre.is_finite() {
            return Some(travelled);
        }
        travelled += free;
        if travelled > abreast + reach {
            break;
        }
    }
    None
}

fn distance_to(shape: Shape, point: Vec3) -> f32 {
    let half = shape.half_extents();
    let radial = Vec2::new(point.xz().length(), point.y.abs());
    match shape {
        Shape::Box { .. } => (point.abs() - half).max(Vec3::ZERO).length(),
        Shape::Cylinder { .. } => (radial - half.xy()).max(Vec2::ZERO).length(),
        Shape::Sphere { radius } | Shape::Capsule { radius, .. } => {
            (radial - Vec2::new(0.0, half.y - radius)).max(Vec2::ZERO).length() - radius
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{BODIES, VIEWPORT, actor, frame, id};
    use crate::model::Camera;

    #[test]
    fn each_shape_is_picked_up_to_its_edge_and_not_past_it() {
        let mut camera = Camera::default();
        camera.top_down = true;
        let lens = camera.lens(VIEWPORT);
        for shape in BODIES {
            let mut frame = frame(1, vec![actor(0, 0.0, 0.0)]);
            frame.actors[0].body.shape = shape;
            let pick_at = |x, z| pick(&frame, &lens, lens.project(Vec3::new(x, 0.0, z)).unwrap());
            let half = shape.half_extents();
            assert_eq!(pick_at(half.x - 0.01, 0.0), Some(id(0)), "{shape}");
            assert_eq!(pick_at(half.x + 0.1, 0.0), None, "{shape}");
            assert_eq!(pick_at(half.x, half.z).is_some(), matches!(shape, Shape::Box { .. }), "{shape}");
        }
    }

    #[test]
    fn the_nearer_of_two_bodies_in_line_is_picked() {
        let lens = Camera::default().lens(VIEWPORT);
        let mut frame = frame(1, vec![actor(0, 0.0, 0.0), actor(1, 0.0, 0.0), actor(2, 0.0, 0.0)]);
        for (actor, depth) in frame.actors.iter_mut().zip([15.0, 8.0, -5.0]) {
            actor.body.centre = lens.eye + lens.forward * depth;
        }
        assert_eq!(pick(&frame, &lens, VIEWPORT.center()), Some(id(1)));
    }
}
