//! The words, numbers, texts and comments of some Decay, for colouring it.

use std::ops::Range;

use super::outline::LEADING_WORDS;
use crate::syntax::{TokenKind, tokens_of};

/// A sort of piece of source that can be told without resolving any name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lexeme {
    /// A name.
    Name,
    /// A keyword. That includes a word such as `state` where it starts a declaration.
    Keyword,
    /// A number.
    Number,
    /// A text in quotes.
    Text,
    /// A comment, without its line ending.
    Comment,
}

/// The pieces of a source, in order. Punctuation is left out.
pub fn lexemes(text: &str) -> Vec<(Lexeme, Range<usize>)> {
    let (tokens, mut found, mut done) = (tokens_of(text), Vec::new(), 0);
    for (at, token) in tokens.iter().enumerate() {
        // Only white space and comments lie between two tokens.
        for line in text[done..token.start().max(done)].split_inclusive('\n') {
            if let Some(start) = line.find("//") {
                found.push((Lexeme::Comment, done + start..done + line.trim_end().len()));
            }
            done += line.len();
        }
        done = token.end();
        let leads = || {
            LEADING_WORDS.contains(&token.text)
                && (tokens[at + 1].kind == TokenKind::Name
                    || matches!(tokens[at + 1].text, "fn" | "let" | "var"))
        };
        let lexeme = match token.kind {
            TokenKind::Name if leads() => Lexeme::Keyword,
            TokenKind::Name => Lexeme::Name,
            TokenKind::Keyword => Lexeme::Keyword,
            TokenKind::Number => Lexeme::Number,
            TokenKind::String => Lexeme::Text,
            TokenKind::Symbol | TokenKind::Invalid | TokenKind::End => continue,
        };
        found.push((lexeme, token.span.range()));
    }
    found
}
