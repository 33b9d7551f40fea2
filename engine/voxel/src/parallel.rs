//! Spreading the work on sections over the processor's cores.

use std::sync::atomic::{AtomicUsize, Ordering};

/// Starting a thread takes about as long as the work on one section.
const ITEMS_A_THREAD: usize = 8;

/// Applies a function to each item, on several threads if there are enough items and the platform has
/// threads. The results are in the order of the items.
///
/// These are threads of its own. A worker of a shared pool would take up other work while it waited,
/// such as another scenario, which may need a lock that the caller holds.
pub fn map_in_parallel<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let threads = match items.len() / ITEMS_A_THREAD {
        0 | 1 => 1,
        useful => std::thread::available_parallelism().map_or(1, usize::from).min(useful),
    };
    if threads == 1 {
        return items.iter().map(work).collect();
    }
    let next = AtomicUsize::new(0);
    let take_turns = || {
        let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        turns.map_while(|index| Some((index, work(items.get(index)?)))).collect::<Vec<_>>()
    };
    let mut results = std::thread::scope(|scope| {
        // If the system refuses a thread, those that did start do its share.
        let others: Vec<_> = (1..threads)
            .filter_map(|_| std::thread::Builder::new().spawn_scoped(scope, take_turns).ok())
            .collect();
        let mut results = take_turns();
        for other in others {
            results.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_unstable_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
