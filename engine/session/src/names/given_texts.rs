//! Telling the texts that a test's statements give to the game from those that they only ask about.

use gullin_decay::{Literal, Snippet, Usage};

use crate::host::API;

/// The string literals that some statements may give to the game. That leaves out any that is compared
/// with a member of the host, or passed to `Test`.
pub fn texts_given_by(statements: &Snippet) -> impl Iterator<Item = &str> {
    let literals = statements.literals();
    // A literal is listed once for each of its uses.
    let is_given = move |literal: &&Literal| {
        !literals.iter().any(|other| other.span == literal.span && only_asks(other.usage))
    };
    literals.iter().filter(is_given).map(|literal| &*literal.text)
}

fn only_asks(usage: Usage) -> bool {
    match usage {
        Usage::ComparedWith(_) => true,
        Usage::Argument(member, _) => API.path_of(member).starts_with("Test."),
        _ => false,
    }
}
