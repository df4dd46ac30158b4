//! Times one side of the replication benchmark. The peer in `scripts/peers` compiles this same file.

use rustix::time::{ClockId, clock_gettime};

use crate::workload::{Replication, Steering, Work};

const WARM_UP_UPDATES: usize = 10;

pub fn cpu_seconds() -> f64 {
    let time = clock_gettime(ClockId::ProcessCPUTime);
    time.tv_sec as f64 + time.tv_nsec as f64 * 1e-9
}

/// Takes `ACTORS CLIENTS UPDATES [RANGE]` from the command line, and prints the figures as JSON.
pub fn main<R: Replication>() {
    let mut numbers = std::env::args().skip(1).filter_map(|argument| argument.parse::<usize>().ok());
    let [actors, clients, updates] = [1_000, 100, 100].map(|default| numbers.next().unwrap_or(default));
    assert!((1..=actors).contains(&clients) && updates > 0, "give 1 to ACTORS clients, and at least one update");
    let mut steering = Steering::<R>::new(Work { actors, clients, range: numbers.next().map(|metres| metres as f32) });

    let (mut seconds, mut bytes, mut visible) = (0.0, 0, 0);
    for update in 0..WARM_UP_UPDATES + updates {
        steering.step();
        let start = cpu_seconds();
        steering.side.replicate();
        let taken = cpu_seconds() - start - steering.side.take_simulated_seconds();
        let delivered = steering.side.deliver();
        if update >= WARM_UP_UPDATES {
            (seconds, bytes, visible) = (seconds + taken, bytes + delivered.bytes, visible + delivered.visible);
        }
    }
    let (update_us, bytes_each) = (seconds * 1e6 / updates as f64, bytes as f64 / visible as f64);
    let visible = visible as f64 / (updates * clients) as f64;
    println!(r#"{{"update_us": {update_us}, "bytes_each": {bytes_each}, "visible": {visible}}}"#);
}
