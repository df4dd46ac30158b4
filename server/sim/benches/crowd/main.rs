//! The cost of a tick in a crowd. `scripts/bench` runs it beside the peer.

mod measure;
mod memory;
mod ours;
mod workload;

fn main() {
    let (actors, area_each) = measure::main::<ours::Ours>();
    let (bytes_each, allocations) = memory::measure(actors, area_each);
    println!(r#"{{"bytes_each": {bytes_each}, "steady_allocations": {allocations}}}"#);
}
