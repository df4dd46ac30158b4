//! Turns contacts into verdicts, damage, stuns, pushes and deaths.

use glam::Vec2;
use hitframe_shared::motion::Activity;
use hitframe_shared::{ActorId, VerdictKind};

use super::Hits;
use crate::World;

impl World {
    /// Goes through one attacker's contacts in the order in which they happened, and keeps those that its swings can
    /// still give. Only its own ledger changes, so no other attacker's test can tell.
    pub(super) fn keep_contacts_that_count(&mut self, id: ActorId) {
        let Hits { contacts, results, .. } = &mut self.hits;
        let Some(attacker) = self.truth.actors.get_mut(id) else { return };
        contacts.sort_unstable_by(|a, b| {
            let rest = |contact: &super::Contact| (contact.verdict.swing, contact.verdict.target, contact.row);
            a.time.total_cmp(&b.time).then_with(|| rest(a).cmp(&rest(b)))
        });
        let mut ended: Option<f32> = None;
        for contact in contacts.drain(..) {
            let verdict = contact.verdict;
            let too_late = ended.is_some_and(|time| contact.time > time) && attacker.ledger.is_parried(verdict.swing);
            if !too_late && attacker.ledger.enter(verdict.swing, verdict.target, verdict.kind) {
                ended = ended.or((verdict.kind == VerdictKind::Parried).then_some(contact.time));
                results.push(contact);
            }
        }
    }

    /// Damage adds up, the longest stun wins and pushes add up, so the order of the results does not matter.
    pub(super) fn apply_results(&mut self) {
        let (rules, now, actors) = (&self.pack.rules, self.truth.tick, &mut self.truth.actors);
        for result in &self.hits.results {
            let verdict = result.verdict;
            self.hits.verdicts.push(verdict);
            let sufferer = if verdict.kind == VerdictKind::Parried { verdict.attacker } else { verdict.target };
            let Some(actor) = actors.get_mut(sufferer) else { continue };
            actor.hp = (actor.hp - verdict.damage).max(0);
            actor.motor.stun(now, rules.ticks_for_frames(result.stun_frames));
            if actor.hp == 0 && actor.motor.activity() != Activity::Dead {
                actor.motor.die(now);
                if rules.respawn {
                    self.truth.returning.push_back((now.after(rules.ticks_for_ms(rules.respawn_ms).max(1)), actor.id));
                }
            }
        }
        // A push takes its time from the stun, so it waits until every stun is in.
        for result in self.hits.results.iter().filter(|result| result.push != Vec2::ZERO) {
            if let Some(target) = actors.get_mut(result.verdict.target) {
                target.motor.knock_back(rules, now, result.push);
            }
        }
    }
}
