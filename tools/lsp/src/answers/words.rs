//! Finding a word in a text, where it is not part of a longer one.

use std::ops::Range;

pub(super) fn is_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Where a word starts, each time that it is within some bytes of a text.
pub(super) fn whole_words(
    text: &str,
    within: Range<usize>,
    word: &str,
) -> impl Iterator<Item = usize> {
    let starts = text[within.clone()].match_indices(word).map(move |(at, _)| within.start + at);
    starts.filter(move |&at| {
        !text[..at].ends_with(is_letter) && !text[at + word.len()..].starts_with(is_letter)
    })
}
