use std::collections::BTreeMap;
use std::sync::Arc;

use gullin_world::SourceFile;
use serde::{Deserialize, Serialize};

const VERSION: f64 = 1.0;

/// What a game remembers between runs: flat keys, in order. Changing it touches no storage.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct SaveStore {
    values: Arc<BTreeMap<Arc<str>, Saved>>,
    status: SaveStatus,
    /// The file's other keys, each as JSON, which are written back as they were.
    unknown: Arc<BTreeMap<String, String>>,
}

/// One saved value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Saved {
    /// `true` or `false`.
    Flag(bool),
    /// A finite number.
    Number(f64),
    /// Text.
    Text(Arc<str>),
}

/// What was found when a run began. It stays the same for the whole run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum SaveStatus {
    /// Nothing had been stored.
    #[default]
    New,
    /// A save was read.
    Loaded,
    /// Something had been stored, and it could not be read.
    Damaged,
    /// A newer format had been stored, and its values were left unread.
    Newer,
}

#[derive(Serialize, Deserialize)]
struct File {
    version: serde_json::Number,
    #[serde(default)]
    values: Arc<BTreeMap<Arc<str>, Saved>>,
    #[serde(flatten)]
    unknown: BTreeMap<String, serde_json::Value>,
}

#[derive(Deserialize)]
struct Versioned {
    version: f64,
}

impl SaveStore {
    /// What a run begins with, given the bytes that were stored.
    pub fn read(bytes: &[u8]) -> Self {
        let text = SourceFile::decode("", bytes).ok();
        let text = text.as_ref().map_or("", SourceFile::text);
        match (serde_json::from_str(text), serde_json::from_str(text)) {
            (Ok(Versioned { version }), _) if version > VERSION => Self::empty(SaveStatus::Newer),
            (Ok(Versioned { version: VERSION }), Ok(File { values, unknown, .. })) => {
                let unknown = unknown.into_iter().map(|(key, value)| (key, value.to_string()));
                Self { values, status: SaveStatus::Loaded, unknown: Arc::new(unknown.collect()) }
            }
            _ => Self::empty(SaveStatus::Damaged),
        }
    }

    /// One with no values.
    pub fn empty(status: SaveStatus) -> Self {
        Self { status, ..Self::default() }
    }

    /// The file's text. The same values always give the same bytes.
    pub fn to_text(&self) -> String {
        let unknown = self
            .unknown
            .iter()
            .map(|(key, json)| (key.clone(), serde_json::from_str(json).unwrap_or_default()));
        let file = File {
            version: (VERSION as u64).into(),
            values: self.values.clone(),
            unknown: unknown.collect(),
        };
        serde_json::to_string_pretty(&file).unwrap_or_default() + "\n"
    }

    /// What was found when the run began.
    pub fn status(&self) -> SaveStatus {
        self.status
    }

    /// Its keys and values.
    pub fn values(&self) -> &BTreeMap<Arc<str>, Saved> {
        &self.values
    }

    /// Stores a value. It refuses, with false, a number that a file could not hold.
    #[must_use]
    pub fn set(&mut self, key: Arc<str>, value: Saved) -> bool {
        let is_storable = !matches!(value, Saved::Number(number) if !number.is_finite());
        if is_storable && self.values.get(&key) != Some(&value) {
            Arc::make_mut(&mut self.values).insert(key, value);
        }
        is_storable
    }

    /// Removes every value.
    pub fn clear(&mut self) {
        self.values = Arc::default();
    }
}
