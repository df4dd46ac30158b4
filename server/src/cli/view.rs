//! `view`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use hitframe_shared::Address;
use hitframe_viewer::Feed;

use super::Outcome;
use super::debug::Target;
use crate::Tap;

/// Long enough for clients to start reporting what they draw, and for a few verdicts to gather.
const EXPOSURE: Duration = Duration::from_secs(1);

#[derive(Debug, Args)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    /// Save a picture instead of opening a window. It needs no display
    #[arg(long, value_name = "PNG")]
    screenshot: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let (link, address) = (arguments.target.connect()?, &arguments.target.address);
    let tap = link.tap();
    match &arguments.screenshot {
        None => hitframe_viewer::run(feed(tap, address, false))?,
        Some(png) => {
            let mut frames = vec![tap.frames.recv().map_err(|_| link.why_ended())?];
            let end = Instant::now() + EXPOSURE;
            frames.extend(std::iter::from_fn(|| tap.frames.recv_deadline(end).ok().filter(|_| Instant::now() < end)));
            drop(link);
            hitframe_viewer::screenshot(&frames, &address.to_string(), png)?;
        }
    }
    Ok(Outcome::Done)
}

pub fn feed(Tap { frames, controls }: Tap, address: &Address, close_on_end: bool) -> Feed {
    Feed { frames, controls, address: address.to_string(), close_on_end, link: None }
}
