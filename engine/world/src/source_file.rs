use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::{Place, Problem};

/// The text of a file and the name to call it by. Cheap to clone.
#[derive(Clone)]
pub struct SourceFile(Arc<Content>);

struct Content {
    name: Arc<str>,
    text: Arc<str>,
    /// Where each line starts. They are found once, for the first message that needs them.
    line_starts: OnceLock<Vec<usize>>,
}

impl SourceFile {
    /// Wraps text that is already in memory.
    pub fn new(name: impl Into<Arc<str>>, text: impl Into<Arc<str>>) -> Self {
        Self(Arc::new(Content {
            name: name.into(),
            text: text.into(),
            line_starts: OnceLock::new(),
        }))
    }

    /// Reads UTF-8, or UTF-16 with a byte-order mark. The mark is dropped.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(bytes);
        let file = Self::new(name, text);
        if !is_damaged {
            return Ok(file);
        }
        let at = file.text().find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
        Err(Problem::invalid(format!("this file is not {} text", encoding.name()))
            .at(file.place(at..at + 1))
            .help("save it as UTF-8"))
    }

    /// The number, from 0, of the line that holds a byte.
    pub(crate) fn line_at(&self, at: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= at) - 1
    }

    /// The bytes of a line, with its ending.
    pub(crate) fn line(&self, number: usize) -> Option<Range<usize>> {
        let starts = self.line_starts();
        Some(*starts.get(number)?..starts.get(number + 1).copied().unwrap_or(self.text().len()))
    }

    fn line_starts(&self) -> &[usize] {
        self.0
            .line_starts
            .get_or_init(|| codespan_reporting::files::line_starts(self.text()).collect())
    }

    /// What messages call the file.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Its content.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// A span of its bytes, cut down to the line it starts on.
    pub fn place(&self, span: Range<usize>) -> Place {
        let start = self.text().floor_char_boundary(span.start);
        let end = self.text().ceil_char_boundary(span.end.max(start));
        let length = self.text()[start..end].find(['\r', '\n']).unwrap_or(end - start);
        Place { file: self.clone(), span: Some(start..start + length) }
    }

    /// The file as a whole.
    pub fn whole(&self) -> Place {
        Place { file: self.clone(), span: None }
    }
}

impl PartialEq for SourceFile {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || (self.name(), self.text()) == (other.name(), other.text())
    }
}

impl Eq for SourceFile {}

impl std::fmt::Debug for SourceFile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_common_encoding_gives_the_same_text() {
        let units = || "\u{feff}é\n".encode_utf16();
        let little: Vec<u8> = units().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = units().flat_map(u16::to_be_bytes).collect();
        for bytes in ["é\n".as_bytes(), "\u{feff}é\n".as_bytes(), &little, &big] {
            assert_eq!(SourceFile::decode("a", bytes).unwrap().text(), "é\n");
        }
    }

    #[test]
    fn a_legacy_encoding_is_refused_at_its_first_bad_byte() {
        let problem = SourceFile::decode("a.scene", b"ok\ncaf\xe9").unwrap_err();
        assert_eq!(problem.place().unwrap().to_string(), "a.scene:2:4");
    }
}
