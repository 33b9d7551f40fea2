//! Comparing values by what they hold.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Value;

/// Pairs of shared parts that were found equal. Without it, a few operations could build two values
/// that take for ever to compare.
type Known = BTreeSet<[*const (); 2]>;

impl PartialEq for Value {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Unit, Self::Unit) | (Self::Null, Self::Null) => true,
            (Self::Number(a), Self::Number(b)) => a == b,
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::Vec2(a), Self::Vec2(b)) => a == b,
            (Self::Vec3(a), Self::Vec3(b)) => a == b,
            (Self::Color(a), Self::Color(b)) => a == b,
            (Self::Timer(a), Self::Timer(b)) => a == b,
            (Self::Entity(a), Self::Entity(b)) => a == b,
            (Self::Variant(a), Self::Variant(b)) => a == b,
            (Self::Asset(ty, a), Self::Asset(other, b)) => (ty, a) == (other, b),
            (Self::Ticket(ty, a), Self::Ticket(other, b)) => (ty, a) == (other, b),
            (Self::Part(ty, a, name), Self::Part(other, b, also)) => {
                (ty, a, name) == (other, b, also)
            }
            (Self::List(_) | Self::Map(_) | Self::Struct(_), _) => {
                are_equal(self, other, &mut Known::new())
            }
            _ => false,
        }
    }
}

fn are_equal(a: &Value, b: &Value, known: &mut Known) -> bool {
    let all = |a: &[Value], b: &[Value], known: &mut Known| {
        a.len() == b.len() && a.iter().zip(b).all(|(a, b)| are_equal(a, b, known))
    };
    match (a, b) {
        (Value::List(a), Value::List(b)) => {
            once(a, b, known, |known| all(a.items(), b.items(), known))
        }
        (Value::Struct(a), Value::Struct(b)) => {
            once(a, b, known, |known| a.shape() == b.shape() && all(a.fields(), b.fields(), known))
        }
        // The order of the keys counts.
        (Value::Map(a), Value::Map(b)) => once(a, b, known, |known| {
            a.entries().len() == b.entries().len()
                && a.entries()
                    .zip(b.entries())
                    .all(|(a, b)| are_equal(a.0, b.0, known) && are_equal(a.1, b.1, known))
        }),
        (Value::List(_) | Value::Map(_) | Value::Struct(_), _) => false,
        _ => a == b,
    }
}

fn once<T>(
    a: &Arc<T>,
    b: &Arc<T>,
    known: &mut Known,
    compare: impl FnOnce(&mut Known) -> bool,
) -> bool {
    // The first difference ends the whole comparison, so a pair that was met before was equal.
    let is_shared = Arc::strong_count(a) > 1 || Arc::strong_count(b) > 1;
    is_shared && !known.insert([a, b].map(|it| Arc::as_ptr(it).cast())) || compare(known)
}
