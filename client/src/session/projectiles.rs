//! The projectiles in view, between updates.

use std::collections::BTreeMap;

use hitframe_shared::wire::Projectile;

use super::{Catalogue, ProjectilePicture};

#[derive(Clone, Debug, Default)]
pub struct Projectiles(BTreeMap<u32, Flight>);

#[derive(Clone, Debug)]
struct Flight {
    /// The ticks of the first and the latest update that listed it.
    heard: (f64, f64),
    latest: ProjectilePicture,
}

impl Projectiles {
    pub fn hear(&mut self, tick: u64, listed: Vec<Projectile>, catalogue: &Catalogue) {
        let tick = tick as f64;
        for Projectile { id, owner, name, position, velocity, .. } in listed {
            let (position, velocity) = (position.unwrap_or_default().into(), velocity.unwrap_or_default().into());
            let latest = ProjectilePicture { id, owner: owner.into(), name: name.into(), position, velocity };
            let (first, last) = self.0.get(&id).map_or((tick, tick), |flight| flight.heard);
            if tick >= last {
                self.0.insert(id, Flight { heard: (first, tick), latest });
            }
        }
        self.0.retain(|_, flight| flight.heard.1 + f64::from(catalogue.tick_rate) > tick);
    }

    /// It was fired and it ended somewhere between two updates, so it is shown for half of each gap.
    pub fn draw(&self, tick: f64, catalogue: &Catalogue) -> Vec<ProjectilePicture> {
        let margin = f64::from(catalogue.ticks_per_update()) / 2.0;
        let flying =
            self.0.values().filter(|flight| (flight.heard.0 - margin..=flight.heard.1 + margin).contains(&tick));
        let pictures = flying.map(|Flight { heard, latest }| {
            let seconds = ((tick - heard.1) / f64::from(catalogue.tick_rate)) as f32;
            ProjectilePicture { position: latest.position + latest.velocity * seconds, ..latest.clone() }
        });
        pictures.collect()
    }
}
