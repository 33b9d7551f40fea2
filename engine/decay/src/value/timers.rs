//! Running down the timers that are inside lists, maps and structs.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{List, Timer, Value};

impl Timer {
    /// This timer some seconds later.
    #[inline]
    pub(crate) fn after(self, seconds: f64) -> Self {
        Self { left: (self.left - seconds).max(0.0), ..self }
    }
}

/// One walk through a value. It copies only the parts that hold a running timer, and parts that
/// were shared stay shared.
pub(crate) struct TimerWalk {
    seconds: f64,
    /// What each shared part has become, by its address. A part that does not change has `None`.
    known: BTreeMap<usize, Option<Value>>,
    copied_bytes: u64,
}

impl TimerWalk {
    /// Runs down every timer in a value, and returns the bytes that were copied to do so.
    pub(crate) fn run_down(value: &mut Value, seconds: f64) -> u64 {
        let mut walk = Self { seconds, known: BTreeMap::new(), copied_bytes: 0 };
        if let Some(later) = walk.later(value) {
            *value = later;
        }
        walk.copied_bytes
    }

    /// What a value becomes, or `None` if it stays as it is.
    #[inline]
    fn later(&mut self, value: &Value) -> Option<Value> {
        match value {
            Value::Timer(timer) if timer.left > 0.0 => {
                Some(Value::Timer(timer.after(self.seconds)))
            }
            Value::List(_) | Value::Map(_) | Value::Struct(_) => self.later_container(value),
            _ => None,
        }
    }

    fn later_container(&mut self, value: &Value) -> Option<Value> {
        let address = value.shared_address();
        if let Some(later) = address.and_then(|address| self.known.get(&address)) {
            return later.clone();
        }
        let later = match value {
            Value::List(list) => self
                .later_parts(list.items.iter())
                .map(|items| Value::List(Arc::new(List { items, depth: list.depth }))),
            Value::Struct(record) => self.later_parts(record.fields.iter()).map(|fields| {
                let mut record = record.clone();
                Arc::make_mut(&mut record).fields = fields;
                Value::Struct(record)
            }),
            Value::Map(map) => self
                .later_parts(map.values())
                .map(|values| Value::Map(Arc::new(map.with_values(values)))),
            _ => None,
        };
        self.copied_bytes += later.as_ref().map_or(0, Value::own_bytes);
        if let Some(address) = address {
            self.known.insert(address, later.clone());
        }
        later
    }

    /// What some parts become, or `None` if none of them changes.
    fn later_parts<'v>(
        &mut self,
        parts: impl Iterator<Item = &'v Value> + Clone,
    ) -> Option<Vec<Value>> {
        let mut changed: Option<Vec<Value>> = None;
        for (position, part) in parts.clone().enumerate() {
            if let Some(later) = self.later(part) {
                changed.get_or_insert_with(|| parts.clone().cloned().collect())[position] = later;
            }
        }
        changed
    }
}
