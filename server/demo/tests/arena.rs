//! What the demo promises as a whole. Each skill has a scenario in `arena/tests`.

use std::collections::HashSet;
use std::mem::discriminant;
use std::path::Path;

use hitframe_demo::arena;
use hitframe_shared::SkillId;
use hitframe_shared::pack::{Marker, WindowKind};

#[test]
fn the_embedded_arena_is_the_folder_on_disk() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("arena");
    assert_eq!(hitframe_bake::load(&folder, &Default::default()), Ok(arena()));
}

#[test]
fn the_default_role_is_a_knight_whose_first_skill_is_slash() {
    let pack = arena();
    assert_eq!((pack.roles[0].name.as_str(), pack.roles[0].skills[0]), ("knight", SkillId(1)));
    assert_eq!(pack.skill_named("slash").unwrap().id, SkillId(1));
}

#[test]
fn every_shape_is_a_body_and_an_attack_and_every_kind_of_window_is_used() {
    let pack = arena();
    let bodies: HashSet<_> = pack.roles.iter().map(|role| discriminant(&role.body)).collect();
    let attacks: HashSet<_> =
        pack.skills.iter().flat_map(|s| &s.hits).map(|hit| discriminant(&hit.place.shape)).collect();
    let effects: HashSet<_> = pack.skills.iter().flat_map(|s| &s.windows).map(|w| discriminant(&w.kind)).collect();
    assert_eq!((bodies.len(), attacks.len(), effects.len()), (4, 4, 5));
}

#[test]
fn every_players_role_fits_between_spawn_points_and_can_attack_and_defend() {
    let pack = arena();
    for role in pack.roles.iter().filter(|role| role.temper.is_none()) {
        let skills: Vec<_> = role.skills.iter().map(|&id| pack.skill(id).unwrap()).collect();
        let mut effects = skills.iter().flat_map(|skill| &skill.windows).map(|window| window.kind);
        assert!(role.body.half_extents().with_y(0.0).length() < 1.5, "{}", role.name);
        assert!(skills.iter().any(|skill| !skill.hits.is_empty()), "{}", role.name);
        assert!(effects.any(|effect| !matches!(effect, WindowKind::Pass | WindowKind::Armor)), "{}", role.name);
    }
}

#[test]
fn every_attack_that_an_order_starts_is_slow_enough_to_see_coming() {
    let pack = arena();
    let skills = pack.roles.iter().flat_map(|role| &role.skills).map(|&id| pack.skill(id).unwrap());
    for skill in skills.filter(|skill| skill.reach(&pack.rules).is_some()) {
        let startup = skill.active_frames().map(|frames| frames.from - 1).min().unwrap();
        assert!((12..=30).contains(&startup), "{}", skill.name);
    }
}

#[test]
fn no_monster_wakes_for_a_player_on_a_spawn_point() {
    let pack = arena();
    let markers = &pack.level.as_ref().unwrap().markers;
    assert!(!markers.is_empty() && markers.iter().all(|marker| Marker::names_a_spawn_point(&marker.name)));
    for spawner in &pack.spawners {
        let nearest = markers.iter().map(|marker| marker.pose.pos.distance(spawner.at.pos)).reduce(f32::min).unwrap();
        assert!(nearest > pack[spawner.role].temper.unwrap().aggro + 2.0, "{}", pack[spawner.role].name);
    }
}
