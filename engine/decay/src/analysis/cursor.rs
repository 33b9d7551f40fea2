//! Making a text that is being typed whole enough to check.
//!
//! To find what fits at a cursor, the unfinished word there is replaced by [`CURSOR`] and any open
//! brackets are closed. The checker then lists the candidates when it comes to that name.

use std::ops::Range;

use crate::syntax::{Token, TokenKind, tokens_of};

/// The name, or the content of a text in quotes, that stands at a cursor.
pub const CURSOR: &str = "__cursor__";

/// A place in a text where something is being typed. Its ranges are bytes of that text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cursor {
    /// The word that a completion replaces, or what is between the quotes.
    pub word: Range<usize>,
    /// Whether it is inside quotes.
    pub is_in_quotes: bool,
    /// The text to check. It is the same as the original up to the start of `word`.
    pub repaired: String,
    /// The innermost call whose arguments it is among.
    pub call: Option<OpenCall>,
    /// The keywords that can start something there, if it is among declarations and not in a function.
    pub declaring_words: &'static [&'static str],
}

/// A call whose arguments are being typed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpenCall {
    /// The name of what is called.
    pub name: Range<usize>,
    /// The argument that the cursor is in, from 0.
    pub argument: usize,
}

/// A bracket that is open at the cursor.
struct Open {
    token: usize,
    commas: usize,
}

impl Cursor {
    /// The keywords that can start a statement or an expression.
    pub const STATEMENT_WORDS: &[&str] = &[
        "let", "var", "if", "else", "while", "for", "in", "match", "return", "break", "continue",
        "true", "false", "null",
    ];
    const FILE_WORDS: &[&str] =
        &["script", "fn", "const", "shared", "enum", "struct", "event", "state"];
    const SCRIPT_WORDS: &[&str] = &["fn", "on", "let", "var", "@export"];

    /// Looks at a byte offset of a text. It gives `None` in a comment.
    pub fn new(text: &str, offset: usize) -> Option<Self> {
        let offset = text.floor_char_boundary(offset);
        let mut tokens = tokens_of(text);
        tokens.pop();
        let mut before = tokens.partition_point(|token| token.start() < offset);
        let last = before.checked_sub(1).map(|at| tokens[at]);
        let gap = &text[last.map_or(0, |token| token.end().min(offset))..offset];
        if gap.rsplit('\n').next().is_some_and(|line| line.contains("//")) {
            return None;
        }

        let (mut word, mut replaced) = (offset..offset, offset..offset);
        let mut filler = CURSOR.to_owned();
        let touched = last.filter(|token| offset <= token.end());
        let quoted = touched.filter(|token| {
            token.text.starts_with('"') && (offset < token.end() || token.kind != TokenKind::String)
        });
        if let Some(token) = quoted {
            let (inside, whole) = match token.kind {
                TokenKind::String => (token.end() - 1, token.end()),
                // A text that is never closed runs to the end of its line, over what follows the cursor.
                _ => (offset, offset),
            };
            (word, replaced) = (token.start() + 1..inside, token.start() + 1..whole);
            filler.push('"');
            before -= 1;
        } else if let Some(token) = touched.filter(is_word) {
            (word, replaced) = (token.span.range(), token.span.range());
            before -= 1;
        } else if text[offset..]
            .starts_with(|next: char| next.is_ascii_alphanumeric() || next == '_')
        {
            filler.push(' ');
        }

        let (earlier, later) = (&tokens[..before], tokens_of(&text[replaced.end..]));
        let (braces, brackets) = open_brackets(earlier);
        if starts_named_field(earlier, &brackets) && later[0].text != ":" {
            filler.push_str(": 0");
        }
        if braces.last().is_some_and(|&open| starts_case(earlier, open))
            && !["=>", ".", "|"].contains(&later[0].text)
        {
            let has_enum = earlier.last().is_some_and(|token| token.text == ".");
            filler.push_str(if has_enum { " => {}" } else { ".Any => {}" });
        }
        filler.push_str(&missing_closers(earlier, &brackets, &later));
        let starts_item = earlier.last().is_none_or(|token| matches!(token.text, "{" | "}" | ";"));
        let declaring_words = match braces[..] {
            [] if starts_item => Self::FILE_WORDS,
            [] if earlier.last().is_some_and(|token| token.text == "shared") => &["fn", "const"],
            [open] if open >= 2 && earlier[open - 2].text == "script" => match earlier.last() {
                _ if starts_item => Self::SCRIPT_WORDS,
                Some(token) if token.text == "@" => &["export"],
                Some(token) if token.text == "export" => &["let", "var"],
                _ => &[],
            },
            _ => &[],
        };
        Some(Self {
            word,
            is_in_quotes: quoted.is_some(),
            repaired: [&text[..replaced.start], &filler, &text[replaced.end..]].concat(),
            call: brackets.iter().rev().find_map(|open| call_of(earlier, open)),
            declaring_words,
        })
    }
}

fn is_word(token: &Token<'_>) -> bool {
    matches!(token.kind, TokenKind::Name | TokenKind::Keyword)
}

/// Whether a token cannot be inside a call's brackets, and so ends any that were left open.
fn ends_brackets(token: &Token<'_>) -> bool {
    matches!(
        token.text,
        "" | ";" | "let" | "var" | "if" | "while" | "for" | "return" | "fn" | "script"
    )
}

/// The braces that are open after some tokens, and the other brackets that are open inside the last.
fn open_brackets(tokens: &[Token<'_>]) -> (Vec<usize>, Vec<Open>) {
    let (mut braces, mut brackets) = (Vec::new(), Vec::<Open>::new());
    for (at, token) in tokens.iter().enumerate() {
        match token.text {
            "{" => braces.push((at, std::mem::take(&mut brackets))),
            "}" => brackets = braces.pop().map(|(_, outer)| outer).unwrap_or_default(),
            "(" | "[" => brackets.push(Open { token: at, commas: 0 }),
            ")" | "]" => drop(brackets.pop()),
            "," if let Some(open) = brackets.last_mut() => open.commas += 1,
            _ if ends_brackets(token) => brackets.clear(),
            _ => {}
        }
    }
    (braces.into_iter().map(|(at, _)| at).collect(), brackets)
}

/// Whether the cursor is where a later field's name goes, as in `Pin(n: 1, `.
fn starts_named_field(earlier: &[Token<'_>], brackets: &[Open]) -> bool {
    let Some(open) = brackets.last() else { return false };
    matches!(earlier[open.token..], [bracket, _, colon, .., comma]
        if bracket.text == "(" && colon.text == ":" && comma.text == ",")
}

/// Whether the cursor is in the case of an arm, directly inside the brace at `open`, of a `match`.
fn starts_case(earlier: &[Token<'_>], open: usize) -> bool {
    let mut head =
        earlier[..open].iter().rev().take_while(|token| !matches!(token.text, "{" | "}" | ";"));
    let arm = match &earlier[open..] {
        [before @ .., _, dot] if dot.text == "." => before,
        all => all,
    };
    let is_outside_calls = open_brackets(&earlier[open..]).1.is_empty();
    head.any(|token| token.text == "match")
        && is_outside_calls
        && arm.last().is_some_and(|token| matches!(token.text, "{" | "}" | "," | "|"))
}

/// What must follow the cursor to end its statement, if the rest of that leaves a bracket open.
fn missing_closers(earlier: &[Token<'_>], brackets: &[Open], later: &[Token<'_>]) -> String {
    let mut depth = brackets.len();
    for token in later {
        match token.text {
            _ if depth == 0 => break,
            "(" | "[" => depth += 1,
            ")" | "]" => depth -= 1,
            "{" | "}" => break,
            _ if ends_brackets(token) => break,
            _ => {}
        }
    }
    if depth == 0 {
        return String::new();
    }
    let closer = |open: &Open| if earlier[open.token].text == "(" { ')' } else { ']' };
    brackets.iter().rev().map(closer).chain([';']).collect()
}

fn call_of(tokens: &[Token<'_>], open: &Open) -> Option<OpenCall> {
    let (name, before) = tokens[..open.token].split_last()?;
    let is_declared = before.last().is_some_and(|token| matches!(token.text, "fn" | "event"));
    (tokens[open.token].text == "(" && name.kind == TokenKind::Name && !is_declared)
        .then(|| OpenCall { name: name.span.range(), argument: open.commas })
}
