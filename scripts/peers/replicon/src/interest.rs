//! Who sees whom, from a grid. bevy_replicon is told only of the pairs that change.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use bevy_replicon::server::visibility::client_visibility::ClientVisibility;
use bevy_replicon::server::visibility::filters_mask::FilterBit;
use bevy_replicon::server::visibility::registry::FilterRegistry;
use bevy_replicon::shared::replication::registry::ReplicationRegistry;

use crate::pose::Pose;

/// Cells across the range of view.
const CELLS_IN_RANGE: f32 = 2.0;

#[derive(Resource)]
pub struct Interest {
    range: f32,
    bit: FilterBit,
    actors: Vec<Entity>,
    places: Vec<Vec2>,
    /// Row by row.
    cells: Vec<Vec<(usize, Vec2)>>,
}

/// What a client sees, by the actors' numbers.
#[derive(Component)]
pub struct View {
    own: usize,
    pub seen: Vec<usize>,
    is_seen: Vec<bool>,
}

impl Interest {
    /// Client `n` looks out from actor `n`.
    pub fn add_to(app: &mut App, range: f32, actors: &[Entity], clients: &[Entity]) {
        let world = app.world_mut();
        let bit = world.resource_scope(|world, mut filters: Mut<FilterRegistry>| {
            world.resource_scope(|world, mut registry: Mut<ReplicationRegistry>| {
                filters.register_scope::<Entity>(world, &mut registry, ScopeLifetime::WhileVisible)
            })
        });
        // As bevy_replicon does, a client starts out seeing everyone.
        for (own, &client) in clients.iter().enumerate() {
            let (seen, is_seen) = ((0..actors.len()).collect(), vec![true; actors.len()]);
            world.entity_mut(client).insert(View { own, seen, is_seen });
        }
        app.insert_resource(Self { range, bit, actors: actors.into(), places: Vec::new(), cells: Vec::new() })
            .add_systems(Update, update_views);
    }
}

fn update_views(
    mut interest: ResMut<Interest>,
    poses: Query<&Pose>,
    clients: Query<(&mut View, &mut ClientVisibility)>,
) {
    let Interest { range, bit, ref actors, ref mut places, ref mut cells } = *interest;
    places.clear();
    places.extend(poses.iter_many(actors).map(|pose| pose.place));

    let (low, high) = places.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), &at| (low.min(at), high.max(at)));
    let cell_of = |at: Vec2| ((at.clamp(low, high) - low) * (CELLS_IN_RANGE / range)).as_usizevec2();
    let size = cell_of(high) + 1;
    cells.resize_with(size.element_product(), Vec::new);
    cells.iter_mut().for_each(Vec::clear);
    for (actor, &at) in places.iter().enumerate() {
        let cell = cell_of(at);
        cells[cell.y * size.x + cell.x].push((actor, at));
    }

    for (view, mut visibility) in clients {
        let View { own, seen, is_seen } = view.into_inner();
        let eye = places[*own];
        let is_near = |at: Vec2| at.distance_squared(eye) <= range * range;
        for actor in seen.extract_if(.., |actor| !is_near(places[*actor])) {
            is_seen[actor] = false;
            visibility.set(actors[actor], bit, false);
        }
        let (first, last) = (cell_of(eye - range), cell_of(eye + range));
        for row in first.y..=last.y {
            for &(actor, at) in cells[row * size.x..][first.x..=last.x].iter().flatten() {
                if is_near(at) && !std::mem::replace(&mut is_seen[actor], true) {
                    seen.push(actor);
                    visibility.set(actors[actor], bit, true);
                }
            }
        }
    }
}
