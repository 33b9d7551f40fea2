use std::ops::Range;
use std::sync::{Arc, OnceLock};

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::json::in_plain_words;
use crate::{Place, Problem, did_you_mean};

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

    /// Reads it as TOML. `3.0` is accepted wherever `3` is.
    pub fn parse_toml<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        let with_whole_numbers = |_| {
            let mut table = DeTable::parse(self.text())?;
            table.get_mut().iter_mut().for_each(|(_, value)| make_whole(value, self.text()));
            T::deserialize(toml::de::Deserializer::from(table))
        };
        toml::from_str(self.text()).or_else(with_whole_numbers).map_err(|error| {
            let place = error.span().map_or_else(|| self.whole(), |span| self.place(span));
            if let Some(problem) = error.span().and_then(|span| self.unseen_character(span)) {
                return problem;
            }
            let message = error.message().trim_end();
            // Serde puts the unknown name, and then each known one, between backticks.
            let mut names = message.split('`').skip(1).step_by(2);
            let unknown = names.next().filter(|_| message.starts_with("unknown "));
            let help = unknown.and_then(|unknown| did_you_mean(unknown, names));
            let escape =
                "a backslash in double quotes starts an escape: write `/`, or use single quotes";
            let help = help.or(message.contains("escaped value").then(|| escape.to_owned()));
            let message = in_plain_words(&message.replacen("unknown field", "unknown key", 1));
            Problem::invalid(message).at(place).maybe_help(help)
        })
    }

    /// Names the character at a syntax error, if it is one that an editor hides or shows as another.
    fn unseen_character(&self, span: Range<usize>) -> Option<Problem> {
        let text = self.text();
        let error =
            DeTable::parse(text).err().and_then(|error| error.span()).filter(|own| *own == span)?;
        let lone_return =
            text.match_indices('\r').find(|(at, _)| !text[at + 1..].starts_with('\n'));
        if let Some((at, _)) = lone_return {
            return Some(
                Problem::invalid(
                    "this line ends with a carriage return (CR) alone, which TOML does not allow",
                )
                .at(self.place(at..at))
                .help("save the file with LF or CRLF line endings"),
            );
        }
        let line = self.line(self.line_at(error.start))?;
        let (mut quote, mut found) = (None, None);
        for (offset, character) in text[line.clone()].char_indices() {
            match (character, quote) {
                ('"' | '\'', None) => quote = Some(character),
                (_, Some(open)) if open == character => quote = None,
                ('#', None) => break,
                (_, None) => {
                    found = found.or(look_alike(character).map(|words| (offset, character, words)))
                }
                _ => {}
            }
        }
        let (offset, character, (name, help)) = found?;
        let at = line.start + offset;
        Some(
            Problem::invalid(format!(
                "this is {name} (U+{:04X}), which TOML allows only inside quotes",
                u32::from(character)
            ))
            .at(self.place(at..at + 1))
            .help(help),
        )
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

/// What to call a character that word processors and web pages put in, and what to do about it.
fn look_alike(character: char) -> Option<(&'static str, &'static str)> {
    Some(match character {
        '\u{a0}' | '\u{202f}' => ("a no-break space", "replace it with an ordinary space"),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {
            ("an invisible character", "delete it")
        }
        '\u{2018}'..='\u{201f}' => ("a curly quote", "write a straight `\"` or `'`"),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => ("a typographic dash", "write a plain `-`"),
        _ if character.is_whitespace() && !character.is_ascii() => {
            ("an unusual space", "replace it with an ordinary space")
        }
        _ => return None,
    })
}

impl PartialEq for SourceFile {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || (self.name(), self.text()) == (other.name(), other.text())
    }
}

impl Eq for SourceFile {}

fn make_whole<'a>(value: &mut Spanned<DeValue<'a>>, text: &'a str) {
    let span = value.span();
    match value.get_mut() {
        DeValue::Array(items) => items.iter_mut().for_each(|it| make_whole(it, text)),
        DeValue::Table(fields) => fields.iter_mut().for_each(|(_, it)| make_whole(it, text)),
        float @ DeValue::Float(_) => {
            let parts = text[span]
                .split_once('.')
                .filter(|(_, fraction)| fraction.bytes().all(|it| it == b'0'));
            if let Some(Ok(whole)) = parts.map(|(whole, _)| DeValue::parse(whole)) {
                *float = whole.into_inner();
            }
        }
        _ => {}
    }
}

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
    fn a_character_that_cannot_be_seen_is_named_when_it_breaks_toml() {
        let refusal = |text: &str| {
            let problem = SourceFile::new("a.toml", text).parse_toml::<toml::Table>().unwrap_err();
            format!("{}: {}", problem.place().unwrap(), problem.message())
        };
        for (text, expected) in [
            ("a = 1\nb\u{a0}= 2", "a.toml:2:2: this is a no-break space (U+00A0)"),
            ("a =\u{a0}'x'", "a.toml:1:4: this is a no-break space"),
            ("\u{a0}\u{a0}a = 1", "a.toml:1:1: this is a no-break space"),
            ("a = \u{201c}x\u{201d}", "a.toml:1:5: this is a curly quote"),
            ("a = \u{2212}1", "a.toml:1:5: this is a typographic dash"),
            ("a = 1\rb = 2\r", "a.toml:1:6: this line ends with a carriage return (CR) alone"),
            ("# note\ra = 1\r", "a.toml:1:7: this line ends with a carriage return (CR) alone"),
        ] {
            assert!(refusal(text).starts_with(expected), "{}", refusal(text));
        }
        assert!(!refusal("a = '\u{a0}' b").contains("no-break"));
    }

    #[test]
    fn a_legacy_encoding_is_refused_at_its_first_bad_byte() {
        let problem = SourceFile::decode("a.scene", b"ok\ncaf\xe9").unwrap_err();
        assert_eq!(problem.place().unwrap().to_string(), "a.scene:2:4");
    }
}
