//! Comparing values by what they hold.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Effort, Value};

/// Starting on two lists, maps or structs takes about as long as comparing this many numbers.
const ITEMS_TO_OPEN: usize = 16;

impl PartialEq for Value {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.equals(other, &Effort::up_to(u64::MAX))
    }
}

impl Value {
    /// `==`, with its work counted. Once `effort` is spent, its answer means nothing.
    #[inline]
    pub(crate) fn equals(&self, other: &Self, effort: &Effort) -> bool {
        match (self, other) {
            (Self::Unit, Self::Unit) | (Self::Null, Self::Null) => true,
            (Self::Number(a), Self::Number(b)) => a == b,
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Text(a), Self::Text(b)) if a.len() == b.len() => {
                effort.add_text(a);
                a == b
            }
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
                DeepComparison { met: BTreeSet::new(), effort }.contents(self, other)
            }
            _ => false,
        }
    }
}

/// One comparison of values that have parts.
struct DeepComparison<'a> {
    /// The addresses of each pair of shared parts that has been compared. Without this, a few
    /// operations could build two values that take exponential time to compare.
    met: BTreeSet<[usize; 2]>,
    effort: &'a Effort,
}

impl DeepComparison<'_> {
    /// Compares what two lists, maps or structs hold.
    fn contents(&mut self, a: &Value, b: &Value) -> bool {
        if self.effort.is_spent() {
            return false;
        }
        match (a, b) {
            (Value::List(a), Value::List(b)) => self.all(a.items(), b.items()),
            (Value::Struct(a), Value::Struct(b)) => {
                a.shape() == b.shape() && self.all(a.fields(), b.fields())
            }
            // Two maps are equal only if their keys are in the same order.
            (Value::Map(a), Value::Map(b)) => {
                let mut pairs = a.entries().zip(b.entries());
                a.entries().len() == b.entries().len()
                    && pairs.all(|(a, b)| self.part(a.0, b.0) && self.part(a.1, b.1))
            }
            _ => false,
        }
    }

    fn all(&mut self, a: &[Value], b: &[Value]) -> bool {
        a.len() == b.len() && a.iter().zip(b).all(|(a, b)| self.part(a, b))
    }

    fn part(&mut self, a: &Value, b: &Value) -> bool {
        self.effort.add(1);
        let was_met = match (a, b) {
            (Value::List(a), Value::List(b)) => self.meet(a, b),
            (Value::Struct(a), Value::Struct(b)) => self.meet(a, b),
            (Value::Map(a), Value::Map(b)) => self.meet(a, b),
            _ => return a.equals(b, self.effort),
        };
        // The first difference ends the whole comparison, so a pair that was met before was equal.
        was_met || self.contents(a, b)
    }

    /// Takes note of a pair, and returns whether it has been met before.
    fn meet<T>(&mut self, a: &Arc<T>, b: &Arc<T>) -> bool {
        self.effort.add(ITEMS_TO_OPEN);
        let is_shared = Arc::strong_count(a) > 1 || Arc::strong_count(b) > 1;
        is_shared && !self.met.insert([Arc::as_ptr(a).addr(), Arc::as_ptr(b).addr()])
    }
}
