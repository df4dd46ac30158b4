//! Compares what a client's swings touched on its own screen with what they touched on the server.

use glam::Vec3Swizzles;
use hitframe_client::{ActorPicture, Picture, Touch};
use hitframe_shared::geometry::{Clip, Mount, Posture, Sweep};
use hitframe_shared::motion::Stride;
use hitframe_shared::pack::{HitWindow, Pack};
use hitframe_shared::{SkillId, State, VerdictKind};

use super::{Study, Tally};

/// A swing is counted this long after it was last seen or heard of, when all its verdicts must have arrived.
const SETTLE_SECONDS: f64 = 2.0;
/// How far the server's start of a skill can be from the predicted one.
const SHIFT_SECONDS: f64 = 0.3;

#[derive(Clone, Copy, Debug)]
struct Swing {
    skill: SkillId,
    number: u32,
    started: u64,
    /// These two are ticks of the client's own actor.
    noted: f64,
    on_screen: Option<f64>,
    on_server: bool,
    /// One whom it touched there was still alive.
    in_time: bool,
    /// The server had ended its skill by the time that it touched on screen.
    interrupted: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Swings(Vec<Swing>);

impl Swings {
    fn find(&mut self, pack: &Pack, skill: SkillId, number: u32, started: u64, now: f64) -> &mut Swing {
        let length = pack.skill(skill).map_or(0, |skill| pack.rules.ticks_for(skill.length));
        let shift = (SHIFT_SECONDS * f64::from(pack.rules.tick_rate)).min(f64::from(length) / 2.0) as u64;
        let is_it = |it: &Swing| (it.skill, it.number) == (skill, number) && it.started.abs_diff(started) <= shift;
        let index = self.0.iter().position(is_it).unwrap_or_else(|| {
            let (on_screen, on_server, in_time, interrupted) = Default::default();
            self.0.push(Swing { skill, number, started, noted: now, on_screen, on_server, in_time, interrupted });
            self.0.len() - 1
        });
        self.0[index].noted = now;
        &mut self.0[index]
    }

    /// Takes a verdict on one of the client's own swings.
    pub fn hear(&mut self, pack: &Pack, own: &Touch, now: f64) {
        if !own.projectile {
            let swing = self.find(pack, own.skill, own.swing, own.started_tick, now);
            (swing.on_server, swing.in_time) = (true, swing.in_time || own.kind != VerdictKind::TooLate);
        }
    }

    /// The server has thrown the client's actor off in `tick`.
    pub fn overrule(&mut self, tick: u64) {
        self.0.iter_mut().for_each(|swing| swing.interrupted |= swing.on_screen >= Some(tick as f64));
    }

    /// Tests the client's own attack shapes against the bodies that it drew, between two of its frames.
    pub fn watch(&mut self, study: &Study, before: &Picture, after: &Picture) -> Option<()> {
        let (pack, was, is) = (&*study.playbook.pack, before.actor(after.me)?, after.actor(after.me)?);
        let frames_of = |actor: &ActorPicture| f64::from(actor.animation_seconds) * f64::from(pack.rules.frame_rate);
        let passed = (after.own_tick - before.own_tick) * pack.rules.frame_time(1, 0.0);
        let goes_on = (was.skill, was.started_tick) == (is.skill, is.started_tick);
        // A skill that gave way to another, or to rest, played on until that began. One that was thrown off did not.
        let is_own_doing = matches!(is.state, State::Idle | State::Walk | State::Run | State::Skill);
        let plays = [
            (goes_on, is, frames_of(was), frames_of(is), frames_of(is)),
            (!goes_on, is, frames_of(is) - passed, frames_of(is), frames_of(is)),
            (
                !goes_on && is_own_doing,
                was,
                frames_of(was),
                frames_of(was) + passed - frames_of(is),
                frames_of(was) + passed,
            ),
        ];
        for (_, actor, first, end, last) in plays.into_iter().filter(|play| play.0) {
            let Some(skill) = actor.skill.and_then(|skill| pack.skill(skill)) else { continue };
            for hit in &skill.hits {
                let (open, close) = (first.max((hit.frames.from - 1).into()), end.min(hit.frames.to.into()));
                if open < close {
                    let moments = [open, close].map(|frame| (frame, ((frame - first) / (last - first)) as f32));
                    let swing = self.find(pack, skill.id, hit.swing.into(), actor.started_tick, after.own_tick);
                    if swing.on_screen.is_none() && touches(study, hit, moments, before, after) {
                        swing.on_screen = Some(after.own_tick);
                    }
                }
            }
        }
        Some(())
    }

    /// Counts the swings that are over by that tick of the client's own actor.
    pub fn settle(&mut self, pack: &Pack, now: f64, tally: &mut Tally) {
        for swing in self.0.extract_if(.., |swing| swing.noted + SETTLE_SECONDS * f64::from(pack.rules.tick_rate) < now)
        {
            tally.swings += 1;
            tally.swings_too_late += u64::from(swing.on_server && !swing.in_time);
            match (swing.on_screen.is_some(), swing.on_server) {
                (true, true) => tally.touched_on_both += 1,
                (true, false) if swing.interrupted => tally.swings_interrupted += 1,
                (true, false) => tally.touched_on_screen_only += 1,
                (false, true) => tally.touched_on_server_only += 1,
                (false, false) => {}
            }
        }
    }
}

/// `moments` are where the test starts and ends: as the skill's frame time, and as a share of the way between the pictures.
fn touches(study: &Study, hit: &HitWindow, moments: [(f64, f32); 2], before: &Picture, after: &Picture) -> bool {
    let pack = &*study.playbook.pack;
    let poses = |actor: &ActorPicture| {
        let stride = Stride::straight(before.actor(actor.id).unwrap_or(actor).pose, actor.pose);
        moments.map(|(_, share)| stride.at(pack, share))
    };
    let Some([mut from, mut to]) = after.actor(after.me).map(poses) else { return false };
    from.yaw += hit.place.arc_at(hit.frames, || moments[0].0);
    to.yaw += hit.place.arc_at(hit.frames, || moments[1].0);
    let seconds = moments.map(|(frame, _)| frame as f32 / pack.rules.frame_rate as f32);
    let bone = hit.place.bone.as_ref().map(|track| seconds.map(|seconds| track.at(seconds)));
    let attack = Sweep { mount: &Mount::placed(&hit.place), from, to, bone };
    let circle = attack.circle();
    // One who is dead in the later picture was still there for a swing that began in the earlier.
    let is_alive = |picture: &Picture, id| picture.actor(id).is_some_and(|actor| actor.state != State::Dead);
    let is_there = |other: &&ActorPicture| other.id != after.me && is_alive(before, other.id);
    after.actors.iter().filter(is_there).any(|other| {
        let Some(role) = pack.role_named(&other.role) else { return false };
        let ([from, to], mut touched) = (poses(other), false);
        let reach = circle.radius + study.playbook.body(role).radius() + study.figures.overhang();
        if to.pos.xz().distance(circle.centre) > reach + from.pos.distance(to.pos) + 0.1 {
            return false;
        }
        let clip = match (other.skill.and_then(|skill| pack.skill_index(skill)), other.state) {
            (Some(skill), _) => Clip::Skill(skill),
            (None, gait @ (State::Idle | State::Walk | State::Run)) => Clip::Loop(gait as u8),
            _ => Clip::Rest,
        };
        let elapsed = (other.animation_seconds * pack.rules.tick_rate as f32 - 0.5) as u32;
        study.figures.each_shape(pack, role, Posture { clip, elapsed, frozen: false }, 0.0..1.0, |shape, _| {
            touched |= attack.first_touch(&shape.carried.sweep(pack, &Stride::straight(from, to), 0.0..1.0)).is_some();
        });
        touched
    })
}
