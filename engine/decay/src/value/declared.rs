//! The values of enums and structs. They know their own names, so they print without a program.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::Value;
use super::collections::depth_holding;
use crate::Fault;

/// An enum.
#[derive(Debug, PartialEq, Eq)]
pub struct Enum {
    /// Its name.
    pub name: Arc<str>,
    /// Its variants' names, in the order they are declared.
    pub variants: Vec<Arc<str>>,
}

/// One variant of an enum.
#[derive(Clone, Debug)]
pub struct Variant {
    of: Arc<Enum>,
    position: usize,
}

/// The names of a struct and of its fields.
#[derive(Debug, PartialEq, Eq)]
pub struct Shape {
    /// Its name.
    pub name: Arc<str>,
    /// The fields' names, in the order they are declared.
    pub fields: Vec<Arc<str>>,
}

/// A struct's value.
#[derive(Clone, Debug, Serialize)]
pub struct Record {
    #[serde(skip)]
    shape: Arc<Shape>,
    pub(crate) fields: Vec<Value>,
    #[serde(skip)]
    pub(crate) depth: u16,
}

impl Enum {
    /// The variant with this name.
    pub fn variant(self: &Arc<Self>, name: &str) -> Option<Value> {
        self.variants
            .iter()
            .position(|variant| **variant == *name)
            .map(|position| self.at(position))
    }

    /// Each variant, in order.
    pub fn values(self: &Arc<Self>) -> impl Iterator<Item = Value> {
        (0..self.variants.len()).map(|position| self.at(position))
    }

    fn at(self: &Arc<Self>, position: usize) -> Value {
        Value::Variant(Variant { of: self.clone(), position })
    }
}

impl Variant {
    /// The enum that it belongs to.
    pub fn of(&self) -> &Arc<Enum> {
        &self.of
    }

    /// Its name, without its enum's.
    pub fn name(&self) -> &str {
        &self.of.variants[self.position]
    }

    pub(crate) fn position(&self) -> usize {
        self.position
    }
}

impl PartialEq for Variant {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.position == other.position && self.of == other.of
    }
}

impl Serialize for Variant {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.of.name, self.position).serialize(serializer)
    }
}

impl Shape {
    /// A value with these fields, in order. Any that are left out are null.
    pub fn record(self: &Arc<Self>, mut fields: Vec<Value>) -> Result<Value, Fault> {
        fields.resize(self.fields.len(), Value::Null);
        let depth = depth_holding(&fields)?;
        Ok(Value::Struct(Arc::new(Record { shape: self.clone(), fields, depth })))
    }
}

impl Record {
    /// The struct that this is a value of.
    #[inline]
    pub fn shape(&self) -> &Arc<Shape> {
        &self.shape
    }

    /// Its fields, in the order they are declared.
    pub fn fields(&self) -> &[Value] {
        &self.fields
    }
}
