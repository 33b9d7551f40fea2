//! Making and changing the JSON that forms edit.

use serde_json::Value;

/// A 32-bit number in its shortest spelling, so that 0.1 is not written as 0.10000000149.
pub(crate) fn float(number: f32) -> Value {
    // Adding zero turns −0 into 0.
    (number + 0.0).to_string().parse::<f64>().map_or(Value::Null, Value::from)
}

pub(crate) fn floats(numbers: &[f32]) -> Value {
    numbers.iter().copied().map(float).collect()
}

/// Makes in `other` the same change that turned `before` into `after`, and leaves the rest of it alone.
pub(crate) fn repeat_change(before: &Value, after: &Value, other: &mut Value) {
    match (before, after, &mut *other) {
        _ if before == after => {}
        (Value::Object(before), Value::Object(after), Value::Object(other)) => {
            other.retain(|key, _| after.contains_key(key) || !before.contains_key(key));
            for (key, value) in after.iter().filter(|(key, value)| before.get(*key) != Some(value))
            {
                repeat_change(
                    before.get(key).unwrap_or(&Value::Null),
                    value,
                    other.entry(key).or_insert(Value::Null),
                );
            }
        }
        (Value::Array(before), Value::Array(after), Value::Array(other))
            if before.len() == after.len() && after.len() == other.len() =>
        {
            for ((before, after), other) in before.iter().zip(after).zip(other) {
                repeat_change(before, after, other);
            }
        }
        _ => *other = after.clone(),
    }
}
