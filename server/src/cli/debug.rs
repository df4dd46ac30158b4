//! `ctl`, and the way to a server that it shares with `view`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};
use hitframe_shared::Address;
use hitframe_shared::frame::{Control, Status};
use serde::Serialize;

use super::Outcome;
use super::output::{Output, counted};
use crate::{DebugLink, Home, Standing};

#[derive(Debug, Args)]
pub struct Target {
    /// The server's join address
    pub address: Address,
    /// The server's debug key, if this is not the machine and account that run it
    #[arg(long, value_name = "FILE", global = true)]
    key_file: Option<PathBuf>,
}

impl Target {
    pub fn connect(&self) -> Result<DebugLink> {
        DebugLink::connect(&self.address, &Home::of_user()?, self.key_file.as_deref())
    }
}

#[derive(Debug, Args)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    #[command(subcommand)]
    action: Action,
}

#[derive(Debug, Subcommand)]
enum Action {
    /// Stop ticking. Clients stay connected
    Pause,
    /// Pause, then run some ticks at the usual pace
    Step {
        /// How many
        #[arg(default_value_t = 1, value_name = "N")]
        ticks: u32,
    },
    /// Tick on
    Resume,
    /// Run in slow motion, or at 1 at full speed
    Speed {
        /// The share of full speed, from 0.01 to 1
        #[arg(value_parser = speed)]
        share: f32,
    },
    /// Only report
    Status,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    status: Status,
    reload_error: Option<&'a str>,
}

fn speed(text: &str) -> Result<f32, String> {
    let range = Control::SPEED;
    let share = text.parse().ok().filter(|share| range.contains(share));
    share.ok_or_else(|| format!("it must be a number from {} to {}", range.start(), range.end()))
}

pub fn run(arguments: Arguments, output: Output) -> Result<Outcome> {
    let control = match arguments.action {
        Action::Pause => Some(Control::Pause),
        Action::Step { ticks } => Some(Control::Step(ticks)),
        Action::Resume => Some(Control::Resume),
        Action::Speed { share } => Some(Control::Speed(share)),
        Action::Status => None,
    };
    let link = arguments.target.connect()?;
    let Standing { status, reload_error } = link.ask_in_full(control)?;
    let running = if status.paused { "paused" } else { "running" };
    let speed = if status.speed < 1.0 { format!(" (speed {})", status.speed) } else { String::new() };
    let (clients, actors) = (counted(status.clients as usize, "client"), counted(status.actors as usize, "actor"));
    let mut text = format!("{running}{speed} at tick {}: {clients}, {actors}", status.tick);
    if status.reloads > 0 {
        text += &format!(", {}", counted(status.reloads as usize, "reload"));
    }
    if let Some(problems) = &reload_error {
        text += &format!("\nthe last reload was refused:\n{problems}");
    }
    output.report(&Report { status, reload_error: reload_error.as_deref() }, text)?;
    Ok(Outcome::Done)
}
