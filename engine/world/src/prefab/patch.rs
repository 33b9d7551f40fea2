//! JSON merge patch (RFC 7386), with the format's extension for lists.

use serde_json::Value;

use crate::json::{Fault, Object, whole_number};

/// The nulls that one patch may pad its lists with, since a few bytes can ask for any number.
const MOST_PADDING: u64 = 1 << 16;

/// Patches each field: `null` removes it, and anything else is merged into it. Returns how many
/// nulls it padded lists with.
pub(super) fn merge(fields: &mut Object, patch: &Object) -> Result<usize, Fault> {
    let mut padded = 0;
    apply_to_fields(fields, patch, &mut padded)?;
    Ok(padded as usize)
}

fn apply_to_fields(fields: &mut Object, patch: &Object, padded: &mut u64) -> Result<(), Fault> {
    for (key, change) in patch {
        if change.is_null() {
            fields.remove(key);
        } else {
            apply(fields.entry(key).or_insert(Value::Null), change, padded)
                .map_err(|fault| fault.under(key))?;
        }
    }
    Ok(())
}

/// The patch that turns one set of fields into another. It cannot say `null`, only "absent".
pub(super) fn difference(before: &Object, after: &Object) -> Object {
    let removed = before.keys().filter(|key| !after.contains_key(*key));
    let changed = after.iter().filter_map(|(key, now)| match (before.get(key), now) {
        (was, _) if was.unwrap_or(&Value::Null) == now => None,
        (Some(Value::Object(was)), Value::Object(now)) => Some(difference(was, now))
            .filter(|changes| !changes.is_empty())
            .map(|changes| (key.clone(), changes.into())),
        _ => Some((key.clone(), now.clone())),
    });
    removed.map(|key| (key.clone(), Value::Null)).chain(changed).collect()
}

fn apply(target: &mut Value, patch: &Value, padded: &mut u64) -> Result<(), Fault> {
    match (target, patch) {
        (target, Value::Object(patch)) if patch.keys().any(|key| is_list_key(key)) => {
            let mut items = target.as_array_mut().map(std::mem::take).unwrap_or_default();
            apply_to_list(&mut items, patch, padded)?;
            *target = items.into();
        }
        (Value::Object(fields), Value::Object(patch)) => apply_to_fields(fields, patch, padded)?,
        (target, Value::Object(_)) => {
            *target = Object::new().into();
            apply(target, patch, padded)?;
        }
        (target, other) => *target = other.clone(),
    }
    Ok(())
}

fn is_list_key(key: &str) -> bool {
    matches!(key, "$length" | "$items")
}

fn apply_to_list(items: &mut Vec<Value>, patch: &Object, padded: &mut u64) -> Result<(), Fault> {
    if let Some(key) = patch.keys().find(|key| !is_list_key(key)) {
        return Err(Fault::new(&[key], "a patch for a list has only `$length` and `$items`"));
    }
    if let Some(length) = patch.get("$length") {
        let length = whole_number(length).ok_or_else(|| {
            Fault::new(&["$length"], "expected a whole number that is not negative")
        })?;
        let listed = patch.get("$items").and_then(Value::as_object).map_or(0, Object::len);
        *padded = padded.saturating_add(length.saturating_sub((items.len() + listed) as u64));
        if *padded > MOST_PADDING {
            let cause = format!(
                "one override may pad its lists with {MOST_PADDING} nulls in all; write the list out"
            );
            return Err(Fault::new(&["$length"], cause));
        }
        items.resize(length as usize, Value::Null);
    }
    let Some(changes) = patch.get("$items") else { return Ok(()) };
    for (key, change) in changes.as_object().ok_or(Fault::new(&["$items"], "expected an object"))? {
        let length = items.len();
        let past = || {
            Fault::new(
                &["$items", key],
                format!("the list has {length} items; `$length` makes it longer"),
            )
        };
        match key.parse().ok().and_then(|at: usize| items.get_mut(at)).ok_or_else(past)? {
            item if item.is_object() && change.is_object() => {
                apply(item, change, padded).map_err(|fault| fault.under(key).under("$items"))?;
            }
            item => *item = change.clone(),
        }
    }
    Ok(())
}
