//! Where monsters are put on a level.

use glam::Vec3;

use crate::fixtures::*;
use crate::levels::SQUARE;

fn placed(at: &str, settings: &str) -> Result<Vec3, String> {
    let level = format!("{SQUARE}o boss_spot_Plane.002\nv 5 1 5\nv 5 1 7\nv 7 1 7\nv 7 1 5\nf 8 9 10 11");
    let (settings, spawners) = (format!("level = 'a.obj'\n{settings}"), format!("role,at\nknight,{at}"));
    let pack = bake_with(&[("a.obj", &level), ("game.toml", &settings), ("spawners.csv", &spawners)]);
    pack.map(|pack| pack.spawners[0].at.pos).map_err(|problems| problems.to_string())
}

#[test]
fn a_spawner_with_no_floor_under_it_is_refused_with_a_place_that_works() {
    for at in ["100 0 100", "1 -5 1"] {
        let refusal = placed(at, "").unwrap_err();
        assert_says(&refusal, "spawners.csv:2: column `at`: the level has no floor under that place");
        assert_eq!(placed(refusal.rsplit('`').nth(1).unwrap(), ""), Ok(Vec3::new(1.0, 0.0, 1.0)));
    }
    assert_says(placed("1 3 1", "kill_height = 0.5").unwrap_err(), "the floor there is below `kill_height`");
}

#[test]
fn a_spawner_may_be_in_the_air_a_little_sunk_or_on_an_edge() {
    for at in ["1 30 1", "1 -0.2 1", "2.02 0 1"] {
        assert_eq!(placed(at, "").err(), None, "{at}");
    }
}

#[test]
fn a_spawner_may_stand_on_a_mesh_by_its_name() {
    for name in ["boss_spot", "boss_spot_Plane.002"] {
        assert_eq!(placed(name, "level_scale = 2"), Ok(Vec3::new(12.0, 2.0, 12.0)));
    }
    assert_says(placed("flor", "").unwrap_err(), "no marker or mesh `flor`; did you mean `floor`?");
}

#[test]
fn a_level_that_is_in_doubt_brings_no_problem_with_the_places_on_it() {
    for settings in ["x", "level_scale = 'big'", "levle = 'b.obj'"] {
        for at in ["gate", "100 0 100"] {
            let refusal = placed(at, settings).unwrap_err();
            assert!(refusal.starts_with("game.toml:2") && !refusal.contains('\n'), "{refusal}");
        }
    }
}
