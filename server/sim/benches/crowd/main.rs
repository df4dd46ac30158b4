//! The cost of a tick in a crowd. `scripts/bench` runs it beside the peer.

mod land;
mod measure;
mod memory;
mod mesh;
mod ours;
mod workload;

fn main() {
    let (bytes_each, allocations) = memory::measure(measure::main::<ours::Ours>());
    println!(r#"{{"bytes_each": {bytes_each}, "steady_allocations": {allocations}}}"#);
}
