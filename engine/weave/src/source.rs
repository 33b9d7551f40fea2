//! A file's text without its comments, and the way back from that to places in the file.

use std::sync::Arc;

use crate::{Error, ErrorKind, Location};

/// One file. Every `&str` that is given to its methods must be a part of [`text`](Self::text).
pub(crate) struct Source {
    id: Arc<str>,
    text: String,
    /// For each comment, where it was in `text`, and the bytes removed up to its end.
    comments: Vec<(usize, usize)>,
    /// Where each line of the file starts.
    line_starts: Vec<usize>,
}

impl Source {
    pub(crate) fn new(id: &str, written: &str) -> Self {
        let (mut text, mut comments, mut rest) = (String::new(), Vec::new(), written);
        while let Some((before, after)) = rest.split_once("/*") {
            text.push_str(before);
            rest = after.split_once("*/").map_or("", |(_, rest)| rest);
            comments.push((text.len(), written.len() - rest.len() - text.len()));
        }
        text.push_str(rest);
        let later_lines = written.match_indices('\n').map(|(at, _)| at + 1);
        let line_starts = std::iter::once(0).chain(later_lines).collect();
        Self { id: id.into(), text, comments, line_starts }
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// Whether a comment comes before a part of the text.
    pub(crate) fn has_comment_before(&self, part: &str) -> bool {
        self.comments.first().is_some_and(|&(at, _)| at <= self.offset(part))
    }

    /// Where a part of the text is in the file.
    pub(crate) fn locate(&self, part: &str) -> Location {
        let in_file = |at: usize| {
            let earlier = self.comments.partition_point(|&(comment, _)| comment <= at);
            at + earlier.checked_sub(1).map_or(0, |last| self.comments[last].1)
        };
        let at = self.offset(part);
        let start = in_file(at);
        let end = if part.is_empty() { start } else { in_file(at + part.len() - 1) + 1 };
        let line = self.line_starts.partition_point(|&line_start| line_start <= start);
        Location { file: self.id.clone(), span: start..end, line }
    }

    pub(crate) fn error(&self, part: &str, kind: ErrorKind) -> Error {
        Error { kind, location: Some(self.locate(part)) }
    }

    fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }
}

/// Splits text at each separator that is outside round brackets, and trims the pieces.
pub(crate) fn split_outside_brackets(
    text: &str,
    is_separator: impl Fn(char) -> bool,
) -> impl Iterator<Item = &str> {
    let mut depth = 0_usize;
    let splits = move |character| {
        match character {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && is_separator(character)
    };
    text.split(splits).map(str::trim)
}

/// The words of a value. A function with its brackets is one word.
pub(crate) fn words(text: &str) -> Vec<&str> {
    split_outside_brackets(text, char::is_whitespace).filter(|word| !word.is_empty()).collect()
}

/// Given the text after an opening bracket, returns what is inside and what follows its partner.
pub(crate) fn until_closed(text: &str, [open, close]: [char; 2]) -> Option<(&str, &str)> {
    let mut depth = 1_usize;
    text.split_once(|character| {
        depth += usize::from(character == open);
        depth -= usize::from(character == close);
        depth == 0
    })
}
