//! The link model gives the rates that it is asked for.

use std::time::Duration;

use hitframe_client::{Link, Pipe};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const PACKETS: u32 = 60_000;
const GAP: Duration = Duration::from_millis(10);
const BYTES: usize = 500;

/// Sends numbered packets at a steady rate. Gives each arrival's number and how long it took.
fn carry(link: Link) -> Vec<(u32, Duration)> {
    let (mut pipe, mut arrivals) = (Pipe::new(link), Vec::new());
    for number in 0..PACKETS {
        pipe.push(GAP * number, BYTES, number);
        let now = if number + 1 == PACKETS { Duration::MAX } else { GAP * number };
        arrivals.extend(std::iter::from_fn(|| pipe.pop(now)).map(|(due, number)| (number, due - GAP * number)));
    }
    arrivals
}

fn share(count: usize) -> f64 {
    count as f64 / f64::from(PACKETS)
}

fn is_near(measured: f64, asked: f64, tolerance: f64) -> bool {
    (measured / asked - 1.0).abs() < tolerance
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn loss_has_its_mean_and_its_bursts_their_length(loss in 0.1..0.7, burst in 0.0..8.0, seed: u64) {
        let arrivals = carry(Link { loss, burst, seed, ..Link::default() });
        let lost = PACKETS as usize - arrivals.len();
        let bursts = arrivals.windows(2).filter(|pair| pair[1].0 > pair[0].0 + 1).count();
        prop_assert!(is_near(share(lost), loss, 0.12), "{}", share(lost));
        let length = lost as f64 / bursts as f64;
        prop_assert!(is_near(length, f64::max(burst, 1.0 / (1.0 - loss)), 0.1), "{length}");
    }

    #[test]
    fn delays_fill_the_jitter_about_half_the_round_trip(round_trip in 100..400_u64, jitter in 1..100_u64, seed: u64) {
        let [round_trip, jitter] = [round_trip, jitter].map(Duration::from_millis);
        let mut delays: Vec<_> = carry(Link { round_trip, jitter, seed, ..Link::default() }).iter().map(|arrival| arrival.1).collect();
        delays.sort();
        prop_assert_eq!(delays.len(), PACKETS as usize);
        for (rank, asked) in [(0, round_trip - jitter), (PACKETS / 2, round_trip), (PACKETS - 1, round_trip + jitter)] {
            prop_assert!((delays[rank as usize] * 2).abs_diff(asked) < jitter / 50);
        }
    }

    #[test]
    fn the_share_asked_for_arrives_twice(duplication in 0.05..1.0, seed: u64) {
        let arrivals = carry(Link { duplication, seed, ..Link::default() });
        prop_assert!(is_near(share(arrivals.windows(2).filter(|pair| pair[0] == pair[1]).count()), duplication, 0.06));
    }

    #[test]
    fn the_share_asked_for_is_overtaken(reordering in 0.05..0.4, seed: u64) {
        let (arrivals, mut newest) = (carry(Link { reordering, seed, ..Link::default() }), 0);
        let overtaken = arrivals.iter().filter(|&&(number, _)| {
            newest = newest.max(number);
            number < newest
        });
        prop_assert!(is_near(share(overtaken.count()), reordering, 0.06));
        prop_assert_eq!(arrivals.len(), PACKETS as usize);
    }

    #[test]
    fn a_narrow_link_carries_its_bandwidth_in_order_and_its_queue_is_bounded(kbps in 20..800_u32) {
        let arrivals = carry(Link { bandwidth_kbps: Some(kbps), ..Link::default() });
        let offered_kbps = 8.0 * BYTES as f64 / GAP.as_millis() as f64;
        prop_assert!(is_near(share(arrivals.len()) * offered_kbps, offered_kbps.min(kbps.into()), 0.002));
        let sending = Duration::from_millis(8 * BYTES as u64) / kbps;
        prop_assert!(arrivals.iter().all(|&(_, delay)| (sending..=sending + Link::QUEUE).contains(&delay)));
        prop_assert!(arrivals.is_sorted_by_key(|arrival| arrival.0));
    }
}

#[test]
fn a_seed_repeats_its_faults_and_another_does_not() {
    let link = Link { jitter: GAP, loss: 0.2, burst: 3.0, duplication: 0.1, reordering: 0.1, ..Link::default() };
    assert!(carry(link) == carry(link) && carry(link) != carry(Link { seed: 1, ..link }));
}

#[test]
fn total_loss_and_no_bandwidth_let_nothing_through() {
    assert_eq!(carry(Link { loss: 1.0, burst: 5.0, ..Link::default() }), []);
    assert_eq!(carry(Link { bandwidth_kbps: Some(0), ..Link::default() }), []);
}

#[test]
fn a_blackout_loses_only_what_is_sent_during_it() {
    let mut pipe = Pipe::new(Link { round_trip: GAP * 10, ..Link::default() });
    for number in 0..3 {
        pipe.link.blackout = number == 1;
        pipe.push(GAP * number, BYTES, number);
    }
    assert_eq!((pipe.pop(GAP * 4), pipe.next_due()), (None, Some(GAP * 5)));
    assert_eq!([(); 3].map(|()| pipe.pop(GAP * 9)), [Some((GAP * 5, 0)), Some((GAP * 7, 2)), None]);
}
