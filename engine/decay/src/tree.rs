//! The checked tree, in which every name is resolved, and every conversion between tagged and
//! untagged values is an explicit node.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::api::{Effect, Slot};
use crate::syntax::ast::{Arithmetic, Compare};
use crate::{EventId, Fault, FunctionId, ScriptId, Shape, Span, Type, Value};

pub(crate) struct Function {
    pub(crate) file: usize,
    pub(crate) span: Span,
    /// The type that each local is stored as. The parameters come first.
    pub(crate) locals: Vec<Type>,
    pub(crate) parameters: usize,
    pub(crate) returns: Type,
    pub(crate) body: Vec<Statement>,
    /// The strongest effect that the function's own code has on the host.
    pub(crate) effect: Effect,
    pub(crate) calls: BTreeSet<FunctionId>,
    /// The files that have a broken declaration which this function uses.
    pub(crate) needs: BTreeSet<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Local(pub(crate) usize);

#[derive(Clone)]
pub(crate) enum Statement {
    Let(Local, Expr),
    Expr(Expr),
    If { arms: Vec<(Expr, Vec<Statement>)>, otherwise: Vec<Statement> },
    While { condition: Expr, body: Vec<Statement> },
    For { counter: Local, from: Expr, to: Expr, body: Vec<Statement> },
    Each { item: Local, list: Expr, body: Vec<Statement> },
    Return(Expr),
    Break(Span),
    Continue(Span),
    Block(Vec<Statement>),
}

#[derive(Clone)]
pub(crate) struct Expr {
    pub(crate) kind: Kind,
    pub(crate) ty: Type,
    pub(crate) span: Span,
    /// Whether it was made as a plain `bool`. That stays true when `ty` is widened to allow null.
    pub(crate) is_bool: bool,
}

/// The kinds of expression. A value that is read from a field, a struct or a collection is tagged,
/// so its type is unknown until it is unboxed.
#[derive(Clone)]
pub(crate) enum Kind {
    Constant(Value),
    Local(Local),
    Field(u32),
    This,
    /// Tags a plain value.
    Box(Box<Expr>),
    /// Checks that a tagged value is of this node's type.
    Unbox(Box<Expr>),
    /// The same entity, having checked that it is not null.
    NonNull(Box<Expr>),
    Component(Box<Expr>, usize),
    /// A field of a struct.
    Member(Box<Expr>, Step),
    /// An item of a list or a map. A list's index may be a plain number.
    Index(Box<Expr>, Box<Expr>),
    /// Builds a vector or a colour from numbers.
    Pack(Vec<Expr>),
    List(Vec<Expr>),
    /// Builds a map from alternating keys and values.
    Map(Vec<Expr>),
    /// Builds a struct. Each value comes with its field's index, in the order they are evaluated.
    Struct(Arc<Shape>, Vec<(usize, Expr)>),
    /// Arithmetic on numbers and vectors or, if this node's type is not plain, on tagged values.
    Arithmetic(Arithmetic, Box<Expr>, Box<Expr>),
    /// A comparison. Both sides are numbers, bools or entities, or both are tagged.
    Compare(Compare, Box<Expr>, Box<Expr>),
    /// Whether a tagged local equals any of these.
    OneOf(Box<Expr>, Vec<Value>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    And(Box<Expr>, Box<Expr>),
    Or(Box<Expr>, Box<Expr>),
    /// The `??` operator. Both sides are tagged.
    Fallback(Box<Expr>, Box<Expr>),
    /// The value of the first condition that holds, or else the last value.
    Choose(Vec<(Expr, Expr)>, Box<Expr>),
    Call(FunctionId, Vec<Expr>),
    CallHost(Slot, Vec<Expr>),
    /// Calls a built-in method of a tagged value. If the method changes the value, its receiver is
    /// a place.
    Method(Method, Box<Expr>, Vec<Expr>),
    /// Something that only the host can do. An entity, if one is involved, is the first argument.
    Ask(Request, Vec<Expr>),
    /// Writes to an untagged local, starting at this component. The node has no value.
    SetLocal(Local, usize, Box<Expr>),
    /// Writes a tagged value to a place, which is a tagged local or a field, followed by any struct
    /// members.
    Write(Box<Expr>, Box<Expr>),
    /// Runs statements, and then gives a value. Assignments become these.
    Sequence(Vec<Statement>, Box<Expr>),
    Fail(Fault),
}

/// A struct, and the position of one of its fields.
pub(crate) type Step = (Arc<Shape>, usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    Length,
    Contains,
    IndexOf,
    Get,
    Keys,
    Values,
    /// A variant's position in its enum.
    Position,
    /// The variant with a given index, in the same enum as the receiver.
    Sibling,
    /// `place[key] = value`.
    Store,
    Push,
    Insert,
    Pop,
    RemoveAt,
    Remove,
    Clear,
    Sort,
    SortBy,
    SortByField,
    Reverse,
}

#[derive(Clone, Debug)]
pub(crate) enum Request {
    /// The entity, if it runs this script, and otherwise null.
    On(ScriptId),
    Read(Peer<usize>),
    Write(Peer<usize>),
    Send(Peer<FunctionId>),
    Emit(EventId),
    /// Reads a `state` field, given its key and the value that it has until it is written.
    State(usize, f64),
    SetState(usize),
}

/// A member of another entity's script. If the entity's type is unknown, there is a candidate for
/// each script that has the member, and one is chosen at run time.
#[derive(Clone, Debug)]
pub(crate) struct Peer<Member> {
    pub(crate) name: Arc<str>,
    pub(crate) candidates: Arc<[(ScriptId, Member)]>,
    pub(crate) is_typed: bool,
}

impl Method {
    /// Whether other implementations of Decay lack it.
    pub(crate) fn is_addition(self) -> bool {
        matches!(self, Self::Sort | Self::SortBy | Self::SortByField | Self::Reverse)
    }

    /// Whether it changes its receiver.
    pub(crate) fn changes(self) -> bool {
        self as u8 >= Self::Store as u8
    }
}

impl Expr {
    pub(crate) fn new(kind: Kind, ty: Type, span: Span) -> Self {
        Self { is_bool: ty == Type::Bool, kind, ty, span }
    }

    pub(crate) fn constant(value: Value, ty: Type, span: Span) -> Self {
        Self::new(Kind::Constant(value), ty, span)
    }

    pub(crate) fn number(number: f64, span: Span) -> Self {
        Self::constant(Value::Number(number), Type::Number, span)
    }

    pub(crate) fn unit(span: Span) -> Self {
        Self::constant(Value::Unit, Type::Unit, span)
    }

    /// Makes a placeholder for an expression whose error has been reported.
    pub(crate) fn invalid(span: Span) -> Self {
        Self::constant(Value::Unit, Type::Invalid, span)
    }

    /// Makes a tagged expression, and converts it to the type that it should have.
    pub(crate) fn tagged(kind: Kind, ty: &Type, span: Span) -> Self {
        Self::new(kind, Type::Unknown, span).converted(ty)
    }

    /// Converts this expression to the type `wanted`, boxing or unboxing as needed. Its own type
    /// must fit `wanted`.
    pub(crate) fn converted(self, wanted: &Type) -> Self {
        let (span, ty) = (self.span, wanted.clone());
        match (self.ty.plain(), wanted.plain()) {
            _ if self.ty == Type::Invalid || *wanted == Type::Invalid => Self::invalid(span),
            _ if self.ty == *wanted => self,
            (Some(_), Some(_)) => Self { ty, ..self },
            (None, Some(_)) => Self::new(Kind::Unbox(self.into()), ty, span),
            _ if *wanted == Type::Text => Self::new(Kind::Unbox(self.into()), ty, span),
            // Boxing an unboxed value just drops the unboxing. That lets a field that is still null
            // be printed.
            (plain, None) => match self.kind {
                Kind::Unbox(tagged) => Self { ty, is_bool: self.is_bool, ..*tagged },
                _ if plain.is_some() => Self::new(Kind::Box(self.into()), ty, span),
                _ => Self { ty, ..self },
            },
        }
    }

    pub(crate) fn as_constant(&self) -> Option<&Value> {
        if let Kind::Constant(value) = &self.kind { Some(value) } else { None }
    }

    /// Whether this expression compiles, but always ends in a fault when it runs.
    pub(crate) fn always_fails(&self) -> bool {
        matches!(&self.kind, Kind::Sequence(_, last) if matches!(last.kind, Kind::Fail(_)))
    }

    pub(crate) fn boxed(self) -> Self {
        self.converted(&Type::Unknown)
    }

    /// Whether evaluating it might write a local, and so change a register already read.
    pub(crate) fn may_assign(&self) -> bool {
        self.contains(&|kind| match kind {
            Kind::Method(method, ..) => method.changes(),
            _ => matches!(kind, Kind::SetLocal(..) | Kind::Write(..) | Kind::Sequence(..)),
        })
    }

    /// Whether evaluating it might write a local or a field.
    pub(crate) fn may_write(&self) -> bool {
        self.may_assign() || self.contains(&|kind| matches!(kind, Kind::Call(..)))
    }

    /// Whether evaluating it might change the host.
    pub(crate) fn may_act(&self) -> bool {
        self.contains(&|kind| {
            matches!(kind, Kind::Ask(..))
                || matches!(kind, Kind::CallHost(slot, _) if slot.effect > Effect::Reads)
        })
    }

    /// Whether any node of this expression passes a test. It does not look inside a sequence's
    /// statements.
    fn contains(&self, is_it: &impl Fn(&Kind) -> bool) -> bool {
        let has = |inner: &Self| inner.contains(is_it);
        is_it(&self.kind)
            || match &self.kind {
                Kind::Constant(_)
                | Kind::Local(_)
                | Kind::Field(_)
                | Kind::This
                | Kind::Fail(_) => false,
                Kind::Box(inner)
                | Kind::Unbox(inner)
                | Kind::NonNull(inner)
                | Kind::Negate(inner)
                | Kind::Not(inner) => has(inner),
                Kind::Component(inner, _) | Kind::Member(inner, _) | Kind::OneOf(inner, _) => {
                    has(inner)
                }
                Kind::SetLocal(.., inner) | Kind::Sequence(_, inner) => has(inner),
                Kind::Arithmetic(_, a, b) | Kind::Compare(_, a, b) => has(a) || has(b),
                Kind::And(a, b) | Kind::Or(a, b) | Kind::Fallback(a, b) => has(a) || has(b),
                Kind::Index(a, b) | Kind::Write(a, b) => has(a) || has(b),
                Kind::Pack(all) | Kind::List(all) | Kind::Map(all) => all.iter().any(has),
                Kind::Call(_, all) | Kind::CallHost(_, all) | Kind::Ask(_, all) => {
                    all.iter().any(has)
                }
                Kind::Method(_, receiver, all) => has(receiver) || all.iter().any(has),
                Kind::Struct(_, fields) => fields.iter().any(|(_, value)| has(value)),
                Kind::Choose(arms, last) => has(last) || arms.iter().any(|(a, b)| has(a) || has(b)),
            }
    }
}
