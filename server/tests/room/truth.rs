//! Where everyone truly was, to hold pictures against.

use std::collections::BTreeMap;

use hitframe_client::Picture;
use hitframe_shared::{ActorId, Pose};

use crate::rig::Rig;

/// By tick and actor: the pose after it, and the tick of the last jump.
#[derive(Default)]
pub struct Truth(BTreeMap<(u64, ActorId), (Pose, u64)>);

impl Truth {
    pub fn note(&mut self, rig: &Rig) {
        let world = rig.room.world();
        self.0.extend(world.actors().map(|it| ((world.tick().0, it.id), (it.motor.pose(), it.placed.0))));
    }

    /// How far each other actor in `picture` is from where it was at that moment.
    pub fn errors(&self, picture: &Picture) -> Vec<f32> {
        let (tick, share) = (picture.tick as u64, picture.tick.fract() as f32);
        let errors = picture.actors.iter().filter(|actor| actor.id != picture.me).filter_map(|actor| {
            let (from, to) = (self.0.get(&(tick, actor.id))?, self.0.get(&(tick + 1, actor.id))?);
            (from.1 == to.1).then(|| from.0.lerp(to.0, share).pos.distance(actor.pose.pos))
        });
        errors.collect()
    }

    /// Runs so many beats, and returns the errors of each picture of `seat`.
    pub fn watch(&mut self, rig: &mut Rig, seat: usize, beats: usize) -> Vec<f32> {
        let mut errors = Vec::new();
        for _ in 0..beats {
            rig.run(1);
            self.note(rig);
            errors.extend(self.errors(&rig.draw(seat)));
        }
        errors
    }
}

pub fn worst(errors: &[f32]) -> f32 {
    assert!(!errors.is_empty());
    errors.iter().copied().fold(0.0, f32::max)
}

/// The share that is within 2 cm.
pub fn share_true(errors: &[f32]) -> f64 {
    errors.iter().filter(|&&error| error < 0.02).count() as f64 / errors.len() as f64
}
