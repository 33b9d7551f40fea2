//! The tree that the parser builds. Names in it are not yet resolved.

use crate::Span;

#[derive(Debug, Default)]
pub(crate) struct File<'s> {
    pub(crate) scripts: Vec<Script<'s>>,
    pub(crate) functions: Vec<Function<'s>>,
    pub(crate) constants: Vec<Constant<'s>>,
    /// Each enum's name, with the names of its variants.
    pub(crate) enums: Vec<(Name<'s>, Vec<Name<'s>>)>,
    pub(crate) structs: Vec<Struct<'s>>,
    pub(crate) events: Vec<(Name<'s>, Vec<Parameter<'s>>)>,
    pub(crate) states: Vec<(Name<'s>, Vec<Variable<'s>>)>,
}

#[derive(Debug)]
pub(crate) struct Constant<'s> {
    pub(crate) is_shared: bool,
    pub(crate) variable: Variable<'s>,
}

#[derive(Debug)]
pub(crate) struct Struct<'s> {
    pub(crate) name: Name<'s>,
    pub(crate) fields: Vec<Variable<'s>>,
    pub(crate) methods: Vec<Function<'s>>,
}

pub(crate) type Parameter<'s> = (Name<'s>, Option<Annotation<'s>>);

/// One case of a `match` arm. `Ok` has the names of the enum and the variant, and `Err` has the
/// span of a `_`.
pub(crate) type Case<'s> = Result<[Name<'s>; 2], Span>;

/// A `match`: the value that it tests, and each arm's cases and body.
#[derive(Debug)]
pub(crate) struct Match<'s, Arm> {
    pub(crate) value: Expr<'s>,
    pub(crate) arms: Vec<(Vec<Case<'s>>, Arm)>,
    /// Whether the whole `match` parsed. If it did not, a missing case may only be a result of the
    /// syntax error.
    pub(crate) is_whole: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Name<'s> {
    /// Empty if the name was missing, which has been reported.
    pub(crate) text: &'s str,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) struct Script<'s> {
    pub(crate) name: Name<'s>,
    /// A `component` is checked like a script, but nothing can run it.
    pub(crate) is_component: bool,
    pub(crate) fields: Vec<Field<'s>>,
    pub(crate) handlers: Vec<Function<'s>>,
    pub(crate) functions: Vec<Function<'s>>,
}

#[derive(Debug)]
pub(crate) struct Field<'s> {
    pub(crate) exported: bool,
    pub(crate) variable: Variable<'s>,
}

#[derive(Debug)]
pub(crate) struct Variable<'s> {
    pub(crate) mutable: bool,
    pub(crate) name: Name<'s>,
    pub(crate) annotation: Option<Annotation<'s>>,
    pub(crate) value: Option<Expr<'s>>,
}

#[derive(Debug)]
pub(crate) struct Annotation<'s> {
    pub(crate) name: Name<'s>,
    pub(crate) arguments: Vec<Annotation<'s>>,
    pub(crate) optional: bool,
}

#[derive(Debug)]
pub(crate) struct Function<'s> {
    pub(crate) name: Name<'s>,
    pub(crate) is_shared: bool,
    pub(crate) parameters: Vec<Parameter<'s>>,
    pub(crate) returns: Option<Annotation<'s>>,
    pub(crate) body: Block<'s>,
}

pub(crate) type Block<'s> = Vec<Statement<'s>>;

#[derive(Debug)]
pub(crate) enum Statement<'s> {
    Variable(Variable<'s>),
    /// An `if` with its `else if` arms in a flat list, so that a long chain does not count as deep
    /// nesting.
    If {
        arms: Vec<(Expr<'s>, Block<'s>)>,
        otherwise: Block<'s>,
    },
    While {
        condition: Expr<'s>,
        body: Block<'s>,
    },
    For {
        variable: Name<'s>,
        from: Expr<'s>,
        to: Option<Expr<'s>>,
        body: Block<'s>,
    },
    Match(Match<'s, Block<'s>>),
    Return(Span, Option<Expr<'s>>),
    Break(Span),
    Continue(Span),
    Block(Block<'s>),
    Expr(Expr<'s>),
}

#[derive(Debug)]
pub(crate) struct Expr<'s> {
    pub(crate) kind: ExprKind<'s>,
    pub(crate) span: Span,
    /// The height of the tree under this expression. The parser limits it, so that later passes can
    /// recurse safely.
    pub(super) height: u32,
}

#[derive(Debug)]
pub(crate) enum ExprKind<'s> {
    Number(f64),
    Text(String),
    Bool(bool),
    Null,
    Name(&'s str),
    Member(Box<Expr<'s>>, Name<'s>),
    Call(Box<Expr<'s>>, Vec<Expr<'s>>),
    Index(Box<Expr<'s>>, Box<Expr<'s>>),
    List(Vec<Expr<'s>>),
    Map(Vec<[Expr<'s>; 2]>),
    Struct(Name<'s>, Vec<(Name<'s>, Expr<'s>)>),
    Match(Box<Match<'s, Expr<'s>>>),
    Negate(Box<Expr<'s>>),
    Not(Box<Expr<'s>>),
    Binary(Operator, Box<Expr<'s>>, Box<Expr<'s>>),
    Assign(Option<Arithmetic>, Box<Expr<'s>>, Box<Expr<'s>>),
    /// An expression with a syntax error, which has already been reported.
    Invalid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Arithmetic(Arithmetic),
    Compare(Compare),
    And,
    Or,
    Fallback,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Compare {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl<'s> ExprKind<'s> {
    /// Visits each expression that is directly inside it.
    pub(crate) fn visit_parts(&self, mut visit: impl FnMut(&Expr<'s>)) {
        match self {
            Self::Member(inner, _) | Self::Negate(inner) | Self::Not(inner) => {
                visit(inner.as_ref())
            }
            Self::Binary(_, left, right)
            | Self::Assign(_, left, right)
            | Self::Index(left, right) => {
                visit(left.as_ref());
                visit(right.as_ref());
            }
            Self::Call(callee, arguments) => {
                visit(callee.as_ref());
                arguments.iter().for_each(visit);
            }
            Self::List(items) => items.iter().for_each(visit),
            Self::Map(pairs) => pairs.iter().flatten().for_each(visit),
            Self::Struct(_, fields) => fields.iter().for_each(|(_, value)| visit(value)),
            Self::Match(whole) => {
                visit(&whole.value);
                for (_, arm) in &whole.arms {
                    visit(arm);
                }
            }
            Self::Number(_)
            | Self::Text(_)
            | Self::Bool(_)
            | Self::Null
            | Self::Name(_)
            | Self::Invalid => {}
        }
    }
}

impl Arithmetic {
    pub(crate) fn symbol(self) -> &'static str {
        ["+", "-", "*", "/", "%"][self as usize]
    }
}
