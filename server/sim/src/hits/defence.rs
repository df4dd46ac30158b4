//! What protects a target in this tick, and what that leaves of a blow.

use std::mem::discriminant;

use glam::Vec2;
use hitframe_shared::limits::MAX_HP;
use hitframe_shared::motion::{Activity, Playing};
use hitframe_shared::pack::{Beats, Blow, Pack, Tie, Window, WindowKind};
use hitframe_shared::{Tick, Turn, VerdictKind};

use crate::actor::Actor;

/// How a touch is met.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Defence {
    Wall,
    Friend,
    /// It is dead by now.
    Death,
    /// Until that time in the tick.
    Dodge(f32),
    /// Each with the stun that its row gives.
    Parry(Option<u32>),
    Block(Option<u32>),
    Armor,
    None,
}

/// The strongest defence of `target` at `time` in tick `now`, against an attacker that is `towards` from it.
pub fn defence(pack: &Pack, target: &Actor, now: Tick, time: f32, towards: Vec2, beats: Beats) -> Defence {
    let playing = match target.motor.activity() {
        Activity::Skill(playing) => playing,
        Activity::Down(_) => return Defence::Armor,
        _ => return Defence::None,
    };
    // In a hit-stop, what held in the tick of the hit holds on.
    let frozen = target.motor.is_frozen(now);
    let playing = Playing { elapsed: playing.elapsed.saturating_sub(frozen.into()), ..playing };
    let holding = |kind: WindowKind, beaten: bool| {
        let windows = pack[playing.skill].windows.iter().filter(|window| !beaten && same_kind(window.kind, kind));
        let ends = windows.filter_map(|window| Some((window.kind, holds_until(pack, playing, window)?)));
        let ends = ends.map(|(kind, until)| (kind, if frozen { 1.0 } else { until }));
        ends.filter(|&(_, until)| time < until || until >= 1.0).min_by(|a, b| a.1.total_cmp(&b.1))
    };
    let behind = !is_in_front(target.motor.turn(), towards);
    let stun_frames = None;
    if let Some((_, until)) = holding(WindowKind::Invulnerable, beats.invulnerable) {
        Defence::Dodge(until)
    } else if let Some((WindowKind::Parry { stun_frames }, _)) =
        holding(WindowKind::Parry { stun_frames }, beats.parry || behind)
    {
        Defence::Parry(stun_frames)
    } else if let Some((WindowKind::Block { stun_frames }, _)) =
        holding(WindowKind::Block { stun_frames }, beats.block || behind)
    {
        Defence::Block(stun_frames)
    } else if holding(WindowKind::Armor, beats.armor).is_some() {
        Defence::Armor
    } else {
        Defence::None
    }
}

impl Defence {
    /// The verdict, and what is left of `blow` on a part with that `multiplier`.
    pub fn outcome(self, pack: &Pack, target: &Actor, blow: &Blow, multiplier: f32) -> (VerdictKind, Blow) {
        let Blow { hitstop_frames, guard_damage, block_stun_frames, effect, .. } = *blow;
        let damage = (f64::from(blow.damage) * f64::from(multiplier)).round().min(MAX_HP.into()) as i32;
        let (nothing, immune) = (Blow::default(), pack[target.motor.role()].immune);
        let wound = Blow { damage, hitstop_frames, effect, ..nothing };
        let stun =
            |of_row: Option<u32>| Blow { stun_frames: of_row.unwrap_or(blow.stun_frames), hitstop_frames, ..nothing };
        match self {
            Self::Wall => (VerdictKind::Occluded, nothing),
            Self::Death => (VerdictKind::TooLate, nothing),
            Self::Friend => (VerdictKind::Friendly, nothing),
            Self::Dodge(_) => (VerdictKind::Dodged, nothing),
            Self::Parry(of_row) => (VerdictKind::Parried, stun(of_row)),
            Self::Block(of_row) => {
                (VerdictKind::Blocked, Blow { damage: blow.chip, guard_damage, block_stun_frames, ..stun(of_row) })
            }
            Self::None if blow.grab.is_none() => {
                let blow = Blow {
                    stun_frames: if immune.stun { 0 } else { blow.stun_frames },
                    knockback: if immune.knockback { 0.0 } else { blow.knockback },
                    launch: if immune.launch { 0.0 } else { blow.launch },
                    knockdown_frames: if immune.knockdown { 0 } else { blow.knockdown_frames },
                    ..wound
                };
                (VerdictKind::Hit, blow)
            }
            Self::None if !immune.grab => {
                (VerdictKind::Grabbed, Blow { grab: blow.grab, stun_frames: blow.stun_frames, ..wound })
            }
            Self::None | Self::Armor => (VerdictKind::Hit, wound),
        }
    }
}

/// When in this tick the window stops protecting. It protects from the tick's start, or by the tie rule not at all.
fn holds_until(pack: &Pack, playing: Playing, window: &Window) -> Option<f32> {
    let span = pack.rules.span(window.frames, playing.elapsed)?;
    let carries_on = |earlier: &Window| {
        same_kind(earlier.kind, window.kind)
            && earlier.frames.to + 1 >= window.frames.from
            && f64::from(earlier.frames.from - 1) < pack.rules.frame_time(playing.elapsed, 0.0)
    };
    let wins_ties = pack.rules.tie == Tie::Defender || (playing.looped && window.frames.from == 1);
    (wins_ties || pack[playing.skill].windows.iter().any(carries_on)).then_some(span.end)
}

fn same_kind(a: WindowKind, b: WindowKind) -> bool {
    discriminant(&a) == discriminant(&b)
}

/// Within 90 degrees of the facing, with the edge counted in whatever the rounding.
fn is_in_front(facing: Turn, towards: Vec2) -> bool {
    facing.forward().dot(towards) >= -1e-4 * towards.length()
}
