//! Values share their parts, so whatever walks one must take care to visit each part once.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Handle, Value};

/// A handle that no host gives to an entity.
const STALE_HANDLE: Handle = Handle(u64::MAX);

/// What each shared part has become, by its address. One that stays as it is has `None`.
type Replacements = BTreeMap<usize, Option<Value>>;

impl Value {
    /// Where its contents are, if another value may have the same ones.
    ///
    /// A few operations can make a value with billions of paths to one part. A walk that remembers
    /// its result for each address takes only as long as the value is large in memory.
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

    /// What is left of it once its host has gone, for use with another.
    ///
    /// Each entity, ticket and component in it becomes one that does not exist, since its number
    /// would name something else there. A map that holds any of them becomes null.
    #[must_use]
    pub fn outliving_its_host(&self) -> Self {
        replacement(self, &mut Replacements::new()).unwrap_or_else(|| self.clone())
    }
}

#[inline]
fn address_if_shared<T: ?Sized>(contents: &Arc<T>) -> Option<usize> {
    (Arc::strong_count(contents) > 1).then(|| Arc::as_ptr(contents).addr())
}

/// What a value becomes without its host, unless it can stay as it is.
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

/// The same for the parts of a list or a struct.
fn replacements(parts: &[Value], known: &mut Replacements) -> Option<Vec<Value>> {
    let mut changed: Option<Vec<Value>> = None;
    for (position, part) in parts.iter().enumerate() {
        if let Some(replaced) = replacement(part, known) {
            changed.get_or_insert_with(|| parts.to_vec())[position] = replaced;
        }
    }
    changed
}
