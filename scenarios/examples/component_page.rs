//! Writes `docs/component-fields.md` from the field table: `cargo run --example component_page`.

use std::fmt::Write;
use std::path::Path;

use gullin_golden::{WriteError, write_atomically};
use gullin_world::components::ComponentType;
use gullin_world::fields::{AssetKind, Effect, Field, Meaning, Shape};
use serde_json::Value;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/component-fields.md");

const INTRODUCTION: &str = "# Every field of every component

`cargo run --example component_page` writes this page from the declarations that scenes are read with.
[Components](components.md) leads to the pages that explain how they work together.

Each path is written as [edits](edits.md) and [sequence tracks](sequences.md) name it, after the component's key
and a `/`. In a path, `N` stands for a position in a list, and `NAME` for a name of your own.
";

fn page() -> String {
    let mut types: Vec<_> = ComponentType::all().iter().collect();
    types.sort_by_key(|ty| ty.key);
    let mut page = INTRODUCTION.to_owned();
    for ty in types {
        let parts = format!(" An entity can have more, each keyed `{}#name`.", ty.key);
        let parts = if ty.has_parts { parts.as_str() } else { "" };
        _ = write!(page, "\n## {}\n\n{}{parts}\n\n", ty.key, ty.doc);
        page += "| Field | Type | Default | Meaning |\n| --- | --- | --- | --- |\n";
        write_rows(&mut page, "", ty.fields());
    }
    page
}

fn write_rows(page: &mut String, prefix: &str, fields: &[Field]) {
    for field in fields {
        let path = format!("{prefix}{}", field.name);
        let default = match (field.default)() {
            _ if field.is_required => "required".to_owned(),
            Value::Null | Value::Object(_) => String::new(),
            value => {
                format!("`{value}`").replace(".0,", ",").replace(".0]", "]").replace(',', ", ")
            }
        };
        let mut meaning = field.doc.to_owned();
        if let Some(range) = field.range {
            _ = write!(meaning, " It must {}.", range.must);
        }
        if field.effect == Effect::Unsupported {
            meaning += " This is [not supported](sindri.md).";
        }
        let kind = kind_of(&field.shape, field.meaning);
        _ = writeln!(page, "| `{path}` | {kind} | {default} | {meaning} |");
        if field.effect != Effect::Unsupported {
            let (way_in, inner) = struct_within(&field.shape);
            write_rows(page, &format!("{path}.{way_in}"), inner);
        }
    }
}

/// The fields of the struct that a shape is or holds, and the keys that lead to it.
fn struct_within(shape: &Shape) -> (&'static str, &[Field]) {
    match shape.when_present() {
        Shape::List(item) | Shape::Array(item, _) => ("N.", item.fields()),
        Shape::Map(value) => ("NAME.", value.fields()),
        other => ("", other.fields()),
    }
}

fn kind_of(shape: &Shape, meaning: Meaning) -> String {
    match (shape, meaning) {
        (Shape::Optional(inner), _) => format!("{}, or null", kind_of(inner, meaning)),
        (Shape::List(item), _) => format!("list: {}", kind_of(item, meaning)),
        (Shape::Map(value), _) => format!("by name: {}", kind_of(value, meaning)),
        (Shape::Array(_, 3), Meaning::Color) => "RGB".to_owned(),
        (Shape::Array(..), Meaning::Color) => "RGBA".to_owned(),
        (Shape::Array(item, length), _) => format!("{length} × {}", kind_of(item, meaning)),
        (Shape::Choice(words), _) => format!("`{}`", words().join("`, `")),
        (_, Meaning::Asset(AssetKind::TileSet)) => "tile set".to_owned(),
        (_, Meaning::Asset(kind)) => format!("{kind:?}").to_lowercase(),
        (_, Meaning::Degrees) => "degrees".to_owned(),
        (_, Meaning::Radians) => "radians".to_owned(),
        (_, Meaning::Mask) => "bit mask".to_owned(),
        (Shape::Number, _) => "number".to_owned(),
        (Shape::Whole, _) => "whole number".to_owned(),
        (Shape::Flag, _) => "true or false".to_owned(),
        (Shape::Text, _) => "text".to_owned(),
        (Shape::Entity, _) => "entity id".to_owned(),
        (Shape::Struct(_), _) => "object".to_owned(),
        (Shape::Json | Shape::Opaque, _) => "JSON".to_owned(),
    }
}

fn main() -> Result<(), WriteError> {
    write_atomically(Path::new(PATH), page().as_bytes())
}

#[test]
fn the_manuals_page_is_what_the_components_declare() {
    let written = std::fs::read_to_string(PATH).unwrap();
    assert!(written.lines().eq(page().lines()), "run `cargo run --example component_page`");
}
