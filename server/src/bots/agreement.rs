//! Compares what a client's swings touched on its own screen with what they touched on the server.

use std::collections::BTreeMap;

use hitframe_client::{ActorPicture, Picture, VerdictNotice};
use hitframe_shared::State;
use hitframe_shared::geometry::{Mount, Sweep};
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
        self.open.entry((own.started_tick, own.swing as u16)).or_default().on_server = true;
    }

    /// Tests the client's own attack shapes against the bodies that it drew, between two of its frames.
    pub fn watch(&mut self, pack: &Pack, before: &Picture, after: &Picture) {
        let Some((was, is)) = before.actor(after.me).zip(after.actor(after.me)) else { return };
        let playing = if was.skill.is_some() && is.skill.is_none() { was } else { is };
        if let Some(skill) = playing.skill.and_then(|skill| pack.skill_index(skill)) {
            let frame_time = |tick| (tick + 1.0 - playing.started_tick as f64) * pack.rules.frame_time(1, 0.0);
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
                    touched.on_screen = touched.on_screen || touches(pack, hit, moments, before, after);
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
fn touches(pack: &Pack, hit: &HitWindow, moments: [(f64, f32); 2], before: &Picture, after: &Picture) -> bool {
    let poses = |actor: &ActorPicture| {
        let stride = Stride::straight(before.actor(actor.id).unwrap_or(actor).pose, actor.pose);
        moments.map(|(_, share)| stride.at(pack, share))
    };
    let Some([mut from, mut to]) = after.actor(after.me).map(poses) else { return false };
    from.yaw += hit.arc_at(|| moments[0].0);
    to.yaw += hit.arc_at(|| moments[1].0);
    let attack = Sweep { mount: &Mount::attack(hit), from, to };
    after.actors.iter().filter(|other| other.id != after.me && other.state != State::Dead).any(|other| {
        let [from, to] = poses(other);
        let body = pack.role_named(&other.role).map(|role| Mount::body(pack[role].body));
        body.is_some_and(|body| attack.first_touch(&Sweep { mount: &body, from, to }).is_some())
    })
}
