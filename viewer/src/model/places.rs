//! Where players and monsters come from.

use std::sync::Arc;

use hitframe_shared::Pose;
use hitframe_shared::pack::Pack;

use super::{Cutaway, Lens};

/// Of each kind, so that a redraw does not grow with the level.
const MAX_PLACES: usize = 1_000;

pub struct Place {
    pub pose: Pose,
    /// What it makes, if it is a spawner. Left out: it is a spawn point.
    pub spawns: Option<String>,
}

/// A level may have a million markers, so they are sifted once for each pack.
#[derive(Default)]
pub struct Places {
    pack: Arc<Pack>,
    places: Vec<Place>,
}

impl Places {
    pub fn update(&mut self, pack: &Arc<Pack>) {
        if Arc::ptr_eq(&self.pack, pack) {
            return;
        }
        let spawners = pack.spawners.iter().take(MAX_PLACES).filter_map(|spawner| {
            let role = pack.roles.get(usize::from(spawner.role.0))?;
            Some(Place { pose: spawner.at, spawns: Some(format!("{} × {}", spawner.count, role.name)) })
        });
        let points = pack.level.iter().flat_map(|level| level.spawn_points()).take(MAX_PLACES);
        let points = points.map(|marker| Place { pose: marker.pose, spawns: None });
        *self = Self { pack: pack.clone(), places: spawners.chain(points).collect() };
    }

    pub fn in_view<'a>(&'a self, lens: Lens, cutaway: &'a Cutaway) -> impl Iterator<Item = &'a Place> {
        self.places.iter().filter(move |place| lens.sees(place.pose.pos, 1.0) && !cutaway.removes(place.pose.pos))
    }
}
