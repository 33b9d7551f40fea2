//! JSON and TOML as one kind of tree, in which each key and each text knows where it is written.

use std::fmt;
use std::ops::Range;

use gullin_scenario::Spelling;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use toml::de::{DeTable, DeValue};

/// No name of a script or of a field is deeper than this in a document.
const DEEPEST: usize = 64;

#[derive(Clone, Debug)]
pub(crate) enum Node {
    Text(Quoted),
    List(Vec<Node>),
    /// Its entries are in the order of the text.
    Table(Vec<(Quoted, Node)>),
    Other,
}

/// A text or a key, with its escapes decoded.
#[derive(Clone, Debug)]
pub(crate) struct Quoted {
    pub(crate) text: String,
    /// Its bytes in its file, with any quotes.
    pub(crate) written: Range<usize>,
}

impl Node {
    pub(crate) fn from_json(text: &str) -> Option<Self> {
        Some(Self::of_json(text, serde_json::from_str(text).ok()?, 0))
    }

    /// Reads what it can, and says whether that was all.
    pub(crate) fn from_toml(text: &str) -> (Self, bool) {
        let (table, errors) = DeTable::parse_recoverable(text);
        (Self::of_table(table.get_ref(), 0), errors.is_empty())
    }

    pub(crate) fn get(&self, key: &str) -> &Self {
        let entry = self.entries().iter().find(|(own, _)| own.text == key);
        entry.map_or(&Self::Other, |(_, value)| value)
    }

    pub(crate) fn entries(&self) -> &[(Quoted, Self)] {
        if let Self::Table(entries) = self { entries } else { &[] }
    }

    /// The items of a list. Anything else stands for a list of itself alone.
    pub(crate) fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }

    pub(crate) fn quoted(&self) -> Option<&Quoted> {
        if let Self::Text(quoted) = self { Some(quoted) } else { None }
    }

    pub(crate) fn text(&self) -> Option<&str> {
        Some(&self.quoted()?.text)
    }

    fn of_json(whole: &str, raw: &RawValue, depth: usize) -> Self {
        let quoted = |raw: &RawValue| {
            let start = raw.get().as_ptr().addr() - whole.as_ptr().addr();
            let text = serde_json::from_str(raw.get()).unwrap_or_default();
            Quoted { text, written: start..start + raw.get().len() }
        };
        let inner = |raw| Self::of_json(whole, raw, depth + 1);
        match raw.get().as_bytes().first() {
            _ if depth > DEEPEST => Self::Other,
            Some(b'"') => Self::Text(quoted(raw)),
            Some(b'[') => {
                let items: Vec<&RawValue> = serde_json::from_str(raw.get()).unwrap_or_default();
                Self::List(items.into_iter().map(inner).collect())
            }
            Some(b'{') => {
                let RawEntries(entries) = serde_json::from_str(raw.get()).unwrap_or_default();
                Self::Table(
                    entries.into_iter().map(|(key, value)| (quoted(key), inner(value))).collect(),
                )
            }
            _ => Self::Other,
        }
    }

    fn of_table(table: &DeTable<'_>, depth: usize) -> Self {
        let mut entries = Vec::new();
        for (key, value) in table {
            let key = Quoted { text: key.get_ref().to_string(), written: key.span() };
            entries.push((key, Self::of_toml(value, depth + 1)));
        }
        entries.sort_by_key(|(key, _)| key.written.start);
        Self::Table(entries)
    }

    fn of_toml(value: &toml::Spanned<DeValue<'_>>, depth: usize) -> Self {
        match value.get_ref() {
            _ if depth > DEEPEST => Self::Other,
            DeValue::String(text) => {
                Self::Text(Quoted { text: text.to_string(), written: value.span() })
            }
            DeValue::Array(items) => {
                Self::List(items.iter().map(|item| Self::of_toml(item, depth + 1)).collect())
            }
            DeValue::Table(table) => Self::of_table(table, depth),
            _ => Self::Other,
        }
    }
}

impl Quoted {
    /// `file` is the text that it was read from.
    pub(crate) fn spelling(&self, file: &str) -> Spelling {
        Spelling::new(file, self.written.clone(), &self.text)
    }

    /// Its bytes in its file, without the quotes.
    pub(crate) fn inside(&self, file: &str) -> Range<usize> {
        self.spelling(file).in_file(0..self.text.len())
    }
}

/// An object's keys and values, each as it is written.
#[derive(Default)]
struct RawEntries<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'de> Deserialize<'de> for RawEntries<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for RawEntries<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
