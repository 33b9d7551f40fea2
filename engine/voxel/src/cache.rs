//! Remembering what was generated lately, in bounded memory.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The results of a pure function. Which of them it holds changes only how long an answer takes.
///
/// When the newer half is full, the older half is dropped, so whatever is still in use stays.
pub(crate) struct Cache<K, V> {
    halves: Mutex<Halves<K, V>>,
    most_in_a_half: usize,
}

struct Halves<K, V> {
    newer: BTreeMap<K, V>,
    older: BTreeMap<K, V>,
}

impl<K: Copy + Ord, V: Clone> Cache<K, V> {
    pub(crate) fn holding_at_most(most: usize) -> Self {
        let halves = Halves { newer: BTreeMap::new(), older: BTreeMap::new() };
        Self { halves: Mutex::new(halves), most_in_a_half: most / 2 }
    }

    /// No lock is held while `make` runs, so several threads can generate at once.
    pub(crate) fn get_or_make(&self, key: K, make: impl FnOnce() -> V) -> V {
        let mut halves = self.lock();
        if let Some(value) = halves.newer.get(&key) {
            return value.clone();
        }
        let found = halves.older.remove(&key);
        drop(halves);
        let value = found.unwrap_or_else(make);
        let mut halves = self.lock();
        if halves.newer.len() >= self.most_in_a_half {
            halves.older = std::mem::take(&mut halves.newer);
        }
        halves.newer.insert(key, value.clone());
        value
    }

    pub(crate) fn len(&self) -> usize {
        let halves = self.lock();
        halves.newer.len() + halves.older.len()
    }

    fn lock(&self) -> MutexGuard<'_, Halves<K, V>> {
        self.halves.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
