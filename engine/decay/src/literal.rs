//! The string literals in a file, and how each is used. With these, a host can check the ones that
//! name something, such as a key or a sound, without running anything.

use std::sync::Arc;

use crate::tree::{Expr, Kind};
use crate::{Span, Value};

/// One use of a text that is known before the script runs: one in quotes, or a constant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Literal {
    /// Where it is written.
    pub span: Span,
    /// The text, with its escapes decoded.
    pub text: Arc<str>,
    /// What is done with it. A text that is used in several ways is listed once for each.
    pub usage: Usage,
}

/// What a script does with a [`Literal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Usage {
    /// The text appears in quotes. Every string literal has this use.
    Written,
    /// It is joined to something else with `+`, and so may be only part of a name.
    Joined,
    /// The text is passed to a member of the host, alone or in a list, as the argument with this
    /// index.
    Argument(MemberId, usize),
    /// It is compared with what a member of the host returns.
    ComparedWith(MemberId),
}

/// A member of a host. [`Api::path_of`](crate::Api::path_of) gives its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemberId(pub(crate) u32);

/// Records each literal text that an expression may evaluate to, or holds in a list.
pub(crate) fn collect(value: &Expr, usage: Usage, found: &mut Vec<Literal>) {
    match &value.kind {
        Kind::Constant(Value::Text(text)) => {
            found.push(Literal { span: value.span, text: text.clone(), usage });
        }
        Kind::Box(inner) | Kind::Unbox(inner) | Kind::Sequence(_, inner) => {
            collect(inner, usage, found);
        }
        Kind::List(items) => items.iter().for_each(|item| collect(item, usage, found)),
        Kind::Choose(arms, last) => {
            for (_, arm) in arms {
                collect(arm, usage, found);
            }
            collect(last, usage, found);
        }
        _ => {}
    }
}

/// The member of the host that gives an expression its value, if one does.
pub(crate) fn member_called(value: &Expr) -> Option<MemberId> {
    match &value.kind {
        Kind::CallHost(slot, _) => Some(MemberId(slot.index)),
        Kind::Box(inner) | Kind::Unbox(inner) => member_called(inner),
        _ => None,
    }
}
