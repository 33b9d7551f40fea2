//! Lists and maps, and the bound on how deeply values nest.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use foldhash::fast::FixedState;
use indexmap::map::RawEntryApiV1;
use indexmap::map::raw_entry_v1::RawEntryMut;
use indexmap::{Equivalent, IndexMap};
use serde::{Serialize, Serializer};

use super::{Effort, Value};
use crate::{Fault, FaultKind};

/// The most items that a script may put in a list, and the most keys in a map.
pub(crate) const LONGEST_LIST: usize = 10_000;

/// The deepest that values may nest. Dropping, comparing and hashing a value all recurse through
/// it.
pub(crate) const DEEPEST_VALUE: u16 = 1024;

/// Shifting an item along a list is much faster than copying it, so this many shifts count as one
/// item of work.
const MOVES_AN_ITEM: usize = 8;

/// A list's items.
#[derive(Clone, Debug, Default, Serialize)]
pub struct List {
    pub(crate) items: Vec<Value>,
    /// An upper bound on how deeply the list nests, counting itself. It is not lowered when an item
    /// is removed.
    #[serde(skip)]
    pub(crate) depth: u16,
}

/// A map's entries, in the order that their keys were first set.
#[derive(Clone, Debug, Default)]
pub struct Map {
    entries: IndexMap<Key, Value, FixedState>,
    depth: u16,
}

/// A key of a map. It is hashed and compared only through [`Wanted`]. As in any comparison, NaN
/// never matches.
#[derive(Clone, Debug, Serialize)]
struct Key(Value);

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

    /// Converts a script's number to an index, which must be whole and below `limit`.
    #[inline]
    pub(crate) fn position(index: f64, limit: usize) -> Result<usize, Fault> {
        // The conversion goes through a signed type, which the processor does in one instruction.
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

    /// The position of the first item that equals this one.
    pub(crate) fn find(&self, wanted: &Value, effort: &Effort) -> Option<usize> {
        let position = self.items.iter().position(|item| item.equals(wanted, effort));
        effort.add(position.unwrap_or(self.items.len()));
        position
    }

    pub(crate) fn insert(&mut self, position: usize, item: Value, effort: &Effort) {
        effort.add((self.items.len() - position) / MOVES_AN_ITEM);
        self.items.insert(position, item);
    }

    pub(crate) fn remove(&mut self, position: usize, effort: &Effort) -> Value {
        effort.add((self.items.len() - position) / MOVES_AN_ITEM);
        let item = self.items.remove(position);
        self.release_spare_room();
        item
    }

    pub(crate) fn clear(&mut self) {
        self.items.clear();
        self.release_spare_room();
    }

    fn release_spare_room(&mut self) {
        if let Some(capacity) = smaller_capacity(self.items.len(), self.items.capacity()) {
            self.items.shrink_to(capacity);
        }
    }
}

impl Map {
    /// Its keys and their values.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = (&Value, &Value)> {
        self.entries.iter().map(|(Key(key), value)| (key, value))
    }

    pub(super) fn values(&self) -> impl Iterator<Item = &Value> + Clone {
        self.entries.values()
    }

    /// A copy with these values, in order, in place of its own. They must nest no deeper.
    pub(super) fn with_values(&self, values: Vec<Value>) -> Self {
        let mut map = self.clone();
        for (place, value) in map.entries.values_mut().zip(values) {
            *place = value;
        }
        map
    }

    pub(crate) fn get(&self, key: &Value, effort: &Effort) -> Option<&Value> {
        self.entries.get(&Wanted(key, effort))
    }

    pub(crate) fn insert(
        &mut self,
        key: Value,
        value: Value,
        effort: &Effort,
    ) -> Result<(), Fault> {
        let is_full = self.entries.len() >= LONGEST_LIST;
        let depth = depth_once_nested(&key, 1)?.max(depth_once_nested(&value, 1)?);
        let wanted = Wanted(&key, effort);
        let hash = self.entries.hasher().hash_one(&wanted);
        match self.entries.raw_entry_mut_v1().from_key_hashed_nocheck(hash, &wanted) {
            RawEntryMut::Occupied(mut entry) => *entry.get_mut() = value,
            // The search was cut short, so the key may be there after all.
            RawEntryMut::Vacant(_) if effort.is_spent() => {}
            RawEntryMut::Vacant(_) if is_full => {
                let message = format!("a map holds at most {LONGEST_LIST} keys");
                return Err(Fault::new(FaultKind::MapTooLarge, message));
            }
            RawEntryMut::Vacant(entry) => _ = entry.insert_hashed_nocheck(hash, Key(key), value),
        }
        self.depth = self.depth.max(depth);
        Ok(())
    }

    pub(crate) fn remove(&mut self, key: &Value, effort: &Effort) -> bool {
        let Some((position, ..)) = self.entries.shift_remove_full(&Wanted(key, effort)) else {
            return false;
        };
        effort.add((self.entries.len() - position) / MOVES_AN_ITEM);
        if let Some(capacity) = smaller_capacity(self.entries.len(), self.entries.capacity()) {
            self.entries.shrink_to(capacity);
        }
        true
    }
}

/// What a collection's capacity should shrink to, if it is far above its length.
///
/// Memory is counted by length, so a collection that was once long must not keep its room.
fn smaller_capacity(length: usize, capacity: usize) -> Option<usize> {
    (capacity > 4 * length + 8).then_some(2 * length + 4)
}

impl Serialize for Map {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&self.entries)
    }
}

/// A key that is only being looked for, and so need not be copied.
struct Wanted<'a>(&'a Value, &'a Effort);

impl Equivalent<Key> for Wanted<'_> {
    fn equivalent(&self, key: &Key) -> bool {
        self.1.add(1);
        self.0.equals(&key.0, self.1)
    }
}

impl Hash for Wanted<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self.0 {
            Value::Number(number) => (number + 0.0).to_bits().hash(state),
            Value::Bool(truth) => truth.hash(state),
            Value::Text(text) | Value::Asset(_, text) => {
                self.1.add_text(text);
                text.hash(state);
            }
            Value::Entity(handle) | Value::Part(_, handle, _) => handle.0.hash(state),
            Value::Ticket(_, number) => number.hash(state),
            Value::Variant(variant) => variant.position().hash(state),
            Value::Vec2(numbers) => numbers.map(|number| (number + 0.0).to_bits()).hash(state),
            Value::Vec3(numbers) => numbers.map(|number| (number + 0.0).to_bits()).hash(state),
            // Hash only one level of a struct. Structs can share their fields, so hashing every
            // level could take exponential time.
            Value::Struct(record) => {
                for field in record.fields.iter().filter(|field| !matches!(field, Value::Struct(_)))
                {
                    Wanted(field, self.1).hash(state);
                }
            }
            _ => {}
        }
    }
}

/// Returns the nesting depth of a container that holds a value `levels` levels down, or fails if
/// that is too deep.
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

/// Returns the nesting depth of a list or a struct that holds these values, or fails if that is too
/// deep.
pub(super) fn depth_holding(parts: &[Value]) -> Result<u16, Fault> {
    parts.iter().try_fold(1, |depth, part| Ok(depth_once_nested(part, 1)?.max(depth)))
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

/// Measures how deeply a value nests. `known` caches the depth of each part, so a shared part is
/// measured once.
fn exact_depth(value: &Value, known: &mut BTreeMap<*const (), u16>) -> u16 {
    let address: *const () = match value {
        Value::List(list) => Arc::as_ptr(list).cast(),
        Value::Struct(record) => Arc::as_ptr(record).cast(),
        Value::Map(map) => Arc::as_ptr(map).cast(),
        _ => return 0,
    };
    if let Some(&depth) = known.get(&address) {
        return depth;
    }
    let deepest = |so_far: u16, part: &Value| so_far.max(exact_depth(part, known));
    let below: u16 = match value {
        Value::List(list) => list.items.iter().fold(0, deepest),
        Value::Struct(record) => record.fields.iter().fold(0, deepest),
        Value::Map(map) => map.entries().flat_map(|(key, item)| [key, item]).fold(0, deepest),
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
