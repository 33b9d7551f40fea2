//! Finding conditions that are true whatever the game does, such as `x == x` or `x > 5 || x <= 5`.
//!
//! Calls of simple functions are first written out. A condition only reads, so two parts of it that
//! are alike have the same value. Each such part is an *unknown*. Every comparison becomes one
//! between an unknown and a number. The condition is then tried with each unknown below, at and above
//! every number that it is compared with, as far as its bounds allow.

mod bounds;
mod meaning;

pub use bounds::Bounds;
pub(crate) use meaning::Meaning;

use meaning::Operation;

use crate::syntax::ast::{Arithmetic, Compare};
use crate::tree::{Expr, Kind};
use crate::{MemberId, Span, Value};

/// A condition with more combinations of values than this is assumed to be able to fail.
const MOST_COMBINATIONS: usize = 4096;
/// A constant that is not a number is treated as a whole number plus this. No one writes such a
/// number, so `null` is never mistaken for 0.
const STAND_IN_FRACTION: f64 = 0.271_605_493_827;

enum Formula {
    Fixed(bool),
    Not(Box<Self>),
    And(Box<[Self; 2]>),
    Or(Box<[Self; 2]>),
    /// Both hold, or neither does.
    Same(Box<[Self; 2]>),
    /// If the first holds then the second, and otherwise the third.
    Choose(Box<[Self; 3]>),
    /// Compares the unknown at this position with a number.
    Test(usize, Compare, f64),
}

/// An unknown plus a number, or a number alone.
struct Term {
    unknown: Option<Meaning>,
    offset: f64,
}

struct Analysis<'a> {
    /// The meanings of the project's functions, by id.
    functions: &'a [Option<Meaning>],
    bounds: &'a dyn Fn(MemberId) -> Option<Bounds>,
    /// Each unknown, with the numbers that it is compared with.
    unknowns: Vec<(Meaning, Vec<f64>)>,
    /// The constants that are not numbers, in the order that they were met.
    constants: Vec<Value>,
    /// Whether something has been compared with itself, in a way that always holds.
    has_self_comparison: bool,
    /// The first comparison or call in the condition that amounts to no more than that.
    self_comparison: Option<Span>,
}

/// Finds a part of a condition that can never be false. That is either the whole condition, or a
/// comparison of something with itself.
pub(crate) fn find(
    condition: &Expr,
    functions: &[Option<Meaning>],
    bounds: &dyn Fn(MemberId) -> Option<Bounds>,
) -> Option<Span> {
    let mut analysis = Analysis {
        functions,
        bounds,
        unknowns: Vec::new(),
        constants: Vec::new(),
        has_self_comparison: false,
        self_comparison: None,
    };
    let formula = analysis.as_written(condition);
    analysis.self_comparison.or(analysis.always_holds(&formula).then_some(condition.span))
}

impl Analysis<'_> {
    /// Follows the condition's own `&&`, `||` and `!`, so that a finding can point at one part.
    fn as_written(&mut self, condition: &Expr) -> Formula {
        match &condition.kind {
            Kind::Box(inner) | Kind::Unbox(inner) => self.as_written(inner),
            Kind::Not(inner) => Formula::Not(self.as_written(inner).into()),
            Kind::And(left, right) => {
                Formula::And([left, right].map(|side| self.as_written(side)).into())
            }
            Kind::Or(left, right) => {
                Formula::Or([left, right].map(|side| self.as_written(side)).into())
            }
            _ => {
                let unreadable =
                    || Meaning::new(Operation::Other(format!("{:?}", condition.span)), Vec::new());
                let meaning = Meaning::of_expression(condition).unwrap_or_else(unreadable);
                self.has_self_comparison = false;
                let formula = self.formula(&meaning.with_calls_written_out(self.functions));
                if self.has_self_comparison && formula.settled() == Some(true) {
                    self.self_comparison.get_or_insert(condition.span);
                }
                formula
            }
        }
    }

    fn formula(&mut self, condition: &Meaning) -> Formula {
        match (&condition.operation, &*condition.operands) {
            (Operation::Constant(Value::Bool(truth)), _) => Formula::Fixed(*truth),
            (Operation::Constant(Value::Null), _) => Formula::Fixed(false),
            (Operation::Not, [inner]) => Formula::Not(self.formula(inner).into()),
            (Operation::And, [left, right]) => {
                Formula::And([left, right].map(|side| self.formula(side)).into())
            }
            (Operation::Or, [left, right]) => {
                Formula::Or([left, right].map(|side| self.formula(side)).into())
            }
            (Operation::Choose, [test, then, otherwise]) => {
                Formula::Choose([test, then, otherwise].map(|part| self.formula(part)).into())
            }
            (Operation::Fallback, [value, fallback]) => {
                let mut otherwise = self.formula(fallback);
                if value.may_be(&Value::Bool(false)) {
                    let is_null = self.comparison(Compare::Equal, [value, &Meaning::null()]);
                    otherwise = Formula::And([is_null, otherwise].into());
                }
                Formula::Or([self.formula(value), otherwise].into())
            }
            (Operation::Compare(compare), [left, right]) => {
                self.comparison(*compare, [left, right])
            }
            _ => {
                let truth = self.stand_in_for(&Value::Bool(true));
                self.test(condition.clone(), Compare::Equal, truth)
            }
        }
    }

    fn comparison(&mut self, compare: Compare, sides: [&Meaning; 2]) -> Formula {
        if let Some(equal) = self.equality_of_truths(sides) {
            return if compare == Compare::Equal { equal } else { Formula::Not(equal.into()) };
        }
        let [left, right] = sides.map(|side| self.term(side));
        match (left.unknown, right.unknown) {
            (None, None) => Formula::Fixed(holds(left.offset, compare, right.offset)),
            (Some(one), None) => self.test(one, compare, right.offset - left.offset),
            (None, Some(one)) => self.test(one, mirrored(compare), left.offset - right.offset),
            (Some(one), Some(other)) if one == other => {
                let truth = holds(left.offset, compare, right.offset);
                self.has_self_comparison |= truth;
                Formula::Fixed(truth)
            }
            (Some(one), Some(other)) => {
                let reversed = difference(&other, &one);
                if self.position_of(&reversed).is_some() {
                    self.test(reversed, mirrored(compare), left.offset - right.offset)
                } else {
                    self.test(difference(&one, &other), compare, right.offset - left.offset)
                }
            }
        }
    }

    /// Whether two sides are equal, if that is a matter of which of them are true, false or null.
    fn equality_of_truths(&mut self, sides: [&Meaning; 2]) -> Option<Formula> {
        for [side, other] in [sides, [sides[1], sides[0]]] {
            let Operation::Constant(constant) = &other.operation else { continue };
            match constant {
                Value::Bool(_) | Value::Null if !side.may_be(constant) => {
                    return Some(Formula::Fixed(false));
                }
                Value::Bool(true) => return Some(self.formula(side)),
                Value::Bool(false) => return Some(self.is_false(side)),
                _ => {}
            }
        }
        (sides.iter().all(|side| side.is_bool) && sides[0] != sides[1])
            .then(|| Formula::Same(sides.map(|side| self.formula(side)).into()))
    }

    /// `value == false`, which for a `bool?` is not the opposite of `value == true`.
    fn is_false(&mut self, value: &Meaning) -> Formula {
        let not_true = Formula::Not(self.formula(value).into());
        Formula::And(
            [self.comparison(Compare::NotEqual, [value, &Meaning::null()]), not_true].into(),
        )
    }

    fn term(&mut self, value: &Meaning) -> Term {
        let fixed = |offset| Term { unknown: None, offset };
        match (&value.operation, &*value.operands) {
            (Operation::Constant(Value::Number(number)), _) => return fixed(*number),
            (Operation::Constant(constant), _) => return fixed(self.stand_in_for(constant)),
            (Operation::Arithmetic(operator), [left, right]) => {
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
        Term { unknown: Some(value.clone()), offset: 0.0 }
    }

    /// The number that stands for a constant of another type. Different constants get different ones.
    fn stand_in_for(&mut self, constant: &Value) -> f64 {
        if !self.constants.contains(constant) {
            self.constants.push(constant.clone());
        }
        let position = self.constants.iter().position(|known| known == constant);
        position.unwrap_or_default() as f64 + STAND_IN_FRACTION
    }

    fn position_of(&self, unknown: &Meaning) -> Option<usize> {
        self.unknowns.iter().position(|(known, _)| known == unknown)
    }

    fn test(&mut self, unknown: Meaning, compare: Compare, threshold: f64) -> Formula {
        let position = self.position_of(&unknown).unwrap_or_else(|| {
            self.unknowns.push((unknown, Vec::new()));
            self.unknowns.len() - 1
        });
        let thresholds = &mut self.unknowns[position].1;
        if !thresholds.contains(&threshold) {
            thresholds.push(threshold);
        }
        Formula::Test(position, compare, threshold)
    }

    fn always_holds(&self, formula: &Formula) -> bool {
        let mut choices = Vec::new();
        let mut combinations = 1_usize;
        for (unknown, thresholds) in &self.unknowns {
            let [low, high] = bounds::range_of(unknown, self.bounds);
            let around = |threshold: &f64| [threshold.next_down(), *threshold, threshold.next_up()];
            let values: Vec<_> =
                thresholds.iter().flat_map(around).map(|value| value.clamp(low, high)).collect();
            combinations = combinations.saturating_mul(values.len());
            choices.push(values);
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
            Self::Same(parts) => parts[0].is_true(values) == parts[1].is_true(values),
            Self::Choose(parts) => {
                parts[if parts[0].is_true(values) { 1 } else { 2 }].is_true(values)
            }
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
            Self::Same(parts) => return Some(parts[0].settled()? == parts[1].settled()?),
            Self::Choose(parts) => return parts[if parts[0].settled()? { 1 } else { 2 }].settled(),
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

fn difference(one: &Meaning, other: &Meaning) -> Meaning {
    Meaning::new(Operation::Arithmetic(Arithmetic::Subtract), vec![one.clone(), other.clone()])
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
