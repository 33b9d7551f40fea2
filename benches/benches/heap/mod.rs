//! Counting allocations.

use std::alloc::System;

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// How often some work asks for memory, or for more of it.
pub(crate) fn allocations(work: impl FnOnce()) -> usize {
    let region = Region::new(HEAP);
    work();
    region.change().allocations + region.change().reallocations
}
