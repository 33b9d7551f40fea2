//! Reading a scene's entities straight from its text, which is several times quicker than through a tree.
//!
//! It takes only what is current and correct. Anything else is left to the reader that can migrate
//! and explain, and a test holds the two to the same result.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use glam::{DQuat, DVec3};
use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::EntityDocument;
use crate::Transform;
use crate::json::{self, Object, Strict};
use crate::lookup::Lookup;

pub(super) type Entities = Vec<Arc<EntityDocument>>;

/// A file's entities and its other fields, provided that it is of this format.
pub(super) fn read(text: &str, version: u64) -> Option<(Entities, Object)> {
    let mut deserializer = serde_json::Deserializer::from_str(text);
    let (entities, mut fields) = deserializer.deserialize_map(File { version }).ok()?;
    deserializer.end().ok().and(fields.remove("format_version")).and(Some((entities?, fields)))
}

struct File {
    version: u64,
}

impl<'de> Visitor<'de> for File {
    type Value = (Option<Entities>, Object);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a scene")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let (mut entities, mut fields) = (None, Object::new());
        while let Some(key) = map.next_key::<String>()? {
            let is_refused = if key == "entities" {
                entities.replace(map.next_value_seed(List)?).is_some()
            } else {
                let Strict(value) = map.next_value()?;
                key == "format_version" && json::whole_number(&value) != Some(self.version)
                    || fields.insert(key, value).is_some()
            };
            if is_refused {
                return Err(A::Error::custom("a repeated key, or another format"));
            }
        }
        Ok((entities, fields))
    }
}

struct List;

impl<'de> DeserializeSeed<'de> for List {
    type Value = Entities;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Entities, D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for List {
    type Value = Entities;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of entities")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Entities, A::Error> {
        let (mut entities, mut known) = (Vec::new(), Lookup::default());
        while let Some(Braced::<Entity<'de>>(entity)) = items.next_element()? {
            let entity = entity.into_document(&mut known);
            entities.push(Arc::new(entity.ok_or_else(|| A::Error::custom("an invalid entity"))?));
        }
        Ok(entities)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entity<'a> {
    id: String,
    name: Option<String>,
    parent: Option<String>,
    transform_3d: Option<Braced<Pose>>,
    #[serde(borrow)]
    components: Option<&'a RawValue>,
    disabled: Option<bool>,
    prefab: Option<Strict>,
    editor: Option<Strict>,
}

/// A transform in 64-bit floats, so that its numbers are rounded exactly as the tree reader rounds
/// them.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Pose {
    position: DVec3,
    rotation: DQuat,
    scale: DVec3,
    z_locked: bool,
}

impl Default for Pose {
    fn default() -> Self {
        Self {
            position: DVec3::ZERO,
            rotation: DQuat::IDENTITY,
            scale: DVec3::ONE,
            z_locked: false,
        }
    }
}

impl<'a> Entity<'a> {
    /// Converts to a document. Entities whose components have the same text share one parsed copy,
    /// which `known` keeps.
    fn into_document(self, known: &mut Lookup<&'a str, Arc<Object>>) -> Option<EntityDocument> {
        let object =
            |Strict(value)| if let Value::Object(fields) = value { Some(fields) } else { None };
        let components = match known.entry(self.components.map_or("{}", RawValue::get)) {
            indexmap::map::Entry::Occupied(entry) => entry.get().clone(),
            indexmap::map::Entry::Vacant(entry) => {
                let components = object(serde_json::from_str(entry.key()).ok()?)?;
                entry.insert(Arc::new(components)).clone()
            }
        };
        let transform = self.transform_3d.map(|Braced(pose)| Transform {
            position: pose.position.as_vec3(),
            rotation: pose.rotation.as_quat(),
            scale: pose.scale.as_vec3(),
            z_locked: pose.z_locked,
        });
        let document = EntityDocument {
            id: self.id,
            name: self.name,
            parent: self.parent,
            transform,
            disabled: self.disabled.unwrap_or(false),
            components,
            prefab: self.prefab.map(|Strict(value)| value),
            editor: self.editor.map_or(Some(Object::new()), object)?,
            unknown: Object::new(),
            unknown_in_transform: Object::new(),
        };
        document.check().is_ok().then_some(document)
    }
}

/// A struct that must be written as an object. Serde would take a list too.
struct Braced<T>(T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Braced<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Braced(PhantomData))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Braced<PhantomData<T>> {
    type Value = Braced<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Braced<T>, A::Error> {
        T::deserialize(MapAccessDeserializer::new(map)).map(Braced)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::SourceFile;

    /// Fields to build test entities from: valid ones, invalid ones, and repeats.
    const FIELDS: &[&str] = &[
        r#""name": "A""#,
        r#""name": null"#,
        r#""name": 3"#,
        r#""parent": "b""#,
        r#""disabled": true"#,
        r#""disabled": null"#,
        r#""transform_3d": {}"#,
        r#""transform_3d": null"#,
        r#""transform_3d": [[1, 2, 3]]"#,
        r#""transform_3d": { "position": [1, 2] }"#,
        r#""transform_3d": { "position": [1e39, 0, 0] }"#,
        r#""transform_3d": { "position": null }"#,
        r#""transform_3d": { "spin": 1 }"#,
        r#""transform_3d": { "position": [1.00000005960464477539062500001, -0.0, 3], "z_locked": true }"#,
        r#""transform_3d": { "rotation": [0, 0, 4, 0.1], "scale": [-1, 2.5, 0] }"#,
        r#""components": null"#,
        r#""components": []"#,
        r#""components": { "a": { "b": [1, 2.0] } }"#,
        r#""components": { "a": { "b": 1, "b": 2 } }"#,
        r#""prefab": { "source": "a.prefab" }"#,
        r#""prefab": null"#,
        r#""editor": { "open": true }"#,
        r#""editor": 1"#,
        r#""other": 1"#,
    ];

    fn through_a_tree(text: &str) -> Option<EntityDocument> {
        let mut tree = json::parse(&SourceFile::new("a.scene", text)).ok()?;
        EntityDocument::from_json(tree["entities"][0].take()).ok()
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(2000))]

        #[test]
        fn it_gives_what_a_tree_gives_and_leaves_only_faults_and_unknown_keys(
            id in prop::sample::select(&["a", "b", "c", " "][..]),
            fields in prop::collection::vec(prop::sample::select(FIELDS), 0..4),
        ) {
            let fields: String = fields.iter().flat_map(|field| [", ", field]).collect();
            let text = format!(r#"{{ "entities": [{{ "id": "{id}" {fields} }}], "format_version": 10 }}"#);
            let expected =
                through_a_tree(&text).filter(|entity| entity.unknown.is_empty() && entity.unknown_in_transform.is_empty());
            prop_assert_eq!(read(&text, 10).map(|(entities, _)| (*entities[0]).clone()), expected);
            prop_assert!(read(&text, 1).is_none());
        }
    }
}
