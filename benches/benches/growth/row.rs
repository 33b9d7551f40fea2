//! Measuring one piece of work at two sizes.

use std::time::{Duration, Instant};

use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// A cost may grow this much faster than the size does: fifteen times for ten.
const ALLOWED_EXCESS: f64 = 1.5;

/// Each size is measured this many times, and the cheapest counts.
const ATTEMPTS: usize = 3;

/// The part of a row that is measured. It should assert that the work was really done.
pub(crate) type Work = Box<dyn FnOnce()>;

/// One kind of work.
pub(crate) struct Row {
    pub(crate) name: &'static str,
    /// The smaller size, and then the larger.
    pub(crate) sizes: [usize; 2],
    /// Sets up the work at a size. The setting up is not measured.
    pub(crate) prepare: fn(usize) -> Work,
}

struct Cost {
    time: Duration,
    /// The most heap that was in use at once, beyond what the work began with.
    bytes: usize,
}

impl Row {
    /// Prints its costs at both sizes, and returns whether they grew in proportion.
    pub(crate) fn report(&self) -> bool {
        let [small, large] = self.sizes.map(|size| self.measure(size));
        let allowed = ALLOWED_EXCESS * self.sizes[1] as f64 / self.sizes[0] as f64;
        let time_ratio = large.time.as_secs_f64() / small.time.as_secs_f64();
        let memory_ratio = large.bytes as f64 / small.bytes.max(1) as f64;
        let holds = time_ratio <= allowed && memory_ratio <= allowed;
        println!("{}{}", self.name, if holds { "" } else { ": GROWS TOO FAST" });
        for (size, cost) in self.sizes.iter().zip([small, large]) {
            let (milliseconds, mebibytes) =
                (cost.time.as_secs_f64() * 1e3, cost.bytes as f64 / f64::from(1 << 20));
            println!("  {size:>9}: {milliseconds:>9.1} ms {mebibytes:>8.1} MiB");
        }
        println!("      ratio: {time_ratio:>9.1} x  {memory_ratio:>8.1} x");
        holds
    }

    fn measure(&self, size: usize) -> Cost {
        let mut least = Cost { time: Duration::MAX, bytes: usize::MAX };
        for _ in 0..ATTEMPTS {
            let work = (self.prepare)(size);
            HEAP.reset_peak_usage();
            let (before, started) = (HEAP.current_usage(), Instant::now());
            work();
            least.time = least.time.min(started.elapsed());
            least.bytes = least.bytes.min(HEAP.peak_usage().saturating_sub(before));
        }
        least
    }
}
