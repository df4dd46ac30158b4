//! The crowd benchmark's memory. Allocations are counted for the whole process, so this file has one test.

#[path = "../benches/crowd/land.rs"]
mod land;
#[path = "../benches/crowd/memory.rs"]
mod memory;
#[path = "../benches/crowd/mesh.rs"]
mod mesh;
#[path = "../benches/crowd/ours.rs"]
mod ours;
#[path = "../benches/crowd/workload.rs"]
#[expect(dead_code, reason = "only the timing asks who is on the ground")]
mod workload;

use workload::Work;

#[test]
fn an_actor_takes_under_four_kilobytes_and_a_steady_tick_allocates_nothing() {
    for (actors, area_each) in [(100, 9.0), (1_100, 9.0), (1_000, 1.0), (10_000, 9.0)] {
        let (bytes_each, allocations) = memory::measure(Work { actors, area_each, level: false, capsules: false });
        assert!(
            bytes_each <= 4_000 && allocations == 0,
            "{actors} actors: {bytes_each} bytes each, {allocations} allocations"
        );
    }
    for capsules in [false, true] {
        let (_, allocations) = memory::measure(Work { actors: 1_000, area_each: 9.0, level: true, capsules });
        assert_eq!(allocations, 0, "on the level");
    }
}
