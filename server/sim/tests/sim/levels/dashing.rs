//! A dash passes through bodies, and never through the level.

use hitframe_shared::Pose;
use hitframe_shared::pack::{Frames, Pack, Window, WindowKind};

use super::{floor, game_on};
use crate::crowds::assert_apart;
use crate::stage::{Stage, game};

/// Where a dash of 3 m along +Z gets to in the tick after its end, with bodies at `others` along its way.
fn dash(mut pack: Pack, others: &[f32]) -> [f32; 3] {
    let vault = &mut pack.skills[12];
    vault.windows.push(Window { frames: Frames { from: 1, to: 40 }, kind: WindowKind::Pass });
    for sample in &mut vault.root.as_mut().unwrap().samples {
        *sample = Pose { pos: sample.pos.with_y(0.0), yaw: 0.0 };
    }
    let mut stage = Stage::of(pack);
    let dasher = stage.add("pill", [0.0; 3], 0.0);
    let ids: Vec<_> = others.iter().map(|&z| stage.add("pill", [0.0, 0.0, z], 0.0)).collect();
    stage.start(dasher, "vault");
    stage.until(41);
    assert!(!stage.world.actor(dasher).unwrap().motor.is_passing());
    assert_apart(&stage);
    ids.into_iter().zip(others).for_each(|(other, &z)| stage.assert_at(other, [0.0, 0.0, z], 0.0));
    stage.pose(dasher).pos.into()
}

#[test]
fn a_dash_that_ends_in_a_body_comes_out_at_once_by_the_shortest_way() {
    for pack in [game(""), game_on(&floor(), 60)] {
        let [x, y, z] = dash(pack, &[1.0, 2.9]);
        assert!(x == 0.0 && y == 0.0 && (z - 3.5).abs() < 0.003, "{x} {y} {z}");
    }
}

#[test]
fn a_dash_stops_at_a_wall_and_comes_out_of_a_body_on_its_own_side() {
    let [x, _, z] = dash(game_on(floor().block([-9.0, 0.0, 2.0], [9.0, 3.0, 2.05]), 60), &[1.6]);
    assert!(z < 1.703 && x.abs() + (z - 1.7).abs() < 1.2, "{x} {z}");
}
