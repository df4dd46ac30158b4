//! What Hitframe's side of the crowd benchmark allocates. The counts are for the whole process.

use std::alloc::System;

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

use crate::ours::Ours;
use crate::workload::{Walk, Work};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// The heap bytes for each actor, and the allocations in two seconds of steady ticks.
pub fn measure(work: Work) -> (usize, usize) {
    let mut region = Region::new(ALLOCATOR);
    let mut walk = Walk::<Ours>::new(work);
    let built = region.change_and_reset();
    let hits: usize = (0..120).map(|_| walk.step()).sum();
    let steady = region.change();
    assert!(hits > 0, "a crowd with no hits would prove nothing");
    ((built.bytes_allocated - built.bytes_deallocated) / work.actors, steady.allocations + steady.reallocations)
}
