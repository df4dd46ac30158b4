//! Hitframe's side of the replication benchmark. `scripts/bench` runs it beside the peer.

mod measure;
mod ours;
mod workload;

fn main() {
    measure::main::<ours::Ours>();
}
