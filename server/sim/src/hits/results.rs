//! Turns contacts into verdicts, damage, stuns, pushes, grabs and deaths. The order of the actors changes none of them.

use glam::Vec3;
use hitframe_shared::limits::MAX_HP;
use hitframe_shared::motion::{Activity, Gauge, Impact};
use hitframe_shared::{Turn, Verdict, VerdictKind};

use super::{Contact, Hits, Ledger};
use crate::World;

/// The longest that a grab with no `stun` holds.
const LONGEST_HOLD_MS: u32 = 10_000;

impl Hits {
    /// Goes through one attacker's or projectile's contacts in the order in which they happened, and keeps those that
    /// its swings can still give, up to one that `stops` it. Only its own ledger changes, so no other test can tell.
    pub(super) fn keep_contacts_that_count(
        &mut self,
        ledger: &mut Ledger,
        mut stops: impl FnMut(&Contact) -> bool,
    ) -> bool {
        self.contacts.sort_unstable_by(|a, b| {
            let rest = |contact: &Contact| (contact.verdict.swing, contact.verdict.target, contact.row);
            a.time.total_cmp(&b.time).then_with(|| rest(a).cmp(&rest(b)))
        });
        let mut ended: Option<f32> = None;
        for contact in self.contacts.drain(..) {
            let Verdict { swing, target, kind, .. } = contact.verdict;
            // All who are touched at the very moment of a parry are hit, but a grab takes only one.
            let too_late = ended.is_some_and(|time| contact.time > time || kind == VerdictKind::Grabbed)
                && ledger.has_ended(swing);
            if !too_late && ledger.enter(swing, target, kind) {
                ended = ended.or(matches!(kind, VerdictKind::Parried | VerdictKind::Grabbed).then_some(contact.time));
                self.results.push(contact);
                if stops(&contact) {
                    return true;
                }
            }
        }
        false
    }
}

impl World {
    pub(super) fn apply_results(&mut self) {
        let mut results = std::mem::take(&mut self.hits.results);
        self.wear_guards(&mut results);
        self.consult(|rules, world| {
            let wounds =
                |kind: VerdictKind| kind.landed() || matches!(kind, VerdictKind::Blocked | VerdictKind::GuardBroken);
            for result in results.iter_mut().filter(|result| wounds(result.verdict.kind)) {
                result.verdict.damage = rules.damage(world, &result.verdict).clamp(0, MAX_HP);
            }
        });
        for Contact { verdict, .. } in &results {
            let _ = self.hurt(verdict.target, verdict.damage, Some(verdict.attacker));
        }
        self.throw_off(&results);
        self.take_hold(&mut results);
        for &Contact { verdict, blow, .. } in &results {
            self.hits.verdicts.push(verdict);
            if let Some(attacker) = self.truth.actors.get_mut(verdict.attacker).filter(|_| verdict.kind.landed()) {
                attacker.motor.note_landed(verdict.skill_started, verdict.held_ticks);
            }
            if !matches!(verdict.kind, VerdictKind::Occluded | VerdictKind::TooLate) {
                self.provoke(verdict.target, verdict.attacker);
            }
            blow.effect.into_iter().for_each(|effect| self.afflict(verdict.target, effect, Some(verdict.attacker)));
        }
        while let Some((actor, effect)) = self.hits.boons.pop() {
            self.afflict(actor, effect, Some(actor));
        }
        self.hits.results = results;
    }

    /// Every blocked swing of the tick wears the guard down first, and then all of them have broken it or none has.
    fn wear_guards(&mut self, results: &mut [Contact]) {
        let (pack, now, actors) = (&*self.pack, self.truth.tick, &mut self.truth.actors);
        let wears = |result: &Contact| result.verdict.kind == VerdictKind::Blocked && result.blow.guard_damage > 0;
        for result in results.iter().filter(|result| wears(result)) {
            let Some(target) = actors.get_mut(result.verdict.target) else { continue };
            if let Some(pool) = pack[target.motor.role()].guard {
                target.guard.spend(pool, &pack.rules, now, result.blow.guard_damage as f32);
            }
        }
        for result in results.iter_mut().filter(|result| wears(result)) {
            if self.actor(result.verdict.target).and_then(|target| self.guard(target)) == Some(0.0) {
                (result.verdict.kind, result.blow.block_stun_frames) = (VerdictKind::GuardBroken, 0);
            }
        }
    }

    /// Pushes add up, and of all else the most wins.
    fn throw_off(&mut self, results: &[Contact]) {
        let (rules, impacts) = (&self.pack.rules, &mut self.hits.impacts);
        for Contact { verdict, blow, away, reaches_attacker, .. } in results {
            let (stun, down) =
                (rules.ticks_for_frames(blow.stun_frames), rules.ticks_for_frames(blow.knockdown_frames));
            let impact = Impact { stun, launch: blow.launch, down, push: away * blow.knockback };
            match verdict.kind {
                VerdictKind::GuardBroken => {
                    self.truth
                        .actors
                        .get_mut(verdict.target)
                        .into_iter()
                        .for_each(|target| target.guard = Gauge::default());
                    impacts.push((verdict.target, Impact { stun: stun.max(1), ..impact }));
                }
                _ if impact == Impact::default() => {}
                VerdictKind::Hit => impacts.push((verdict.target, impact)),
                VerdictKind::Parried if *reaches_attacker => impacts.push((verdict.attacker, impact)),
                _ => {}
            }
        }
        impacts.sort_unstable_by_key(|(id, impact)| (*id, impact.push.to_array().map(f32::to_bits)));
        for on_one in impacts.chunk_by(|a, b| a.0 == b.0) {
            let sum = on_one.iter().fold(Impact::default(), |sum, (_, one)| Impact {
                stun: sum.stun.max(one.stun),
                launch: sum.launch.max(one.launch),
                down: sum.down.max(one.down),
                push: sum.push + one.push,
            });
            if let Some(actor) = self.truth.actors.get_mut(on_one[0].0) {
                actor.motor.reel(rules, self.truth.tick, sum);
            }
        }
    }

    /// A grab holds unless its attacker was thrown off or grabbed in this tick too, or its target has another holder.
    fn take_hold(&mut self, results: &mut [Contact]) {
        let (rules, now) = (&self.pack.rules, self.truth.tick);
        for index in 0..results.len() {
            let Contact { verdict: Verdict { attacker, target, .. }, blow, time, reaches_attacker, .. } =
                results[index];
            let Some(grab) = blow.grab else { continue };
            let mut rivals = results.iter().filter(|other| {
                other.blow.grab.is_some() && other.reaches_attacker && other.verdict.attacker != attacker
            });
            let is_beaten = rivals.any(|other| {
                other.verdict.target == attacker || (other.verdict.target == target && other.time <= time)
            });
            let holder = self
                .actor(attacker)
                .filter(|holder| holder.motor.playing().is_some() && reaches_attacker && !is_beaten);
            let holder = holder.map(|holder| holder.motor.pose());
            let target = self.truth.actors.get_mut(target);
            match holder
                .zip(target.filter(|target| !matches!(target.motor.activity(), Activity::Held { .. } | Activity::Dead)))
            {
                Some((holder, target)) => {
                    let caught: Vec3 = Turn::new(-holder.yaw).apply(target.motor.pose().pos - holder.pos).with_y(0.0);
                    let ticks = if blow.stun_frames > 0 {
                        rules.ticks_for_frames(blow.stun_frames)
                    } else {
                        rules.ticks_for_ms(LONGEST_HOLD_MS)
                    };
                    target.motor.seize(now, attacker, grab.hold.unwrap_or(caught), ticks);
                    self.busy.push(target.id);
                    self.truth.actors.get_mut(attacker).into_iter().for_each(|holder| holder.motor.note_grip(true));
                }
                None => results[index].verdict.kind = VerdictKind::Hit,
            }
        }
    }

    /// Moves each clip player on, starts the hit-stops, and has grabs pull or let go.
    pub(super) fn finish_activities(&mut self) {
        let (pack, now, actors) = (&*self.pack, self.truth.tick, &mut self.truth.actors);
        let mut any_held = false;
        for &id in &self.busy {
            if let Some(actor) = actors.get_mut(id) {
                actor.motor.finish_tick(pack, now);
                actor.motor.note_grip(false);
                any_held |= matches!(actor.motor.activity(), Activity::Held { .. });
            }
        }
        for Contact { verdict, blow, reaches_attacker, .. } in &self.hits.results {
            let of_attacker = if *reaches_attacker { blow.hitstop_frames } else { 0 };
            for (id, frames) in
                [(verdict.attacker, of_attacker), (verdict.target, blow.hitstop_frames + blow.block_stun_frames)]
            {
                if frames > 0
                    && let Some(actor) = actors.get_mut(id)
                {
                    actor.motor.freeze(now, pack.rules.ticks_for_frames(frames));
                }
            }
        }
        for &id in self.busy.iter().filter(|_| any_held) {
            let Some(Activity::Held { by, .. }) = actors.get(id).map(|actor| actor.motor.activity()) else { continue };
            let holder =
                actors.get(by).filter(|holder| holder.motor.playing().is_some()).map(|holder| holder.motor.pose());
            actors.get_mut(id).into_iter().for_each(|held| held.motor.drag(&pack.rules, now, holder));
            actors.get_mut(by).into_iter().for_each(|holder| holder.motor.note_grip(true));
        }
    }
}
