//! Showing that a loop ends, and finding the most turns that it can take.
//!
//! A loop ends if it has a counter: a variable that each turn moves by a step, that nothing else in
//! the loop changes, and that each turn compares with a limit in order to leave.

use std::collections::{BTreeMap, BTreeSet};

use naga::{
    BinaryOperator, Block, Expression, Handle, Literal, ScalarKind, Statement, UnaryOperator,
};

use super::call::{Call, Variable, blocks_of, within};
use super::range::Range;

/// A float counter's step must be at least this share of its size, or rounding could swallow it.
const SMALLEST_FLOAT_STEP: f64 = 1.0 / 65_536.0;

/// The most that rounding can then take off a step, as a share of it.
const FLOAT_ROUNDING: f64 = 1.0 / 128.0;

/// The most parts of one condition that are looked at.
const MOST_CONDITION_PARTS: usize = 64;

/// The proof that a loop ends: its counter, and the most turns that it can take.
pub(super) struct Bound {
    pub(super) turns: f64,
    pub(super) counter: Variable,
    /// The range of the counter, both in the loop and after it.
    pub(super) counter_range: Range,
}

/// A condition, and the value that it must have.
type Requirement = (Handle<Expression>, bool);

/// `a && b` or `a || b`, which the parser turns into an `if` that sets a nameless variable.
struct ShortCircuit {
    /// `b` is evaluated only if this holds.
    gate: Handle<Expression>,
    right: Handle<Expression>,
    /// The result when it does not.
    otherwise: bool,
}

/// What is known of one loop.
struct Loop<'a> {
    call: &'a Call<'a>,
    /// What each variable that the loop changes held before the first turn.
    before: &'a BTreeMap<Variable, Range>,
    /// The statements, in order, that run in every turn that does not leave the loop.
    certain: Vec<&'a Statement>,
    /// The expressions that are evaluated afresh in each turn.
    evaluated: BTreeSet<Handle<Expression>>,
    /// How many statements may change each variable.
    changes: BTreeMap<Variable, usize>,
    /// For each variable that a statement in `certain` sets: that statement's position, and the
    /// value that it stores.
    stores: BTreeMap<Variable, (usize, Handle<Expression>)>,
    short_circuits: BTreeMap<Variable, ShortCircuit>,
}

/// The tightest bound on a loop that is about to start, if it has any.
///
/// It leaves `call` knowing only what holds at every point in every turn.
pub(super) fn bound(call: &mut Call<'_>, statement: &Statement) -> Option<Bound> {
    let Statement::Loop { body, continuing, break_if } = statement else { return None };
    let changed = call.changed_within(statement);
    let before = call.ranges_of(&changed);
    call.forget(&changed);
    let (mut evaluated, mut changes, mut short_circuits) =
        (BTreeSet::new(), BTreeMap::new(), BTreeMap::new());
    for inner in within(statement) {
        if let Statement::Emit(expressions) = inner {
            for expression in expressions.clone() {
                call.evaluate(expression);
                evaluated.insert(expression);
            }
        }
        for variable in call.changed_by(inner) {
            *changes.entry(variable).or_default() += 1;
        }
        short_circuits.extend(short_circuit(call, inner));
    }

    let mut certain = flattened(body);
    if let Some(last) = certain.iter().position(|statement| may_continue(statement)) {
        certain.truncate(last + 1);
    }
    certain.extend(flattened(continuing));
    let mut stores = BTreeMap::new();
    for (position, statement) in certain.iter().enumerate() {
        if let Statement::Store { pointer, value } = **statement
            && let Some(variable) = call.variable_at(pointer)
        {
            stores.insert(variable, (position, value));
        }
    }
    let known = Loop { call, before: &before, certain, evaluated, changes, stores, short_circuits };
    known.tightest_bound(*break_if)
}

impl Loop<'_> {
    fn tightest_bound(&self, break_if: Option<Handle<Expression>>) -> Option<Bound> {
        let mut tests = Vec::new();
        for (position, statement) in self.certain.iter().enumerate() {
            if let Statement::If { condition, accept, reject } = statement {
                for (branch, to_stay) in [(accept, false), (reject, true)] {
                    if always_leaves(branch) {
                        tests.push((position, (*condition, to_stay)));
                    }
                }
            }
        }
        tests.extend(break_if.map(|condition| (self.certain.len(), (condition, false))));

        let mut bounds = Vec::new();
        for (position, to_stay) in tests {
            for (condition, truth) in self.implied_by(to_stay) {
                if let Expression::Binary { op, left, right } = *self.expression(condition) {
                    let operator = if truth { Some(op) } else { opposite(op) };
                    let Some(operator) = operator else { continue };
                    bounds.extend(self.counted(left, operator, right, position));
                    bounds.extend(self.counted(right, mirrored(operator), left, position));
                }
            }
        }
        bounds.into_iter().min_by(|a, b| a.turns.total_cmp(&b.turns))
    }

    /// A requirement, and all that it implies through `!`, `&&` and `||`.
    fn implied_by(&self, requirement: Requirement) -> Vec<Requirement> {
        let (mut found, mut waiting) = (Vec::new(), vec![requirement]);
        while found.len() < MOST_CONDITION_PARTS
            && let Some((condition, truth)) = waiting.pop()
        {
            found.push((condition, truth));
            match (self.expression(condition), truth) {
                (&Expression::Unary { op: UnaryOperator::LogicalNot, expr }, _) => {
                    waiting.push((expr, !truth));
                }
                (&Expression::Binary { op: BinaryOperator::And, left, right }, true)
                | (&Expression::Binary { op: BinaryOperator::InclusiveOr, left, right }, false) => {
                    waiting.extend([(left, truth), (right, truth)]);
                }
                _ => {
                    let parts = self
                        .variable_read_by(condition)
                        .and_then(|variable| self.short_circuits.get(&variable));
                    if let Some(parts) = parts.filter(|parts| parts.otherwise != truth) {
                        waiting.extend([(parts.gate, true), (parts.right, truth)]);
                    }
                }
            }
        }
        found
    }

    /// The bound of a loop that continues only while `tested operator limit` holds, if `tested` is
    /// a counter.
    fn counted(
        &self,
        tested: Handle<Expression>,
        operator: BinaryOperator,
        limit: Handle<Expression>,
        position_of_test: usize,
    ) -> Option<Bound> {
        let counter = self.variable_read_by(tested)?;
        let (position_of_step, step) = self.step_of(counter)?;
        let kind = self.call.kind_of(tested);
        let is_float = kind == Some(ScalarKind::Float);
        let is_tested_first = position_of_test < position_of_step;

        // A counter that counts down is negated, so that the code below handles only one that
        // counts up.
        let falls = step.high < 0.0;
        let rising = |range: Range| if falls { range.negated() } else { range };
        let operator = if falls { mirrored(operator) } else { operator };
        let start = rising(self.before.get(&counter)?.stored_as(kind));
        let (step, limit) = (rising(step), rising(self.call.range_of(limit)));
        if step.low <= 0.0 {
            return None;
        }
        let cannot_miss = !is_float
            && is_tested_first
            && step == Range::exactly(1.0)
            && limit.low == limit.high
            && start.high <= limit.low;
        let last_to_stay = match operator {
            BinaryOperator::Less if !is_float => limit.high - 1.0,
            BinaryOperator::Less | BinaryOperator::LessEqual => limit.high,
            BinaryOperator::NotEqual if cannot_miss => limit.high - 1.0,
            _ => return None,
        };
        let highest = if is_tested_first {
            start.high.max(last_to_stay + step.high)
        } else {
            // The test may be of the value that the counter had before its step.
            (start.high + step.high).max(last_to_stay + 2.0 * step.high)
        };

        let counter_range = rising(Range { low: start.low, high: highest });
        let mut least_step = step.low;
        if is_float {
            if step.low < start.low.abs().max(highest.abs()) * SMALLEST_FLOAT_STEP {
                return None;
            }
            least_step *= 1.0 - FLOAT_ROUNDING;
        } else if !Range::of_kind(kind).contains(counter_range) {
            // The counter could wrap round, and never pass its limit.
            return None;
        }
        let stays = ((last_to_stay - start.low) / least_step + 1.0).floor().max(0.0);
        // The turn on which the loop is left counts too.
        stays.is_finite().then_some(Bound { turns: stays + 1.0, counter, counter_range })
    }

    /// What each turn adds to a variable, and the position of the statement that does, if only one changes it.
    fn step_of(&self, counter: Variable) -> Option<(usize, Range)> {
        if self.changes.get(&counter) != Some(&1) {
            return None;
        }
        let &(position, value) = self.stores.get(&counter)?;
        let Expression::Binary { op, left, right } = *self.expression(value) else { return None };
        let is_counter = |operand| self.variable_read_by(operand) == Some(counter);
        let step = match op {
            BinaryOperator::Add if is_counter(left) => self.call.range_of(right),
            BinaryOperator::Add if is_counter(right) => self.call.range_of(left),
            BinaryOperator::Subtract if is_counter(left) => self.call.range_of(right).negated(),
            _ => return None,
        };
        Some((position, step))
    }

    /// The variable that an expression reads in each turn. One that was read before the loop is stale.
    fn variable_read_by(&self, expression: Handle<Expression>) -> Option<Variable> {
        match *self.expression(expression) {
            Expression::Load { pointer } if self.evaluated.contains(&expression) => {
                self.call.variable_at(pointer)
            }
            _ => None,
        }
    }

    fn expression(&self, handle: Handle<Expression>) -> &Expression {
        &self.call.function.expressions[handle]
    }
}

fn short_circuit(call: &Call<'_>, statement: &Statement) -> Option<(Variable, ShortCircuit)> {
    let Statement::If { condition, accept, reject } = statement else { return None };
    let &Statement::Store { pointer, value: right } = accept.last()? else { return None };
    let &Statement::Store { value: otherwise, .. } = reject.last()? else { return None };
    let Expression::Literal(Literal::Bool(otherwise)) = call.function.expressions[otherwise] else {
        return None;
    };
    let variable = call.variable_at(pointer)?;
    let is_nameless = call.function.local_variables[variable].name.is_none();
    is_nameless.then_some((variable, ShortCircuit { gate: *condition, right, otherwise }))
}

/// A block's statements, with those of each plain block in it taking that block's place.
fn flattened(block: &Block) -> Vec<&Statement> {
    let mut statements = Vec::new();
    for statement in block {
        match statement {
            Statement::Block(inner) => statements.extend(flattened(inner)),
            _ => statements.push(statement),
        }
    }
    statements
}

/// Whether a statement may skip to the next turn of the loop that it is in.
fn may_continue(statement: &Statement) -> bool {
    let mut waiting = vec![statement];
    while let Some(next) = waiting.pop() {
        match next {
            Statement::Continue => return true,
            Statement::Loop { .. } => {}
            _ => waiting.extend(blocks_of(next).into_iter().flat_map(|block| block.iter())),
        }
    }
    false
}

/// `discard` does not count, because a GPU may go on running a pixel that it has discarded.
fn always_leaves(block: &Block) -> bool {
    for statement in flattened(block) {
        if matches!(statement, Statement::Break | Statement::Return { .. }) {
            return true;
        }
        if may_continue(statement) {
            return false;
        }
    }
    false
}

/// The comparison that holds when this one does not.
fn opposite(operator: BinaryOperator) -> Option<BinaryOperator> {
    Some(match operator {
        BinaryOperator::Less => BinaryOperator::GreaterEqual,
        BinaryOperator::LessEqual => BinaryOperator::Greater,
        BinaryOperator::Greater => BinaryOperator::LessEqual,
        BinaryOperator::GreaterEqual => BinaryOperator::Less,
        BinaryOperator::Equal => BinaryOperator::NotEqual,
        _ => return None,
    })
}

/// The comparison that says the same with its sides swapped.
fn mirrored(operator: BinaryOperator) -> BinaryOperator {
    match operator {
        BinaryOperator::Less => BinaryOperator::Greater,
        BinaryOperator::LessEqual => BinaryOperator::GreaterEqual,
        BinaryOperator::Greater => BinaryOperator::Less,
        BinaryOperator::GreaterEqual => BinaryOperator::LessEqual,
        other => other,
    }
}
