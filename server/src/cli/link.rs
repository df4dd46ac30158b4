//! The flags of a simulated link, for `bots` and `play`.

use std::ops::RangeInclusive;
use std::time::Duration;

use clap::Args;
use hitframe_client::Link;

#[derive(Debug, Args)]
#[command(next_help_heading = "Simulated link")]
pub struct LinkFlags {
    /// The round trip
    #[arg(long, value_name = "MS", default_value_t = 0.0, value_parser = number(0.0..=2_000.0))]
    latency: f64,
    /// The most by which a round trip is longer or shorter
    #[arg(long, value_name = "MS", default_value_t = 0.0, value_parser = number(0.0..=2_000.0))]
    jitter: f64,
    /// The share of packets lost each way
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0, value_parser = number(0.0..=100.0))]
    loss: f64,
    /// The mean number of packets lost in a row [default: each is lost independently]
    #[arg(long, value_name = "PACKETS", requires = "loss", value_parser = number(1.0..=1_000.0))]
    burst: Option<f64>,
    /// The share of packets that arrive twice
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0, value_parser = number(0.0..=100.0))]
    duplicate: f64,
    /// The share of packets that are held back, so that later ones overtake them
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0, value_parser = number(0.0..=100.0))]
    reorder: f64,
    /// Kilobits a second, each way, for each client [default: no limit]
    #[arg(long, value_name = "KBIT", value_parser = clap::value_parser!(u32).range(1..))]
    bandwidth: Option<u32>,
}

impl LinkFlags {
    pub fn link(&self) -> Link {
        let millis = |ms: f64| Duration::from_secs_f64(ms / 1_000.0);
        Link {
            round_trip: millis(self.latency),
            jitter: millis(self.jitter),
            loss: self.loss / 100.0,
            burst: self.burst.unwrap_or(0.0),
            duplication: self.duplicate / 100.0,
            reordering: self.reorder / 100.0,
            bandwidth_kbps: self.bandwidth,
            ..Link::default()
        }
    }
}

pub fn number(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("it must be a number from {} to {}", range.start(), range.end()))
    }
}
