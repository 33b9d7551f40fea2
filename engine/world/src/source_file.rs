use std::ops::Range;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::json::in_plain_words;
use crate::{Place, Problem, did_you_mean};

/// The text of a file and the name to call it by. Cheap to clone.
#[derive(Clone, PartialEq, Eq)]
pub struct SourceFile {
    name: Arc<str>,
    text: Arc<str>,
}

impl SourceFile {
    /// Wraps text that is already in memory.
    pub fn new(name: impl Into<Arc<str>>, text: impl Into<Arc<str>>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    /// Reads UTF-8, or UTF-16 as Windows saves it. A byte-order mark is dropped.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
            let (pairs, odd) = bytes.as_chunks();
            let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
            let text = String::from_utf16(&units).ok().filter(|_| odd.is_empty());
            let damaged = || Problem::invalid("this UTF-16 file is damaged").in_file(name);
            text.map(|text| Self::new(name, text)).ok_or_else(damaged)
        };
        let utf8 = |bytes: &[u8]| match str::from_utf8(bytes) {
            Ok(text) => Ok(Self::new(name, text)),
            Err(error) => {
                let readable = Self::new(name, String::from_utf8_lossy(bytes));
                let at = error.valid_up_to();
                Err(Problem::invalid("this file is not UTF-8 text").at(readable.place(at..at + 1)))
            }
        };
        match bytes {
            [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
            [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
            [0xef, 0xbb, 0xbf, rest @ ..] | rest => utf8(rest),
        }
        .map_err(|problem| problem.help("save it as UTF-8"))
    }

    /// What messages call the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its content.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Reads it as TOML. `3.0` is accepted wherever `3` is.
    pub fn parse_toml<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        let with_whole_numbers = |_| {
            let mut table = DeTable::parse(&self.text)?;
            table.get_mut().iter_mut().for_each(|(_, value)| make_whole(value, &self.text));
            T::deserialize(toml::de::Deserializer::from(table))
        };
        toml::from_str(&self.text).or_else(with_whole_numbers).map_err(|error| {
            let place = error.span().map_or_else(|| self.whole(), |span| self.place(span));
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

    /// A span of its bytes, cut down to the line it starts on.
    pub fn place(&self, span: Range<usize>) -> Place {
        let start = self.text.floor_char_boundary(span.start);
        let end = self.text.ceil_char_boundary(span.end.max(start));
        let length = self.text[start..end].find(['\r', '\n']).unwrap_or(end - start);
        Place { file: self.clone(), span: Some(start..start + length) }
    }

    /// The file as a whole.
    pub fn whole(&self) -> Place {
        Place { file: self.clone(), span: None }
    }
}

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
        f.write_str(&self.name)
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
