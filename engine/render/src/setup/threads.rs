//! Sharing the set-up of many quads between threads. A browser does it all on one.

use std::panic::resume_unwind;
use std::sync::LazyLock;
use std::thread;

use super::FlatInstance;

/// Fewer quads than this are not worth starting a thread for.
const QUADS_A_THREAD: usize = 8192;
const MOST_THREADS: usize = 8;

static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));

/// Calls `fill` with each share of `flats` and its position, and adds up what the calls return.
pub(super) fn fill_in_parallel(
    flats: &mut [FlatInstance],
    fill: impl Fn(usize, &mut [FlatInstance]) -> f64 + Sync,
) -> f64 {
    let wanted = (flats.len() / QUADS_A_THREAD).min(MOST_THREADS);
    if wanted < 2 {
        return fill(0, flats);
    }
    let length = flats.len().div_ceil(wanted.min(*CORES));
    let fill = &fill;
    // Not a shared pool: a thread that waited on one could take up a whole other scenario meanwhile.
    thread::scope(|scope| {
        let (own, rest) = flats.split_at_mut(length);
        let shares = (length..).step_by(length).zip(rest.chunks_mut(length));
        let workers: Vec<_> =
            shares.map(|(first, share)| scope.spawn(move || fill(first, share))).collect();
        let mut total = fill(0, own);
        for worker in workers {
            total += worker.join().unwrap_or_else(|panic| resume_unwind(panic));
        }
        total
    })
}
