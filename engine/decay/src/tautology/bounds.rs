//! The least and the greatest number that an expression can give.

use super::meaning::{Meaning, Operation};
use crate::syntax::ast::Arithmetic;
use crate::{MemberId, Value};

/// What is known of the number that a member of the host gives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bounds {
    /// It is from the first of these to the second.
    Between(f64, f64),
    /// It is the smaller of its two arguments.
    Smaller,
    /// It is the larger of its two arguments.
    Larger,
    /// It lies between its second and third arguments.
    Clamped,
}

impl Bounds {
    /// It is zero or more.
    pub const NEVER_NEGATIVE: Self = Self::Between(0.0, f64::INFINITY);
}

pub(super) const ANY_NUMBER: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

pub(super) fn range_of(value: &Meaning, known: &dyn Fn(MemberId) -> Option<Bounds>) -> [f64; 2] {
    let range = |position: usize| range_of(&value.operands[position], known);
    let either = |[low, high]: [f64; 2], other: [f64; 2]| [low.min(other[0]), high.max(other[1])];
    let found = match &value.operation {
        Operation::Constant(Value::Number(number)) => [*number; 2],
        Operation::Length => [0.0, f64::INFINITY],
        Operation::Choose => either(range(1), range(2)),
        Operation::Arithmetic(operator) => {
            let ([low, high], [other_low, other_high]) = (range(0), range(1));
            match operator {
                Arithmetic::Add => [low + other_low, high + other_high],
                Arithmetic::Subtract => [low - other_high, high - other_low],
                Arithmetic::Multiply if low >= 0.0 && other_low >= 0.0 => {
                    [low * other_low, high * other_high]
                }
                _ => ANY_NUMBER,
            }
        }
        Operation::CallHost(member) => match known(*member) {
            Some(Bounds::Between(low, high)) => [low, high],
            Some(Bounds::Smaller) => {
                let (one, other) = (range(0), range(1));
                [one[0].min(other[0]), one[1].min(other[1])]
            }
            Some(Bounds::Larger) => {
                let (one, other) = (range(0), range(1));
                [one[0].max(other[0]), one[1].max(other[1])]
            }
            Some(Bounds::Clamped) => either(range(1), range(2)),
            None => ANY_NUMBER,
        },
        _ => ANY_NUMBER,
    };
    // Arithmetic on infinities can give NaN, which fails this test too.
    if found[0] <= found[1] { found } else { ANY_NUMBER }
}
