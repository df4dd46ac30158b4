//! `play`.

use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use hitframe_play::Game;
use hitframe_shared::limits::MAX_ACTORS;
use hitframe_shared::{Address, LinkHandle};
use hitframe_viewer::Feed;
use hitframe_viewer::kit::run_screen;

use super::link::LinkFlags;
use super::output::Output;
use super::serve::{self, Hosting};
use super::{Outcome, view};
use crate::Rulebook;

#[derive(Debug, Args)]
pub struct Arguments {
    /// A server's join address [default: start a server here, with the viewer beside the game]
    #[arg(conflicts_with_all = ["game", "bots", "listen"])]
    address: Option<Address>,
    /// The role to start as [default: the game's first]
    #[arg(long, value_name = "NAME")]
    role: Option<String>,
    /// What others see above you
    #[arg(long, default_value = "player")]
    name: String,
    /// With no address: a game folder or a pack, reloaded when it is saved [default: the built-in arena]
    #[arg(long, value_name = "GAME")]
    game: Option<PathBuf>,
    /// With no address: bots to fight
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u32).range(..=MAX_ACTORS as i64))]
    bots: u32,
    /// With no address: the UDP address to listen on, as for `serve`
    #[arg(long, value_name = "ADDR", value_parser = serve::socket_address)]
    listen: Option<SocketAddr>,
    #[command(flatten)]
    link: LinkFlags,
}

pub fn run(arguments: Arguments, rules: Rulebook, output: Output) -> Result<Outcome> {
    let Arguments { address, role, name, game, bots, listen, link } = arguments;
    let link = LinkHandle::new(link.link());
    let join = |address| Game::join(address, &name, role.as_deref().unwrap_or_default(), link.clone());
    if let Some(address) = &address {
        run_screen(&mut join(address)?, None)?;
    } else {
        let server = serve::host(game, true, &Hosting::with_bots(bots, listen), rules, output)?;
        let mut game = join(server.address())?;
        let feed = Feed { link: Some(link.clone()), ..view::feed(server.tap(), server.address(), true) };
        run_screen(&mut game, Some(feed))?;
    }
    Ok(Outcome::Done)
}
