//! One actor's replica, the news that it has yet to reach, and what it has shown.

use std::collections::VecDeque;

use hitframe_shared::compact::Change;
use hitframe_shared::motion::{Blocker, Look, Nobody, Replica, Stride};
use hitframe_shared::{Pose, RoleIndex, Tick};

use super::Catalogue;
use super::smoothing::Glide;

/// What it keeps of the past, for lock-on in ticks that are predicted again.
const PAST_SECONDS: f32 = 0.5;
/// More than a change and a snapshot for each tick of the horizon, at any tick rate.
const MOST_NEWS: usize = 4_096;

#[derive(Clone, Debug)]
enum News {
    Change(Change),
    Snapshot(Box<Replica>),
}

/// One tick, with the points that the actor had as it began.
#[derive(Clone, Copy, Debug)]
pub struct Shown {
    pub look: Look,
    pub hp: i32,
    pub resource: f32,
    pub guard: f32,
}

#[derive(Clone, Debug)]
pub struct Track {
    /// It has been through no tick for which news can still come.
    sure: Replica,
    news: VecDeque<(Tick, News)>,
    /// The ticks up to that of `sure`. It is never empty.
    past: VecDeque<Shown>,
    /// The tick of the last snapshot. Before the first, it stands where the stream said.
    pub snapshot_tick: Option<Tick>,
    pub glide: Glide,
}

impl Shown {
    fn at_rest(replica: &Replica, catalogue: &Catalogue) -> Self {
        let (pack, motor) = (&*catalogue.pack, replica.motor());
        Self {
            look: motor.look(replica.tick().after(1), Stride::still(motor.pose())),
            hp: replica.hp(),
            resource: motor.resource(pack, replica.tick()).unwrap_or(0.0),
            guard: replica.guard(pack).unwrap_or(0.0),
        }
    }
}

impl Track {
    pub fn new(replica: Replica, catalogue: &Catalogue) -> Self {
        let (past, (news, snapshot_tick, glide)) = ([Shown::at_rest(&replica, catalogue)].into(), Default::default());
        Self { sure: replica, news, past, snapshot_tick, glide }
    }

    pub fn role(&self) -> RoleIndex {
        self.sure.motor().role()
    }

    /// Roughly where it is: somewhere between what is drawn and the newest update.
    pub fn whereabouts(&self) -> Pose {
        self.sure.motor().pose()
    }

    pub fn hear_change(&mut self, tick: Tick, change: Change) {
        let newest = self.news.back().map_or(self.sure.tick(), |&(tick, _)| tick);
        if self.snapshot_tick.is_some() && tick > newest && self.news.len() < MOST_NEWS {
            self.news.push_back((tick, News::Change(change)));
        }
    }

    pub fn hear_snapshot(&mut self, replica: Replica) {
        let tick = replica.tick();
        // A pause brings snapshots of one tick, for ever.
        self.news.pop_back_if(|(last, news)| *last == tick && matches!(news, News::Snapshot(_)));
        if tick >= self.news.back().map_or(self.sure.tick(), |&(tick, _)| tick) && self.news.len() < MOST_NEWS {
            self.snapshot_tick = Some(tick);
            self.news.push_back((tick, News::Snapshot(Box::new(replica))));
        }
    }

    /// Takes the replica through tick `until`, for good.
    pub fn settle(&mut self, until: Tick, catalogue: &Catalogue, blocker: &mut Blocker) {
        loop {
            while let Some((_, news)) = self.news.pop_front_if(|(tick, _)| *tick <= self.sure.tick()) {
                let News::Snapshot(replica) = news else { continue };
                let (old, new) = (self.whereabouts().pos, replica.motor().pose().pos);
                if let Some(last) = self.past.back_mut().filter(|_| self.glide.add(old - new)) {
                    last.look.stride.from.pos += new - old;
                    last.look.stride.to.pos += new - old;
                }
                self.sure = *replica;
            }
            if self.sure.tick() >= until {
                return;
            } else if skip(&mut self.sure, until, catalogue) {
                continue;
            } else if self.past.len() as f32 > PAST_SECONDS * catalogue.tick_rate as f32 {
                self.past.pop_front();
            }
            self.past.push_back(step(&mut self.sure, self.news.front(), catalogue, blocker));
        }
    }

    /// The replica after tick `until` or later, going on with its intent where there is no news, and its last tick.
    pub fn foresee(&self, until: Tick, catalogue: &Catalogue, blocker: &mut Blocker) -> (Replica, Shown) {
        let (mut replica, mut shown) = (self.sure.clone(), self.past[self.past.len() - 1]);
        let mut news = self.news.iter().peekable();
        loop {
            while let Some((_, passed)) = news.next_if(|(tick, _)| *tick <= replica.tick()) {
                if let News::Snapshot(snapshot) = passed {
                    replica.clone_from(snapshot);
                }
            }
            if replica.tick() >= until {
                return (replica, shown);
            } else if !skip(&mut replica, until, catalogue) {
                shown = step(&mut replica, news.peek().copied(), catalogue, blocker);
            }
        }
    }

    /// Tick `tick`, or the nearest that it has.
    pub fn shown(&self, tick: Tick, catalogue: &Catalogue, blocker: &mut Blocker) -> Shown {
        if tick > self.sure.tick() {
            return self.foresee(tick, catalogue, blocker).1;
        }
        self.past[(self.past.len() - 1).saturating_sub(self.sure.tick().since(tick) as usize)]
    }

    /// Its pose at a fractional tick.
    pub fn pose(&self, time: f64, catalogue: &Catalogue, blocker: &mut Blocker) -> Pose {
        let (tick, share) = within(time);
        self.shown(tick, catalogue, blocker).look.stride.at(&catalogue.pack, share)
    }
}

/// The tick that holds a fractional tick, and how far through it that is.
pub fn within(time: f64) -> (Tick, f32) {
    (Tick(time as u64 + 1), time.max(0.0).fract() as f32)
}

/// Skips to the tick before `until` if that is beyond the horizon, and says whether it has.
fn skip(replica: &mut Replica, until: Tick, catalogue: &Catalogue) -> bool {
    let is_far = until.since(replica.tick()) > catalogue.horizon().into();
    if is_far {
        replica.skip_to(Tick(until.0 - 1));
    }
    is_far
}

fn step(replica: &mut Replica, next: Option<&(Tick, News)>, catalogue: &Catalogue, blocker: &mut Blocker) -> Shown {
    let change = match next {
        Some((tick, News::Change(change))) if *tick == replica.tick().after(1) => change,
        _ => &Change::default(),
    };
    let (before, body) = (Shown::at_rest(replica, catalogue), catalogue.body(replica.motor().role()));
    Shown { look: replica.step(&catalogue.pack, change, body, &Nobody, blocker), ..before }
}
