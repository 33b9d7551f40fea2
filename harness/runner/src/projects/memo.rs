//! Values that are each worked out once, by whichever thread asks first.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

#[derive(Debug)]
pub(super) struct Memo<K, V>(Mutex<BTreeMap<K, Arc<OnceLock<V>>>>);

impl<K: Ord, V: Clone> Memo<K, V> {
    /// Threads that want the same key wait for the first. Those that want other keys do not.
    pub(super) fn get(&self, key: K, work: impl FnOnce() -> V) -> V {
        let cell = self.cells().entry(key).or_default().clone();
        cell.get_or_init(work).clone()
    }

    pub(super) fn clear(&self) {
        self.cells().clear();
    }

    fn cells(&self) -> MutexGuard<'_, BTreeMap<K, Arc<OnceLock<V>>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}
