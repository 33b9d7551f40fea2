//! Finding where a value is written in a JSON text.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use serde_json::value::RawValue;

/// An object or a list with fewer bytes than this is read again each time, and not remembered.
const SHORTEST_REMEMBERED: usize = 1024;

/// Finds values in one text. It remembers the parts of each large object or list that it has read,
/// so that a file with many problems is not read again for each of them.
#[derive(Debug, Default)]
pub(crate) struct Locator(Mutex<BTreeMap<[usize; 2], Parts>>);

/// The spans of the values that are directly inside one value.
#[derive(Debug)]
enum Parts {
    Fields(BTreeMap<String, Range<usize>>),
    Elements(Vec<Range<usize>>),
}

impl Locator {
    /// The span of the value at `path` inside the value that spans `within`. Where the path leaves
    /// the text, as it does in a migrated scene, the last value that it did reach.
    pub(crate) fn locate(
        &self,
        text: &str,
        within: Range<usize>,
        path: &[impl AsRef<str>],
    ) -> Range<usize> {
        let mut span = within;
        for key in path {
            let Some(inner) = self.part(text, &span, key.as_ref()) else { break };
            span = inner;
        }
        span
    }

    fn part(&self, text: &str, span: &Range<usize>, key: &str) -> Option<Range<usize>> {
        if span.len() < SHORTEST_REMEMBERED {
            return Parts::of(text, span).get(key);
        }
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry([span.start, span.end]).or_insert_with(|| Parts::of(text, span)).get(key)
    }
}

impl Parts {
    fn of(text: &str, span: &Range<usize>) -> Self {
        match serde_json::from_str::<BTreeMap<String, &RawValue>>(&text[span.clone()]) {
            Ok(fields) => Self::Fields(
                fields.into_iter().map(|(key, raw)| (key, span_of(text, raw))).collect(),
            ),
            Err(_) => Self::Elements(elements(text, span.clone())),
        }
    }

    fn get(&self, key: &str) -> Option<Range<usize>> {
        match self {
            Self::Fields(fields) => fields.get(key).cloned(),
            Self::Elements(spans) => spans.get(key.parse::<usize>().ok()?).cloned(),
        }
    }
}

/// Finds one value as [`Locator::locate`] does, and remembers nothing.
pub(crate) fn locate(text: &str, within: Range<usize>, path: &[impl AsRef<str>]) -> Range<usize> {
    Locator::default().locate(text, within, path)
}

/// The span of each element of the list that spans `list`.
pub(crate) fn elements(text: &str, list: Range<usize>) -> Vec<Range<usize>> {
    let elements: Vec<&RawValue> = serde_json::from_str(&text[list]).unwrap_or_default();
    elements.into_iter().map(|raw| span_of(text, raw)).collect()
}

fn span_of(text: &str, raw: &RawValue) -> Range<usize> {
    let start = raw.get().as_ptr().addr() - text.as_ptr().addr();
    start..start + raw.get().len()
}
