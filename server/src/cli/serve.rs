//! `serve`, and the demo that runs when no command is given.

use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use hitframe_client::{Link, LinkHandle};
use hitframe_shared::limits::MAX_ACTORS;
use hitframe_shared::pack::Pack;
use serde_json::json;

use super::Outcome;
use super::output::Output;
use crate::bots::Swarm;
use crate::{Credentials, Home, Rulebook, Server, Settings, WatchedGame};

const DEFAULT_PORT: u16 = 7777;
const DEMO_BOTS: u32 = 10;
const DEMO_CLIENTS: usize = 4;
const DEMO_ROUND_TRIP: Duration = Duration::from_millis(80);

#[derive(Debug, Args)]
pub struct Arguments {
    /// A game folder or a pack [default: the built-in arena]
    game: Option<PathBuf>,
    /// Keep the game as it was loaded, instead of reloading it when one of its files is saved
    #[arg(long)]
    no_reload: bool,
    #[command(flatten)]
    hosting: Hosting,
}

#[derive(Debug, Args)]
pub struct Hosting {
    /// The UDP address to listen on; port 0 picks a free one [default: 127.0.0.1:7777, or a free port if that is taken]
    #[arg(long, value_name = "ADDR", value_parser = socket_address)]
    listen: Option<SocketAddr>,
    /// Open no window
    #[arg(long)]
    headless: bool,
    /// Bots to run inside the server
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=MAX_ACTORS as i64))]
    bots: Option<u32>,
    /// Stop after this many ticks
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// A PEM certificate chain to use instead of the self-signed one
    #[arg(long, value_name = "FILE", requires = "cert_key")]
    cert: Option<PathBuf>,
    /// That certificate's PEM private key
    #[arg(long, value_name = "FILE", requires = "cert")]
    cert_key: Option<PathBuf>,
}

#[cfg(feature = "viewer")]
impl Hosting {
    pub fn with_bots(bots: u32, listen: Option<SocketAddr>) -> Self {
        Self { listen, headless: false, bots: Some(bots), ticks: None, cert: None, cert_key: None }
    }
}

pub fn socket_address(text: &str) -> Result<SocketAddr, String> {
    let found = text.to_socket_addrs().map_err(|error| format!("{error}; it should look like 127.0.0.1:7777"))?;
    found.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| "the host has no address".into())
}

pub fn run(arguments: Arguments, rules: Rulebook, output: Output) -> Result<Outcome> {
    let server = host(arguments.game, !arguments.no_reload, &arguments.hosting, rules, output)?;
    attend(server, arguments.hosting.headless, None)
}

/// Starts a server on `game`, or on the built-in arena.
pub fn host(game: Option<PathBuf>, reload: bool, hosting: &Hosting, rules: Rulebook, output: Output) -> Result<Server> {
    let mut game = game.map(WatchedGame::new);
    let pack = game.as_mut().map_or_else(|| Ok(hitframe_demo::arena()), WatchedGame::load)?;
    let server = start(pack, hosting, rules, output)?;
    if let Some(game) = game.filter(|_| reload) {
        server.follow(game)?;
    }
    Ok(server)
}

pub fn demo(hosting: Hosting, rules: Rulebook, output: Output) -> Result<Outcome> {
    let hosting = Hosting { bots: hosting.bots.or(Some(DEMO_BOTS)), ..hosting };
    let server = start(hitframe_demo::arena(), &hosting, rules, output)?;
    let (address, over) = (server.address().clone(), Arc::new(AtomicBool::new(false)));
    let link = LinkHandle::new(Link { round_trip: DEMO_ROUND_TRIP, ..Link::default() });
    // Not joined: a login that the end of a short run cuts off would hold the exit up until it timed out.
    std::thread::spawn({
        let (over, link) = (over.clone(), link.clone());
        move || match Swarm::join(&address, DEMO_CLIENTS, Some(link)) {
            Ok(mut swarm) => swarm.fight(|| true),
            Err(error) if !over.load(Ordering::Relaxed) => {
                tracing::warn!("the demo's clients are not playing: {error}")
            }
            Err(_) => {}
        }
    });
    attend(server, hosting.headless, Some(link)).inspect(|_| over.store(true, Ordering::Relaxed))
}

fn start(pack: Pack, hosting: &Hosting, rules: Rulebook, output: Output) -> Result<Server> {
    let home = Home::of_user()?;
    let credentials = match hosting.cert.as_ref().zip(hosting.cert_key.as_ref()) {
        Some((chain, key)) => Credentials::from_files(chain, key)?,
        None => home.credentials()?,
    };
    let (debug_key, key_file) = (home.debug_key(credentials.digest())?, home.key_file(credentials.digest()));
    let listen = hosting.listen.unwrap_or_else(|| {
        let is_free = UdpSocket::bind((Ipv4Addr::LOCALHOST, DEFAULT_PORT)).is_ok();
        (Ipv4Addr::LOCALHOST, if is_free { DEFAULT_PORT } else { 0 }).into()
    });
    let bots = hosting.bots.unwrap_or(0) as usize;
    let settings =
        Settings { listen, credentials, debug_key, rules, bots, last_tick: hosting.ticks, stop_on_signal: true };
    let server = Server::start(Arc::new(pack), settings)?;

    output.report(
        &json!({ "address": server.address().to_string(), "key_file": key_file.to_string_lossy() }),
        server.address(),
    )?;
    tracing::debug!("the debug key is in {}", key_file.display());
    if !listen.ip().is_loopback() {
        tracing::warn!(
            "anyone who can reach {listen} can join; give players the join address with this machine's name as its host"
        );
    }
    Ok(server)
}

/// Shows the viewer until its window closes, or waits for the server to stop.
fn attend(server: Server, headless: bool, link: Option<LinkHandle>) -> Result<Outcome> {
    if headless || !show(&server, link)? {
        server.wait();
    }
    Ok(Outcome::Done)
}

/// False if there can be no window here.
#[cfg(feature = "viewer")]
fn show(server: &Server, link: Option<LinkHandle>) -> Result<bool> {
    match hitframe_viewer::run(hitframe_viewer::Feed {
        link,
        ..super::view::feed(server.tap(), server.address(), true)
    }) {
        Err(error) if error.is_unavailable() => {
            tracing::warn!("{error}; serving headless");
            Ok(false)
        }
        shown => Ok(shown.map(|()| true)?),
    }
}

#[cfg(not(feature = "viewer"))]
fn show(_server: &Server, _link: Option<LinkHandle>) -> Result<bool> {
    tracing::warn!("this build has no viewer; serving headless");
    Ok(false)
}
