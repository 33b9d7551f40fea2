//! Measuring the memory that values hold.

use std::collections::BTreeSet;

use super::Value;

/// The bytes that are counted for one item of a list, one field of a struct, or one argument of a
/// message.
pub(crate) const ITEM_BYTES: u64 = 40;

/// The bytes that are counted for one entry of a map: its key, its value and its place in the
/// index.
pub(crate) const ENTRY_BYTES: u64 = 104;

/// The bytes that are counted for an empty text, list, map or struct.
pub(crate) const HEADER_BYTES: u64 = 64;

/// Adds up the memory that some values hold. Whatever they share is counted once.
///
/// It uses only fixed sizes and lengths, so the total is the same on every machine.
#[derive(Debug, Default)]
pub struct Census {
    bytes: u64,
    /// The addresses of the shared parts that have been counted.
    seen: BTreeSet<usize>,
}

impl Census {
    /// The total so far.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Counts some memory that does not belong to a value.
    pub fn add_bytes(&mut self, bytes: u64) {
        self.bytes += bytes;
    }

    /// Counts the room for this many values, whatever they hold.
    pub fn add_slots(&mut self, count: usize) {
        self.bytes += count as u64 * ITEM_BYTES;
    }

    /// Counts all that a value holds, but not the slot that it is in.
    pub fn add(&mut self, value: &Value) {
        let own_bytes = value.own_bytes();
        if own_bytes == 0 {
            return;
        }
        if let Some(address) = value.shared_address()
            && !self.seen.insert(address)
        {
            return;
        }
        self.bytes += own_bytes;
        match value {
            Value::List(list) => self.add_all(list.items()),
            Value::Struct(record) => self.add_all(record.fields()),
            Value::Map(map) => {
                for (key, value) in map.entries() {
                    self.add(key);
                    self.add(value);
                }
            }
            _ => {}
        }
    }

    /// Counts all that each of several values holds.
    pub fn add_all(&mut self, values: &[Value]) {
        for value in values {
            self.add(value);
        }
    }
}

impl Value {
    /// The memory that this value takes outside its own slot, not counting what its items hold.
    #[inline]
    pub(crate) fn own_bytes(&self) -> u64 {
        let contents = match self {
            Self::Text(text) | Self::Asset(_, text) => text.len() as u64,
            Self::Part(_, _, Some(name)) => name.len() as u64,
            Self::List(list) => list.items().len() as u64 * ITEM_BYTES,
            Self::Struct(record) => record.fields().len() as u64 * ITEM_BYTES,
            Self::Map(map) => map.entries().len() as u64 * ENTRY_BYTES,
            _ => return 0,
        };
        HEADER_BYTES + contents
    }
}
