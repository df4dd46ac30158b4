//! What one actor's skill does in one tick: its events, effects, projectiles and swings.

use hitframe_shared::geometry::{Carried, Posture};
use hitframe_shared::motion::Playing;
use hitframe_shared::{ActorId, SkillIndex};

use super::contacts::Scene;
use super::meeting::{Attack, Source, Swing};
use super::{Hits, Projectile};
use crate::World;

/// A timeline event that a skill has reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    /// Whose skill.
    pub actor: ActorId,
    /// Which skill.
    pub skill: SkillIndex,
    /// Its place in that skill's events.
    pub index: usize,
}

impl World {
    pub(super) fn play_timeline(&mut self, id: ActorId) {
        let (pack, truth) = (&*self.pack, &mut self.truth);
        let Some(actor) = truth.actors.get(id).filter(|actor| !actor.motor.is_frozen(truth.tick)) else { return };
        let Some(Playing { skill: index, elapsed, .. }) = actor.motor.playing() else { return };
        let (skill, stride) = (&pack[index], truth.history.stride(actor, truth.tick));
        let Hits { mounts, events, boons, contacts, watch, .. } = &mut self.hits;

        let begins = |frame| pack.rules.start_of(frame, elapsed);
        let reached = skill.events.iter().enumerate().filter(|(_, event)| begins(event.frame).is_some());
        events.extend(reached.map(|(place, _)| Event { actor: id, skill: index, index: place }));
        boons.extend(
            skill.effects.iter().filter(|(frame, _)| begins(*frame).is_some()).map(|&(_, effect)| (id, effect)),
        );
        for (row, shot) in (0..).zip(&skill.shots) {
            if let Some(time) = begins(shot.frame) {
                let fired = Projectile::fire(pack, actor, index, row, stride.at(pack, time), time);
                fired.into_iter().for_each(|fired| fired.join(&mut truth.projectiles, &mut truth.fired));
            }
        }

        let scene = Scene {
            pack,
            now: truth.tick,
            actors: &truth.actors,
            history: &truth.history,
            bodies: &self.bodies,
            slain: &self.slain,
            figures: &self.figures,
        };
        for (row, (hit, mount)) in (0..).zip(skill.hits.iter().zip(&mounts[usize::from(index.0)])) {
            let Some(span) = pack.rules.span(hit.frames, elapsed) else { continue };
            if !actor.ledger.has_ended(hit.swing) {
                let attack = Attack {
                    swing: Swing::of(actor, index, hit.swing),
                    source: Source::Actor { actor, frames: hit.frames, elapsed },
                    row,
                    blow: &hit.blow,
                    carried: Carried::in_window(mount, &hit.place, hit.frames, Posture::in_skill(index, elapsed)),
                    stride,
                };
                scene.sweep(&attack, span.start..span.end, &actor.ledger, contacts, watch.as_mut());
            }
        }
        if let Some(actor) = truth.actors.get_mut(id).filter(|_| !contacts.is_empty()) {
            self.hits.keep_contacts_that_count(&mut actor.ledger, |_| false);
        }
    }
}
