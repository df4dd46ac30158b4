//! `bots`.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use hitframe_client::Link;
use hitframe_shared::Address;
use hitframe_shared::limits::MAX_CONNECTIONS;

use super::Outcome;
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
    /// A simulated round trip
    #[arg(long, value_name = "MS", default_value_t = 0.0, value_parser = number(0.0..=2_000.0))]
    latency: f64,
    /// The most by which a round trip is longer or shorter
    #[arg(long, value_name = "MS", default_value_t = 0.0, value_parser = number(0.0..=2_000.0))]
    jitter: f64,
    /// The share of packets lost each way
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0, value_parser = number(0.0..=100.0))]
    loss: f64,
}

fn number(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("it must be a number from {} to {}", range.start(), range.end()))
    }
}

pub fn run(arguments: Arguments, output: Output) -> Result<Outcome> {
    let millis = |ms: f64| Duration::from_secs_f64(ms / 1_000.0);
    let link = Link {
        round_trip: millis(arguments.latency),
        jitter: millis(arguments.jitter),
        loss: arguments.loss / 100.0,
        seed: 1,
    };
    let mut swarm = Swarm::join(&arguments.address, arguments.count as usize, link)?;
    let end = Instant::now() + Duration::from_secs_f64(arguments.seconds);
    swarm.fight(|| Instant::now() < end);
    let report = swarm.finish();
    output.report(&report, &report)?;
    Ok(if report.failed + report.dropped == 0 { Outcome::Done } else { Outcome::CheckFailed })
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { connected, failed, dropped, updates, orders, orders_lost, swings, round_trip_ms, .. } = self;
        writeln!(f, "clients     {connected} connected, {failed} failed, {dropped} dropped")?;
        writeln!(f, "round trip  {round_trip_ms:.1} ms")?;
        writeln!(f, "updates     {updates}")?;
        writeln!(f, "skills      {orders} ordered, {orders_lost} lost")?;
        write!(
            f,
            "swings      {swings}, with screen and server agreeing on {:.1}% of touches",
            100.0 * self.hit_agreement
        )?;
        self.first_error.iter().try_for_each(|error| write!(f, "\nfirst error {error}"))
    }
}
