//! Following the ranges of the numbers in one call to a shader's function.

use std::collections::{BTreeMap, BTreeSet};

use naga::valid::FunctionInfo;
use naga::{
    Block, Expression, Function, Handle, LocalVariable, Module, ScalarKind, Statement, TypeInner,
    UnaryOperator,
};

use super::range::Range;

pub(super) type Variable = Handle<LocalVariable>;

/// The state of one call to a shader's function, as the walk goes through it.
pub(super) struct Call<'a> {
    module: &'a Module,
    pub(super) function: &'a Function,
    info: &'a FunctionInfo,
    arguments: Vec<Range>,
    /// The range of each expression when it was last evaluated.
    values: Vec<Range>,
    /// The range that each of the function's variables has now.
    pub(super) variables: Vec<Range>,
}

impl<'a> Call<'a> {
    pub(super) fn new(
        module: &'a Module,
        function: &'a Function,
        info: &'a FunctionInfo,
        arguments: Vec<Range>,
    ) -> Self {
        let values = vec![Range::ANY; function.expressions.len()];
        let mut call = Self { module, function, info, arguments, values, variables: Vec::new() };
        // No statement evaluates these: literals, constants, arguments and the results of calls.
        for (handle, expression) in function.expressions.iter() {
            if expression.needs_pre_emit() || matches!(expression, Expression::CallResult(_)) {
                call.evaluate(handle);
            }
        }
        for (_, variable) in function.local_variables.iter() {
            let start = variable.init.map_or(Range::exactly(0.0), |init| call.range_of(init));
            call.variables.push(start);
        }
        call
    }

    pub(super) fn range_of(&self, expression: Handle<Expression>) -> Range {
        self.values[expression.index()]
    }

    pub(super) fn type_of(&self, expression: Handle<Expression>) -> &'a TypeInner {
        self.info[expression].ty.inner_with(&self.module.types)
    }

    /// The scalar type of an expression, if it is a single number.
    pub(super) fn kind_of(&self, expression: Handle<Expression>) -> Option<ScalarKind> {
        match self.type_of(expression) {
            TypeInner::Scalar(scalar) => Some(scalar.kind),
            _ => None,
        }
    }

    /// The variable that a pointer is to, if it is to the whole of one.
    pub(super) fn variable_at(&self, pointer: Handle<Expression>) -> Option<Variable> {
        match self.function.expressions[pointer] {
            Expression::LocalVariable(variable) => Some(variable),
            _ => None,
        }
    }

    /// Works out an expression's range from those of its operands, which have been evaluated.
    pub(super) fn evaluate(&mut self, handle: Handle<Expression>) {
        let exact = match self.function.expressions[handle] {
            Expression::Literal(literal) => Range::of_literal(literal),
            Expression::ZeroValue(_) => Range::exactly(0.0),
            Expression::Constant(constant) => {
                match self.module.global_expressions[self.module.constants[constant].init] {
                    Expression::Literal(literal) => Range::of_literal(literal),
                    Expression::ZeroValue(_) => Range::exactly(0.0),
                    _ => Range::ANY,
                }
            }
            Expression::FunctionArgument(position) => {
                self.arguments.get(position as usize).copied().unwrap_or(Range::ANY)
            }
            Expression::Load { pointer } => match self.variable_at(pointer) {
                Some(variable) => self.variables[variable.index()],
                None => Range::ANY,
            },
            Expression::Unary { op: UnaryOperator::Negate, expr } => self.range_of(expr).negated(),
            Expression::Binary { op, left, right } => {
                Range::of_binary(op, self.range_of(left), self.range_of(right))
            }
            Expression::Select { accept, reject, .. } => {
                self.range_of(accept).or(self.range_of(reject))
            }
            Expression::Math { fun, arg, arg1, arg2, .. } => {
                let range = |argument: Option<_>| {
                    argument.map_or(Range::ANY, |argument| self.range_of(argument))
                };
                Range::of_function(fun, [Some(arg), arg1, arg2].map(range))
            }
            Expression::As { expr, convert: Some(_), .. } => self.converted(expr, handle),
            _ => Range::ANY,
        };
        self.values[handle.index()] = exact.stored_as(self.kind_of(handle));
    }

    /// A float that is too large for an integer is clamped. Any other number keeps its value or wraps.
    fn converted(&self, from: Handle<Expression>, to: Handle<Expression>) -> Range {
        let range = self.range_of(from);
        if self.kind_of(from) != Some(ScalarKind::Float) {
            return range;
        }
        let Range { low, high } = Range::of_kind(self.kind_of(to));
        Range { low: range.low.clamp(low, high), high: range.high.clamp(low, high) }
    }

    /// The variables that a statement itself may change: by storing, or by lending a pointer.
    pub(super) fn changed_by(&self, statement: &Statement) -> Vec<Variable> {
        let pointers = match statement {
            Statement::Store { pointer, .. } => std::slice::from_ref(pointer),
            Statement::Call { arguments, .. } => arguments,
            _ => &[],
        };
        pointers.iter().filter_map(|&pointer| self.variable_at(pointer)).collect()
    }

    /// The variables that a statement, or any inside it, may change.
    pub(super) fn changed_within(&self, statement: &Statement) -> BTreeSet<Variable> {
        within(statement).into_iter().flat_map(|inner| self.changed_by(inner)).collect()
    }

    /// What some variables hold now. Copying all of them at every statement would take too long.
    pub(super) fn ranges_of(&self, variables: &BTreeSet<Variable>) -> BTreeMap<Variable, Range> {
        variables.iter().map(|&variable| (variable, self.variables[variable.index()])).collect()
    }

    pub(super) fn restore(&mut self, ranges: &BTreeMap<Variable, Range>) {
        for (variable, range) in ranges {
            self.variables[variable.index()] = *range;
        }
    }

    pub(super) fn forget(&mut self, variables: &BTreeSet<Variable>) {
        for variable in variables {
            self.variables[variable.index()] = Range::ANY;
        }
    }
}

/// The blocks that are directly inside a statement.
pub(super) fn blocks_of(statement: &Statement) -> Vec<&Block> {
    match statement {
        Statement::Block(block) => vec![block],
        Statement::If { accept, reject, .. } => vec![accept, reject],
        Statement::Loop { body, continuing, .. } => vec![body, continuing],
        Statement::Switch { cases, .. } => cases.iter().map(|case| &case.body).collect(),
        _ => Vec::new(),
    }
}

/// A statement and all those inside it, in the order that they are written.
pub(super) fn within(statement: &Statement) -> Vec<&Statement> {
    let (mut found, mut waiting) = (Vec::new(), vec![statement]);
    while let Some(next) = waiting.pop() {
        found.push(next);
        waiting.extend(blocks_of(next).into_iter().flat_map(|block| block.iter()).rev());
    }
    found
}
