//! Which actor is under the pointer.

use egui::Pos2;
use glam::{Vec2, Vec3, Vec3Swizzles};
use hitframe_shared::frame::{Frame, Solid};
use hitframe_shared::{ActorId, Shape};

use super::{Cutaway, Lens};

/// How far a click may miss, in points, so that a distant actor can be picked.
const SLACK: f32 = 3.0;

/// The nearest actor whose body or part is under `pointer`. Those on a storey that is cut away come last.
pub fn pick(frame: &Frame, lens: &Lens, cutaway: &Cutaway, pointer: Pos2) -> Option<ActorId> {
    let (origin, direction) = lens.ray(pointer);
    let hits = frame.actors.iter().filter_map(|actor| {
        let slack = SLACK / lens.points_per_metre(actor.body.centre);
        let solids = actor.parts.iter().map(|part| &part.solid).chain([&actor.body]);
        let distance = solids.filter_map(|solid| cast(solid, origin, direction, slack)).reduce(f32::min)?;
        Some((cutaway.removes(actor.pose.pos), distance, actor.id))
    });
    hits.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(.., id)| id)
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
    use crate::fixtures::{BODIES, VIEWPORT, actor, at_height, boss, frame, house, id};
    use crate::model::{Camera, View};

    #[test]
    fn each_shape_is_picked_up_to_its_edge_and_not_past_it() {
        let mut camera = Camera::default();
        camera.top_down = true;
        let lens = camera.lens(VIEWPORT);
        for shape in BODIES {
            let mut frame = frame(1, vec![actor(0, 0.0, 0.0)]);
            frame.actors[0].body.shape = shape;
            let pick_at = |x, z| pick(&frame, &lens, &Cutaway::default(), lens.project(Vec3::new(x, 0.0, z)).unwrap());
            let half = shape.half_extents();
            assert_eq!(pick_at(half.x - 0.01, 0.0), Some(id(0)), "{shape}");
            assert_eq!(pick_at(half.x + 0.1, 0.0), None, "{shape}");
            assert_eq!(pick_at(half.x, half.z).is_some(), matches!(shape, Shape::Box { .. }), "{shape}");
        }
    }

    #[test]
    fn an_actor_is_picked_at_any_height_and_by_a_part_that_sticks_out() {
        for (y, top_down) in [(-300.0, false), (-300.0, true), (700.0, false), (700.0, true)] {
            let (mut view, frame) = (View::default(), frame(1, vec![at_height(boss(0, 0.0, 0.0), y)]));
            view.camera.top_down = top_down;
            let lens = view.aim(&frame, VIEWPORT);
            let core = lens.project(frame.actors[0].parts[1].solid.centre).unwrap();
            assert_eq!(pick(&frame, &lens, &view.cutaway, core), Some(id(0)));
        }
    }

    #[test]
    fn a_click_goes_through_an_actor_whose_storey_is_cut_away() {
        let frame = house(frame(1, vec![actor(0, 0.0, 0.0), at_height(actor(1, 0.0, 0.0), 3.0)]));
        let mut view = View::default();
        view.camera.top_down = true;
        let picked = [(); 2].map(|()| {
            let picked = pick(&frame, &view.aim(&frame, VIEWPORT), &view.cutaway, VIEWPORT.center());
            view.cutaway.toggle();
            picked
        });
        assert_eq!(picked, [Some(id(0)), Some(id(1))]);
    }

    #[test]
    fn the_nearer_of_two_bodies_in_line_is_picked() {
        let lens = Camera::default().lens(VIEWPORT);
        let mut frame = frame(1, vec![actor(0, 0.0, 0.0), actor(1, 0.0, 0.0), actor(2, 0.0, 0.0)]);
        for (actor, depth) in frame.actors.iter_mut().zip([15.0, 8.0, -5.0]) {
            actor.body.centre = lens.eye + lens.forward * depth;
        }
        assert_eq!(pick(&frame, &lens, &Cutaway::default(), VIEWPORT.center()), Some(id(1)));
    }
}
