//! What is known of a field before any scene is read.

use schemars::{JsonSchema, SchemaGenerator};
use serde_json::Value;

use super::Range;
use crate::FileKind;

/// One field of a component, or of a struct inside one.
#[derive(Clone, Debug)]
pub struct Field {
    /// Its key in a scene.
    pub name: &'static str,
    /// What it does, in words that serve as a tooltip.
    pub doc: &'static str,
    /// The form of its value.
    pub shape: Shape,
    /// What its value stands for.
    pub meaning: Meaning,
    /// Its value when a scene leaves it out. That is null if it is required, or not supported.
    pub default: fn() -> Value,
    /// The bounds on each number in it.
    pub range: Option<Range>,
    /// What it takes for a new value to have an effect.
    pub effect: Effect,
    /// Whether a scene must give it.
    pub is_required: bool,
    /// Whether it holds so much that explanations record it in a form of their own.
    pub is_bulk: bool,
}

/// The form of a value, as a scene writes it.
#[derive(Clone, Debug)]
pub enum Shape {
    /// Any number.
    Number,
    /// A whole number.
    Whole,
    /// `true` or `false`.
    Flag,
    /// Text.
    Text,
    /// One of the words that the function lists.
    Choice(fn() -> Vec<String>),
    /// The id of another entity.
    Entity,
    /// A list of a fixed length, such as a vector or a colour.
    Array(Box<Shape>, usize),
    /// A list of any length.
    List(Box<Shape>),
    /// An object whose keys the author chooses.
    Map(Box<Shape>),
    /// A value that may be null.
    Optional(Box<Shape>),
    /// An object with these fields.
    Struct(Vec<Field>),
    /// Any JSON. Only whatever uses it knows its form.
    Json,
    /// A value with a form of its own, which only an edit can reach into.
    Opaque,
}

/// What a value stands for, where its shape does not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// Nothing more than its shape.
    Plain,
    /// A colour in linear RGB, perhaps with alpha, or a list of them.
    Color,
    /// A layer of the draw order.
    Layer,
    /// Bits that each stand for a physics layer.
    Mask,
    /// An angle in degrees.
    Degrees,
    /// An angle in radians.
    Radians,
    /// The id of an asset.
    Asset(AssetKind),
}

/// The kind of file that an asset field names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named after its kind of file")]
pub enum AssetKind {
    Texture,
    Shader,
    Font,
    Sound,
    Script,
    TileSet,
    Profile,
    Model,
    Prefab,
}

impl AssetKind {
    /// Whether a field of this kind can name a file of that kind.
    pub fn admits(self, file: FileKind) -> bool {
        file == match self {
            Self::Texture => return file.is_texture(),
            Self::Shader => FileKind::Shader,
            Self::Font => FileKind::Font,
            Self::Sound => FileKind::Sound,
            Self::Script => FileKind::Script,
            Self::TileSet => FileKind::TileSet,
            Self::Profile => FileKind::Profile,
            Self::Model => FileKind::Model,
            Self::Prefab => FileKind::Prefab,
        }
    }
}

/// What it takes for a field's new value to have an effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    /// Nothing: the engine reads the field itself.
    Live,
    /// Its component must be bound again, because something is worked out from the field.
    Rebinds,
    /// It can have none. Gullin keeps the field, but does not act on it.
    Unsupported,
}

impl Shape {
    /// The shape of an enum that is written as one word.
    pub(crate) fn choice<T: JsonSchema>() -> Self {
        Self::Choice(words_of::<T>)
    }

    /// This shape, or the one inside it if it is optional.
    pub fn when_present(&self) -> &Self {
        match self {
            Self::Optional(inner) => inner,
            other => other,
        }
    }

    /// Its fields, if it is a struct.
    pub fn fields(&self) -> &[Field] {
        match self.when_present() {
            Self::Struct(fields) => fields,
            _ => &[],
        }
    }
}

/// The words of an enum, from its schema. That groups the variants which have no description.
fn words_of<T: JsonSchema>() -> Vec<String> {
    let schema = T::json_schema(&mut SchemaGenerator::default()).to_value();
    let groups = schema["oneOf"].as_array().map_or(std::slice::from_ref(&schema), Vec::as_slice);
    let mut words = Vec::new();
    for group in groups {
        let listed = group["enum"].as_array().into_iter().flatten().chain([&group["const"]]);
        words.extend(listed.filter_map(Value::as_str).map(str::to_owned));
    }
    words
}
