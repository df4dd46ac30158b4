//! Every pair of shapes, standing still.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use hitframe_shared::Turn;
use hitframe_shared::frame::Solid;
use hitframe_shared::geometry::{Circle, Grid, Handle, Upright, separation};
use proptest::prelude::*;

use crate::oracle::Exact;
use crate::stage::{any_rotation, any_shape, seeded};

/// Concentric, coaxial, level or anywhere.
fn any_offset() -> impl Strategy<Value = Vec3> {
    let part = || prop_oneof![1 => Just(0.0), 2 => -2.0_f32..2.0];
    [part(), part(), part()].prop_map(Vec3::from)
}

fn any_yaw() -> impl Strategy<Value = f32> {
    prop_oneof![Just(0.0), -3.2_f32..3.2]
}

proptest! {
    #![proptest_config(seeded(4_000))]

    #[test]
    fn the_narrow_phase_agrees_with_an_independent_oracle(
        shapes in [any_shape(), any_shape()],
        rotations in [any_rotation(), any_rotation()],
        offset in any_offset(),
    ) {
        let a = Solid { shape: shapes[0], centre: offset, rotation: rotations[0] };
        let b = Solid { shape: shapes[1], centre: Vec3::ZERO, rotation: rotations[1] };
        let (found, truth) = (separation(&a, &b), Exact::from(a).distance(&b.into(), f64::INFINITY));
        let gap = f64::from(found.gap.max(0.0));
        // GJK stops within a thousandth of the distance.
let error = 0.001 * gap.max(1.0);
prop_assert!(truth.least - error <= gap && gap <= truth.most + error, "{found:?}, and truly {truth:?}");
        prop_assert!(gap < 0.001 || a.room_along(&b, found.normal) > found.gap - 0.001, "{found:?} has a false normal");
    }

    #[test]
    fn the_closed_form_for_upright_shapes_agrees_with_parry(
        shapes in [any_shape(), any_shape()],
        yaws in [any_yaw(), any_yaw()],
        offset in any_offset(),
    ) {
        let a = Solid { shape: shapes[0], centre: offset, rotation: Quat::from_rotation_y(yaws[0]) };
        let b = Solid { shape: shapes[1], centre: Vec3::ZERO, rotation: Quat::from_rotation_y(yaws[1]) };
        let (parry, [upright_a, upright_b], [turn_a, turn_b]) = (separation(&a, &b), shapes.map(Upright::new), yaws.map(Turn::new));
        let closed = upright_a.separation(turn_a, &upright_b, turn_b, offset);
        prop_assert!((closed.gap.max(0.0) - parry.gap.max(0.0)).abs() < 0.001, "{closed:?}, and by parry {parry:?}");
        prop_assert!((a.room_along(&b, closed.normal) - closed.gap).abs() < 0.001, "{closed:?} has a false normal");

        let (room, _) = upright_a.footprint(turn_a).parting(upright_b.footprint(turn_b), offset.xz());
        let blocks = upright_a.clearance(&upright_b, offset.y).is_some_and(|clearance| room < clearance);
        prop_assert!(blocks == (closed.gap < 0.0) || closed.gap.abs() < 0.001);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_grid_finds_just_what_a_full_scan_finds(
        spread in prop_oneof![Just(3.0_f32), Just(60.0), Just(16_000.0)],
        items in prop::collection::vec(([-1.0_f32..1.0, -1.0_f32..1.0], 0.0_f32..1.5, -2.0_f32..2.0), 1..400),
        filed_share in 0.0..1.0,
        radius in prop_oneof![0.0_f32..3.0, 0.0_f32..100.0],
    ) {
        let mut circles: Vec<_> = items.iter().map(|&(at, radius, _)| Circle { centre: Vec2::from(at) * spread, radius }).collect();
        let (mut grid, filed) = (Grid::new(2.5), (items.len() as f64 * filed_share) as usize);
        grid.refile(filed, circles.iter().copied().zip(0..filed));
        (filed..circles.len()).for_each(|index| _ = grid.add(circles[index], index));
        for (index, circle) in circles.iter_mut().enumerate() {
            circle.centre += items[index].2;
            grid.shift(Handle(index as u32), circle.centre);
        }
        grid.remove(Handle(0));
        for (index, circle) in circles.iter().enumerate() {
            let mut found = Vec::new();
            grid.near(Circle { radius, ..*circle }, Some(Handle(index as u32)), |&item| found.push(item));
            found.sort_unstable();
            let touches = |other: &Circle| other.centre.distance_squared(circle.centre) <= (other.radius + radius) * (other.radius + radius);
            let expected: Vec<_> = (1..circles.len()).filter(|&other| other != index && touches(&circles[other])).collect();
            prop_assert_eq!(found, expected);
        }
    }
}
