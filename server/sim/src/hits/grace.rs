//! Holds a hit on a lagging actor, for a defence that was in time on its screen and is still on its way.

use glam::{Vec2, Vec3Swizzles};
use hitframe_shared::motion::Activity;
use hitframe_shared::pack::{Blow, Pack, Rules};
use hitframe_shared::{ActorId, PartIndex, Tick, Verdict, VerdictKind};
use serde::{Deserialize, Serialize};

use super::Contact;
use super::defence::{Defence, defence};
use super::waiting::is_worth_waiting;
use crate::World;
use crate::actor::Actor;

/// The touches that have no verdict yet, oldest first. Their ledgers have them as landed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct HeldTouches(Vec<HeldTouch>);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct HeldTouch {
    /// What it would have been with no grace.
    contact: Contact,
    /// The last tick in which a defence counts.
    until: Tick,
    /// Where the attacker stood, unless it was a projectile.
    origin: Option<Vec2>,
}

impl HeldTouches {
    /// `actor` has been put somewhere else, or given a new life, and nothing follows it there.
    pub fn lose_track_of(&mut self, actor: ActorId) {
        self.0.retain_mut(|HeldTouch { contact, .. }| {
            contact.reaches_attacker &= contact.verdict.attacker != actor;
            contact.verdict.target != actor
        });
    }

    /// Keeps those whose skill is unchanged.
    pub fn reload(&mut self, old: &Pack, new: &Pack) {
        self.0.retain_mut(|HeldTouch { contact: Contact { verdict, .. }, .. }| {
            let place = new.part_names.iter().position(|name| name == old.part_name(verdict.part));
            verdict.part = PartIndex(place.map_or(0, |place| place as u16 + 1));
            new.same_skill(old, verdict.skill).map(|skill| verdict.skill = skill).is_some()
        });
    }
}

/// With one more, since a touch can come at any time in its tick.
fn ticks_of_grace(rules: &Rules, target: &Actor) -> u32 {
    let ms = target.lag_ms.min(rules.defence_grace_ms.min(rules.max_rewind_ms) as f32);
    (f64::from(ms) * f64::from(rules.tick_rate) / 1_000.0).ceil() as u32 + u32::from(ms > 0.0)
}

impl Contact {
    /// The blow of its row, before any defence.
    fn whole_blow<'a>(&self, pack: &'a Pack) -> &'a Blow {
        let (skill, row) = (&pack[self.verdict.skill], usize::from(self.row));
        skill.hits.get(row).map_or_else(|| &skill.shots[row - skill.hits.len()].blow, |hit| &hit.blow)
    }
}

impl World {
    /// Takes the hits that must wait out of this tick's results.
    pub(super) fn hold_new_touches(&mut self) {
        let (pack, truth, watch) = (&*self.pack, &mut self.truth, &mut self.hits.watch);
        if pack.rules.defence_grace_ms == 0 {
            return;
        }
        self.hits.results.retain(|&contact| {
            let verdict = &contact.verdict;
            let is_new_hit = verdict.kind.landed() && verdict.held_ticks == 0;
            let Some(target) = truth.actors.get(verdict.target).filter(|_| is_new_hit) else { return true };
            let (now, attacker) = (truth.tick, truth.actors.get(verdict.attacker));
            let until = now.after(ticks_of_grace(&pack.rules, target));
            let waits = is_worth_waiting(pack, verdict, contact.whole_blow(pack), attacker, target, now..until);
            if waits {
                let origin = attacker.filter(|_| !verdict.projectile).map(|attacker| attacker.motor.pose().pos.xz());
                truth.held.0.push(HeldTouch { contact, until, origin });
                watch.iter_mut().for_each(|watch| watch.near_misses.touched(verdict));
            }
            !waits
        });
    }

    /// Adds to this tick's results the held touches that are defended, or can wait no longer.
    pub(super) fn settle_held_touches(&mut self) {
        let mut held = std::mem::take(&mut self.truth.held);
        held.0.retain(|&touch| self.waits_on(touch));
        self.truth.held = held;
    }

    fn waits_on(&mut self, HeldTouch { contact, until, origin }: HeldTouch) -> bool {
        let (pack, now, touch) = (&*self.pack, self.truth.tick, contact.verdict);
        let Some(target) = self.actor(touch.target) else { return false };
        let (attacker, whole) = (self.actor(touch.attacker), contact.whole_blow(pack));
        // The target has moved on since, and on its screen the blow comes from where the attacker then stood.
        let (seen, facing) =
            (origin.map(|origin| origin - target.motor.pose().pos.xz()), target.motor.turn().forward());
        let towards = seen.filter(|&seen| facing.dot(seen) > 0.0).unwrap_or(-contact.away);
        let (kind, blow) = match defence(pack, target, now, 0.0, towards, whole.beats) {
            _ if target.motor.is_dead() => Defence::Death.outcome(pack, target, whole, 1.0),
            Defence::None | Defence::Armor if is_worth_waiting(pack, &touch, whole, attacker, target, now..until) => {
                return true;
            }
            Defence::None => (touch.kind, contact.blow),
            Defence::Armor => Defence::Armor.outcome(pack, target, &contact.blow, 1.0),
            met => met.outcome(pack, target, whole, 1.0),
        };
        // A stun would lift one who is down, and free one who is held.
        let can_reel = |actor: &Actor| {
            !matches!(actor.motor.activity(), Activity::Down(_) | Activity::Held { .. } | Activity::Dead)
        };
        let feels_it = |actor: &Actor| actor.still_plays(&touch) || (kind == VerdictKind::Parried && can_reel(actor));
        let held_ticks = now.since(touch.tick) as u32;
        self.hits.results.push(Contact {
            time: contact.time - held_ticks as f32,
            verdict: Verdict { tick: now, kind, damage: blow.damage, held_ticks, ..touch },
            blow,
            reaches_attacker: contact.reaches_attacker && attacker.is_some_and(feels_it),
            ..contact
        });
        if !kind.landed() {
            self.take_back(&Verdict { kind, ..touch });
        }
        false
    }

    /// Tells the swing or the projectile, if it goes on, that what it took for a hit was `defended`.
    fn take_back(&mut self, defended: &Verdict) {
        if defended.projectile {
            self.truth.projectiles.retain_mut(|flying| flying.flies_on_after(defended));
        } else if let Some(attacker) = self.truth.actors.get_mut(defended.attacker)
            && attacker.still_plays(defended)
        {
            attacker.ledger.amend(defended);
        }
    }
}
