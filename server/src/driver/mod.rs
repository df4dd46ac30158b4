//! The simulation thread: it steps a room on the clock, and never waits for a socket, a disk or a window.

mod clock;
mod watchers;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Instant;

use crossbeam_channel::{Receiver, Sender};
use hitframe_shared::frame::{Control, Frame, Status};
use hitframe_shared::pack::Pack;
use serde::{Deserialize, Serialize};
use tokio::sync::{mpsc, oneshot};

use clock::Clock;
use watchers::Watchers;
pub use watchers::{Delivery, Watcher};

use crate::room::{ConnectionId, Inbound, Mail, Room};

/// What viewers, `ctl` and the reloader ask of the driver.
pub enum DebugRequest {
    Watch(Watcher),
    /// Answered once the control, if there is one, has taken effect.
    Status(Option<Control>, oneshot::Sender<Standing>),
    /// A game to run from the next tick on, or why there is none. Answered with what the room made of it.
    Reload(Result<Arc<Pack>, String>, Sender<Result<(), String>>),
}

/// What `ctl` is told.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Standing {
    /// The tick, and how the server is running.
    pub status: Status,
    /// Why the last reload was refused, if it was.
    pub reload_error: Option<Arc<str>>,
}

/// What the driver's thread shares with the others.
#[derive(Debug)]
pub struct Shared {
    /// When the server's clock started.
    pub start: Instant,
    pub stop: AtomicBool,
    pub dropped_updates: AtomicU64,
}

/// The driver's ends of its channels, all bounded.
pub struct Channels {
    pub inbound: Receiver<(ConnectionId, Inbound)>,
    pub outbound: mpsc::Sender<Vec<Mail>>,
    pub requests: Receiver<DebugRequest>,
    pub controls: Receiver<Control>,
    pub shared: Arc<Shared>,
}

pub struct Driver {
    room: Room,
    channels: Channels,
    clock: Clock,
    watchers: Watchers,
    /// Mail that the transport has yet to take.
    mail: Vec<Mail>,
    /// Those who wait for their steps to run.
    stepping: Vec<oneshot::Sender<Standing>>,
}

impl Driver {
    pub fn new(room: Room, channels: Channels) -> Self {
        let clock = Clock::new(room.world().pack().rules.tick_rate);
        Self { room, channels, clock, watchers: Watchers::default(), mail: Vec::new(), stepping: Vec::new() }
    }

    /// Runs until it is told to stop, or through `last_tick`.
    pub fn run(mut self, last_tick: Option<u64>) {
        let start = self.channels.shared.start;
        while !self.channels.shared.stop.load(Ordering::Relaxed) && last_tick != Some(self.room.world().tick().0) {
            let deadline = start + self.clock.next_deadline(start.elapsed());
            std::thread::sleep(deadline.saturating_duration_since(Instant::now()));
            self.beat(deadline);
        }
    }

    fn beat(&mut self, deadline: Instant) {
        let mut lapped = deadline;
        let mut lap = || {
            let before = std::mem::replace(&mut lapped, Instant::now());
            lapped.saturating_duration_since(before).as_secs_f32() * 1e6
        };
        let late_us = lap();
        self.take_requests();
        // Only what has already come, so that a flood cannot hold the tick back.
        for (from, inbound) in self.channels.inbound.try_iter().take(self.channels.inbound.len()) {
            self.room.receive(from, inbound);
        }
        let ticked = self.room.beat(self.clock.beat(), &mut self.mail, &mut lap);
        self.post();

        let status = self.status();
        let is_stale = |latest: &Frame| latest.status != status || latest.pictures.len() != self.room.picture_count();
        if !self.watchers.is_empty() && self.watchers.latest().is_none_or(is_stale) {
            let mut frame = self.room.frame();
            frame.status = status;
            if ticked {
                (frame.timing.publish_us, frame.timing.late_us) = (lap(), late_us);
            } else if let Some(latest) = self.watchers.latest() {
                frame.timing = latest.timing;
            }
            self.watchers.replace_latest(frame);
        }
        self.watchers.deliver();
        if status.steps_left == 0 {
            std::mem::take(&mut self.stepping).into_iter().for_each(|waiting| _ = waiting.send(self.standing()));
        }
    }

    fn take_requests(&mut self) {
        for control in self.channels.controls.try_iter().take(self.channels.controls.len()) {
            self.room.control(control);
        }
        for request in self.channels.requests.try_iter().take(self.channels.requests.len()) {
            match request {
                DebugRequest::Watch(watcher) => self.watchers.add(watcher),
                DebugRequest::Reload(baked, answer) => _ = answer.try_send(self.room.reload(baked)),
                DebugRequest::Status(control, answer) => {
                    control.into_iter().for_each(|control| self.room.control(control));
                    match control {
                        Some(Control::Step(_)) => self.stepping.push(answer),
                        _ => _ = answer.send(self.standing()),
                    }
                }
            }
        }
        self.room.set_watched(!self.watchers.is_empty());
    }

    /// If the transport is behind, the stream's mail waits and the updates are dropped: newer ones will follow.
    fn post(&mut self) {
        if self.mail.is_empty() {
            return;
        }
        match self.channels.outbound.try_reserve() {
            Ok(room) => room.send(std::mem::take(&mut self.mail)),
            Err(_) => self.mail.retain_mut(|mail| {
                let dropped = !std::mem::take(&mut mail.datagrams).is_empty();
                self.channels.shared.dropped_updates.fetch_add(dropped.into(), Ordering::Relaxed);
                !mail.stream.is_empty()
            }),
        }
    }

    fn standing(&self) -> Standing {
        Standing { status: self.status(), reload_error: self.room.reload_error() }
    }

    fn status(&self) -> Status {
        let dropped_updates = self.channels.shared.dropped_updates.load(Ordering::Relaxed);
        Status { skipped_ticks: self.clock.skipped(), dropped_updates, ..self.room.status() }
    }
}
