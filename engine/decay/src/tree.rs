//! The checked tree: every name is a slot, and every change of representation is a node.

use crate::api::Slot;
use crate::syntax::ast::{Arithmetic, Compare};
use crate::{Fault, FunctionId, Span, Type, Value};

pub(crate) struct Function {
    pub(crate) span: Span,
    /// How each local is held. The parameters come first.
    pub(crate) locals: Vec<Type>,
    pub(crate) parameters: usize,
    pub(crate) returns: Type,
    pub(crate) body: Vec<Statement>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Local(pub(crate) usize);

pub(crate) enum Statement {
    Let(Local, Expr),
    Expr(Expr),
    If { arms: Vec<(Expr, Vec<Statement>)>, otherwise: Vec<Statement> },
    While { condition: Expr, body: Vec<Statement> },
    For { counter: Local, from: Expr, to: Expr, body: Vec<Statement> },
    Return(Expr),
    Break,
    Continue,
    Block(Vec<Statement>),
}

pub(crate) struct Expr {
    pub(crate) kind: Kind,
    pub(crate) ty: Type,
    pub(crate) span: Span,
}

pub(crate) enum Kind {
    Constant(Value),
    Local(Local),
    /// Fields are always tagged, so its type is unknown until it is unboxed.
    Field(u32),
    This,
    /// Tags a plain value.
    Box(Box<Expr>),
    /// Checks that a tagged value is of this node's type.
    Unbox(Box<Expr>),
    /// The same entity, having checked that it is not null.
    NonNull(Box<Expr>),
    Component(Box<Expr>, usize),
    /// Builds a vector or a colour from numbers.
    Pack(Vec<Expr>),
    /// On numbers and vectors or, if this node's type is not plain, on tagged values.
    Arithmetic(Arithmetic, Box<Expr>, Box<Expr>),
    /// Both sides are numbers, bools or entities, or both are tagged.
    Compare(Compare, Box<Expr>, Box<Expr>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    And(Box<Expr>, Box<Expr>),
    Or(Box<Expr>, Box<Expr>),
    /// Both sides are tagged.
    Fallback(Box<Expr>, Box<Expr>),
    Call(FunctionId, Vec<Expr>),
    CallHost(Slot, Vec<Expr>),
    /// Writes a local from this component on. It has no value.
    SetLocal(Local, usize, Box<Expr>),
    /// Takes a tagged value. It has no value.
    SetField(u32, Box<Expr>),
    /// Runs statements, and then gives a value. Assignments become these.
    Sequence(Vec<Statement>, Box<Expr>),
    Fail(Fault),
}

impl Expr {
    pub(crate) fn new(kind: Kind, ty: Type, span: Span) -> Self {
        Self { kind, ty, span }
    }

    /// Stands in for something that has been reported.
    pub(crate) fn invalid(span: Span) -> Self {
        Self::new(Kind::Constant(Value::Unit), Type::Invalid, span)
    }

    /// The same value as a `wanted`, which its type must fit.
    pub(crate) fn converted(self, wanted: &Type) -> Self {
        let (span, ty) = (self.span, wanted.clone());
        match (self.ty.plain(), wanted.plain()) {
            _ if self.ty == Type::Invalid || *wanted == Type::Invalid => Self::invalid(span),
            _ if self.ty == *wanted => self,
            (Some(_), Some(_)) => Self { ty, ..self },
            (None, Some(_)) => Self::new(Kind::Unbox(self.into()), ty, span),
            _ if *wanted == Type::Text => Self::new(Kind::Unbox(self.into()), ty, span),
            // What was tagged to begin with is left so, which lets an unset field be printed.
            (plain, None) => match self.kind {
                Kind::Unbox(tagged) => Self { ty, ..*tagged },
                _ if plain.is_some() => Self::new(Kind::Box(self.into()), ty, span),
                _ => Self { ty, ..self },
            },
        }
    }

    pub(crate) fn boxed(self) -> Self {
        self.converted(&Type::Unknown)
    }

    /// Whether evaluating it might write a local, and so change a register already read.
    pub(crate) fn may_assign(&self) -> bool {
        match &self.kind {
            Kind::Constant(_) | Kind::Local(_) | Kind::Field(_) | Kind::This | Kind::Fail(_) => {
                false
            }
            Kind::SetLocal(..) | Kind::SetField(..) | Kind::Sequence(..) => true,
            Kind::Box(it) | Kind::Unbox(it) | Kind::NonNull(it) | Kind::Component(it, _) => {
                it.may_assign()
            }
            Kind::Negate(it) | Kind::Not(it) => it.may_assign(),
            Kind::Arithmetic(_, a, b) | Kind::Compare(_, a, b) => a.may_assign() || b.may_assign(),
            Kind::And(a, b) | Kind::Or(a, b) | Kind::Fallback(a, b) => {
                a.may_assign() || b.may_assign()
            }
            Kind::Pack(all) | Kind::Call(_, all) | Kind::CallHost(_, all) => {
                all.iter().any(Self::may_assign)
            }
        }
    }
}
