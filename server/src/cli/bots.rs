//! `bots`.

use std::fmt;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use hitframe_shared::Address;
use hitframe_shared::limits::MAX_CONNECTIONS;

use super::Outcome;
use super::link::{LinkFlags, number};
use super::output::Output;
use crate::bots::{Report, Swarm};

#[derive(Debug, Args)]
pub struct Arguments {
    /// The server's join address
    address: Address,
    /// How many clients
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..=MAX_CONNECTIONS as i64))]
    count: u32,
    /// How long they fight, once all are in
    #[arg(long, value_name = "S", default_value_t = 10.0, value_parser = number(0.0..=1e7))]
    seconds: f64,
    /// Draw each bot's own actor from updates, like the others
    #[arg(long)]
    no_prediction: bool,
    #[command(flatten)]
    link: LinkFlags,
}

pub fn run(arguments: Arguments, output: Output) -> Result<Outcome> {
    #[cfg(unix)]
    allow_many_sockets();
    let mut swarm = Swarm::join(&arguments.address, arguments.count as usize, arguments.link.link().into())?;
    swarm.set_prediction(!arguments.no_prediction);
    let end = Instant::now() + Duration::from_secs_f64(arguments.seconds);
    swarm.fight(|| Instant::now() < end);
    let report = swarm.finish();
    output.report(&report, &report)?;
    Ok(if report.failed + report.dropped == 0 { Outcome::Done } else { Outcome::CheckFailed })
}

/// Each client on a simulated link has a socket. If the limit stays, those past it fail and say why.
#[cfg(unix)]
fn allow_many_sockets() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let wanted = maximum.unwrap_or(u64::MAX).min(MAX_CONNECTIONS as u64 + 1_024);
    let _ = setrlimit(Resource::Nofile, Rlimit { current: current.map(|current| current.max(wanted)), maximum });
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { connected, failed, dropped, updates, orders, orders_lost, orders_late, round_trip_ms, .. } = self;
        let Self { swings, swings_touching, swings_interrupted, defences, defences_interrupted, corrections, .. } =
            self;
        let Self { mean_correction_cm: mean, largest_correction_cm: largest, actors_in_view: seen, .. } = self;
        let Self { bytes_down_per_second: down, bytes_up_per_second: up, bytes_per_actor_update: each, .. } = self;
        let Self { packets_down_per_second: packets_down, packets_up_per_second: packets_up, .. } = self;
        let [hits, honoured] = [(self.hit_agreement, *swings_touching), (self.defence_agreement, *defences)]
            .map(|(share, of)| if of == 0 { "0".into() } else { format!("{:.1}%", 100.0 * share) });
        writeln!(f, "clients      {connected} connected, {failed} failed, {dropped} dropped")?;
        writeln!(f, "round trip   {round_trip_ms:.1} ms")?;
        writeln!(f, "down, each   {down:.0} bytes and {packets_down:.1} packets a second")?;
        writeln!(f, "up, each     {up:.0} bytes and {packets_up:.1} packets a second")?;
        writeln!(f, "updates      {updates}, with {seen:.1} actors in view at {each:.2} bytes each")?;
        writeln!(f, "orders       {orders} skills, {orders_lost} lost; {orders_late} of any kind late")?;
        writeln!(f, "corrections  {corrections}, of {mean:.1} cm on average and {largest:.1} cm at most")?;
        write!(f, "swings       {swings}; screen and server agree on {hits} of the {swings_touching} that touched")?;
        writeln!(f, ", and {swings_interrupted} more were interrupted")?;
        write!(f, "defences     {defences} in time on screen, {honoured} of them honoured")?;
        write!(f, ", and {defences_interrupted} more were interrupted")?;
        self.first_error.iter().try_for_each(|error| write!(f, "\nfirst error  {error}"))
    }
}
