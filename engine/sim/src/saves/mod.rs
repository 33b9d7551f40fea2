//! What a game remembers, and getting that to storage without ever losing what was there.

mod backends;
mod store;

use std::io;

pub use backends::{MemorySaves, SaveBackend};
pub use store::{SaveStatus, SaveStore, Saved};

/// Two seconds.
const STEPS_BETWEEN_WRITES: u32 = 120;

/// Writes a run's store to a back end when it has changed: every two seconds at most, and at the end.
#[derive(Clone, Debug)]
pub struct SaveKeeper<B> {
    backend: B,
    /// What the back end is known to hold.
    written: SaveStore,
    must_set_aside: bool,
    steps_waited: u32,
}

/// Why a store was not written. It is tried again at the next write.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// What is stored is of a newer format.
    #[error("the save is from a newer version, so it is left as it is and this run is not saved")]
    Newer,
    /// The back end failed.
    #[error("cannot write the save: {0}")]
    Io(#[from] io::Error),
}

impl<B: SaveBackend> SaveKeeper<B> {
    /// Reads what a back end holds, and returns the store that a run should begin with.
    pub fn open(mut backend: B) -> (Self, SaveStore) {
        let store = match backend.read() {
            Ok(None) => SaveStore::default(),
            Ok(Some(bytes)) => SaveStore::read(&bytes),
            Err(_) => SaveStore::empty(SaveStatus::Damaged),
        };
        (
            Self {
                backend,
                must_set_aside: store.status() == SaveStatus::Damaged,
                written: store.clone(),
                steps_waited: 0,
            },
            store,
        )
    }

    /// Call it after every step.
    pub fn after_step(&mut self, store: &SaveStore) -> Result<(), SaveError> {
        self.steps_waited = self.steps_waited.saturating_add(1);
        if self.steps_waited < STEPS_BETWEEN_WRITES { Ok(()) } else { self.flush(store) }
    }

    /// Writes the store now if it has changed. Call it before stopping.
    pub fn flush(&mut self, store: &SaveStore) -> Result<(), SaveError> {
        if std::ptr::eq(store.values(), self.written.values())
            || store.values() == self.written.values()
        {
            return Ok(());
        }
        self.steps_waited = 0;
        if self.written.status() == SaveStatus::Newer {
            return Err(SaveError::Newer);
        }
        if self.must_set_aside {
            self.backend.set_aside()?;
            self.must_set_aside = false;
        }
        self.backend.write(store.to_text().as_bytes())?;
        self.written = store.clone();
        Ok(())
    }

    /// Its back end.
    pub fn backend(&self) -> &B {
        &self.backend
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_best(mut store: SaveStore, best: f64) -> SaveStore {
        assert!(store.set("best".into(), Saved::Number(best)));
        store
    }

    /// Counts writes, and fails as many as it is told to.
    #[derive(Default)]
    struct Flaky {
        writes: u32,
        failures: u32,
    }

    impl SaveBackend for Flaky {
        fn read(&mut self) -> io::Result<Option<Vec<u8>>> {
            Ok(None)
        }

        fn write(&mut self, _: &[u8]) -> io::Result<()> {
            self.writes += 1;
            if self.writes <= self.failures {
                Err(io::ErrorKind::StorageFull.into())
            } else {
                Ok(())
            }
        }

        fn set_aside(&mut self) -> io::Result<()> {
            Err(io::ErrorKind::Unsupported.into())
        }
    }

    #[test]
    fn new_damaged_and_newer_are_told_apart() {
        let status = |text: &str| SaveStore::read(text.as_bytes()).status();
        assert_eq!(SaveKeeper::open(MemorySaves::default()).1.status(), SaveStatus::New);
        assert_eq!(SaveKeeper::open(MemorySaves::damaged()).1.status(), SaveStatus::Damaged);
        for loaded in [r#"{"version":1}"#, "\u{feff}{\"version\":1.0,\"values\":{}}"] {
            assert_eq!(status(loaded), SaveStatus::Loaded, "{loaded}");
        }
        for damaged in ["", "[1]", "{}", r#"{"version":0}"#, r#"{"version":1,"values":{"a":[1]}}"#]
        {
            assert_eq!(status(damaged), SaveStatus::Damaged, "{damaged}");
        }
        for newer in [r#"{"version":2,"values":{"a":1}}"#, r#"{"version":2,"values":[]}"#] {
            assert_eq!(SaveStore::read(newer.as_bytes()), SaveStore::empty(SaveStatus::Newer));
        }
    }

    #[test]
    fn a_file_is_sorted_and_keeps_what_it_does_not_know() {
        let mut store = with_best(
            SaveStore::read(r#"{"note":[1],"version":1,"values":{"z":"Ío","a":true}}"#.as_bytes()),
            31.0,
        );
        assert!(!store.set("bad".into(), Saved::Number(f64::NAN)));
        let compact: String = store.to_text().split_whitespace().collect();
        assert_eq!(compact, r#"{"version":1,"values":{"a":true,"best":31.0,"z":"Ío"},"note":[1]}"#);
        assert_eq!(SaveStore::read(store.to_text().as_bytes()), store);
    }

    #[test]
    fn a_changing_store_is_written_every_two_seconds_and_a_steady_one_never() {
        let (mut keeper, store) = SaveKeeper::open(Flaky::default());
        let mut writes_after = |steps: std::ops::Range<u32>, most: u32| {
            for step in steps {
                keeper.after_step(&with_best(store.clone(), step.min(most).into())).unwrap();
            }
            keeper.backend().writes
        };
        assert_eq!(
            [writes_after(0..119, 999), writes_after(119..120, 999), writes_after(120..360, 999)],
            [0, 1, 3]
        );
        assert_eq!(writes_after(360..2000, 359), 3);
    }

    #[test]
    fn a_failed_write_stays_pending() {
        let (mut keeper, store) = SaveKeeper::open(Flaky { failures: 1, writes: 0 });
        let store = with_best(store, 1.0);
        assert!(keeper.flush(&store).is_err());
        for _ in 0..500 {
            keeper.after_step(&store).unwrap();
        }
        assert_eq!(keeper.backend().writes, 2);
    }
}
