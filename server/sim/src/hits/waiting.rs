//! Whether holding a hit could change its verdict. In doubt it could.

use std::ops::Range;

use hitframe_shared::motion::{Activity, Playing};
use hitframe_shared::pack::{Beats, Blow, Frames, Pack, Skill, Targets, Trigger, WindowKind};
use hitframe_shared::{Tick, Verdict, VerdictKind};

use crate::actor::Actor;

/// `hold` runs from this tick to the last in which a defence counts.
pub fn is_worth_waiting(
    pack: &Pack,
    touch: &Verdict,
    blow: &Blow,
    attacker: Option<&Actor>,
    target: &Actor,
    hold: Range<Tick>,
) -> bool {
    !hold.is_empty()
        && blow.targets != Targets::Allies
        && may_act(pack, target, blow.beats, &hold)
        && has_defence(pack, target, blow.beats, hold.end)
        && !attacker.is_some_and(|attacker| needs_it_now(pack, attacker, touch, hold.start))
}

/// The windows of `skill` that stop a blow.
fn defences(skill: &Skill, beats: Beats) -> impl Iterator<Item = Frames> {
    let stopping = skill.windows.iter().filter(move |window| match window.kind {
        WindowKind::Invulnerable => !beats.invulnerable,
        WindowKind::Parry { .. } => !beats.parry,
        WindowKind::Block { .. } => !beats.block,
        WindowKind::Armor | WindowKind::Pass => false,
    });
    stopping.map(|window| window.frames)
}

/// Whether it is playing a skill that stops the blow, or has one that is ready by tick `last`.
fn has_defence(pack: &Pack, target: &Actor, beats: Beats, last: Tick) -> bool {
    let (motor, role) = (&target.motor, &pack[target.motor.role()]);
    let ready = role.skills.iter().chain(&role.follow_ups).filter_map(|&id| motor.ready(pack, last, id).ok());
    let playing = motor.playing().map(|playing| playing.skill);
    playing.into_iter().chain(ready).any(|skill| defences(&pack[skill], beats).next().is_some())
}

fn may_act(pack: &Pack, target: &Actor, beats: Beats, hold: &Range<Tick>) -> bool {
    let (motor, now) = (&target.motor, hold.start);
    let ticks = hold.end.since(now.max(motor.frozen_through())) as u32;
    match motor.activity() {
        _ if ticks == 0 => false,
        Activity::Free => true,
        Activity::Skill(playing) => {
            let next = playing.elapsed + u32::from(!motor.is_frozen(now));
            leaves_a_way_out(pack, playing, beats, next..next + ticks)
        }
        Activity::Stunned(until) | Activity::Down(until) | Activity::Held { until, .. } => until < hold.end,
        // Nobody knows when it will land, and a juggle must not wait to see.
        Activity::Launched { .. } | Activity::Dead => false,
    }
}

/// Whether the skill ends, defends or can be cancelled in those of its ticks.
fn leaves_a_way_out(pack: &Pack, playing: Playing, beats: Beats, elapsed: Range<u32>) -> bool {
    let (skill, rules) = (&pack[playing.skill], &pack.rules);
    let is_open = |frames: Frames, overtime: u32| {
        f64::from(frames.from - 1) < rules.frame_time(elapsed.end, 0.0)
            && rules.ticks_for_frames(frames.to) + overtime > elapsed.start
    };
    elapsed.end > playing.ticks
        || defences(skill, beats).any(|frames| is_open(frames, 0))
        // A route can be taken in the tick after its window.
        || skill.routes.iter().any(|route| is_open(route.frames, 1 + playing.landed_late))
}

/// Whether this is the last tick of a skill that cannot do without the hit: a grab, or one that goes on when it hits.
fn needs_it_now(pack: &Pack, attacker: &Actor, touch: &Verdict, now: Tick) -> bool {
    let plays_on = attacker.still_plays(touch) && !attacker.motor.is_frozen(now);
    attacker.motor.playing().filter(|_| plays_on).is_some_and(|playing| {
        let routes = |on: Trigger| pack[playing.skill].routes.iter().filter(move |route| route.on == on);
        let mut ends = routes(Trigger::End).map(|route| pack.rules.ticks_for_frames(route.frames.to));
        (touch.kind == VerdictKind::Grabbed || routes(Trigger::Hit).next().is_some())
            && (playing.elapsed + 1 >= playing.ticks || ends.any(|end| end == playing.elapsed + 1))
    })
}
