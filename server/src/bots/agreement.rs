//! Compares what a client's swings touched on its own screen with what they touched on the server.

use std::collections::BTreeMap;

use hitframe_client::{ActorPicture, Picture, VerdictNotice};
use hitframe_shared::State;
use hitframe_shared::geometry::{Figures, Mount, Posture, Sweep};
use hitframe_shared::motion::Stride;
use hitframe_shared::pack::{HitWindow, Pack};

/// A swing is counted this long after its skill has ended, when all its verdicts must have arrived.
const SETTLE_SECONDS: u64 = 1;

#[derive(Clone, Copy, Debug, Default)]
struct Touched {
    on_screen: bool,
    on_server: bool,
}

/// Counts of swings that are over.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub swings: u64,
    pub touched_somewhere: u64,
    pub touched_on_both: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Agreement {
    /// By the skill's first tick and the swing's number.
    open: BTreeMap<(u64, u16), Touched>,
    pub tally: Tally,
}

impl Agreement {
    pub fn hear(&mut self, own: &VerdictNotice) {
        if !own.projectile {
            self.open.entry((own.started_tick, own.swing as u16)).or_default().on_server = true;
        }
    }

    /// Tests the client's own attack shapes against the bodies that it drew, between two of its frames.
    pub fn watch(&mut self, pack: &Pack, figures: &Figures, before: &Picture, after: &Picture) {
        let Some((was, is)) = before.actor(after.me).zip(after.actor(after.me)) else { return };
        let playing = if was.skill.is_some() && is.skill.is_none() { was } else { is };
        if let Some(skill) = playing.skill.and_then(|skill| pack.skill_index(skill)) {
            let ticks_played =
                |actor: &ActorPicture| f64::from(actor.animation_seconds) * f64::from(pack.rules.tick_rate);
            let began = if std::ptr::eq(playing, was) { before.tick } else { after.tick } - ticks_played(playing);
            let frame_time = |tick| (tick - began) * pack.rules.frame_time(1, 0.0);
            // A stun cuts the skill off, somewhere between the two frames.
            let cut = is.skill.is_none() && !matches!(is.state, State::Idle | State::Walk | State::Run);
            let end = if cut { (is.started_tick as f64).min(after.tick) } else { after.tick };
            let frames = [before.tick, end, after.tick].map(frame_time);
            for hit in &pack[skill].hits {
                let (open, close) = (frames[0].max((hit.frames.from - 1).into()), frames[1].min(hit.frames.to.into()));
                if open < close {
                    let moments =
                        [open, close].map(|frame| (frame, ((frame - frames[0]) / (frames[2] - frames[0])) as f32));
                    let touched = self.open.entry((playing.started_tick, hit.swing)).or_default();
                    touched.on_screen = touched.on_screen || touches(pack, figures, hit, moments, before, after);
                }
            }
        }
        let settled = (after.tick as u64).saturating_sub(SETTLE_SECONDS * u64::from(pack.rules.tick_rate));
        let is_over = |started: u64| started < settled && (is.skill.is_none() || is.started_tick != started);
        for (_, touched) in self.open.extract_if(.., |&(started, _), _| is_over(started)) {
            self.tally.swings += 1;
            self.tally.touched_somewhere += u64::from(touched.on_screen || touched.on_server);
            self.tally.touched_on_both += u64::from(touched.on_screen && touched.on_server);
        }
    }
}

/// `moments` are where the test starts and ends: as the skill's frame time, and as a share of the way between the pictures.
fn touches(
    pack: &Pack,
    figures: &Figures,
    hit: &HitWindow,
    moments: [(f64, f32); 2],
    before: &Picture,
    after: &Picture,
) -> bool {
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
    // The picture shows a death from the start of its tick, while the swing that caused it is still on its way.
    let is_there = |other: &&ActorPicture| other.state != State::Dead || other.started_tick as f64 > before.tick;
    after.actors.iter().filter(|other| other.id != after.me).filter(is_there).any(|other| {
        let ([from, to], mut touched) = (poses(other), false);
        let elapsed = (other.animation_seconds * pack.rules.tick_rate as f32) as u32;
        let skill = other.skill.and_then(|skill| pack.skill_index(skill));
        let posture = skill.map(|skill| Posture::in_skill(skill, elapsed)).unwrap_or_default();
        let Some(role) = pack.role_named(&other.role) else { return false };
        figures.each_shape(pack, role, posture, 0.0..1.0, |shape, _| {
            touched |= attack.first_touch(&shape.carried.sweep(pack, &Stride::straight(from, to), 0.0..1.0)).is_some();
        });
        touched
    })
}
