use crate::Span;

/// A failure that ended a call. Whatever the script had already written stays written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{fault}")]
#[non_exhaustive]
pub struct RuntimeError {
    /// What went wrong.
    pub fault: Fault,
    /// The file's position in the list that was compiled.
    pub file: usize,
    /// Where in the file the failure happened.
    pub span: Span,
}

/// What went wrong while a script ran.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.1)]
pub struct Fault(Box<(FaultKind, String)>);

/// The stable id of a [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaultKind {
    /// One outermost call ran too many operations.
    OperationBudgetExceeded,
    /// Calls nested too deeply.
    CallDepthExceeded,
    /// Text grew too long.
    TextTooLong,
    /// A list grew too long.
    ListTooLong,
    /// A map was given too many keys.
    MapTooLarge,
    /// Lists, maps and structs nested too deeply.
    ValueTooDeep,
    /// A position was not a number.
    IndexNotANumber,
    /// A position was not a whole number.
    IndexNotWhole,
    /// A position was past the end.
    IndexOutOfRange,
    /// An item was taken from an empty list.
    EmptyList,
    /// A map was read at a key that it does not have.
    MissingKey,
    /// A list or a map was needed.
    NotACollection,
    /// No script on an entity has the member.
    UnknownPath,
    /// A function in a file with errors was called.
    FunctionNotFound,
    /// Another script's `let` was written after it had started.
    Immutable,
    /// A timer was needed.
    NotATimer,
    /// A list's items or keys have no order.
    NotSortable,
    /// A member was reached through `null`.
    NullReference,
    /// A member was reached through something that is not an entity.
    NotAReference,
    /// An operator was given two values that it cannot combine.
    InvalidBinary,
    /// An operator was given a value that it cannot take.
    InvalidUnary,
    /// Text was needed.
    NotText,
    /// A number was needed.
    NotANumber,
    /// A vector or a colour was needed.
    NotAVector,
    /// `true` or `false` was needed.
    NotABool,
    /// A number was to be written with too many or too few digits.
    DigitsOutOfRange,
    /// Text was not a hexadecimal colour.
    InvalidColor,
    /// The host called a function with the wrong number of arguments.
    Arity,
    /// The host refused.
    Host,
    /// Scripts took too much memory or time. See [`Overrun`](crate::Overrun).
    LimitExceeded,
}

impl Fault {
    /// Makes the fault for a call that the host refuses. The machine puts the member's name in
    /// front of the message.
    #[cold]
    pub fn host(message: impl ToString) -> Self {
        Self::new(FaultKind::Host, message.to_string())
    }

    /// A failure of a particular kind.
    #[cold]
    pub fn new(kind: FaultKind, message: impl Into<String>) -> Self {
        Self(Box::new((kind, message.into())))
    }

    /// Its stable id.
    pub fn kind(&self) -> FaultKind {
        self.0.0
    }

    #[cold]
    pub(crate) fn in_member(self, path: &str) -> Self {
        Self::new(self.kind(), format!("`{path}`: {self}"))
    }
}
