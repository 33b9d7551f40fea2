//! Observing the values of scripts. Whatever is too large to show is covered by a digest.

use gullin_decay::Value;
use gullin_world::{EntityId, World};

use super::{Observed, numbers};
use crate::hash::write_observed;
use crate::state::digest::Digests;

/// The most parts that are shown of one value. Values share their parts, so a small one could
/// otherwise unfold without end.
const MOST_PARTS: usize = 100_000;

/// A text counts as one more part for each run of this many bytes.
const BYTES_A_PART: usize = 256;

/// The memory that the values of one observation may unfold into. Any number of fields can share one value.
const MOST_BYTES: usize = 512 << 20;

/// The memory of one [`Observed`], apart from what it points to.
const OBSERVED_BYTES: usize = 32;

/// Observes the values of one moment.
pub(super) struct Observer<'a> {
    world: &'a World,
    digests: Digests<'a>,
    bytes_left: usize,
    /// How many more parts of the current value may be shown. This and `is_cut` are reset for each
    /// value.
    parts_left: usize,
    is_cut: bool,
}

impl Observer<'_> {
    /// Makes an observer of this world and passes it to `work`. It remembers values by address, so
    /// they must outlive it.
    pub(super) fn with<T>(world: &World, work: impl FnOnce(&mut Observer<'_>) -> T) -> T {
        let write_leaf =
            |value: &Value, bytes: &mut Vec<u8>| write_observed(&leaf(value, world), bytes);
        let digests = Digests::new(&write_leaf);
        work(&mut Observer { world, digests, bytes_left: MOST_BYTES, parts_left: 0, is_cut: false })
    }

    /// Observes one value. If any of it is left out, the result ends with a digest of all of it.
    pub(super) fn observe(&mut self, value: &Value) -> Observed {
        if !matches!(value, Value::Text(_) | Value::List(_) | Value::Map(_) | Value::Struct(_)) {
            return leaf(value, self.world);
        }
        (self.parts_left, self.is_cut) = (MOST_PARTS, false);
        let mut items = match self.unfold(value) {
            Some(whole) if !self.is_cut => return whole,
            Some(Observed::List(items)) => items,
            _ => Vec::new(),
        };
        let digest = self.digests.digest(value, &mut Vec::new());
        items.push(Observed::Name(format!("... cut short; digest {digest:032x}")));
        Observed::List(items)
    }

    /// As much of a value as there is room for, if there is room for any.
    fn unfold(&mut self, value: &Value) -> Option<Observed> {
        let text_bytes = if let Value::Text(text) = value { text.len() } else { 0 };
        self.make_room(1 + text_bytes / BYTES_A_PART, text_bytes + bytes_of_one(value))?;
        let mut items = Vec::new();
        match value {
            Value::List(list) => {
                items.extend(list.items().iter().map_while(|item| self.unfold(item)));
            }
            Value::Map(map) => {
                items.extend(map.entries().map_while(|(key, value)| {
                    self.make_room(0, OBSERVED_BYTES)?;
                    Some(Observed::List(vec![self.unfold(key)?, self.unfold(value)?]))
                }));
            }
            Value::Struct(record) => {
                let fields = record.shape().fields.iter().zip(record.fields());
                items.extend(fields.map_while(|(name, value)| {
                    self.make_room(0, 3 * OBSERVED_BYTES + name.len())?;
                    Some(named(name, self.unfold(value)?))
                }));
            }
            _ => return Some(leaf(value, self.world)),
        }
        items.shrink_to_fit();
        Some(Observed::List(items))
    }

    /// Takes some parts and bytes from what is left, or returns `None` if they do not fit. After
    /// one refusal, nothing more fits.
    fn make_room(&mut self, parts: usize, bytes: usize) -> Option<()> {
        self.is_cut |= parts > self.parts_left || bytes > self.bytes_left;
        if self.is_cut {
            return None;
        }
        self.parts_left -= parts;
        self.bytes_left -= bytes;
        Some(())
    }
}

/// Roughly the memory that a value takes once it is observed, without its parts or its text.
fn bytes_of_one(value: &Value) -> usize {
    let nodes = match value {
        Value::Unit | Value::Null | Value::Bool(_) | Value::Number(_) => 1,
        Value::Vec2(_) | Value::Vec3(_) | Value::Color(_) => 5,
        Value::Timer(_) | Value::Part(..) => 9,
        _ => 2,
    };
    nodes * OBSERVED_BYTES
}

/// Observes a value that has no parts.
fn leaf(value: &Value, world: &World) -> Observed {
    match value {
        Value::Variant(_) => Observed::Name(value.to_string()),
        Value::Text(text) | Value::Asset(_, text) => Observed::Text(text.to_string()),
        Value::Ticket(ty, _) => Observed::Name((*ty).to_owned()),
        Value::Part(ty, entity, name) => {
            let name = name.as_ref().map_or((*ty).to_owned(), |name| format!("{ty}#{name}"));
            named(&name, leaf(&Value::Entity(*entity), world))
        }
        Value::Timer(timer) => Observed::List(vec![
            named("left", Observed::Number(timer.left)),
            named("duration", Observed::Number(timer.duration)),
        ]),
        Value::Number(number) => Observed::Number(*number),
        Value::Bool(truth) => Observed::Bool(*truth),
        Value::Vec2(all) => numbers(*all),
        Value::Vec3(all) => numbers(*all),
        Value::Color(all) => numbers(*all),
        Value::Entity(handle) => {
            let alive = EntityId::from_bits(handle.0).filter(|&entity| world.exists(entity));
            Observed::Entity(alive.map_or("(gone)".to_owned(), |entity| world.label(entity)))
        }
        _ => Observed::Null,
    }
}

fn named(name: &str, value: Observed) -> Observed {
    Observed::List(vec![Observed::Name(name.to_owned()), value])
}
