//! What protects a target in this tick.

use std::mem::discriminant;

use glam::Vec2;
use hitframe_shared::Turn;
use hitframe_shared::motion::Playing;
use hitframe_shared::pack::{Effect, Pack, Tie, Window};

use crate::actor::Actor;

/// How a touch is met.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Defence {
    /// Until that time in the tick.
    Dodge(f32),
    Parry {
        stun_frames: Option<u32>,
    },
    Block,
    Armor,
    None,
}

/// The strongest defence of `target` at `time` in the tick, against an attacker that is `towards` from it.
pub fn defence(pack: &Pack, target: &Actor, time: f32, towards: Vec2) -> Defence {
    let Some(playing) = target.motor.playing() else { return Defence::None };
    let holding = |kind: Effect| {
        let windows = pack[playing.skill].windows.iter().filter(|window| same_kind(window.effect, kind));
        let ends = windows.filter_map(|window| Some((window.effect, holds_until(pack, playing, window)?)));
        ends.filter(|&(_, until)| time < until || until >= 1.0).min_by(|a, b| a.1.total_cmp(&b.1))
    };
    let faced = is_in_front(target.motor.turn(), towards);
    if let Some((_, until)) = holding(Effect::Invulnerable) {
        Defence::Dodge(until)
    } else if faced && let Some((Effect::Parry { stun_frames }, _)) = holding(Effect::Parry { stun_frames: None }) {
        Defence::Parry { stun_frames }
    } else if faced && holding(Effect::Block).is_some() {
        Defence::Block
    } else if holding(Effect::Armor).is_some() {
        Defence::Armor
    } else {
        Defence::None
    }
}

/// When in this tick the window stops protecting. It protects from the tick's start, or by the tie rule not at all.
fn holds_until(pack: &Pack, playing: Playing, window: &Window) -> Option<f32> {
    let span = pack.rules.span(window.frames, playing.elapsed)?;
    let carries_on = |earlier: &Window| {
        same_kind(earlier.effect, window.effect)
            && earlier.frames.to + 1 >= window.frames.from
            && f64::from(earlier.frames.from - 1) < pack.rules.frame_time(playing.elapsed, 0.0)
    };
    (pack.rules.tie == Tie::Defender || pack[playing.skill].windows.iter().any(carries_on)).then_some(span.end)
}

fn same_kind(a: Effect, b: Effect) -> bool {
    discriminant(&a) == discriminant(&b)
}

/// Within 90 degrees of the facing, with the edge counted in whatever the rounding.
fn is_in_front(facing: Turn, towards: Vec2) -> bool {
    facing.forward().dot(towards) >= -1e-4 * towards.length()
}
