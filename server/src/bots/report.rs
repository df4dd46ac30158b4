//! What a swarm met with.

use std::time::Duration;

use hitframe_client::{Error, Stats, Traffic};
use serde::Serialize;

use super::Tally;

/// What one bot's client counted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Counts {
    pub stats: Stats,
    pub round_trip: Duration,
}

/// The figures of a swarm, which `docs/server.md` explains.
#[derive(Clone, Debug, Default, Serialize)]
#[expect(missing_docs, reason = "the manual has each")]
pub struct Report {
    pub connected: usize,
    pub failed: usize,
    pub dropped: usize,
    pub updates: u64,
    pub orders: u64,
    pub orders_lost: u64,
    pub orders_late: u64,
    pub swings: u64,
    pub swings_touching: u64,
    pub swings_interrupted: u64,
    pub swings_too_late: u64,
    pub hit_agreement: f64,
    pub defences: u64,
    pub defences_interrupted: u64,
    pub defence_agreement: f64,
    pub corrections: u64,
    pub mean_correction_cm: f64,
    pub largest_correction_cm: f64,
    pub round_trip_ms: f64,
    pub bytes_down_per_second: f64,
    pub bytes_up_per_second: f64,
    pub packets_down_per_second: f64,
    pub packets_up_per_second: f64,
    pub actors_in_view: f64,
    pub bytes_per_actor_update: f64,
    pub first_error: Option<String>,
}

fn ratio(amount: f64, over: f64) -> f64 {
    if over > 0.0 { amount / over } else { 0.0 }
}

impl Report {
    /// `traffic` is that of all the bots in the `seconds` of their fight.
    pub(super) fn new(bots: &[Counts], tally: Tally, traffic: Traffic, seconds: f64, errors: [&[Error]; 2]) -> Self {
        let sum = |count: fn(&Stats) -> u64| bots.iter().map(|bot| count(&bot.stats)).sum::<u64>();
        let rate = |count: u64| ratio(count as f64, seconds * bots.len() as f64);
        let (updates, corrections, seen) = (sum(|it| it.updates), sum(|it| it.corrections), sum(|it| it.actor_updates));
        let largest = bots.iter().map(|bot| bot.stats.largest_correction).fold(0.0, f32::max);
        Self {
            connected: bots.len(),
            failed: errors[0].len(),
            dropped: errors[1].len(),
            updates,
            orders: sum(|it| it.skill_orders),
            orders_lost: sum(|it| it.skill_orders_unacknowledged),
            orders_late: sum(|it| it.late_orders.into()),
            swings: tally.swings,
            swings_touching: tally.touched_on_both + tally.touched_on_screen_only + tally.touched_on_server_only,
            swings_interrupted: tally.swings_interrupted,
            swings_too_late: tally.swings_too_late,
            hit_agreement: tally.hit_agreement(),
            defences: tally.defences_honoured + tally.defences_overruled,
            defences_interrupted: tally.defences_interrupted,
            defence_agreement: tally.defence_agreement(),
            corrections,
            mean_correction_cm: ratio(
                bots.iter().map(|bot| 100.0 * bot.stats.corrected_metres).sum(),
                corrections as f64,
            ),
            largest_correction_cm: 100.0 * f64::from(largest),
            round_trip_ms: ratio(bots.iter().map(|bot| 1e3 * bot.round_trip.as_secs_f64()).sum(), bots.len() as f64),
            bytes_down_per_second: rate(traffic.bytes_down),
            bytes_up_per_second: rate(traffic.bytes_up),
            packets_down_per_second: rate(traffic.packets_down),
            packets_up_per_second: rate(traffic.packets_up),
            actors_in_view: ratio(seen as f64, updates as f64),
            bytes_per_actor_update: ratio(sum(|it| it.actor_bytes) as f64, seen as f64),
            first_error: errors.concat().first().map(Error::to_string),
        }
    }
}
