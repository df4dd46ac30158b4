//! The command line. Results go to stdout, and logs to stderr.

mod bots;
mod content;
mod debug;
mod frames;
mod link;
mod new;
mod output;
#[cfg(feature = "viewer")]
mod play;
mod serve;
mod test;
#[cfg(feature = "viewer")]
mod view;

use std::io::{ErrorKind, IsTerminal};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use output::Output;

/// An authoritative server for 3D action combat, with a live hitbox debugger.
///
/// With no command, it serves the built-in arena with bots, some of them QUIC clients on an 80 ms link.
#[derive(Debug, Parser)]
#[command(name = "hitframe", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    demo: serve::Hosting,
    /// Report as JSON
    #[arg(long, global = true)]
    json: bool,
    /// Also log each login, leave and refusal
    #[arg(short, long, global = true)]
    verbose: bool,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Start a game that runs at once: a workbook, a level and a test
    New(new::Arguments),
    /// Run a game, with the viewer unless headless, and reload it when it is saved
    Serve(serve::Arguments),
    /// Play in a window; with no address, against bots on a server of your own
    #[cfg(feature = "viewer")]
    Play(play::Arguments),
    /// Open the viewer on a running server
    #[cfg(feature = "viewer")]
    View(view::Arguments),
    /// Pause, step, resume or slow a running server, or ask for its status
    Ctl(debug::Arguments),
    /// Connect real QUIC clients that fight, then report
    Bots(bots::Arguments),
    /// Run scenarios, with no network and no clock
    Test(test::Arguments),
    /// List all that is wrong with a game, or sum up what it holds
    Check(content::Check),
    /// Print each skill's startup, active, recovery, advantage, reach and travel
    Frames(frames::Arguments),
    /// Write a game as one pack file
    Bake(content::Bake),
    /// Show what is read from a clip, a level or a table
    Inspect(content::Inspect),
}

/// How a command ended. The number is its exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Done = 0,
    CheckFailed = 1,
    BadInput = 2,
}

/// Runs the command that the process was started with.
pub fn main(rules: crate::Rulebook) -> ExitCode {
    let arguments = Arguments::parse();
    let log = tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_target(false);
    let ours = Targets::new().with_target("hitframe", if arguments.verbose { Level::DEBUG } else { Level::INFO });
    tracing_subscriber::registry().with(log.with_ansi(std::io::stderr().is_terminal())).with(ours).init();

    let output = Output { json: arguments.json };
    let outcome = match arguments.command {
        None => serve::demo(arguments.demo, rules, output),
        Some(Command::New(arguments)) => new::run(arguments, output),
        Some(Command::Serve(arguments)) => serve::run(arguments, rules, output),
        #[cfg(feature = "viewer")]
        Some(Command::View(arguments)) => view::run(arguments),
        #[cfg(feature = "viewer")]
        Some(Command::Play(arguments)) => play::run(arguments, rules, output),
        Some(Command::Ctl(arguments)) => debug::run(arguments, output),
        Some(Command::Bots(arguments)) => bots::run(arguments, output),
        Some(Command::Test(arguments)) => test::run(arguments, &rules, output),
        Some(Command::Check(arguments)) => content::check(arguments, output),
        Some(Command::Frames(arguments)) => frames::run(arguments, output),
        Some(Command::Bake(arguments)) => content::bake(arguments, output),
        Some(Command::Inspect(arguments)) => content::inspect(arguments, output),
    };
    let outcome = outcome.unwrap_or_else(|error| {
        // A reader that has seen enough, such as `head`, needs no message.
        if error.downcast_ref::<std::io::Error>().is_none_or(|error| error.kind() != ErrorKind::BrokenPipe) {
            output.error(&error);
        }
        Outcome::BadInput
    });
    ExitCode::from(outcome as u8)
}
