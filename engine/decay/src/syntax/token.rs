use crate::Span;

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'s> {
    pub(super) kind: TokenKind,
    /// The token exactly as written. A string includes its quotes, so it can never be mistaken for
    /// a symbol.
    pub(super) text: &'s str,
    pub(super) span: Span,
    /// Whether this is the first token on its line. The grammar ignores lines, but they help the
    /// parser to recover from a missing `;`.
    pub(super) starts_line: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    Name,
    Keyword,
    Symbol,
    Number,
    String,
    /// Text that the lexer has already complained about.
    Invalid,
    End,
}

pub(super) const KEYWORDS: [&str; 17] = [
    "script",
    "component",
    "fn",
    "let",
    "var",
    "if",
    "else",
    "while",
    "for",
    "in",
    "break",
    "continue",
    "return",
    "match",
    "true",
    "false",
    "null",
];

/// Every symbol, longest first, so that `+=` is matched before `+`.
pub(super) const SYMBOLS: [&str; 37] = [
    "+=", "-=", "*=", "/=", "%=", "==", "!=", "<=", ">=", "&&", "||", "??", "->", "=>", "..", "+",
    "-", "*", "/", "%", "=", "<", ">", "!", "?", "|", "@", ".", ",", ";", ":", "(", ")", "{", "}",
    "[", "]",
];

impl Token<'_> {
    pub(super) fn describe(&self) -> String {
        match self.kind {
            TokenKind::End => "the end of the text".to_owned(),
            TokenKind::String => "text".to_owned(),
            TokenKind::Keyword => format!("the keyword `{}`", self.text),
            _ => format!("`{}`", self.text),
        }
    }
}
