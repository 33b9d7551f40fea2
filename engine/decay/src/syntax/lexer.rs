use super::token::{KEYWORDS, SYMBOLS, Token, TokenKind};
use crate::Span;
use crate::diagnostic::Report;

/// The tokens of a source, ending with one of kind `End`.
pub(super) fn tokens<'s>(source: &'s str, report: &mut Report) -> Vec<Token<'s>> {
    let mut tokens = Vec::new();
    let mut rest = source.trim_start();
    while !rest.is_empty() {
        if rest.starts_with("//") {
            let (comment, after) = rest.split_at(run(rest, |c| c != '\n'));
            // What looks like the next line of such a file would silently be part of the comment.
            if let Some(length) = comment.trim_end().find('\r') {
                let start = source.len() - rest.len();
                report
                    .syntax(
                        "unexpected-character",
                        Span::new(start..start + length),
                        "this line ends with a carriage return alone, which does not end a comment",
                    )
                    .help("save the file with LF or CRLF line endings");
            }
            rest = after.trim_start();
            continue;
        }
        let start = source.len() - rest.len();
        let (kind, length) = next(rest, start, report);
        let starts_line = source[..start].trim_end_matches([' ', '\t']).ends_with('\n');
        let span = Span::new(start..start + length);
        tokens.push(Token { kind, text: &rest[..length], span, starts_line });
        rest = rest[length..].trim_start();
    }
    let end = source.trim_end().len();
    tokens.push(Token {
        kind: TokenKind::End,
        text: "",
        span: Span::new(end..end),
        starts_line: true,
    });
    tokens
}

/// Returns the text of a string token, with its escapes decoded.
pub(super) fn unescape(token: &str) -> String {
    let mut characters = token.chars().skip(1);
    let mut text = String::new();
    while let Some(character) = characters.next().filter(|&next| next != '"') {
        text.extend(if character == '\\' {
            characters.next().and_then(escaped)
        } else {
            Some(character)
        });
    }
    text
}

fn next(rest: &str, start: usize, report: &mut Report) -> (TokenKind, usize) {
    let span = |length: usize| Span::new(start..start + length);
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    if rest.starts_with(|c: char| c.is_ascii_digit()) {
        let mut length = run(rest, is_word);
        if rest[length..]
            .strip_prefix('.')
            .is_some_and(|after| after.starts_with(|c: char| c.is_ascii_digit()))
        {
            length += 1 + run(&rest[length + 1..], is_word);
        }
        if rest[..length].bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') {
            return (TokenKind::Number, length);
        }
        report
            .syntax(
                "invalid-number",
                span(length),
                format!("`{}` is not a number", &rest[..length]),
            )
            .help(
                "a number is digits with an optional fraction: no exponent, prefix, suffix or `_`",
            );
        (TokenKind::Invalid, length)
    } else if let length @ 1.. = run(rest, is_word) {
        (
            if KEYWORDS.contains(&&rest[..length]) { TokenKind::Keyword } else { TokenKind::Name },
            length,
        )
    } else if rest.starts_with('"') {
        string(rest, start, report)
    } else if rest.starts_with("/*") {
        report
            .syntax("unexpected-character", span(2), "there are no block comments")
            .help("use `//`");
        (TokenKind::Invalid, rest.find("*/").map_or(2, |end| end + 2))
    } else if let Some(symbol) = SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) {
        (TokenKind::Symbol, symbol.len())
    } else {
        let character = rest.chars().next().unwrap_or_default();
        let length = run(rest, |c| c == character);
        let message = format!("unexpected character `{}`", character.escape_debug());
        let diagnostic = report.syntax("unexpected-character", span(length), message);
        match character {
            '\'' | '“' | '”' => diagnostic.help("text goes in straight double quotes"),
            '&' => diagnostic.help("did you mean `&&`?"),
            '#' => diagnostic.help("a comment starts with `//`"),
            _ => {}
        }
        (TokenKind::Invalid, length)
    }
}

fn string(rest: &str, start: usize, report: &mut Report) -> (TokenKind, usize) {
    let mut characters = rest.char_indices().skip(1).take_while(|&(_, c)| c != '\n');
    while let Some((at, character)) = characters.next() {
        if character == '"' {
            return (TokenKind::String, at + 1);
        }
        if character == '\\'
            && let Some((_, letter)) =
                characters.next().filter(|&(_, next)| escaped(next).is_none())
        {
            let span = Span::new(start + at..start + at + 1 + letter.len_utf8());
            report
                .syntax("unknown-escape", span, format!("unknown escape `\\{letter}`"))
                .help(r#"the escapes are \n, \r, \t, \" and \\"#);
        }
    }
    let length = run(rest, |c| c != '\n');
    report
        .syntax(
            "unterminated-string",
            Span::new(start..start + length),
            "this text is never closed",
        )
        .help("end it with `\"` on the same line");
    (TokenKind::Invalid, length)
}

fn escaped(letter: char) -> Option<char> {
    match letter {
        'n' => Some('\n'),
        'r' => Some('\r'),
        't' => Some('\t'),
        '"' | '\\' => Some(letter),
        _ => None,
    }
}

/// The length in bytes of the run of matching characters at the start of `text`.
fn run(text: &str, matches: impl Fn(char) -> bool) -> usize {
    text.find(|c| !matches(c)).unwrap_or(text.len())
}
