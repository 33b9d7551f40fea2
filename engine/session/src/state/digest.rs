//! Hashing values that share their parts, in time that grows with their size in memory.

use std::collections::BTreeMap;

use gullin_decay::Value;
use xxhash_rust::xxh3::xxh3_128;

/// A text that is longer than this is hashed once, however many places hold it.
const LONGEST_INLINE_TEXT: usize = 64;

/// Appends the bytes of a value that has no parts. One value's bytes must never be a prefix of
/// another's.
type WriteLeaf<'a> = &'a dyn Fn(&Value, &mut Vec<u8>);

/// Writes values as bytes to be hashed, with a digest standing for each list, map, struct and long text.
///
/// The bytes depend only on what a value holds, and not on which of its parts are shared.
pub(crate) struct Digests<'a> {
    write_leaf: WriteLeaf<'a>,
    /// The digest of each shared part, keyed by its address. The values must therefore outlive this
    /// map.
    known: BTreeMap<usize, u128>,
}

impl<'a> Digests<'a> {
    pub(crate) fn new(write_leaf: WriteLeaf<'a>) -> Self {
        Self { write_leaf, known: BTreeMap::new() }
    }

    pub(crate) fn write(&mut self, value: &Value, bytes: &mut Vec<u8>) {
        let is_large = match value {
            Value::List(_) | Value::Map(_) | Value::Struct(_) => true,
            Value::Text(text) => text.len() > LONGEST_INLINE_TEXT,
            _ => false,
        };
        bytes.push(is_large.into());
        if is_large {
            let digest = self.digest(value, bytes);
            bytes.extend(digest.to_le_bytes());
        } else {
            (self.write_leaf)(value, bytes);
        }
    }

    pub(crate) fn write_all(&mut self, values: &[Value], bytes: &mut Vec<u8>) {
        bytes.extend((values.len() as u64).to_le_bytes());
        for value in values {
            self.write(value, bytes);
        }
    }

    /// Hashes all that a value holds. `bytes` is used as working memory, and its content is left as
    /// it was.
    pub(crate) fn digest(&mut self, value: &Value, bytes: &mut Vec<u8>) -> u128 {
        let address = value.shared_address();
        if let Some(&digest) = address.and_then(|address| self.known.get(&address)) {
            return digest;
        }
        let start = bytes.len();
        match value {
            Value::List(list) => {
                bytes.push(b'l');
                self.write_all(list.items(), bytes);
            }
            Value::Map(map) => {
                bytes.push(b'm');
                for (key, value) in map.entries() {
                    self.write(key, bytes);
                    self.write(value, bytes);
                }
            }
            Value::Struct(record) => {
                bytes.push(b's');
                for (name, value) in record.shape().fields.iter().zip(record.fields()) {
                    bytes.extend(name.as_bytes());
                    bytes.push(b':');
                    self.write(value, bytes);
                }
            }
            _ => {
                bytes.push(b'.');
                (self.write_leaf)(value, bytes);
            }
        }
        let digest = xxh3_128(&bytes[start..]);
        bytes.truncate(start);
        if let Some(address) = address {
            self.known.insert(address, digest);
        }
        digest
    }
}
