//! Times one side of the crowd benchmark. The peer in `scripts/peers` compiles this same file.

use rustix::time::{ClockId, clock_gettime};

use crate::workload::{Crowd, TICK_RATE, Walk, Work};

fn cpu_seconds() -> f64 {
    let time = clock_gettime(ClockId::ProcessCPUTime);
    time.tv_sec as f64 + time.tv_nsec as f64 * 1e-9
}

/// Takes `ACTORS AREA_EACH TICKS [level] [capsules]` from the command line, and prints the figures as JSON.
pub fn main<C: Crowd>() -> Work {
    let numbers: Vec<f32> = std::env::args().skip(1).filter_map(|argument| argument.parse().ok()).collect();
    let [actors, area_each, ticks] = numbers[..].try_into().unwrap_or([10_000.0, 9.0, 300.0]);
    let [level, capsules] = ["level", "capsules"].map(|word| std::env::args().any(|argument| argument == word));
    let work = Work { actors: actors as usize, area_each, level, capsules };
    let mut walk = Walk::<C>::new(work);
    let ticks = ticks as usize;
    let start = cpu_seconds();
    let hits = (0..ticks).map(|_| walk.step()).sum::<usize>() as f64 / ticks as f64;
    let tick_us = (cpu_seconds() - start) * 1e6 / ticks as f64;
    let (speed, grounded) = speed_and_share_grounded(&mut walk, ticks.div_ceil(4));
    println!(r#"{{"tick_us": {tick_us}, "hits_per_tick": {hits}, "mean_speed": {speed}, "grounded": {grounded}}}"#);
    work
}

/// Over further ticks, so that looking at every actor is not in the timing.
fn speed_and_share_grounded<C: Crowd>(walk: &mut Walk<C>, ticks: usize) -> (f64, f64) {
    let mut places: Vec<_> = (0..walk.actors).map(|actor| walk.crowd.place(actor)).collect();
    let (mut metres, mut grounded) = (0.0, 0.0);
    for _ in 0..ticks {
        walk.step();
        for (actor, before) in places.iter_mut().enumerate() {
            let now = walk.crowd.place(actor);
            metres += f64::from(libm::hypotf(now[0] - before[0], now[1] - before[1]));
            grounded += f64::from(walk.crowd.is_grounded(actor));
            *before = now;
        }
    }
    let samples = (walk.actors * ticks) as f64;
    (metres * f64::from(TICK_RATE) / samples, grounded / samples)
}
