//! Lining a text up with the TOML or JSON string that it is written as, escapes and all.

use std::ops::Range;

/// Where each byte of a decoded text is written in its file.
#[derive(Debug)]
pub struct Spelling {
    /// For each byte, those of its character or escape.
    bytes: Vec<Range<usize>>,
    /// Where the text ends.
    end: usize,
}

impl Spelling {
    /// `span` has the bytes of `file`, with any quotes, that `text` was decoded from.
    pub fn new(file: &str, span: Range<usize>, text: &str) -> Self {
        let written = file.get(span.clone()).unwrap_or_default();
        let has_escapes = written.starts_with('"');
        let mut rest =
            match ["\"\"\"", "'''"].iter().find_map(|quotes| written.strip_prefix(quotes)) {
                // TOML drops a line ending that directly follows three quotes.
                Some(rest) => rest.strip_prefix("\r\n").or(rest.strip_prefix('\n')).unwrap_or(rest),
                None => written.strip_prefix(['"', '\'']).unwrap_or(written),
            };
        let at = |rest: &str| span.start + written.len() - rest.len();
        let mut bytes = Vec::new();
        for character in text.chars() {
            // A backslash at the end of a line joins that to the next.
            while let Some(after) = rest.strip_prefix('\\')
                && has_escapes
                && after.starts_with(char::is_whitespace)
            {
                rest = after.trim_start();
            }
            let length = match rest.as_bytes() {
                // JSON writes an emoji as two escapes.
                [b'\\', b'u', ..] if has_escapes => 6 * character.len_utf16(),
                [b'\\', b'U', ..] if has_escapes => 10,
                [b'\\', b'x', ..] if has_escapes => 4,
                [b'\\', ..] if has_escapes => 2,
                [b'\r', b'\n', ..] if character == '\n' => 2,
                _ => character.len_utf8(),
            };
            let start = at(rest);
            rest = &rest[rest.ceil_char_boundary(length)..];
            bytes.extend(std::iter::repeat_n(start..at(rest), character.len_utf8()));
        }
        Self { bytes, end: at(rest) }
    }

    /// The bytes of the file that some bytes of the text are written as.
    pub fn in_file(&self, range: Range<usize>) -> Range<usize> {
        let start = self.bytes.get(range.start).map_or(self.end, |bytes| bytes.start);
        let last = range.clone().last().and_then(|last| self.bytes.get(last));
        start..last.map_or(start, |bytes| bytes.end)
    }

    /// The offset in the decoded text of an offset in the file, if that is between the quotes.
    pub fn in_text(&self, offset: usize) -> Option<usize> {
        (self.in_file(0..0).start..=self.end)
            .contains(&offset)
            .then(|| self.bytes.partition_point(|bytes| bytes.start < offset))
    }
}
