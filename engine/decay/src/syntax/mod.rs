//! Parses text into a tree. There is always a tree, however broken the text is.

pub(crate) mod ast;
mod lexer;
mod parser;
mod token;

pub(crate) use parser::{parse_expression, parse_file, parse_statements};
pub(crate) use token::{Token, TokenKind};

/// The tokens of a text, whatever its errors. The last is of kind `End`.
pub(crate) fn tokens_of(source: &str) -> Vec<Token<'_>> {
    lexer::tokens(source, &mut crate::diagnostic::Report::new(0))
}

/// Finds each call of the form `Owner.member(` in a text, and returns its two names.
pub(crate) fn calls_on_names(source: &str) -> Vec<[&str; 2]> {
    let texts: Vec<_> = tokens_of(source).iter().map(|token| token.text).collect();
    texts
        .windows(5)
        .filter_map(|window| {
            if let [before, owner, ".", member, "("] = *window {
                (before != ".").then_some([owner, member])
            } else {
                None
            }
        })
        .collect()
}

/// Returns the span of each name in a text that does not follow a dot, such as a variable's name.
pub fn free_names(source: &str) -> Vec<crate::Span> {
    let (mut spans, mut previous) = (Vec::new(), "");
    for token in tokens_of(source) {
        if token.kind == token::TokenKind::Name && previous != "." {
            spans.push(token.span);
        }
        previous = token.text;
    }
    spans
}

/// Returns the span of every token of a text, in order.
pub(crate) fn token_spans(source: &str) -> Vec<crate::Span> {
    tokens_of(source).iter().map(|token| token.span).collect()
}
