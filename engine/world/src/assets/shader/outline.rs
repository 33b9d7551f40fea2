//! Refusing, from its words alone, a shader that the parser itself would not survive.
//!
//! The parser recurses along a chain of operators or of `else if`, and copies a constant to each place that names it.

use std::collections::BTreeMap;
use std::ops::Range;

/// The longest chain of operators and brackets in one expression, and of `else` in one statement.
const LONGEST_CHAIN: usize = 256;

/// The most words and signs in a shader, with each constant written out wherever it is named.
const MOST_TOKENS: usize = 500_000;

/// Why a shader is refused.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(super) enum TooLong {
    #[error(
        "this chain of operators, or of `else`, is longer than a shader's limit of {LONGEST_CHAIN}"
    )]
    Chain,
    #[error(
        "with each constant written out where it is used, this shader passes its limit of {MOST_TOKENS} words and signs"
    )]
    Tokens,
}

/// A word, a number or one sign.
#[derive(Clone, Copy)]
struct Token<'a> {
    text: &'a str,
    start: usize,
}

/// Checks a shader's length and nesting. An error has the span of the token at which a limit is
/// passed.
pub(super) fn check(source: &str) -> Result<(), (TooLong, Range<usize>)> {
    let tokens = tokens(source);
    let chain = too_long_a_chain(&tokens).map(|token| (TooLong::Chain, token));
    match chain.or_else(|| too_many_tokens(&tokens).map(|token| (TooLong::Tokens, token))) {
        Some((cause, token)) => Err((cause, token.start..token.start + token.text.len())),
        None => Ok(()),
    }
}

/// Splits a shader into tokens, and stops early if there are too many.
fn tokens(source: &str) -> Vec<Token<'_>> {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let (mut tokens, mut start, mut open_comments) = (Vec::new(), 0, 0);
    while let Some(first) = source[start..].chars().next()
        && tokens.len() <= MOST_TOKENS
    {
        let rest = &source[start..];
        let mut length = first.len_utf8();
        if rest.starts_with("/*") {
            (open_comments, length) = (open_comments + 1, 2);
        } else if open_comments > 0 {
            if rest.starts_with("*/") {
                (open_comments, length) = (open_comments - 1, 2);
            }
        } else if rest.starts_with("//") {
            length = rest.find(['\n', '\r']).unwrap_or(rest.len());
        } else if !first.is_whitespace() {
            if is_in_word(first) {
                length = rest.find(|letter| !is_in_word(letter)).unwrap_or(rest.len());
            }
            tokens.push(Token { text: &rest[..length], start });
        }
        start += length;
    }
    tokens
}

/// What is inside one pair of brackets or braces.
#[derive(Default)]
struct Level {
    /// Operators and brackets since the last comma or semicolon, or `else` since the last statement began.
    links: usize,
    /// The longest chain inside the brackets that `links` counts.
    inner: usize,
    /// The longest chain anywhere at this level.
    longest: usize,
}

fn too_long_a_chain<'a>(tokens: &[Token<'a>]) -> Option<Token<'a>> {
    let (mut level, mut outer_levels) = (Level::default(), Vec::new());
    // The operators of one condition are no part of the chain of `else` that it is in.
    let mut elses = 0;
    for (position, &token) in tokens.iter().enumerate() {
        match token.text {
            "(" | "[" | "{" => {
                if token.text == "{" {
                    (level.links, level.inner) = (elses, 0);
                }
                outer_levels.push((std::mem::take(&mut level), std::mem::take(&mut elses)));
            }
            ")" | "]" | "}" => {
                let inner = level.longest;
                (level, elses) = outer_levels.pop().unwrap_or_default();
                level.inner = level.inner.max(inner);
                level.links += 1;
            }
            "," | ";" => (level.links, level.inner) = (0, 0),
            "+" | "-" | "*" | "/" | "%" | "&" | "|" | "^" | "!" | "~" | "<" | ">" => {
                level.links += 1
            }
            "." if !is_number(tokens[position.saturating_sub(1)]) => level.links += 1,
            "else" => elses += 1,
            _ => {}
        }
        level.longest = level.longest.max(level.links + level.inner);
        if level.longest > LONGEST_CHAIN {
            return Some(token);
        }
        if token.text == "}" {
            (level.links, level.inner) = (0, 0);
            if tokens.get(position + 1).is_none_or(|next| next.text != "else") {
                elses = 0;
            }
        }
    }
    None
}

fn is_number(token: Token<'_>) -> bool {
    token.text.starts_with(|letter: char| letter.is_ascii_digit())
}

fn too_many_tokens<'a>(tokens: &[Token<'a>]) -> Option<Token<'a>> {
    let mut constants = Constants::default();
    for statement in tokens.split(|token| token.text == ";") {
        if let Some(keyword) = statement.iter().position(|token| token.text == "const")
            && let [name, definition @ ..] = &statement[keyword + 1..]
        {
            constants.definitions.entry(name.text).or_default().push(definition);
        }
    }
    let mut total = 0;
    tokens.iter().copied().find(|token| {
        total += constants.written_out(token.text, 0);
        total > MOST_TOKENS
    })
}

#[derive(Default)]
struct Constants<'a> {
    /// Several functions may each have a constant of one name.
    definitions: BTreeMap<&'a str, Vec<&'a [Token<'a>]>>,
    lengths: BTreeMap<&'a str, usize>,
}

impl<'a> Constants<'a> {
    /// How many tokens a word stands for, or any number past the limit.
    fn written_out(&mut self, word: &'a str, depth: usize) -> usize {
        let Some(definitions) = self.definitions.remove(word) else {
            return self.lengths.get(word).copied().unwrap_or(1);
        };
        if depth > LONGEST_CHAIN {
            return MOST_TOKENS + 1;
        }
        let mut longest = 1;
        for definition in definitions {
            let mut length = 0;
            for token in definition {
                length = (length + self.written_out(token.text, depth + 1)).min(MOST_TOKENS + 1);
            }
            longest = longest.max(length);
        }
        self.lengths.insert(word, longest);
        longest
    }
}
