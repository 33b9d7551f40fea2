//! What is known of a number in a shader before the shader runs: the least and the most that it can be.

use naga::{BinaryOperator, Literal, MathFunction, ScalarKind};

/// Both ends are included. A value that is not one number has the range [`Range::ANY`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Range {
    pub(super) low: f64,
    pub(super) high: f64,
}

impl Range {
    pub(super) const ANY: Self = Self { low: f64::NEG_INFINITY, high: f64::INFINITY };

    pub(super) fn exactly(number: f64) -> Self {
        Self { low: number, high: number }
    }

    pub(super) fn of_literal(literal: Literal) -> Self {
        match literal {
            Literal::F32(number) => Self::exactly(number.into()),
            Literal::I32(number) => Self::exactly(number.into()),
            Literal::U32(number) => Self::exactly(number.into()),
            _ => Self::ANY,
        }
    }

    /// Every value of a type.
    pub(super) fn of_kind(kind: Option<ScalarKind>) -> Self {
        match kind {
            Some(ScalarKind::Sint) => Self { low: i32::MIN.into(), high: i32::MAX.into() },
            Some(ScalarKind::Uint) => Self { low: 0.0, high: u32::MAX.into() },
            _ => Self::ANY,
        }
    }

    pub(super) fn contains(self, other: Self) -> bool {
        self.low <= other.low && other.high <= self.high
    }

    /// The smallest range that holds both this one and another.
    pub(super) fn or(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub(super) fn negated(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }

    /// The range once it is stored in a type: floats are rounded, and integers that overflow may
    /// wrap to anything.
    pub(super) fn stored_as(self, kind: Option<ScalarKind>) -> Self {
        let all = Self::of_kind(kind);
        let stored = match kind {
            Some(ScalarKind::Float) => self.map(|end| f64::from(end as f32)),
            Some(ScalarKind::Sint | ScalarKind::Uint) => self.map(f64::trunc),
            _ => all,
        };
        if all.contains(stored) { stored } else { all }
    }

    /// The exact results of an operator.
    pub(super) fn of_binary(operator: BinaryOperator, left: Self, right: Self) -> Self {
        match operator {
            BinaryOperator::Add => left.combine(right, |a, b| a + b),
            BinaryOperator::Subtract => left.combine(right, |a, b| a - b),
            BinaryOperator::Multiply => left.combine(right, |a, b| a * b),
            BinaryOperator::Divide if right.low > 0.0 || right.high < 0.0 => {
                left.combine(right, |a, b| a / b)
            }
            BinaryOperator::Modulo if right.low > 0.0 => {
                Self { low: if left.low < 0.0 { -right.high } else { 0.0 }, high: right.high }
            }
            BinaryOperator::And if right.low >= 0.0 => Self { low: 0.0, high: right.high },
            _ => Self::ANY,
        }
    }

    /// The exact results of a built-in function.
    pub(super) fn of_function(function: MathFunction, [first, second, third]: [Self; 3]) -> Self {
        match function {
            MathFunction::Min => first.combine(second, f64::min),
            MathFunction::Max => first.combine(second, f64::max),
            MathFunction::Clamp => first.combine(second, f64::max).combine(third, f64::min),
            MathFunction::Abs => {
                Self { low: first.low.max(-first.high).max(0.0), high: first.high.max(-first.low) }
            }
            MathFunction::Floor => first.map(f64::floor),
            MathFunction::Ceil => first.map(f64::ceil),
            MathFunction::Round => first.map(f64::round_ties_even),
            MathFunction::Trunc => first.map(f64::trunc),
            MathFunction::Saturate
            | MathFunction::Fract
            | MathFunction::Step
            | MathFunction::SmoothStep => Self { low: 0.0, high: 1.0 },
            MathFunction::Sin | MathFunction::Cos | MathFunction::Sign => {
                Self { low: -1.0, high: 1.0 }
            }
            MathFunction::Mix if (Self { low: 0.0, high: 1.0 }).contains(third) => first.or(second),
            _ => Self::ANY,
        }
    }

    /// Applies a function to the range. The function must never decrease.
    fn map(self, function: impl Fn(f64) -> f64) -> Self {
        Self { low: function(self.low), high: function(self.high) }
    }

    /// Applies a function of two arguments to two ranges. Its extremes must be at the ends of those
    /// ranges.
    fn combine(self, other: Self, function: impl Fn(f64, f64) -> f64) -> Self {
        let mut range = Self::exactly(function(self.low, other.low));
        for a in [self.low, self.high] {
            for b in [other.low, other.high] {
                let result = function(a, b);
                if result.is_nan() {
                    return Self::ANY;
                }
                range = range.or(Self::exactly(result));
            }
        }
        range
    }
}
