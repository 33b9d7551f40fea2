//! Helpers for values that share their parts. Code that walks a value must visit each shared part
//! only once.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Handle, Value};

/// A handle that no host gives to an entity.
const STALE_HANDLE: Handle = Handle(u64::MAX);

/// The replacement for each shared part, by its address. A part that does not change has `None`.
type Replacements = BTreeMap<usize, Option<Value>>;

impl Value {
    /// The address of this value's contents, if another value may share them.
    ///
    /// A few operations can make a value with billions of paths to one part. A walk that caches its
    /// result for each address takes time only in proportion to the value's size in memory.
    #[inline]
    pub fn shared_address(&self) -> Option<usize> {
        match self {
            Self::Text(text) | Self::Asset(_, text) => address_if_shared(text),
            Self::Part(_, _, Some(name)) => address_if_shared(name),
            Self::List(list) => address_if_shared(list),
            Self::Map(map) => address_if_shared(map),
            Self::Struct(record) => address_if_shared(record),
            _ => None,
        }
    }

    /// Returns a copy of this value that is safe to use with another host.
    ///
    /// Each entity, ticket and component in it is replaced by one that does not exist, since its
    /// number would name something else in the other host. A map that holds any of them becomes
    /// null.
    #[must_use]
    pub fn outliving_its_host(&self) -> Self {
        replacement(self, &mut Replacements::new()).unwrap_or_else(|| self.clone())
    }
}

#[inline]
fn address_if_shared<T: ?Sized>(contents: &Arc<T>) -> Option<usize> {
    (Arc::strong_count(contents) > 1).then(|| Arc::as_ptr(contents).addr())
}

/// Returns what a value becomes without its host, or `None` if it can stay as it is.
fn replacement(value: &Value, known: &mut Replacements) -> Option<Value> {
    match value {
        Value::Entity(_) => return Some(Value::Entity(STALE_HANDLE)),
        Value::Ticket(ty, _) => return Some(Value::Ticket(ty, u64::MAX)),
        Value::Part(ty, _, name) => return Some(Value::Part(ty, STALE_HANDLE, name.clone())),
        Value::List(_) | Value::Map(_) | Value::Struct(_) => {}
        _ => return None,
    }
    let address = value.shared_address();
    if let Some(replaced) = address.and_then(|address| known.get(&address)) {
        return replaced.clone();
    }
    // A replacement nests no deeper than its original, so building one cannot fail.
    let replaced = match value {
        Value::List(list) => {
            replacements(list.items(), known).map(|items| Value::list(items).unwrap_or_default())
        }
        Value::Struct(record) => replacements(record.fields(), known)
            .map(|fields| record.shape().record(fields).unwrap_or_default()),
        Value::Map(map) => {
            let mut parts = map.entries().flat_map(|(key, value)| [key, value]);
            parts.any(|part| replacement(part, known).is_some()).then_some(Value::Null)
        }
        _ => None,
    };
    if let Some(address) = address {
        known.insert(address, replaced.clone());
    }
    replaced
}

/// Replaces the items of a list or the fields of a struct. It is `None` if none of them changes.
fn replacements(parts: &[Value], known: &mut Replacements) -> Option<Vec<Value>> {
    let mut changed: Option<Vec<Value>> = None;
    for (position, part) in parts.iter().enumerate() {
        if let Some(replaced) = replacement(part, known) {
            changed.get_or_insert_with(|| parts.to_vec())[position] = replaced;
        }
    }
    changed
}
