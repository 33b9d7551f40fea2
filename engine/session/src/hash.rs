//! A session's two hashes.

use std::collections::BTreeMap;
use std::fmt;

use gullin_decay::Value;
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

use crate::state::digest::Digests;
use crate::{Observation, Observed, Session};

/// A hash of what can be observed of a run. It is the same in every build, so it may be stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TrailHash(u64);

impl TrailHash {
    /// The version of the hash. It goes up whenever the same state would hash differently, and
    /// hashes of two versions cannot be compared.
    pub const VERSION: u32 = 1;

    /// The hash itself.
    pub fn to_bits(self) -> u64 {
        self.0
    }
}

/// Writes the stored form: the version, a colon, and 16 hexadecimal digits.
impl fmt::Display for TrailHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{:016x}", Self::VERSION, self.0)
    }
}

impl Session {
    /// A hash of everything that can affect the rest of the run, hidden state included.
    ///
    /// It follows the engine's own layout, so compare it only within one build, and never store it.
    pub fn exact_hash(&self) -> u128 {
        const FITS: &str = "every part of a session has a known length";
        let mut bytes = postcard::to_stdvec(&self.game).expect(FITS);
        let write_leaf = |value: &Value, bytes: &mut Vec<u8>| {
            postcard::to_io(value, bytes).expect(FITS);
        };
        self.game.scripts.hash_values(&mut Digests::new(&write_leaf), &mut bytes);
        xxh3_128(&bytes)
    }

    /// The hash of the run's [observation](Self::observe).
    pub fn trail_hash(&self) -> TrailHash {
        Self::hash_of(&self.observe())
    }

    /// The trail hash with every text counted as empty, and without the save, whose keys are texts
    /// too. It does not depend on which letters a player has typed.
    pub fn trail_hash_without_texts(&self) -> TrailHash {
        let mut observation = self.observe();
        observation.save.clear();
        for value in observation.entities.values_mut().flat_map(BTreeMap::values_mut) {
            clear_texts(value);
        }
        Self::hash_of(&observation)
    }

    fn hash_of(observation: &Observation) -> TrailHash {
        let mut hasher = Xxh3::new();
        let mut trail = Trail(|bytes: &[u8]| hasher.update(bytes));
        trail.fields("", &observation.board);
        if !observation.save.is_empty() {
            trail.fields("\0save", &observation.save);
        }
        for (id, fields) in &observation.entities {
            trail.fields(id, fields);
        }
        TrailHash(hasher.digest())
    }
}

fn clear_texts(value: &mut Observed) {
    match value {
        Observed::Text(text) => text.clear(),
        Observed::List(items) => items.iter_mut().for_each(clear_texts),
        _ => {}
    }
}

/// Appends the bytes that a trail hash uses for a value.
pub(crate) fn write_observed(value: &Observed, bytes: &mut Vec<u8>) {
    Trail(|more: &[u8]| bytes.extend_from_slice(more)).value(value);
}

/// Hands an observation, as bytes, to a function.
///
/// Every part is tagged and has its length in front, so no two observations give the same bytes.
struct Trail<F>(F);

impl<F: FnMut(&[u8])> Trail<F> {
    fn fields(&mut self, owner: &str, fields: &BTreeMap<String, Observed>) {
        self.text(b'o', owner);
        for (path, value) in fields {
            self.text(b'f', path);
            self.value(value);
        }
    }

    fn value(&mut self, value: &Observed) {
        match value {
            Observed::Null => self.word(b'0', 0),
            Observed::Bool(truth) => self.word(b'b', (*truth).into()),
            // Processors disagree about the bits of a NaN, and no game can see the sign of a zero.
            Observed::Number(number) if number.is_nan() => self.word(b'?', 0),
            Observed::Number(number) => self.word(b'n', (number + 0.0).to_bits()),
            Observed::Text(text) => self.text(b't', text),
            Observed::Name(name) => self.text(b'v', name),
            Observed::Entity(id) => self.text(b'e', id),
            Observed::List(items) => {
                self.word(b'l', items.len() as u64);
                for item in items {
                    self.value(item);
                }
            }
        }
    }

    fn text(&mut self, tag: u8, text: &str) {
        self.word(tag, text.len() as u64);
        (self.0)(text.as_bytes());
    }

    fn word(&mut self, tag: u8, word: u64) {
        (self.0)(&[tag]);
        (self.0)(&word.to_le_bytes());
    }
}
