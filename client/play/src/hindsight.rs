//! Works out what the SDK does not say: where a hit was, who killed whom, and which skills are cooling down.

use std::collections::{BTreeMap, VecDeque};

use hitframe_client::{Event, VerdictNotice};
use hitframe_shared::{ActorId, SkillIndex, VerdictKind};

use crate::moment::{Happening, Moment};

/// A death this many seconds after a hit is put down to that hit.
const BLAME_SECONDS: f64 = 0.5;

#[derive(Debug, Default)]
pub struct Hindsight {
    /// Verdicts arrive before the picture reaches their tick.
    early: VecDeque<VerdictNotice>,
    /// The living, each with its last attacker and the time of that hit.
    living: BTreeMap<ActorId, Option<(ActorId, f64)>>,
    ready_at: BTreeMap<SkillIndex, f64>,
}

impl Hindsight {
    /// Also fills in the moment's cooldowns.
    pub fn review(&mut self, moment: &mut Moment, tick: f64, events: impl Iterator<Item = Event>) -> Vec<Happening> {
        let (now, mut happenings) = (tick / f64::from(moment.pack.rules.tick_rate), Vec::new());
        self.early
            .extend(events.filter_map(|event| if let Event::Verdict(notice) = event { Some(notice) } else { None }));
        while let Some(notice) = self.early.pop_front_if(|notice| notice.tick as f64 - 1.0 <= tick) {
            let (attacker, damage) = (notice.attacker.into(), notice.damage);
            let Some((kind, target)) = VerdictKind::named(&notice.verdict).zip(moment.fighter(notice.target.into()))
            else {
                continue;
            };
            happenings.push(Happening::Touch {
                attacker,
                target: target.id,
                kind,
                damage,
                at: moment.point_on(target, 0.65),
            });
            if damage > 0 {
                self.living.entry(target.id).and_modify(|blame| *blame = Some((attacker, now)));
            }
        }

        let before = std::mem::take(&mut self.living);
        for fighter in moment.everyone() {
            let blame = before.get(&fighter.id).map(|blame| blame.filter(|&(_, then)| now - then < BLAME_SECONDS));
            if fighter.is_alive() {
                self.living.insert(fighter.id, blame.flatten());
            } else if let Some(blame) = blame {
                happenings.push(Happening::Death { actor: fighter.id, killer: blame.map(|(killer, _)| killer) });
            }
        }

        if let Some(skill) = moment.me.skill {
            let cooldown = f64::from(moment.pack[skill].cooldown_frames) / f64::from(moment.pack.rules.frame_rate);
            self.ready_at.insert(skill, now - f64::from(moment.me.seconds) + cooldown);
        }
        self.ready_at.retain(|_, &mut ready| ready > now && before.contains_key(&moment.me.id));
        moment.cooldowns = self.ready_at.iter().map(|(&skill, ready)| (skill, (ready - now) as f32)).collect();
        happenings
    }
}
