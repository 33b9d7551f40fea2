//! Turning byte offsets into the protocol's positions, and back.
//!
//! A position's column counts UTF-16 units, so an emoji is two. A line ends at `\n`, `\r\n` or `\r`.

use std::ops::Range;

use lsp_types::{Position, TextEdit, Url};

/// The lines of one text.
pub(crate) struct Lines<'a> {
    text: &'a str,
    /// The bytes of each line, without its ending. There is at least one.
    lines: Vec<Range<usize>>,
    /// Columns are then bytes, and need not be counted.
    is_ascii: bool,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let (mut lines, mut start) = (Vec::new(), 0);
        for (at, _) in text.match_indices(['\r', '\n']) {
            if at >= start {
                lines.push(start..at);
                start = at + if text[at..].starts_with("\r\n") { 2 } else { 1 };
            }
        }
        lines.push(start..text.len());
        Self { text, lines, is_ascii: text.is_ascii() }
    }

    pub(crate) fn position(&self, offset: usize) -> Position {
        let number = self.lines.partition_point(|line| line.start <= offset) - 1;
        let line = &self.lines[number];
        let before = &self.text[line.start..self.text.floor_char_boundary(offset.min(line.end))];
        let column = if self.is_ascii { before.len() } else { before.encode_utf16().count() };
        Position::new(number as u32, column as u32)
    }

    pub(crate) fn range(&self, bytes: &Range<usize>) -> lsp_types::Range {
        lsp_types::Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    /// A position past the end of its line, or of the text, stands for that end.
    pub(crate) fn offset(&self, position: Position) -> usize {
        let Some(line) = self.lines.get(position.line as usize) else { return self.text.len() };
        let mut column = 0;
        for (at, character) in self.text[line.clone()].char_indices() {
            column += character.len_utf16();
            if column > position.character as usize {
                return line.start + at;
            }
        }
        line.end
    }

    pub(crate) fn bytes(&self, range: lsp_types::Range) -> Range<usize> {
        let start = self.offset(range.start);
        start..self.offset(range.end).max(start)
    }

    pub(crate) fn edit(&self, bytes: &Range<usize>, text: impl Into<String>) -> TextEdit {
        TextEdit::new(self.range(bytes), text.into())
    }
}

/// The address of the file that messages call by this name.
pub(crate) fn address_of(name: &str) -> Option<Url> {
    Url::from_file_path(gullin_disk::absolute(name.as_ref())).ok()
}
