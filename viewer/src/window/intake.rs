//! Takes frames off the channel as they come, on a thread of its own, so that a slow or hidden window loses none.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crossbeam_channel::{Receiver, select};
use hitframe_shared::frame::Frame;

use crate::model::History;

#[derive(Default)]
pub struct Intake {
    history: Mutex<History>,
    /// The window has been woken and has not looked yet.
    woken: AtomicBool,
}

impl Intake {
    /// Runs until `frames` or `stop` disconnects. However many frames come, `wake` is called once for each look.
    pub fn drain(&self, frames: &Receiver<Arc<Frame>>, stop: &Receiver<()>, wake: impl Fn()) {
        loop {
            let next = select! {
                recv(frames) -> next => next,
                recv(stop) -> _ => return,
            };
            let Ok(frame) = next else {
                self.lock().mark_disconnected();
                return wake();
            };
            self.lock().push(frame);
            if !self.woken.swap(true, Ordering::AcqRel) {
                wake();
            }
        }
    }

    /// The history, for a redraw. The next frame wakes the window again.
    pub fn look(&self) -> MutexGuard<'_, History> {
        self.woken.store(false, Ordering::Release);
        self.lock()
    }

    pub fn is_disconnected(&self) -> bool {
        self.lock().is_disconnected()
    }

    fn lock(&self) -> MutexGuard<'_, History> {
        self.history.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use crossbeam_channel::{bounded, never};

    use super::*;
    use crate::fixtures::duel;

    #[test]
    fn a_window_that_never_draws_takes_every_frame_and_is_woken_only_for_the_first_and_the_end() {
        let (sender, frames) = bounded(1);
        let (intake, wakes) = (Intake::default(), Cell::new(0));
        let server = std::thread::spawn(move || (1..=100).for_each(|tick| sender.send(duel(tick).into()).unwrap()));
        intake.drain(&frames, &never(), || wakes.set(wakes.get() + 1));
        server.join().unwrap();
        assert_eq!((intake.look().timings().len(), wakes.get()), (100, 2));
        assert!(intake.is_disconnected());
    }

    #[test]
    fn closing_the_window_stops_the_intake_while_the_server_runs_on() {
        let (intake, (_server, frames), (_, stop)) = (Intake::default(), bounded(1), bounded(0));
        intake.drain(&frames, &stop, || {});
        assert!(!intake.is_disconnected());
    }
}
