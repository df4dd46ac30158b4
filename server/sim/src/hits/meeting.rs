//! One attack shape against one actor.

use std::ops::Range;

use glam::{Vec2, Vec3Swizzles};
use hitframe_shared::frame::Solid;
use hitframe_shared::geometry::{Carried, Sweep, nearest_point};
use hitframe_shared::motion::Stride;
use hitframe_shared::pack::{Blow, Frames, Targets};
use hitframe_shared::{ActorId, PartIndex, SkillIndex, Tick, Verdict, VerdictKind};
use serde::{Deserialize, Serialize};

use super::Contact;
use super::contacts::Scene;
use super::defence::{Defence, defence};
use crate::actor::Actor;
use crate::history::Rewind;
use crate::sight;

/// Which swing an attack shape belongs to.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Swing {
    pub attacker: ActorId,
    pub team: Option<u32>,
    pub skill: SkillIndex,
    pub skill_started: Tick,
    pub number: u16,
    pub rewind_ms: f32,
}

impl Swing {
    #[inline]
    pub fn of(actor: &Actor, skill: SkillIndex, number: u16) -> Self {
        let Actor { id: attacker, team, rewind_ms, .. } = *actor;
        Self { attacker, team, skill, skill_started: actor.motor.state_started(), number, rewind_ms }
    }
}

/// One attack shape in one tick.
pub struct Attack<'a> {
    pub swing: Swing,
    pub source: Source<'a>,
    pub row: u16,
    pub blow: &'a Blow,
    pub carried: Carried<'a>,
    pub stride: &'a Stride,
}

#[derive(Clone, Copy)]
pub enum Source<'a> {
    Actor { actor: &'a Actor, frames: Frames, elapsed: u32 },
    Projectile { frame: u32, direction: Vec2 },
}

pub struct Meeting<'a> {
    pub scene: &'a Scene<'a>,
    pub attack: &'a Attack<'a>,
    pub target: &'a Actor,
    pub hostile: bool,
    pub rewind: Rewind,
}

/// A stretch of the tick in which the attack shape and one of the target's shapes both move steadily.
struct Piece<'a> {
    time: Range<f32>,
    attack: Sweep<'a>,
    body: Sweep<'a>,
    part: PartIndex,
    multiplier: f32,
}

impl Piece<'_> {
    fn time_at(&self, share: f32) -> f32 {
        self.time.start + (self.time.end - self.time.start) * share
    }
}

impl<'a> Meeting<'a> {
    /// `time` holds no corner of the attack's own path.
    #[inline]
    fn each_piece(&self, time: Range<f32>, mut visit: impl FnMut(Piece<'a>)) {
        let Scene { pack, now, history, figures, .. } = *self.scene;
        for leg in history.legs(self.target, now, self.rewind, time) {
            figures.each_shape(pack, self.target.motor.role(), leg.posture, leg.time, |shape, mut left| {
                while left.start < left.end {
                    let end = shape.carried.corner_after(pack, leg.stride, left.start).min(left.end);
                    let past = std::mem::replace(&mut left.start, end)..end;
                    let time = past.start - leg.shift..past.end - leg.shift;
                    let attack = self.attack.carried.sweep(pack, self.attack.stride, time.clone());
                    let body = shape.carried.sweep(pack, leg.stride, past);
                    visit(Piece { time, attack, body, part: shape.part, multiplier: shape.multiplier });
                }
            });
        }
    }

    /// Of the parts that are touched first, the one that hurts most.
    #[inline]
    fn first_touch(&self, time: Range<f32>) -> Option<(f32, Piece<'a>)> {
        let mut first: Option<(f32, Piece)> = None;
        self.each_piece(time, |piece| {
            let best = first.as_ref().map(|(share, best)| (best.time_at(*share), -best.multiplier));
            if best.is_none_or(|(when, _)| piece.time.start <= when)
                && let Some(share) = piece.attack.first_touch(&piece.body)
                && best.is_none_or(|best| (piece.time_at(share), -piece.multiplier) < best)
            {
                first = Some((share, piece));
            }
        });
        first
    }

    /// Adds the first touch, and after a dodge that ends within `time`, the next.
    pub(super) fn find_touches(&self, mut time: Range<f32>, contacts: &mut Vec<Contact>) {
        let (&Scene { pack, now, .. }, &Attack { row, blow, source, .. }) = (self.scene, self.attack);
        while let Some((share, piece)) = self.first_touch(time.clone()) {
            // A rewind's rounding can put it just before the end of the dodge, which would then be met for ever.
            let when = piece.time_at(share).max(time.start);
            let (away, hidden) = match source {
                Source::Actor { actor, .. } => {
                    let away = (self.target.motor.pose().pos - actor.motor.pose().pos).xz();
                    let feet = |sweep: &Sweep| sweep.from.pos.lerp(sweep.to.pos, share);
                    let hidden = sight::is_hidden(pack, (actor, feet(&piece.attack)), (self.target, feet(&piece.body)));
                    (away.normalize_or(actor.motor.turn().forward()), hidden)
                }
                Source::Projectile { direction, .. } => (direction.normalize_or_zero(), false),
            };
            let met = match blow.targets {
                _ if self.target.motor.is_dead() => Defence::Death,
                _ if hidden => Defence::Wall,
                Targets::Enemies if !self.hostile => Defence::Friend,
                Targets::Allies => Defence::None,
                Targets::Enemies | Targets::All => defence(pack, self.target, now, when, -away, blow.beats),
            };
            let (kind, blow) = met.outcome(pack, self.target, blow, piece.multiplier);
            let verdict = Verdict { damage: blow.damage, ..self.verdict(kind, &piece, share) };
            contacts.push(Contact { time: when, row, verdict, blow, away, reaches_attacker: !verdict.projectile });
            let Defence::Dodge(until) = met else { return };
            time.start = until;
        }
    }

    /// The `missed` for the closest approach, if that is nearer than `within`.
    pub fn find_miss(&self, time: Range<f32>, mut within: f32) -> Option<Verdict> {
        let mut nearest = None;
        self.each_piece(time, |piece| {
            if let Some((share, gap)) = piece.attack.closest_approach(&piece.body, within) {
                (within, nearest) = (gap, Some((piece, share)));
            }
        });
        nearest.map(|(piece, share)| Verdict { gap: within, ..self.verdict(VerdictKind::Missed, &piece, share) })
    }

    /// The target's shapes as the attack meets them at the end of `time`.
    pub fn shapes_at_end(&self, time: Range<f32>, mut visit: impl FnMut(Solid)) {
        self.each_piece(time.clone(), |piece| {
            if piece.time.end > time.end - 1e-5 {
                visit(piece.body.solid(1.0));
            }
        });
    }

    fn verdict(&self, kind: VerdictKind, piece: &Piece, share: f32) -> Verdict {
        let Swing { attacker, skill, skill_started, number, rewind_ms, .. } = self.attack.swing;
        let (frame, projectile) = match self.attack.source {
            Source::Actor { frames, elapsed, .. } => {
                let frame_time = self.scene.pack.rules.frame_time(elapsed, piece.time_at(share).min(0.9999));
                (((frame_time + 1e-5) as u32 + 1).clamp(frames.from, frames.to), false)
            }
            Source::Projectile { frame, .. } => (frame, true),
        };
        Verdict {
            tick: self.scene.now,
            kind,
            attacker,
            target: self.target.id,
            skill,
            skill_started,
            swing: number,
            frame,
            part: piece.part,
            projectile,
            damage: 0,
            gap: 0.0,
            rewind_ms,
            held_ticks: 0,
            at: nearest_point(&piece.body.solid(share), piece.attack.solid(share).centre),
        }
    }
}
