//! From text to a tree. There is always a tree, however broken the text.

pub(crate) mod ast;
mod lexer;
mod parser;
mod token;

pub(crate) use parser::{parse_expression, parse_file, parse_statements};

/// The two names of each `Owner.member(` in a text.
pub(crate) fn calls_on_names(source: &str) -> Vec<[&str; 2]> {
    let texts: Vec<_> = lexer::tokens(source, &mut crate::diagnostic::Report::new(0))
        .iter()
        .map(|it| it.text)
        .collect();
    texts
        .windows(5)
        .filter_map(|it| {
            if let [before, owner, ".", member, "("] = *it {
                (before != ".").then_some([owner, member])
            } else {
                None
            }
        })
        .collect()
}
