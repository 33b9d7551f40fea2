//! Reading and writing the inside of a value without knowing its type.

use std::any::Any;

use super::{BrokenRule, Plain, Range, Shape};

/// One step from a value to a part of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// To the field of a struct, or the item of a list, at this position.
    Position(usize),
    /// To the entry of a map with this key.
    Key(String),
}

/// A type that a field can have. `#[component]`, `#[fields]` and `#[choices]` implement it.
///
/// An `Option` or an `Arc` passes every call on to what it holds.
pub trait Described: Any {
    /// The form of its values.
    fn shape() -> Shape
    where
        Self: Sized;

    /// One of its parts.
    fn child(&self, _step: &Step) -> Option<&dyn Described> {
        None
    }

    /// One of its parts, to change.
    fn child_mut(&mut self, _step: &Step) -> Option<&mut dyn Described> {
        None
    }

    /// Its value, if it is a number.
    fn number(&self) -> Option<f64> {
        None
    }

    /// Replaces it, if it is a number. A whole number takes the nearest value that it can hold.
    fn set_number(&mut self, _number: f64) {}

    /// Its value, if it is a number, a flag, text, a choice or the id of an entity.
    #[inline]
    fn plain(&self) -> Option<Plain> {
        self.number().map(Plain::Number)
    }

    /// Replaces it, and returns whether it can hold such a value.
    #[inline]
    fn set_plain(&mut self, value: &Plain) -> bool {
        let (Plain::Number(number), Some(_)) = (value, self.number()) else { return false };
        self.set_number(*number);
        true
    }

    /// Whether it is within a range. A list is if all of its numbers are.
    #[inline]
    fn is_within(&self, range: &Range) -> bool {
        self.number().is_none_or(|number| range.contains(number))
    }

    /// Adds to `broken` each field inside it that is outside its own range.
    #[inline]
    fn check_ranges(&self, _broken: &mut Vec<BrokenRule>) {}
}

impl dyn Described {
    /// The part that some steps lead to.
    #[inline]
    pub fn at(&self, steps: &[Step]) -> Option<&dyn Described> {
        steps.iter().try_fold(self, |value, step| value.child(step))
    }

    /// The part that some steps lead to, for changing.
    #[inline]
    pub fn at_mut(&mut self, steps: &[Step]) -> Option<&mut dyn Described> {
        steps.iter().try_fold(self, |value, step| value.child_mut(step))
    }

    /// The value as a `T`, if that is its type.
    #[inline]
    pub fn downcast<T: Described>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }
}

/// Checks the ranges inside a part, and puts the part's key in front of each path that this finds.
#[inline]
pub(crate) fn check_inside(
    key: impl ToString,
    part: &impl Described,
    broken: &mut Vec<BrokenRule>,
) {
    let before = broken.len();
    part.check_ranges(broken);
    for rule in &mut broken[before..] {
        rule.path.insert(0, key.to_string());
    }
}
