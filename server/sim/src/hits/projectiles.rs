//! Attack shapes that have left their actor.

use glam::{Vec3, Vec3Swizzles};
use hitframe_shared::geometry::{Carried, Posture};
use hitframe_shared::limits::{MAX_PROJECTILES, WORLD_EXTENT};
use hitframe_shared::motion::Stride;
use hitframe_shared::pack::{Pack, Shot};
use hitframe_shared::{ActorId, Pose, SkillIndex, Turn, Verdict, VerdictKind, yaw_of};
use serde::{Deserialize, Serialize};

use super::contacts::Scene;
use super::meeting::{Attack, Source, Swing};
use super::{Contact, Ledger};
use crate::actor::Actor;
use crate::{World, sight};

/// How far a straight piece of a falling projectile's path may be from the curve, in metres.
const SAG: f32 = 0.001;

/// A projectile in the air.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Projectile {
    /// Counts up, and wraps.
    pub id: u32,
    /// The skill that fired it.
    pub skill: SkillIndex,
    pub(super) swing: Swing,
    row: u16,
    muzzle: Vec3,
    first_velocity: Vec3,
    /// The time in its first tick at which it set off.
    start: f32,
    /// The ticks that it has flown in.
    ticks: u32,
    hits: u32,
    ledger: Ledger,
}

impl Projectile {
    /// Nothing if the muzzle is behind a wall.
    pub(super) fn fire(
        pack: &Pack,
        actor: &Actor,
        skill: SkillIndex,
        row: u16,
        pose: Pose,
        start: f32,
    ) -> Option<Self> {
        let shot = &pack[skill].shots[usize::from(row)];
        let muzzle = pose.pos + Turn::new(pose.yaw).apply(shot.muzzle);
        let (swing, first_velocity) = (Swing::of(actor, skill, shot.swing), shot.velocity(pose.yaw, actor.pitch));
        let (id, ticks, hits, ledger) = Default::default();
        let is_clear = sight::obstruction(pack, pack.centre(actor.motor.role(), pose.pos), muzzle).is_none();
        is_clear.then_some(Self { id, skill, swing, row, muzzle, first_velocity, start, ticks, hits, ledger })
    }

    pub(super) fn join(self, flying: &mut Vec<Self>, fired: &mut u32) {
        if flying.len() < MAX_PROJECTILES {
            *fired = fired.wrapping_add(1);
            flying.push(Self { id: *fired, ..self });
        }
    }

    /// Who fired it. That actor may have left.
    pub fn owner(&self) -> ActorId {
        self.swing.attacker
    }

    /// Its place among its skill's projectiles, and the ticks that it has flown in.
    pub fn row_and_ticks(&self) -> (u16, u32) {
        (self.row, self.ticks)
    }

    /// Its row of the timeline.
    pub fn shot<'a>(&self, pack: &'a Pack) -> &'a Shot {
        &pack[self.skill].shots[usize::from(self.row)]
    }

    /// Its centre after the last tick.
    pub fn position(&self, pack: &Pack) -> Vec3 {
        self.at(pack, 0.0)
    }

    /// Its velocity after the last tick.
    pub fn velocity(&self, pack: &Pack) -> Vec3 {
        self.first_velocity - Vec3::Y * self.shot(pack).gravity * self.seconds(pack, 0.0)
    }

    fn seconds(&self, pack: &Pack, time: f32) -> f32 {
        (self.ticks as f32 + time - self.start) * pack.rules.tick_seconds()
    }

    fn at(&self, pack: &Pack, time: f32) -> Vec3 {
        let seconds = self.seconds(pack, time);
        self.muzzle + (self.first_velocity - Vec3::Y * self.shot(pack).gravity * seconds / 2.0) * seconds
    }

    /// Takes back a held hit that was `defended`, if it was its own.
    pub(super) fn flies_on_after(&mut self, defended: &Verdict) -> bool {
        let Swing { attacker, skill_started, number, .. } = self.swing;
        if (attacker, skill_started, number) != (defended.attacker, defended.skill_started, defended.swing) {
            return true;
        }
        self.hits = self.hits.saturating_sub(1);
        self.ledger.amend(defended);
        defended.kind == VerdictKind::Dodged
    }

    /// Counts a contact, and says whether that is the end of it.
    fn is_stopped_by(hits: &mut u32, shot: &Shot, contact: &Contact) -> bool {
        *hits += u32::from(contact.verdict.kind.landed());
        *hits > shot.pierce || matches!(contact.verdict.kind, VerdictKind::Parried | VerdictKind::Blocked)
    }
}

impl World {
    pub(super) fn fly_projectiles(&mut self) {
        let (pack, truth, hits) = (&*self.pack, &mut self.truth, &mut self.hits);
        let scene = Scene {
            pack,
            now: truth.tick,
            actors: &truth.actors,
            history: &truth.history,
            bodies: &self.bodies,
            slain: &self.slain,
            figures: &self.figures,
        };
        truth.projectiles.retain_mut(|flying| {
            let (shot, row) = (flying.shot(pack), pack[flying.skill].hits.len() + usize::from(flying.row));
            let rate = pack.rules.tick_rate as f32;
            let piece = (8.0 * SAG / shot.gravity).sqrt() * rate;
            let mut start = if flying.ticks == 0 { flying.start } else { 0.0 };
            let mut end = (shot.seconds() - flying.seconds(pack, 0.0)) * rate;
            let direction = flying.first_velocity.xz();
            while start < end.min(1.0) {
                let until = end.min(1.0).min(start + piece);
                let (from, to) = (flying.at(pack, start), flying.at(pack, until));
                if let Some(share) = sight::obstruction(pack, from, to) {
                    end = start + (until - start) * share;
                }
                // The line through this piece, as a whole tick.
                let line = |time: f32| Pose {
                    pos: from + (to - from) * ((time - start) / (until - start)),
                    yaw: yaw_of(direction),
                };
                let attack = Attack {
                    swing: Swing { skill: flying.skill, ..flying.swing },
                    source: Source::Projectile { frame: shot.frame, direction },
                    row: row as u16,
                    blow: &shot.blow,
                    carried: Carried::on_bone(&hits.mounts[usize::from(flying.skill.0)][row], None, Posture::default()),
                    stride: &Stride::straight(line(0.0), line(1.0)),
                };
                scene.sweep(&attack, start..until.min(end), &flying.ledger, &mut hits.contacts, hits.watch.as_mut());
                start = until;
            }
            let stopped = hits.keep_contacts_that_count(&mut flying.ledger, |contact| {
                Projectile::is_stopped_by(&mut flying.hits, shot, contact)
            });
            flying.ticks += 1;
            !stopped && end > 1.0 && flying.position(pack).abs().max_element() <= WORLD_EXTENT
        });
    }
}
