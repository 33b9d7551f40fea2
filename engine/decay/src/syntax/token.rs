use crate::Span;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'s> {
    pub(crate) kind: TokenKind,
    /// The token exactly as written. A string includes its quotes, so it can never be mistaken for
    /// a symbol.
    pub(crate) text: &'s str,
    pub(crate) span: Span,
    /// Whether this is the first token on its line. The grammar ignores lines, but they help the
    /// parser to recover from a missing `;`.
    pub(super) starts_line: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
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
    pub(crate) fn start(&self) -> usize {
        self.span.range().start
    }

    pub(crate) fn end(&self) -> usize {
        self.span.range().end
    }

    pub(super) fn describe(&self) -> String {
        match self.kind {
            TokenKind::End => "the end of the text".to_owned(),
            TokenKind::String => "text".to_owned(),
            TokenKind::Keyword => format!("the keyword `{}`", self.text),
            _ => format!("`{}`", self.text),
        }
    }
}
