//! A running server: the simulation thread and the network thread, joined by their channels.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::thread::{Builder, JoinHandle};
use std::time::Instant;

use anyhow::{Context, Result};
use crossbeam_channel::{Receiver, Sender, TrySendError, bounded};
use hitframe_bake::WatchedGame;
use hitframe_shared::Address;
use hitframe_shared::frame::{Control, Frame};
use hitframe_shared::pack::Pack;

use crate::driver::{Channels, DebugRequest, Delivery, Driver, Shared};
use crate::reloader::Reloader;
use crate::room::Room;
use crate::transport::{Listener, Switchboard};
use crate::{Credentials, DebugKey, Rulebook};

/// Several messages from each of the most clients that a server takes.
const INBOUND_MESSAGES: usize = 32_768;
/// Updates that have waited longer than this many batches are not worth sending.
const OUTBOUND_BATCHES: usize = 4;
const DEBUG_REQUESTS: usize = 256;

/// How to run a server.
#[derive(Debug)]
pub struct Settings {
    /// The UDP address. Port 0 picks a free one.
    pub listen: SocketAddr,
    /// Its certificate.
    pub credentials: Credentials,
    /// What viewers and `ctl` must show.
    pub debug_key: DebugKey,
    /// The game's own rules.
    pub rules: Rulebook,
    /// Bots that run inside it.
    pub bots: usize,
    /// Stop after this tick.
    pub last_tick: Option<u64>,
    /// Stop on Ctrl-C and SIGTERM. This takes those signals over for the whole process.
    pub stop_on_signal: bool,
}

/// A viewer's ends of the channels to a server.
#[derive(Debug)]
pub struct Tap {
    /// A frame for each tick, unless the channel is full. It disconnects when the server stops.
    pub frames: Receiver<Arc<Frame>>,
    /// Pause, step and slow motion.
    pub controls: Sender<Control>,
}

impl Tap {
    /// Enough for a viewer that draws only a few times a second to see every verdict.
    pub(crate) const FRAMES: usize = 32;
}

/// Dropping it stops it, tells the clients and joins its threads.
#[derive(Debug)]
pub struct Server {
    address: Address,
    requests: Sender<DebugRequest>,
    controls: Sender<Control>,
    shared: Arc<Shared>,
    threads: Vec<JoinHandle<()>>,
}

impl Server {
    /// Listens, and starts to tick.
    pub fn start(pack: Arc<Pack>, settings: Settings) -> Result<Self> {
        let room = Room::new(pack, settings.rules, settings.bots).context("cannot add the monsters and the bots")?;
        let (to_room, inbound) = bounded(INBOUND_MESSAGES);
        let (outbound, from_room) = tokio::sync::mpsc::channel(OUTBOUND_BATCHES);
        let ((to_driver, requests), (to_controls, controls)) = (bounded(DEBUG_REQUESTS), bounded(DEBUG_REQUESTS));

        let digest = settings.credentials.digest();
        let listener =
            Listener::bind(settings.listen, settings.credentials, &settings.debug_key, settings.stop_on_signal)?;
        let local = listener.local_address()?;
        let host = match local.ip() {
            ip if !ip.is_unspecified() => ip,
            ip if ip.is_ipv4() => Ipv4Addr::LOCALHOST.into(),
            _ => Ipv6Addr::LOCALHOST.into(),
        };
        let shared = Arc::new(Shared { start: Instant::now(), stop: false.into(), dropped_updates: 0.into() });
        let switchboard = Switchboard::new(to_room, to_driver.clone(), settings.debug_key, shared.clone());
        let driver = Driver::new(room, Channels { inbound, outbound, requests, controls, shared: shared.clone() });
        let threads = vec![
            Builder::new().name("hitframe-net".into()).spawn(move || listener.serve(switchboard, from_room))?,
            Builder::new().name("hitframe-sim".into()).spawn(move || driver.run(settings.last_tick))?,
        ];
        let address = Address { host: host.to_string(), port: local.port(), digest: Some(digest) };
        Ok(Self { address, requests: to_driver, controls: to_controls, shared, threads })
    }

    /// The join address. For a server that listens on every interface, its host is loopback.
    pub fn address(&self) -> &Address {
        &self.address
    }

    /// From now on, reloads `game` whenever its files differ from what it last [loaded](WatchedGame::load).
    pub fn follow(&self, game: WatchedGame) -> Result<()> {
        let reloader = Reloader { game, driver: self.requests.clone(), shared: self.shared.clone() };
        // Not joined: it only reads, and a long bake would hold the exit up.
        Builder::new().name("hitframe-reload".into()).spawn(move || reloader.run())?;
        Ok(())
    }

    /// Attaches a viewer in this process.
    pub fn tap(&self) -> Tap {
        let (sender, frames) = bounded(Tap::FRAMES);
        let watcher = move |frame| match sender.try_send(frame) {
            Ok(()) => Delivery::Taken,
            Err(TrySendError::Full(_)) => Delivery::NoRoom,
            Err(TrySendError::Disconnected(_)) => Delivery::Gone,
        };
        // If the server has stopped, the watcher is dropped and `frames` says so.
        let _ = self.requests.send(DebugRequest::Watch(Box::new(watcher)));
        Tap { frames, controls: self.controls.clone() }
    }

    /// Blocks until it stops by itself: at its last tick, or on a signal.
    pub fn wait(mut self) {
        self.join();
    }

    fn join(&mut self) {
        while let Some(thread) = self.threads.pop() {
            if let (Err(panic), false) = (thread.join(), std::thread::panicking()) {
                std::panic::resume_unwind(panic);
            }
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.shared.stop.store(true, Ordering::Relaxed);
        self.join();
    }
}
