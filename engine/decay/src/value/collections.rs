//! Lists and maps, and the bound on how deeply values nest.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use foldhash::fast::FixedState;
use indexmap::{Equivalent, IndexMap};
use serde::{Serialize, Serializer};

use super::Value;
use crate::{Fault, FaultKind};

/// The most items that a script may put in a list, and the most keys in a map.
pub(crate) const LONGEST_LIST: usize = 10_000;

/// Dropping, comparing and hashing a value all recurse through it.
const DEEPEST_VALUE: u16 = 1024;

/// A list's items.
#[derive(Clone, Debug, Default, Serialize)]
pub struct List {
    pub(crate) items: Vec<Value>,
    /// At least how deeply it nests, counting itself. It is not lowered when an item leaves.
    #[serde(skip)]
    pub(crate) depth: u16,
}

/// A map's entries, in the order that their keys were first set.
#[derive(Clone, Debug, Default)]
pub struct Map {
    entries: IndexMap<Key, Value, FixedState>,
    depth: u16,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Key(Value);

/// As in any comparison, a key that is NaN never matches.
impl Eq for Key {}

impl Value {
    /// A list of these items. A host's list may be longer than a script could grow one.
    pub fn list(items: Vec<Self>) -> Result<Self, Fault> {
        let depth = depth_holding(&items)?;
        Ok(Self::List(Arc::new(List { items, depth })))
    }
}

impl List {
    /// Its items.
    pub fn items(&self) -> &[Value] {
        &self.items
    }

    /// A number as a position below `limit`.
    #[inline]
    pub(crate) fn position(index: f64, limit: usize) -> Result<usize, Fault> {
        // Through a signed type, which the processor converts in one instruction.
        let whole = index as i32;
        if f64::from(whole) == index && (whole as usize) < limit {
            return Ok(whole as usize);
        }
        Err(bad_index(index, limit))
    }

    #[inline]
    pub(crate) fn require_room(&self) -> Result<(), Fault> {
        if self.items.len() < LONGEST_LIST { Ok(()) } else { Err(too_long()) }
    }
}

impl Map {
    /// Its keys and their values.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = (&Value, &Value)> {
        self.entries.iter().map(|(Key(key), value)| (key, value))
    }

    pub(crate) fn get(&self, key: &Value) -> Option<&Value> {
        self.entries.get(&Wanted(key))
    }

    pub(crate) fn insert(&mut self, key: Value, value: Value) -> Result<(), Fault> {
        if self.entries.len() >= LONGEST_LIST && self.get(&key).is_none() {
            return Err(Fault::new(
                FaultKind::MapTooLarge,
                format!("a map holds at most {LONGEST_LIST} keys"),
            ));
        }
        self.depth = self.depth.max(depth_once_nested(&key, 1)?).max(depth_once_nested(&value, 1)?);
        self.entries.insert(Key(key), value);
        Ok(())
    }

    pub(crate) fn remove(&mut self, key: &Value) -> bool {
        self.entries.shift_remove(&Wanted(key)).is_some()
    }
}

impl Serialize for Map {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&self.entries)
    }
}

/// A key that is only being looked for, and so need not be copied.
struct Wanted<'a>(&'a Value);

impl Equivalent<Key> for Wanted<'_> {
    fn equivalent(&self, key: &Key) -> bool {
        *self.0 == key.0
    }
}

impl Hash for Wanted<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self.0 {
            Value::Number(number) => (number + 0.0).to_bits().hash(state),
            Value::Bool(truth) => truth.hash(state),
            Value::Text(text) | Value::Asset(_, text) => text.hash(state),
            Value::Entity(handle) | Value::Part(_, handle, _) => handle.0.hash(state),
            Value::Ticket(_, number) => number.hash(state),
            Value::Variant(variant) => variant.position().hash(state),
            Value::Vec2(numbers) => numbers.map(|it| (it + 0.0).to_bits()).hash(state),
            Value::Vec3(numbers) => numbers.map(|it| (it + 0.0).to_bits()).hash(state),
            // One level only: structs can share their fields, so there may be no end to the rest.
            Value::Struct(record) => {
                for field in record.fields.iter().filter(|it| !matches!(it, Value::Struct(_))) {
                    Wanted(field).hash(state);
                }
            }
            _ => {}
        }
    }
}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Wanted(&self.0).hash(state);
    }
}

/// The depth of whatever holds a value this many levels down, unless that is too deep.
#[inline]
pub(crate) fn depth_once_nested(value: &Value, levels: u16) -> Result<u16, Fault> {
    let at_most = match value {
        Value::List(list) => list.depth,
        Value::Map(map) => map.depth.max(1),
        Value::Struct(record) => record.depth,
        _ => return Ok(levels),
    };
    match at_most + levels {
        ..=DEEPEST_VALUE => Ok(at_most + levels),
        _ => measured_once_nested(value, levels),
    }
}

/// The depth of a list or a struct that holds these, unless that is too deep.
pub(super) fn depth_holding(parts: &[Value]) -> Result<u16, Fault> {
    parts.iter().try_fold(1, |depth, it| Ok(depth_once_nested(it, 1)?.max(depth)))
}

#[cold]
fn measured_once_nested(value: &Value, levels: u16) -> Result<u16, Fault> {
    let depth = exact_depth(value, &mut BTreeMap::new()) + levels;
    if depth > DEEPEST_VALUE {
        let message = format!("lists, maps and structs may nest {DEEPEST_VALUE} deep");
        return Err(Fault::new(FaultKind::ValueTooDeep, message));
    }
    Ok(depth)
}

/// `known` has the depth of each part that has been measured, so a shared one is measured once.
fn exact_depth(value: &Value, known: &mut BTreeMap<*const (), u16>) -> u16 {
    let address: *const () = match value {
        Value::List(it) => Arc::as_ptr(it).cast(),
        Value::Struct(it) => Arc::as_ptr(it).cast(),
        Value::Map(it) => Arc::as_ptr(it).cast(),
        _ => return 0,
    };
    if let Some(&depth) = known.get(&address) {
        return depth;
    }
    let deepest = |so_far: u16, part: &Value| so_far.max(exact_depth(part, known));
    let below: u16 = match value {
        Value::List(list) => list.items.iter().fold(0, deepest),
        Value::Struct(record) => record.fields.iter().fold(0, deepest),
        Value::Map(map) => map.entries().flat_map(|(key, it)| [key, it]).fold(0, deepest),
        _ => 0,
    };
    known.insert(address, below + 1);
    below + 1
}

#[cold]
fn bad_index(index: f64, limit: usize) -> Fault {
    if index < 0.0 || index.fract() != 0.0 {
        let message = format!("a position must be a whole number from 0, not {index}");
        return Fault::new(FaultKind::IndexNotWhole, message);
    }
    Fault::new(
        FaultKind::IndexOutOfRange,
        format!("position {index} is past the end: it must be below {limit}"),
    )
}

#[cold]
pub(crate) fn too_long() -> Fault {
    Fault::new(FaultKind::ListTooLong, format!("a list holds at most {LONGEST_LIST} items"))
}
