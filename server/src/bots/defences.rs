//! Counts how many of a client's dodges, parries and blocks that were in time on its own screen the server honoured.

use std::ops::Range;

use glam::{Vec2, Vec3Swizzles};
use hitframe_client::{Picture, Touch};
use hitframe_shared::pack::{Beats, Pack, WindowKind};
use hitframe_shared::{SkillId, State, Turn, VerdictKind};

use super::Tally;

/// A touch is counted this long after it was heard of, when the screen must have shown it.
const SETTLE_SECONDS: f64 = 1.0;
/// The shortest time between two defences that are not one and the same, shifted by a correction.
const SHIFT_SECONDS: f64 = 0.2;

/// A window of the client's own actor, as it was first predicted.
#[derive(Clone, Debug)]
struct Defence {
    kind: WindowKind,
    /// The ticks of the other actors that were on screen while it was open.
    during: Range<f64>,
    pos: Vec2,
    facing: Vec2,
    /// The ticks in which the server threw the actor off, of which the client heard only after it began.
    overruled: Vec<u64>,
    /// The last such tick that it knew of before. A blow up to then had already landed on its screen.
    knew: u64,
}

#[derive(Clone, Debug)]
struct Attack {
    touch: Touch,
    beats: Beats,
    /// Where the attacker is drawn.
    from: Vec2,
}

#[derive(Clone, Debug, Default)]
pub struct Defences {
    raised: Vec<Defence>,
    attacks: Vec<Attack>,
    last_overruled: u64,
    /// The skill that the screen last showed, and the tick in which it began.
    playing: Option<(SkillId, u64)>,
}

impl Defence {
    fn meets(&self, attack: &Attack) -> bool {
        let tick = (attack.touch.tick - u64::from(attack.touch.held_ticks)) as f64;
        let is_in_front = self.facing.dot(attack.from - self.pos) > 0.0;
        let holds = match self.kind {
            WindowKind::Invulnerable => !attack.beats.invulnerable,
            WindowKind::Parry { .. } => is_in_front && !attack.beats.parry,
            WindowKind::Block { .. } => is_in_front && !attack.beats.block,
            _ => false,
        };
        holds && attack.touch.tick > self.knew && self.during.start <= tick - 1.0 && tick <= self.during.end
    }
}

impl Defences {
    /// Takes a verdict on the client's own actor.
    pub fn hear(&mut self, pack: &Pack, touch: Touch, picture: &Picture) -> Option<()> {
        let (skill, attacker) = (pack.skill(touch.skill)?, picture.actor(touch.attacker?)?);
        let of_hits = skill.hits.iter().map(|hit| (hit.swing, &hit.blow));
        let mut blows = of_hits.chain(skill.shots.iter().map(|shot| (shot.swing, &shot.blow)));
        let beats = blows.find(|&(swing, _)| u32::from(swing) == touch.swing)?.1.beats;
        if !matches!(touch.kind, VerdictKind::Friendly | VerdictKind::Occluded | VerdictKind::TooLate) {
            self.attacks.push(Attack { touch, beats, from: attacker.pose.pos.xz() });
        }
        Some(())
    }

    /// The server has thrown the client's actor off in `tick`.
    pub fn overrule(&mut self, tick: u64) {
        self.raised.iter_mut().for_each(|defence| defence.overruled.push(tick));
        self.last_overruled = tick;
    }

    pub fn watch(&mut self, pack: &Pack, picture: &Picture) -> Option<()> {
        let (me, rate) = (picture.actor(picture.me)?, f64::from(pack.rules.tick_rate));
        let now = me.skill.map(|skill| (skill, me.started_tick));
        let before = std::mem::replace(&mut self.playing, now);
        let is_shifted =
            |(a, b): ((SkillId, u64), (SkillId, u64))| a.0 == b.0 && a.1.abs_diff(b.1) as f64 <= SHIFT_SECONDS * rate;
        if before == now || before.zip(now).is_some_and(is_shifted) {
            return None;
        } else if matches!(me.state, State::Idle | State::Walk | State::Run | State::Skill) {
            // The player has let go of the defence, or cancelled it.
            self.raised.iter_mut().for_each(|defence| defence.during.end = defence.during.end.min(picture.tick));
        }
        let began = picture.tick - f64::from(me.animation_seconds) * rate;
        let tick_of = |frames: u32| began + f64::from(frames) / pack.rules.frame_time(1, 0.0);
        self.raised.extend(pack.skill(me.skill?)?.windows.iter().map(|window| Defence {
            kind: window.kind,
            during: tick_of(window.frames.from - 1)..tick_of(window.frames.to),
            pos: me.pose.pos.xz(),
            facing: Turn::new(me.pose.yaw).forward(),
            overruled: Vec::new(),
            knew: self.last_overruled,
        }));
        Some(())
    }

    /// Counts the touches that the screen has shown by that tick of the other actors.
    pub fn settle(&mut self, pack: &Pack, drawn: f64, tally: &mut Tally) {
        let settled = drawn - SETTLE_SECONDS * f64::from(pack.rules.tick_rate);
        for attack in self.attacks.iter().take_while(|attack| (attack.touch.tick as f64) < settled) {
            let Some(defence) = self.raised.iter_mut().find(|defence| defence.meets(attack)) else { continue };
            // Something else, which the defence was no answer to, may have got there first.
            let answered = self.attacks.iter().filter(|other| defence.meets(other)).map(|other| other.touch.tick);
            let answered: Vec<_> = answered.collect();
            defence.overruled.retain(|tick| !answered.contains(tick));
            match attack.touch.kind.landed() {
                false => tally.defences_honoured += 1,
                true if defence.overruled.iter().any(|&tick| tick <= attack.touch.tick) => {
                    tally.defences_interrupted += 1
                }
                true => tally.defences_overruled += 1,
            }
        }
        self.attacks.retain(|attack| attack.touch.tick as f64 >= settled);
        let forgotten = settled - SETTLE_SECONDS * f64::from(pack.rules.tick_rate);
        self.raised.retain(|defence| defence.during.end > forgotten);
    }
}
