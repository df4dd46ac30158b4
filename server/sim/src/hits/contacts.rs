//! Sweeps one attacker's shapes through the bodies around it.

use std::ops::Range;

use glam::Vec3Swizzles;
use hitframe_shared::geometry::{Circle, Mount, Sweep, nearest_point};
use hitframe_shared::motion::{Playing, Stride};
use hitframe_shared::pack::{HitWindow, Pack};
use hitframe_shared::{ActorId, Pose, Tick, Verdict, VerdictKind};

use super::defence::{Defence, defence};
use super::near_misses::NEAR;
use super::{Contact, Hits, Tested};
use crate::World;
use crate::actor::Actor;
use crate::history::{Rewind, Trail};

/// Keeps the broad phase from dropping a touch that the narrow phase would count.
const MARGIN: f32 = 0.005;

impl World {
    /// Fills `hits.contacts` with all that the actor's open windows touch in this tick.
    pub(super) fn find_contacts(&mut self, id: ActorId) {
        let (pack, truth) = (&*self.pack, &self.truth);
        let Hits { mounts, tested, rewound, contacts, near_misses, .. } = &mut self.hits;
        let Some((attacker, playing)) = truth.actors.get(id).and_then(|actor| Some((actor, actor.motor.playing()?)))
        else {
            return;
        };
        let mut near_misses = near_misses.as_mut().filter(|misses| misses.saw_start_of(attacker));
        let rows = pack[playing.skill].hits.iter().zip(&mounts[usize::from(playing.skill.0)]);
        for (row, (hit, mount)) in (0..).zip(rows) {
            let Some(span) = pack.rules.span(hit.frames, playing.elapsed) else { continue };
            if attacker.ledger.is_parried(hit.swing) {
                continue;
            }
            let stride = truth.history.stride(attacker, truth.tick);
            let attack = Attack { pack, now: truth.tick, attacker, playing, row, hit, mount, stride };
            let rewind = Rewind::new(&pack.rules, attacker.rewind_ms);
            let slack = truth.history.reach(truth.tick, rewind) + if near_misses.is_some() { NEAR } else { MARGIN };
            let mut start = span.start;
            while start < span.end {
                let time = start..stride.corner_after(pack, start).min(span.end);
                let sweep = attack.sweep(time.clone());
                let circle = sweep.circle();
                self.bodies.near(Circle { radius: circle.radius + slack, ..circle }, Some(id), |body| {
                    let Some(target) = truth.actors.get(body.id) else { return };
                    let trail = truth.history.trail(target, truth.tick, rewind);
                    let meeting =
                        Meeting { attack: &attack, target, body: &self.roles[usize::from(body.role.0)].mount, trail };
                    let earlier = attacker.ledger.verdict(hit.swing, target.id);
                    if earlier.is_none_or(|kind| kind == VerdictKind::Dodged) {
                        meeting.find_touches(time.clone(), contacts);
                    }
                    if let Some(near_misses) = &mut near_misses {
                        if earlier.is_none() {
                            near_misses
                                .note(attacker, hit.swing, target.id, |within| meeting.find_miss(time.clone(), within));
                        }
                        if attacker.rewind_ms > 0.0 {
                            rewound.extend(
                                meeting
                                    .pieces(time.clone())
                                    .last()
                                    .map(|piece| (tested.len(), target.id, piece.body.to)),
                            );
                        }
                    }
                });
                tested.push(Tested { attacker: id, skill: playing.skill, row, from: sweep.from, to: sweep.to });
                start = time.end;
            }
        }
    }
}

/// One open `hit` row in one tick.
struct Attack<'a> {
    pack: &'a Pack,
    now: Tick,
    attacker: &'a Actor,
    playing: Playing,
    row: u16,
    hit: &'a HitWindow,
    mount: &'a Mount,
    stride: Stride,
}

impl Attack<'_> {
    #[inline]
    fn sweep(&self, time: Range<f32>) -> Sweep<'_> {
        Sweep { mount: self.mount, from: self.pose(time.start), to: self.pose(time.end) }
    }

    #[inline]
    fn pose(&self, time: f32) -> Pose {
        let pose = self.stride.at(self.pack, time);
        Pose { yaw: pose.yaw + self.hit.arc_at(|| self.pack.rules.frame_time(self.playing.elapsed, time)), ..pose }
    }
}

/// An attack and one body that it may touch.
struct Meeting<'a> {
    attack: &'a Attack<'a>,
    target: &'a Actor,
    body: &'a Mount,
    trail: Trail,
}

/// A stretch of the tick in which both move steadily.
struct Piece<'a> {
    time: Range<f32>,
    attack: Sweep<'a>,
    body: Sweep<'a>,
}

impl Piece<'_> {
    fn time_at(&self, share: f32) -> f32 {
        self.time.start + (self.time.end - self.time.start) * share
    }
}

impl Meeting<'_> {
    #[inline]
    fn pieces(&self, mut time: Range<f32>) -> impl Iterator<Item = Piece<'_>> {
        std::iter::from_fn(move || {
            (time.start < time.end).then(|| {
                let (end, from, to) = self.trail.piece(self.attack.pack, time.clone());
                let time = std::mem::replace(&mut time.start, end)..end;
                Piece { attack: self.attack.sweep(time.clone()), body: Sweep { mount: self.body, from, to }, time }
            })
        })
    }

    /// Adds the first touch, and after a dodge that ends within `time`, the next.
    fn find_touches(&self, mut time: Range<f32>, contacts: &mut Vec<Contact>) {
        let Attack { pack, attacker, hit, row, .. } = *self.attack;
        let touch = |time| self.pieces(time).find_map(|piece| Some((piece.attack.first_touch(&piece.body)?, piece)));
        while let Some((share, piece)) = touch(time.clone()) {
            let when = piece.time_at(share);
            let away = (self.target.motor.pose().pos - attacker.motor.pose().pos).xz();
            let met = attacker.is_hostile_to(self.target).then(|| defence(pack, self.target, when, -away));
            let (kind, stun_frames, knockback) = match met {
                None => (VerdictKind::Friendly, 0, 0.0),
                Some(Defence::Dodge(_)) => (VerdictKind::Dodged, 0, 0.0),
                Some(Defence::Parry { stun_frames }) => {
                    (VerdictKind::Parried, stun_frames.unwrap_or(hit.stun_frames), 0.0)
                }
                Some(Defence::Block) => (VerdictKind::Blocked, 0, 0.0),
                Some(Defence::Armor) => (VerdictKind::Hit, 0, 0.0),
                Some(Defence::None) => (VerdictKind::Hit, hit.stun_frames, hit.knockback),
            };
            let push = away.normalize_or(attacker.motor.turn().forward()) * knockback;
            contacts.push(Contact { time: when, row, verdict: self.verdict(kind, &piece, share), stun_frames, push });
            let Some(Defence::Dodge(until)) = met else { return };
            time.start = until;
        }
    }

    /// The `missed` for the closest approach, if that is nearer than `within`.
    fn find_miss(&self, time: Range<f32>, mut within: f32) -> Option<Verdict> {
        let mut nearest = None;
        for piece in self.pieces(time) {
            if let Some((share, gap)) = piece.attack.closest_approach(&piece.body, within) {
                (within, nearest) = (gap, Some((piece, share)));
            }
        }
        nearest.map(|(piece, share)| Verdict { gap: within, ..self.verdict(VerdictKind::Missed, &piece, share) })
    }

    fn verdict(&self, kind: VerdictKind, piece: &Piece, share: f32) -> Verdict {
        let Attack { pack, now, attacker, playing, hit, .. } = *self.attack;
        let frame = (pack.rules.frame_time(playing.elapsed, piece.time_at(share).min(0.9999)) + 1e-5) as u32 + 1;
        Verdict {
            tick: now,
            kind,
            attacker: attacker.id,
            target: self.target.id,
            skill: playing.skill,
            skill_started: attacker.motor.state_started(),
            swing: hit.swing,
            frame: frame.clamp(hit.frames.from, hit.frames.to),
            damage: if kind == VerdictKind::Hit { hit.damage } else { 0 },
            gap: 0.0,
            rewind_ms: attacker.rewind_ms,
            at: nearest_point(&piece.body.solid(share), piece.attack.solid(share).centre),
        }
    }
}
