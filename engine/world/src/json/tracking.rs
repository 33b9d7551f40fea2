//! A deserializer for a JSON value that says where a fault is, and which fields were not read.
//!
//! Libraries do each of those by wrapping another deserializer. Every component's reading code is
//! then compiled twice over, which adds a fifth to this crate, and to the browser's download.

use std::cell::RefCell;

use serde::de::value::{BorrowedStrDeserializer, MapAccessDeserializer};
use serde::de::{
    DeserializeSeed, Deserializer, Error as _, Expected, MapAccess, SeqAccess, Unexpected, Visitor,
};
use serde_json::{Error, Value};

use super::Path;

/// What has been found out on the way through a value.
#[derive(Default)]
pub(super) struct Notes {
    /// The fields that nothing read.
    pub(super) unknown: Vec<Path>,
    /// The innermost value that could not be read.
    pub(super) fault: Option<Path>,
}

/// A value, and the way to it from the top.
#[derive(Clone, Copy)]
pub(super) struct Tracked<'a, 'de> {
    value: &'de Value,
    parent: Option<(&'a Tracked<'a, 'de>, Step<'de>)>,
    notes: &'a RefCell<Notes>,
}

#[derive(Clone, Copy)]
enum Step<'de> {
    Key(&'de str),
    Index(usize),
}

struct Items<'a, 'de> {
    list: Tracked<'a, 'de>,
    items: std::iter::Enumerate<std::slice::Iter<'de, Value>>,
}

struct Entries<'a, 'de> {
    object: Tracked<'a, 'de>,
    entries: serde_json::map::Iter<'de>,
    /// The entry whose key has just been read.
    current: Option<(&'de str, &'de Value)>,
}

impl<'a, 'de> Tracked<'a, 'de> {
    pub(super) fn top(value: &'de Value, notes: &'a RefCell<Notes>) -> Self {
        Self { value, parent: None, notes }
    }

    fn child(&self, step: Step<'de>, value: &'de Value) -> Tracked<'_, 'de> {
        Tracked { value, parent: Some((self, step)), notes: self.notes }
    }

    fn path(&self) -> Path {
        let Some((parent, step)) = self.parent else { return Vec::new() };
        let mut path = parent.path();
        path.push(match step {
            Step::Key(key) => key.to_owned(),
            Step::Index(index) => index.to_string(),
        });
        path
    }

    #[cold]
    fn note_fault(&self) {
        self.notes.borrow_mut().fault.get_or_insert_with(|| self.path());
    }

    fn read<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self).inspect_err(|_| self.note_fault())
    }

    fn entries(self, fields: &'de serde_json::Map<String, Value>) -> Entries<'a, 'de> {
        Entries { object: self, entries: fields.iter(), current: None }
    }

    #[cold]
    fn is_not(&self, expected: &dyn Expected) -> Error {
        let found = match self.value {
            Value::Null => Unexpected::Unit,
            Value::Bool(truth) => Unexpected::Bool(*truth),
            Value::Number(number) => (number.as_u64().map(Unexpected::Unsigned))
                .or(number.as_i64().map(Unexpected::Signed))
                .unwrap_or(Unexpected::Float(number.as_f64().unwrap_or_default())),
            Value::String(text) => Unexpected::Str(text),
            Value::Array(_) => Unexpected::Seq,
            Value::Object(_) => Unexpected::Map,
        };
        Error::invalid_type(found, expected)
    }
}

/// Leaves values that hold no others to `serde_json`.
macro_rules! plain_values {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            self.value.$method(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Tracked<'_, 'de> {
    type Error = Error;

    plain_values! {
        deserialize_bool deserialize_char deserialize_str deserialize_string deserialize_identifier
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_f32 deserialize_f64
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64
        deserialize_bytes deserialize_byte_buf deserialize_unit
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::Null => visitor.visit_unit(),
            Value::Bool(truth) => visitor.visit_bool(*truth),
            Value::Number(number) => number.deserialize_any(visitor),
            Value::String(text) => visitor.visit_borrowed_str(text),
            Value::Array(_) => self.deserialize_seq(visitor),
            Value::Object(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.value.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Value::Array(all) = self.value else { return Err(self.is_not(&visitor)) };
        let mut items = Items { list: self, items: all.iter().enumerate() };
        let read = visitor.visit_seq(&mut items)?;
        match items.items.len() {
            0 => Ok(read),
            _ => Err(Error::invalid_length(all.len(), &"fewer elements in array")),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Value::Object(fields) = self.value else { return Err(self.is_not(&visitor)) };
        visitor.visit_map(self.entries(fields))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        _fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        if self.value.is_array() {
            self.deserialize_seq(visitor)
        } else {
            self.deserialize_map(visitor)
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &'static str,
        _variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.value {
            Value::String(word) => visitor.visit_enum(BorrowedStrDeserializer::new(word)),
            Value::Object(fields) if fields.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(self.entries(fields)))
            }
            Value::Object(_) => {
                Err(Error::invalid_value(Unexpected::Map, &"map with a single key"))
            }
            _ => Err(self.is_not(&"string or map")),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.notes.borrow_mut().unknown.push(self.path());
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        _length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_seq(visitor)
    }
}

impl<'de> SeqAccess<'de> for Items<'_, 'de> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        let Some((index, value)) = self.items.next() else { return Ok(None) };
        self.list.child(Step::Index(index), value).read(seed).map(Some)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.items.len())
    }
}

impl<'de> MapAccess<'de> for Entries<'_, 'de> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        let Some((key, value)) = self.entries.next() else { return Ok(None) };
        self.current = Some((key, value));
        let read = seed.deserialize(BorrowedStrDeserializer::new(key));
        read.inspect_err(|_| self.object.child(Step::Key(key), value).note_fault()).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        let Some((key, value)) = self.current.take() else {
            return Err(Error::custom("a value was asked for before its key"));
        };
        self.object.child(Step::Key(key), value).read(seed)
    }
}
