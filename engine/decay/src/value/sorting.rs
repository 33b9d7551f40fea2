//! Putting a list in order. Every sort is stable, and gives the same order on every machine.

use std::cmp::Ordering;

use super::{Effort, List, Value};
use crate::{Fault, FaultKind};

impl List {
    /// Sorts the items by themselves.
    pub(crate) fn sort(&mut self, effort: &Effort) -> Result<(), Fault> {
        self.sort_by(&self.items.clone(), effort)
    }

    /// Sorts structs by one of their fields.
    pub(crate) fn sort_by_field(&mut self, name: &str, effort: &Effort) -> Result<(), Fault> {
        let key = |item: &Value| {
            let Value::Struct(record) = item else {
                return Err(item.is_not(FaultKind::NotSortable, "a struct"));
            };
            let shape = record.shape();
            let position = shape.fields.iter().position(|field| **field == *name);
            position.map(|position| record.fields[position].clone()).ok_or_else(|| {
                let (owner, fields) = (&shape.name, shape.fields.join("`, `"));
                let message = format!("a `{owner}` has no field `{name}`; it has `{fields}`");
                Fault::new(FaultKind::NotSortable, message)
            })
        };
        self.sort_by(&self.items.iter().map(key).collect::<Result<Vec<_>, _>>()?, effort)
    }

    /// Sorts the items by the keys at the same positions. If it fails, the list is as it was.
    pub(crate) fn sort_by(&mut self, keys: &[Value], effort: &Effort) -> Result<(), Fault> {
        if keys.len() != self.items.len() {
            let (keys, items) = (keys.len(), self.items.len());
            let message = format!("there are {keys} keys for {items} items; give one for each");
            return Err(Fault::new(FaultKind::NotSortable, message));
        }
        // The work is charged by a formula, since the library's count of comparisons may change.
        let rounds = keys.len().max(1).ilog2() + 1;
        for key in keys {
            if compare(&keys[0], key).is_none() {
                let wanted = match compare(&keys[0], &keys[0]) {
                    Some(_) => "every key to be of one type",
                    None => "numbers, text, bools or variants to sort by",
                };
                return Err(key.is_not(FaultKind::NotSortable, wanted));
            }
            for _ in 0..rounds {
                effort.add(1);
                if let Value::Text(text) = key {
                    effort.add_text(text);
                }
            }
        }
        if effort.is_spent() {
            return Ok(());
        }
        let mut pairs: Vec<_> = keys.iter().zip(std::mem::take(&mut self.items)).collect();
        pairs.sort_by(|(a, _), (b, _)| compare(a, b).unwrap_or(Ordering::Equal));
        self.items = pairs.into_iter().map(|(_, item)| item).collect();
        Ok(())
    }
}

/// The order of two keys, if they have one. A NaN comes after every other number.
fn compare(a: &Value, b: &Value) -> Option<Ordering> {
    Some(match (a, b) {
        (Value::Number(a), Value::Number(b)) => {
            a.partial_cmp(b).unwrap_or_else(|| a.is_nan().cmp(&b.is_nan()))
        }
        (Value::Text(a), Value::Text(b)) => a.cmp(b),
        (Value::Bool(a), Value::Bool(b)) => a.cmp(b),
        (Value::Variant(a), Value::Variant(b)) if a.of() == b.of() => {
            a.position().cmp(&b.position())
        }
        _ => return None,
    })
}
