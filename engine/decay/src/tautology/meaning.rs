//! What a read-only expression computes, in a form that can be compared and can be written out in
//! place of a call.

use std::sync::Arc;

use crate::syntax::ast::{Arithmetic, Compare};
use crate::tree::{Expr, Function, Kind, Method, Request, Statement};
use crate::{FunctionId, MemberId, Type, Value};

/// The most nodes that one meaning may have. A larger one is not looked into.
const MOST_NODES: usize = 2000;

/// The most calls that are written out in one condition. It also ends a recursion.
const MOST_CALLS: u32 = 64;

/// An operation and its operands. Two equal meanings in one condition have the same value.
#[derive(Clone, Debug)]
pub(crate) struct Meaning {
    pub(super) operation: Operation,
    pub(super) operands: Arc<[Self]>,
    /// How many nodes it has, counting a shared one each time that it is used.
    nodes: usize,
    /// Whether it is known to be true or false, and so never null.
    pub(super) is_bool: bool,
}

/// What is known of a value may differ from one use of it to another, and is left out.
impl PartialEq for Meaning {
    fn eq(&self, other: &Self) -> bool {
        self.operation == other.operation && self.operands == other.operands
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Operation {
    Constant(Value),
    /// The enclosing function's parameter at this position.
    Parameter(usize),
    Not,
    And,
    Or,
    Compare(Compare),
    /// Arithmetic on two numbers.
    Arithmetic(Arithmetic),
    /// The operands are a condition, the value if it holds, and the value if not.
    Choose,
    /// `??`.
    Fallback,
    Length,
    Call(FunctionId),
    CallHost(MemberId),
    /// Anything else, under a label that tells it from other operations.
    Other(String),
}

/// The meaning of each local that has one so far.
type Locals = Vec<Option<Meaning>>;

impl Meaning {
    pub(super) fn new(operation: Operation, operands: Vec<Self>) -> Self {
        let nodes = operands.iter().fold(1_usize, |sum, operand| sum.saturating_add(operand.nodes));
        Self { operation, operands: operands.into(), nodes, is_bool: false }
    }

    /// Whether it might be equal to a constant, such as `null`.
    pub(super) fn may_be(&self, constant: &Value) -> bool {
        match (&self.operation, &*self.operands) {
            _ if self.is_bool && *constant == Value::Null => false,
            (Operation::Constant(own), _) => own == constant,
            (Operation::Choose, [_, then, otherwise]) => {
                then.may_be(constant) || otherwise.may_be(constant)
            }
            _ => true,
        }
    }

    pub(super) fn null() -> Self {
        Self::new(Operation::Constant(Value::Null), Vec::new())
    }

    fn known_as_bool(self, is_bool: bool) -> Self {
        Self { is_bool: self.is_bool || is_bool, ..self }
    }

    /// The result of a function that has no loop and no assignment, in terms of its parameters.
    pub(crate) fn of_function(function: &Function) -> Option<Self> {
        if function.returns == Type::Unit {
            return None;
        }
        let parameter = |position| Some(Self::new(Operation::Parameter(position), Vec::new()));
        let mut locals = (0..function.parameters).map(parameter).collect();
        result_of(&function.body, &mut locals)
    }

    pub(super) fn of_expression(expression: &Expr) -> Option<Self> {
        meaning_of(expression, &mut Locals::new())
    }

    /// The same with each call written out, if the called function has a meaning. `functions` are
    /// those meanings, by id.
    pub(super) fn with_calls_written_out(&self, functions: &[Option<Self>]) -> Self {
        self.written_out(&[], functions, &mut { MOST_CALLS })
    }

    fn written_out(&self, arguments: &[Self], functions: &[Option<Self>], calls: &mut u32) -> Self {
        if let Operation::Parameter(position) = self.operation
            && let Some(argument) = arguments.get(position)
        {
            return argument.clone().known_as_bool(self.is_bool);
        }
        let operands = self.operands.iter();
        let operands: Vec<_> =
            operands.map(|operand| operand.written_out(arguments, functions, calls)).collect();
        if let Operation::Call(function) = self.operation
            && let Some(Some(body)) = functions.get(function.0 as usize)
            && *calls > 0
        {
            *calls -= 1;
            let result = body.written_out(&operands, functions, calls);
            if result.nodes <= MOST_NODES {
                return result.known_as_bool(self.is_bool);
            }
        }
        Self::new(self.operation.clone(), operands).known_as_bool(self.is_bool)
    }
}

/// What some statements return, if every path through them does return.
fn result_of(statements: &[Statement], locals: &mut Locals) -> Option<Meaning> {
    // Each condition that has been passed, with what was returned if it held.
    let mut early_returns = Vec::new();
    let mut result = None;
    for statement in statements {
        match statement {
            Statement::Let(..) => bind(statement, locals)?,
            Statement::Return(value) => result = Some(meaning_of(value, locals)?),
            Statement::If { arms, otherwise } => {
                for (condition, body) in arms {
                    early_returns.push((meaning_of(condition, locals)?, result_of(body, locals)?));
                }
                if !otherwise.is_empty() {
                    result = Some(result_of(otherwise, locals)?);
                }
            }
            _ => return None,
        }
        if result.is_some() {
            break;
        }
    }
    first_that_holds(early_returns, result?)
}

fn first_that_holds(arms: Vec<(Meaning, Meaning)>, otherwise: Meaning) -> Option<Meaning> {
    // Each arm nests the rest one level deeper, and the analysis recurses.
    const MOST_ARMS: usize = 32;
    if arms.len() > MOST_ARMS {
        return None;
    }
    arms.into_iter().try_rfold(otherwise, |rest, (condition, value)| {
        small(Meaning::new(Operation::Choose, vec![condition, value, rest]))
    })
}

fn bind(statement: &Statement, locals: &mut Locals) -> Option<()> {
    // A chain of `let`s nests as deeply as it is long.
    const MOST_LOCALS: usize = 32;
    let Statement::Let(local, value) = statement else { return None };
    if local.0 >= MOST_LOCALS {
        return None;
    }
    let value = meaning_of(value, locals)?;
    locals.resize(locals.len().max(local.0 + 1), None);
    locals[local.0] = Some(value);
    Some(())
}

fn meaning_of(expression: &Expr, locals: &mut Locals) -> Option<Meaning> {
    Some(meaning_of_kind(&expression.kind, locals)?.known_as_bool(expression.is_bool))
}

fn meaning_of_kind(kind: &Kind, locals: &mut Locals) -> Option<Meaning> {
    let other = Operation::Other;
    let (operation, operands): (_, Vec<&Expr>) = match kind {
        Kind::Box(inner) | Kind::Unbox(inner) | Kind::NonNull(inner) => {
            return meaning_of(inner, locals);
        }
        Kind::Local(local) => return locals.get(local.0)?.clone(),
        Kind::Sequence(statements, last) => {
            statements.iter().try_for_each(|statement| bind(statement, locals))?;
            return meaning_of(last, locals);
        }
        Kind::Choose(arms, otherwise) => {
            let mut meanings = Vec::new();
            for (condition, value) in arms {
                meanings.push((meaning_of(condition, locals)?, meaning_of(value, locals)?));
            }
            return first_that_holds(meanings, meaning_of(otherwise, locals)?);
        }
        Kind::SetLocal(..) | Kind::Write(..) => return None,
        Kind::Method(method, ..) if method.changes() => return None,

        Kind::Constant(value) => (Operation::Constant(value.clone()), vec![]),
        Kind::Not(inner) => (Operation::Not, vec![inner]),
        Kind::And(left, right) => (Operation::And, vec![left, right]),
        Kind::Or(left, right) => (Operation::Or, vec![left, right]),
        Kind::Compare(compare, left, right) => (Operation::Compare(*compare), vec![left, right]),
        Kind::Arithmetic(operator, left, right) if may_be_number(left) && may_be_number(right) => {
            (Operation::Arithmetic(*operator), vec![left, right])
        }
        Kind::Method(Method::Length, receiver, _) => (Operation::Length, vec![receiver]),
        Kind::Call(function, arguments) => (Operation::Call(*function), arguments.iter().collect()),
        Kind::CallHost(slot, arguments) => {
            (Operation::CallHost(MemberId(slot.index)), arguments.iter().collect())
        }

        Kind::Arithmetic(operator, left, right) => {
            (other(format!("{operator:?}")), vec![left, right])
        }
        Kind::Field(field) => (other(format!("field {field}")), vec![]),
        Kind::This => (other("this".into()), vec![]),
        Kind::Fail(_) => (other("fail".into()), vec![]),
        Kind::Component(vector, axis) => (other(format!("component {axis}")), vec![vector]),
        Kind::Member(record, (_, field)) => (other(format!("member {field}")), vec![record]),
        Kind::Index(collection, key) => (other("index".into()), vec![collection, key]),
        Kind::Pack(numbers) => (other("pack".into()), numbers.iter().collect()),
        Kind::List(items) => (other("list".into()), items.iter().collect()),
        Kind::Map(entries) => (other("map".into()), entries.iter().collect()),
        Kind::Struct(shape, fields) => {
            let (order, values): (Vec<usize>, Vec<_>) =
                fields.iter().map(|(position, value)| (position, value)).unzip();
            (other(format!("{} {order:?}", shape.name)), values)
        }
        Kind::OneOf(value, choices) => (other(format!("one of {choices:?}")), vec![value]),
        Kind::Negate(value) => (other("negate".into()), vec![value]),
        Kind::Fallback(value, fallback) => (Operation::Fallback, vec![value, fallback]),
        Kind::Method(method, receiver, arguments) => {
            (other(format!("{method:?}")), [&**receiver].into_iter().chain(arguments).collect())
        }
        Kind::Ask(Request::Read(peer), arguments) => {
            (other(format!("read {}", peer.name)), arguments.iter().collect())
        }
        Kind::Ask(request, arguments) => {
            (other(format!("{request:?}")), arguments.iter().collect())
        }
    };
    let operands = operands.into_iter().map(|operand| meaning_of(operand, locals));
    small(Meaning::new(operation, operands.collect::<Option<_>>()?))
}

/// With text on either side, `+` joins instead of adding.
fn may_be_number(value: &Expr) -> bool {
    match &value.kind {
        Kind::Box(inner) | Kind::Unbox(inner) => may_be_number(inner),
        Kind::Constant(constant) => matches!(constant, Value::Number(_)),
        _ => value.ty != Type::Text,
    }
}

fn small(meaning: Meaning) -> Option<Meaning> {
    (meaning.nodes <= MOST_NODES).then_some(meaning)
}
