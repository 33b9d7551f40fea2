//! Tiled's JSON maps, tile sets and templates, rewritten as the XML that Tiled would save for them.
//!
//! One reader then serves both formats, and a file in either may name files in the other. Most keys
//! are spelt like their attributes, so only those that hold lists or differ are named here.

use std::collections::BTreeMap;
use std::fmt::Write;

use gullin_world::{Problem, SourceFile};
use quick_xml::escape::escape;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::RawValue;

use super::formats::JsonKind;
use super::xml::unreadable;

/// The keys of an object that have no field of their own. Each plain one becomes an attribute.
type Rest = BTreeMap<String, Value>;

#[derive(Deserialize)]
struct Map {
    layers: Vec<Layer>,
    #[serde(default)]
    tilesets: Vec<TileSet>,
    properties: Option<Properties>,
    #[serde(flatten)]
    rest: Rest,
}

#[derive(Deserialize)]
struct Template {
    tileset: Option<TileSet>,
    object: Object,
}

#[derive(Deserialize)]
struct TileSet {
    tileoffset: Option<Rest>,
    grid: Option<Rest>,
    tiles: Option<Tiles>,
    /// The properties of its tiles, by their ids, in files from before Tiled 1.2.
    #[serde(default)]
    tileproperties: BTreeMap<String, Properties>,
    #[serde(flatten)]
    image: Image,
    #[serde(flatten)]
    rest: Rest,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a list of tiles")]
enum Tiles {
    List(Vec<Tile>),
    /// Before Tiled 1.2.
    ById(BTreeMap<String, Tile>),
}

#[derive(Default, Deserialize)]
struct Tile {
    animation: Option<Vec<Rest>>,
    properties: Option<Properties>,
    #[serde(flatten)]
    image: Image,
    #[serde(flatten)]
    rest: Rest,
}

#[derive(Default, Deserialize)]
struct Image {
    image: Option<String>,
    transparentcolor: Option<String>,
}

#[derive(Deserialize)]
struct Layer {
    #[serde(rename = "type")]
    kind: LayerKind,
    data: Option<Box<RawValue>>,
    #[serde(default)]
    chunks: Vec<Chunk>,
    encoding: Option<String>,
    compression: Option<String>,
    #[serde(default)]
    objects: Vec<Object>,
    #[serde(default)]
    layers: Vec<Layer>,
    properties: Option<Properties>,
    #[serde(flatten)]
    image: Image,
    #[serde(flatten)]
    rest: Rest,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum LayerKind {
    TileLayer,
    ObjectGroup,
    ImageLayer,
    Group,
}

#[derive(Deserialize)]
struct Chunk {
    /// A list of tile ids, or base64. It is kept as text, because it can be very long.
    data: Box<RawValue>,
    #[serde(flatten)]
    rest: Rest,
}

#[derive(Deserialize)]
struct Object {
    #[serde(default)]
    ellipse: bool,
    #[serde(default)]
    capsule: bool,
    #[serde(default)]
    point: bool,
    polygon: Option<Vec<Point>>,
    polyline: Option<Vec<Point>>,
    text: Option<Rest>,
    properties: Option<Properties>,
    #[serde(flatten)]
    rest: Rest,
}

#[derive(Deserialize)]
struct Point {
    x: f64,
    y: f64,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a list of properties, each with a name and a value")]
enum Properties {
    List(Vec<Property>),
    /// The members of a class, or any properties before Tiled 1.2. They state no types.
    ByName(BTreeMap<String, Value>),
}

#[derive(Deserialize)]
struct Property {
    /// An item of a list has none.
    #[serde(default)]
    name: String,
    #[serde(rename = "type")]
    kind: Option<String>,
    #[serde(default)]
    value: Value,
}

/// An XML element that is being put together.
struct Element {
    name: &'static str,
    attributes: BTreeMap<String, String>,
    content: String,
}

/// The XML of a file that holds JSON.
pub(super) fn to_xml(file: &SourceFile, kind: JsonKind) -> Result<String, Problem> {
    let root = match kind {
        JsonKind::Map => parse::<Map>(file)?.element(),
        JsonKind::TileSet => parse::<TileSet>(file)?.element(),
        JsonKind::Template => {
            let Template { tileset, object } = parse(file)?;
            Element::named("template")
                .holding(tileset.map(TileSet::element))
                .holding([object.element()])
        }
    };
    Ok(Element::named("").holding([root]).content)
}

pub(super) fn parse<T: DeserializeOwned>(file: &SourceFile) -> Result<T, Problem> {
    serde_json::from_str(file.text()).map_err(|error| {
        let earlier_lines = file.text().split_inclusive('\n').take(error.line().saturating_sub(1));
        let at = earlier_lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let (at, message) = (file.text().floor_char_boundary(at), error.to_string());
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        unreadable(cause).at(file.place(at..at))
    })
}

impl Map {
    fn element(mut self) -> Element {
        // Tiled does not need a map to state its version, and programs that write maps leave it out.
        self.rest.entry("version".to_owned()).or_insert("1".into());
        Element::new("map", self.rest)
            .holding(self.properties.map(Properties::element))
            .holding(self.tilesets.into_iter().map(TileSet::element))
            .holding(self.layers.into_iter().map(Layer::element))
            .without("type")
    }
}

impl TileSet {
    fn element(self) -> Element {
        let mut by_id = BTreeMap::new();
        let mut tiles = Vec::new();
        match self.tiles {
            Some(Tiles::List(list)) => tiles.extend(list.into_iter().map(Tile::element)),
            Some(Tiles::ById(old)) => by_id = old,
            None => {}
        }
        for (id, properties) in self.tileproperties {
            by_id.entry(id).or_default().properties = Some(properties);
        }
        tiles.extend(by_id.into_iter().map(|(id, tile)| tile.element().with("id", Some(id))));
        Element::new("tileset", self.rest)
            .holding(self.tileoffset.map(|offset| Element::new("tileoffset", offset)))
            .holding(self.grid.map(|grid| Element::new("grid", grid)))
            .holding(self.image.element())
            .holding(tiles)
            .without("type")
    }
}

impl Tile {
    fn element(self) -> Element {
        let animation = self.animation.map(|frames| {
            let frames = frames.into_iter().map(|frame| Element::new("frame", frame));
            Element::named("animation").holding(frames)
        });
        Element::new("tile", self.rest)
            .holding(self.properties.map(Properties::element))
            .holding(self.image.element())
            .holding(animation)
    }
}

impl Image {
    fn element(self) -> Option<Element> {
        let source = self.image.filter(|source| !source.is_empty())?;
        Some(
            Element::named("image")
                .with("source", Some(source))
                .with("trans", self.transparentcolor),
        )
    }
}

impl Layer {
    fn element(self) -> Element {
        let name = match self.kind {
            LayerKind::TileLayer => "layer",
            LayerKind::ObjectGroup => "objectgroup",
            LayerKind::ImageLayer => "imagelayer",
            LayerKind::Group => "group",
        };
        let data =
            (self.kind == LayerKind::TileLayer).then(|| {
                let encoding = self.encoding.filter(|encoding| !encoding.is_empty());
                let chunks = self.chunks.into_iter();
                Element::named("data")
                    .with("encoding", encoding.or(Some("csv".to_owned())))
                    .with("compression", self.compression)
                    .with_cells(self.data.as_deref())
                    .holding(chunks.map(|chunk| {
                        Element::new("chunk", chunk.rest).with_cells(Some(&chunk.data))
                    }))
            });
        Element::new(name, self.rest)
            .holding(self.properties.map(Properties::element))
            .holding(data)
            .holding(self.image.element())
            .holding(self.objects.into_iter().map(Object::element))
            .holding(self.layers.into_iter().map(Layer::element))
    }
}

impl Object {
    fn element(self) -> Element {
        let shapes = [("ellipse", self.ellipse), ("capsule", self.capsule), ("point", self.point)];
        let shapes = shapes.into_iter().filter(|(_, is_it)| *is_it);
        let outline = |name, points: Option<Vec<Point>>| {
            let points: Vec<_> = points?.iter().map(|Point { x, y }| format!("{x},{y}")).collect();
            Some(Element::named(name).with("points", Some(points.join(" "))))
        };
        // The words of a text are not imported, and the importer says so.
        let text =
            self.text.map(|_| Element { content: "text".to_owned(), ..Element::named("text") });
        Element::new("object", self.rest)
            .holding(self.properties.map(Properties::element))
            .holding(shapes.map(|(name, _)| Element::named(name)))
            .holding(outline("polygon", self.polygon))
            .holding(outline("polyline", self.polyline))
            .holding(text)
    }
}

impl Properties {
    fn element(self) -> Element {
        let list = match self {
            Self::List(list) => list,
            Self::ByName(members) => members
                .into_iter()
                .map(|(name, value)| Property { name, kind: None, value })
                .collect(),
        };
        Element::named("properties")
            .holding(list.into_iter().map(|property| property.element("property")))
    }
}

impl Property {
    fn element(self, name: &'static str) -> Element {
        let element = Element::named(name).with("name", Some(self.name));
        let (kind, value) = match self.value {
            Value::Object(members) => {
                let members = Properties::ByName(members.into_iter().collect()).element();
                return element.with("type", Some("class".to_owned())).holding([members]);
            }
            Value::Array(items) => {
                let items = items.into_iter().map(|value| {
                    let untyped = || Self { name: String::new(), kind: None, value: value.clone() };
                    Self::deserialize(&value).unwrap_or_else(|_| untyped()).element("item")
                });
                return element.with("type", Some("list".to_owned())).holding(items);
            }
            Value::Null => return element.with("value", Some(String::new())),
            Value::String(text) => (self.kind, text),
            // This writes `3.0` as `3`, as Tiled's XML does.
            Value::Number(number) if number.is_f64() => {
                (self.kind, number.as_f64().unwrap_or_default().to_string())
            }
            plain => (self.kind, plain.to_string()),
        };
        element.with("type", kind).with("value", Some(value))
    }
}

impl Element {
    fn named(name: &'static str) -> Self {
        Self { name, attributes: BTreeMap::new(), content: String::new() }
    }

    /// An element with an attribute for each text, number and truth value among some keys.
    fn new(name: &'static str, keys: Rest) -> Self {
        let mut element = Self::named(name);
        for (key, value) in keys {
            let text = match value {
                Value::String(text) => text,
                Value::Bool(truth) => u8::from(truth).to_string(),
                // Some programs write a whole number as `16.0`.
                Value::Number(number) => number.as_f64().unwrap_or_default().to_string(),
                Value::Null | Value::Array(_) | Value::Object(_) => continue,
            };
            if !key.is_empty() && key.bytes().all(|letter| letter.is_ascii_lowercase()) {
                element.attributes.insert(key, text);
            }
        }
        element
    }

    fn with(mut self, key: &str, value: Option<String>) -> Self {
        self.attributes.extend(value.map(|value| (key.to_owned(), value)));
        self
    }

    fn without(mut self, key: &str) -> Self {
        self.attributes.remove(key);
        self
    }

    /// Adds the data of a layer or a chunk, which is a list of ids or a text in base64.
    fn with_cells(mut self, data: Option<&RawValue>) -> Self {
        let Some(json) = data.map(RawValue::get) else { return self };
        match serde_json::from_str::<String>(json) {
            Ok(base64) => self.content += &escape(&base64),
            Err(_) => self.content += &escape(json.trim_matches(['[', ']'])),
        }
        self
    }

    fn holding(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        for Self { name, attributes, content } in children {
            _ = write!(self.content, "<{name}");
            for (key, value) in &attributes {
                _ = write!(self.content, " {key}=\"{}\"", escape(value));
            }
            _ = write!(self.content, ">{content}</{name}>");
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_property_is_the_same_with_a_point() {
        let xml = |number: &str| {
            let text = format!(
                r#"{{ "layers": [], "properties": [{{ "name": "cost", "type": "int", "value": {number} }}] }}"#
            );
            to_xml(&SourceFile::new("a.tmj", text), JsonKind::Map).unwrap()
        };
        assert_eq!(xml("3.0"), xml("3"));
        assert!(xml("3").contains(r#"value="3""#) && xml("3.5").contains(r#"value="3.5""#));
    }
}
