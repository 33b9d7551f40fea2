use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::value::RawValue;

/// The span of the value at `path` inside the value that spans `within`. Where the path leaves
/// the text, as it does in a migrated scene, the last value that it did reach.
pub(crate) fn locate(text: &str, within: Range<usize>, path: &[impl AsRef<str>]) -> Range<usize> {
    let mut span = within;
    for key in path.iter().map(AsRef::as_ref) {
        let fields = serde_json::from_str::<BTreeMap<String, &RawValue>>(&text[span.clone()]);
        let inner = match fields {
            Ok(fields) => fields.get(key).map(|raw| span_of(text, raw)),
            Err(_) => {
                key.parse().ok().and_then(|at: usize| elements(text, span.clone()).get(at).cloned())
            }
        };
        match inner {
            Some(inner) => span = inner,
            None => break,
        }
    }
    span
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
