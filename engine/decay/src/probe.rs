//! The places in a program at which its runs are counted.

use crate::Span;

/// A place that tells the [host](crate::Host::count) each time that it is passed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Probe {
    /// The index of its file among those that were compiled.
    pub file: usize,
    /// A function's name, a statement's first expression, or a condition.
    pub span: Span,
    /// What it counts.
    pub kind: ProbeKind,
}

/// What a [`Probe`] counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ProbeKind {
    /// Calls of the function with this name, which is `Script.name` for one in a script.
    Function(String),
    /// Runs of a statement, of an `else if` condition, or of a field's initializer.
    Statement,
    /// The times that a condition, or one side of `&&` or `||`, came out this way.
    Outcome(bool),
    /// The times that an arm of a `match` was taken. The span is that of the matched value.
    Arm,
}
