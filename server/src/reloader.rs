//! Follows saves. It bakes on a thread of its own, and hands the driver what is ready to run.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use crossbeam_channel::{RecvTimeoutError, Sender, bounded};
use hitframe_bake::WatchedGame;
use hitframe_shared::pack::Pack;

use crate::driver::{DebugRequest, Shared};

/// The time between two looks at the files. A save is loaded once two looks agree, so not while it is being written.
const LOOK_PERIOD: Duration = Duration::from_millis(120);
/// With very many files or a slow share, it rests this many times as long as a look takes.
const REST_PER_LOOK: u32 = 10;

pub struct Reloader {
    pub game: WatchedGame,
    pub driver: Sender<DebugRequest>,
    pub shared: Arc<Shared>,
}

impl Reloader {
    /// Runs until the server stops.
    pub fn run(mut self) {
        // The running pack is held here too, so that the simulation thread is not the one to free it.
        let mut _running = None;
        while self.wait_for_a_save() {
            let start = Instant::now();
            let baked = self.game.load().map(Arc::new).map_err(|problems| problems.to_string());
            baked.iter().flat_map(|pack| &pack.level).for_each(|level| level.prepare());
            if self.game.changes().is_some() {
                // Some files may be from before that save and some from after it.
                continue;
            }
            let game = self.game.path().display();
            match self.hand_over(baked.clone()) {
                None => return,
                Some(Ok(())) => {
                    tracing::info!("reloaded {game} in {} ms", start.elapsed().as_millis());
                    _running = baked.ok();
                }
                Some(Err(problems)) => {
                    tracing::warn!("{game} was not reloaded, and runs on as it was:");
                    problems.lines().for_each(|problem| tracing::warn!("{problem}"));
                }
            }
        }
    }

    /// False if the server stops first.
    fn wait_for_a_save(&self) -> bool {
        let mut before = None;
        while !self.is_stopped() {
            let start = Instant::now();
            let changes = self.game.changes();
            if changes.is_some() && changes == before {
                return true;
            }
            before = changes;
            std::thread::sleep(LOOK_PERIOD.max(start.elapsed() * REST_PER_LOOK));
        }
        false
    }

    /// What the room made of it, unless the server stops first.
    fn hand_over(&self, baked: Result<Arc<Pack>, String>) -> Option<Result<(), String>> {
        let (answer, outcome) = bounded(1);
        self.driver.send(DebugRequest::Reload(baked, answer)).ok()?;
        loop {
            match outcome.recv_timeout(LOOK_PERIOD) {
                Err(RecvTimeoutError::Timeout) if !self.is_stopped() => {}
                outcome => return outcome.ok(),
            }
        }
    }

    fn is_stopped(&self) -> bool {
        self.shared.stop.load(Ordering::Relaxed)
    }
}
