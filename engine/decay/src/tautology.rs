//! Finding conditions that are true whatever the game does, such as `x == x` or `x > 5 || x <= 5`.
//!
//! A condition only reads, so two parts of it that are written alike have the same value. Each such
//! part is an *unknown*. Every comparison becomes one between an unknown and a number, and the
//! condition is then tried with each unknown below, at and above every number that it is compared with.

use std::collections::BTreeMap;

use crate::syntax::ast::{Arithmetic, Compare};
use crate::tree::{Expr, Kind, Method};
use crate::{MemberId, Span, Value, syntax};

/// A condition with more combinations of values than this is assumed to be able to fail.
const MOST_COMBINATIONS: usize = 4096;

enum Formula {
    Fixed(bool),
    Not(Box<Self>),
    And(Box<[Self; 2]>),
    Or(Box<[Self; 2]>),
    /// Compares the unknown at this position with a number.
    Test(usize, Compare, f64),
}

/// An unknown plus a number, or a number alone.
struct Term {
    unknown: Option<Unknown>,
    offset: f64,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Unknown {
    /// The expression's source, without spaces and comments.
    spelling: String,
    is_never_negative: bool,
}

struct Analysis<'a> {
    source: &'a str,
    is_never_negative: &'a dyn Fn(MemberId) -> bool,
    positions: BTreeMap<Unknown, usize>,
    /// For each unknown, the numbers that it is compared with.
    thresholds: Vec<Vec<f64>>,
    /// The constants that are not numbers. The analysis treats each as the number that is its index
    /// here.
    constants: Vec<Value>,
    /// The first comparison of something with itself that always holds.
    self_comparison: Option<Span>,
}

/// Finds a part of a condition that can never be false. That is either the whole condition, or a
/// comparison of something with itself.
pub(crate) fn find(
    condition: &Expr,
    source: &str,
    is_never_negative: &dyn Fn(MemberId) -> bool,
) -> Option<Span> {
    let mut analysis = Analysis {
        source,
        is_never_negative,
        positions: BTreeMap::new(),
        thresholds: Vec::new(),
        constants: Vec::new(),
        self_comparison: None,
    };
    let formula = analysis.formula(condition);
    analysis.self_comparison.or(analysis.always_holds(&formula).then_some(condition.span))
}

impl Analysis<'_> {
    fn formula(&mut self, condition: &Expr) -> Formula {
        let condition = unwrapped(condition);
        match &condition.kind {
            Kind::Constant(Value::Bool(truth)) => Formula::Fixed(*truth),
            Kind::Not(inner) => Formula::Not(self.formula(inner).into()),
            Kind::And(left, right) => {
                Formula::And([self.formula(left), self.formula(right)].into())
            }
            Kind::Or(left, right) => Formula::Or([self.formula(left), self.formula(right)].into()),
            Kind::Compare(compare, left, right) => {
                self.comparison(*compare, [left, right], condition.span)
            }
            _ => self.test(self.unknown(condition), Compare::NotEqual, 0.0),
        }
    }

    fn comparison(&mut self, compare: Compare, sides: [&Expr; 2], span: Span) -> Formula {
        for [side, other] in [sides, [sides[1], sides[0]]] {
            if let Kind::Constant(Value::Bool(truth)) = unwrapped(other).kind {
                let formula = self.formula(side);
                let is_same = truth == (compare == Compare::Equal);
                return if is_same { formula } else { Formula::Not(formula.into()) };
            }
        }
        let [left, right] = sides.map(|side| self.term(side));
        match (left.unknown, right.unknown) {
            (one, other) if one == other => {
                let truth = holds(left.offset, compare, right.offset);
                if truth && one.is_some() {
                    self.self_comparison.get_or_insert(span);
                }
                Formula::Fixed(truth)
            }
            (Some(one), None) => self.test(one, compare, right.offset - left.offset),
            (None, Some(one)) => self.test(one, mirrored(compare), left.offset - right.offset),
            (Some(one), Some(other)) if one < other => {
                self.test(difference(&one, &other), compare, right.offset - left.offset)
            }
            (Some(one), Some(other)) => {
                self.test(difference(&other, &one), mirrored(compare), left.offset - right.offset)
            }
            (None, None) => Formula::Fixed(holds(left.offset, compare, right.offset)),
        }
    }

    fn term(&mut self, value: &Expr) -> Term {
        let (value, fixed) = (unwrapped(value), |offset| Term { unknown: None, offset });
        match &value.kind {
            Kind::Constant(Value::Number(number)) => return fixed(*number),
            Kind::Constant(constant) => {
                if !self.constants.contains(constant) {
                    self.constants.push(constant.clone());
                }
                let position = self.constants.iter().position(|known| known == constant);
                return fixed(position.unwrap_or_default() as f64);
            }
            Kind::Arithmetic(operator, left, right) if !is_text(left) && !is_text(right) => {
                let (left, right) = (self.term(left), self.term(right));
                let is_zero = |term: &Term| term.unknown.is_none() && term.offset == 0.0;
                let is_one_fixed = left.unknown.is_none() || right.unknown.is_none();
                match operator {
                    Arithmetic::Add if is_one_fixed => {
                        let unknown = left.unknown.or(right.unknown);
                        return Term { unknown, offset: left.offset + right.offset };
                    }
                    Arithmetic::Subtract if left.unknown == right.unknown => {
                        return fixed(left.offset - right.offset);
                    }
                    Arithmetic::Subtract if right.unknown.is_none() => {
                        return Term { offset: left.offset - right.offset, ..left };
                    }
                    Arithmetic::Multiply if is_zero(&left) || is_zero(&right) => return fixed(0.0),
                    Arithmetic::Multiply if left.unknown.is_none() && right.unknown.is_none() => {
                        return fixed(left.offset * right.offset);
                    }
                    _ => {}
                }
            }
            _ => {}
        }
        Term { unknown: Some(self.unknown(value)), offset: 0.0 }
    }

    fn unknown(&self, value: &Expr) -> Unknown {
        let is_never_negative = match &value.kind {
            Kind::Method(Method::Length, ..) => true,
            Kind::CallHost(slot, _) => (self.is_never_negative)(MemberId(slot.index)),
            _ => false,
        };
        Unknown { spelling: syntax::spelling(&self.source[value.span.range()]), is_never_negative }
    }

    fn test(&mut self, unknown: Unknown, compare: Compare, threshold: f64) -> Formula {
        let position = *self.positions.entry(unknown).or_insert(self.thresholds.len());
        self.thresholds.resize(self.thresholds.len().max(position + 1), Vec::new());
        self.thresholds[position].push(threshold);
        Formula::Test(position, compare, threshold)
    }

    fn always_holds(&self, formula: &Formula) -> bool {
        let mut choices = vec![Vec::new(); self.thresholds.len()];
        let mut combinations = 1_usize;
        for (unknown, &position) in &self.positions {
            let values = &mut choices[position];
            for &threshold in &self.thresholds[position] {
                values.extend([threshold.next_down(), threshold, threshold.next_up()]);
            }
            if unknown.is_never_negative {
                values.retain(|value| *value > 0.0);
                values.push(0.0);
            }
            combinations = combinations.saturating_mul(values.len());
        }
        let holds_for = |mut combination: usize| {
            let mut values = Vec::new();
            for choice in &choices {
                values.push(choice[combination % choice.len()]);
                combination /= choice.len();
            }
            formula.is_true(&values)
        };
        formula.settled().unwrap_or_else(|| {
            combinations <= MOST_COMBINATIONS && (0..combinations).all(holds_for)
        })
    }
}

impl Formula {
    fn is_true(&self, values: &[f64]) -> bool {
        match self {
            Self::Fixed(truth) => *truth,
            Self::Not(inner) => !inner.is_true(values),
            Self::And(parts) => parts.iter().all(|part| part.is_true(values)),
            Self::Or(parts) => parts.iter().any(|part| part.is_true(values)),
            Self::Test(position, compare, threshold) => {
                holds(values[*position], *compare, *threshold)
            }
        }
    }

    /// Returns the formula's value, if its constant parts alone decide that.
    fn settled(&self) -> Option<bool> {
        let (parts, deciding) = match self {
            Self::Fixed(truth) => return Some(*truth),
            Self::Not(inner) => return inner.settled().map(|truth| !truth),
            Self::Test(..) => return None,
            Self::And(parts) => (parts, false),
            Self::Or(parts) => (parts, true),
        };
        let [left, right] = parts.each_ref().map(Self::settled);
        if left == Some(deciding) || right == Some(deciding) {
            Some(deciding)
        } else {
            left.and(right)
        }
    }
}

/// An expression without the nodes that only change how its value is held.
fn unwrapped(value: &Expr) -> &Expr {
    match &value.kind {
        Kind::Box(inner) | Kind::Unbox(inner) => unwrapped(inner),
        _ => value,
    }
}

/// Whether this is a constant other than a number, so that `+` would join text instead of adding.
fn is_text(value: &Expr) -> bool {
    matches!(&unwrapped(value).kind, Kind::Constant(constant) if !matches!(constant, Value::Number(_)))
}

fn difference(one: &Unknown, other: &Unknown) -> Unknown {
    let spelling = format!("({}) - ({})", one.spelling, other.spelling);
    Unknown { spelling, is_never_negative: false }
}

/// The comparison that means the same with its sides swapped.
fn mirrored(compare: Compare) -> Compare {
    match compare {
        Compare::Less => Compare::Greater,
        Compare::LessOrEqual => Compare::GreaterOrEqual,
        Compare::Greater => Compare::Less,
        Compare::GreaterOrEqual => Compare::LessOrEqual,
        Compare::Equal | Compare::NotEqual => compare,
    }
}

fn holds(left: f64, compare: Compare, right: f64) -> bool {
    match compare {
        Compare::Equal => left == right,
        Compare::NotEqual => left != right,
        Compare::Less => left < right,
        Compare::LessOrEqual => left <= right,
        Compare::Greater => left > right,
        Compare::GreaterOrEqual => left >= right,
    }
}
