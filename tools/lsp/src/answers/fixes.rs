//! The edits that mend a problem, where it has one plain cure.

use std::ops::Range;

use gullin_world::Problem;
use lsp_types::TextEdit;

use super::Subject;
use super::words::{is_letter, whole_words};
use crate::names::Names;

pub(crate) struct Fix {
    pub(crate) title: String,
    pub(crate) edit: TextEdit,
}

/// The fix for a problem that was found in the subject's present text.
pub(crate) fn fix(subject: &Subject<'_>, problem: &Problem) -> Option<Fix> {
    let (text, span) = (subject.file.text(), problem.place()?.span()?);
    let fix = |title: &str, bytes: Range<usize>, new: &str| {
        Some(Fix { title: title.to_owned(), edit: subject.lines.edit(&bytes, new) })
    };
    if let Some(new) = problem.suggestion() {
        let bytes = misspelt(text, span, problem, new)?;
        return fix(&format!("Change `{}` to `{new}`", &text[bytes.clone()]), bytes, new);
    }
    // The rest write Decay with no regard for the quotes that a scenario has around it.
    if !subject.is_script() {
        return None;
    }
    let end = span.end..span.end;
    match problem.code()? {
        "decay-syntax/expected-token" if problem.message().starts_with("expected `;`") => {
            fix("Add the missing `;`", end, ";")
        }
        "decay-semantic/function-not-called" => fix("Call it", end, "()"),
        "decay-semantic/property-called" if text[span.end..].starts_with("()") => {
            fix("Remove the parentheses", span.end..span.end + 2, "")
        }
        "decay-semantic/immutable" if problem.summary().ends_with("only a `var` can") => {
            fix("Declare it with `var`", let_of(subject, &span)?, "var")
        }
        "decay-semantic/not-exhaustive" => {
            let (at, arms) = missing_arms(text, &span, problem)?;
            fix("Add the missing arms", at..at, &arms)
        }
        _ => None,
    }
}

/// The words that a message puts in backticks.
fn quoted_words(message: &str) -> impl Iterator<Item = &str> {
    message.split('`').skip(1).step_by(2).filter(|word| !word.is_empty())
}

/// The bytes of the word that a suggestion is for: of those that the message quotes and that are at its
/// place, the closest to the suggestion.
fn misspelt(text: &str, span: Range<usize>, problem: &Problem, new: &str) -> Option<Range<usize>> {
    let words = quoted_words(problem.message()).filter(|word| *word != new);
    let found = words.filter_map(|word| find_word(text, &span, word));
    found.min_by_key(|bytes| strsim::osa_distance(&text[bytes.clone()], new))
}

/// A problem with a key may be placed at its value, so this looks just before a span as well as in it.
fn find_word(text: &str, span: &Range<usize>, word: &str) -> Option<Range<usize>> {
    let starts: Vec<_> = whole_words(text, span.clone(), word).collect();
    let key = text[..span.start].trim_end().strip_suffix([':', '=']).unwrap_or_default();
    let before_key = key.trim_end().trim_end_matches('"').strip_suffix(word);
    let start = match (before_key.filter(|before| !before.ends_with(is_letter)), &starts[..]) {
        (_, &[only]) => only,
        (Some(before), _) => before.len(),
        _ => return None,
    };
    Some(start..start + word.len())
}

/// The `let` that declares the variable which is assigned in a span, if that is in the same file.
fn let_of(subject: &Subject<'_>, span: &Range<usize>) -> Option<Range<usize>> {
    let names = Names::in_file(subject.project, subject.path).found;
    let inside = names.iter().filter(|name| span.contains(&name.spot.bytes.start));
    let declared = inside.filter_map(|name| name.declared.as_ref()).next()?;
    let before = declared.file.text()[..declared.bytes.start].trim_end();
    (declared.file == *subject.file && before.ends_with("let"))
        .then(|| before.len() - 3..before.len())
}

/// Where to add an empty arm for each variant that a `match` statement lacks, and the text to add.
fn missing_arms(text: &str, value: &Range<usize>, problem: &Problem) -> Option<(usize, String)> {
    let brace = text.len() - text[value.end..].trim_start().strip_prefix('{')?.len();
    let line = &text[text[..value.start].rfind('\n').map_or(0, |end| end + 1)..value.start];
    let indent = &line[..line.len() - line.trim_start().len()];
    // A `match` that gives a value needs one in each arm, and no guess at that would be right.
    if line.trim() != "match" {
        return None;
    }
    let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let arm = |variant| format!("{ending}{indent}    {variant} => {{}}");
    Some((brace, quoted_words(problem.message()).map(arm).collect()))
}
