//! What the author wrote between two tokens: white space and comments.

/// The text between two tokens, or between a token and an end of the file.
#[derive(Clone, Copy)]
pub(super) struct Gap<'s>(pub(super) &'s str);

pub(super) struct Comment<'s> {
    /// From its `//` to the end of its line, without the white space there.
    pub(super) text: &'s str,
    /// How many line breaks lie between it and the token or the comment before it.
    pub(super) breaks_before: usize,
}

impl<'s> Gap<'s> {
    pub(super) fn has_line_break(self) -> bool {
        self.0.contains('\n')
    }

    pub(super) fn has_comment(self) -> bool {
        self.0.contains("//")
    }

    pub(super) fn comments(self) -> impl Iterator<Item = Comment<'s>> {
        let mut previous_line = 0;
        let lines = self.0.split('\n').map(str::trim).enumerate();
        lines.filter(|(_, text)| !text.is_empty()).map(move |(line, text)| {
            let breaks_before = line - previous_line;
            previous_line = line;
            Comment { text, breaks_before }
        })
    }

    /// Whether there is a blank line just before the next token.
    pub(super) fn ends_with_blank_line(self) -> bool {
        self.0[self.0.trim_end().len()..].matches('\n').count() > 1
    }
}
