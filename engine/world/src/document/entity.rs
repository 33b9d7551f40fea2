use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::Transform;
use crate::json::{self, Fault, Node, Object};

/// One entity as a scene file holds it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EntityDocument {
    /// Unique in its scene, and not blank.
    pub id: String,
    /// What scripts find it by. It need not be unique.
    pub name: Option<String>,
    /// Its parent's id.
    pub parent: Option<String>,
    /// Its place relative to its parent.
    pub transform: Option<Transform>,
    /// Whether it and everything under it is switched off.
    pub disabled: bool,
    /// Each payload exactly as written. Shared, because a world keeps them for saving.
    pub(crate) components: Arc<Object>,
    pub(crate) prefab: Option<Value>,
    pub(crate) editor: Object,
    pub(crate) unknown: Object,
    pub(crate) unknown_in_transform: Object,
}

impl EntityDocument {
    pub(crate) const KEYS: [&str; 8] =
        ["id", "name", "parent", "transform_3d", "components", "disabled", "prefab", "editor"];
    pub(crate) const TRANSFORM_KEYS: [&str; 4] = ["position", "rotation", "scale", "z_locked"];

    pub(crate) fn from_json(value: Value) -> Result<Self, Fault> {
        let Value::Object(mut fields) = value else {
            return Err(Fault::new(&[], "an entity must be an object"));
        };
        let id: String =
            take(&mut fields, "id")?.ok_or(Fault::new(&[], "this entity has no `id`"))?;
        let unknown_in_transform = fields
            .get("transform_3d")
            .and_then(Value::as_object)
            .map_or_else(Object::new, |fields| {
                let unknown =
                    fields.iter().filter(|(key, _)| !Self::TRANSFORM_KEYS.contains(&key.as_str()));
                unknown.map(|(key, value)| (key.clone(), value.clone())).collect()
            });
        let entity = Self {
            id,
            name: take(&mut fields, "name")?,
            parent: take(&mut fields, "parent")?,
            transform: Self::take_transform(&mut fields)?,
            disabled: take(&mut fields, "disabled")?.unwrap_or(false),
            components: Arc::new(take_object(&mut fields, "components")?),
            prefab: fields.remove("prefab").filter(|prefab| !prefab.is_null()),
            editor: take_object(&mut fields, "editor")?,
            unknown: fields,
            unknown_in_transform,
        };
        entity.check().map(|()| entity)
    }

    /// Checks what the types of its fields cannot, such as that the id is not blank.
    pub(super) fn check(&self) -> Result<(), Fault> {
        if self.id.trim().is_empty() {
            return Err(Fault::new(&["id"], "an id cannot be blank"));
        }
        if self.prefab.is_some() && !self.components.is_empty() {
            let cause =
                "a prefab instance has no components of its own: put them in its `overrides`";
            return Err(Fault::new(&["components"], cause));
        }
        require_finite(self.transform).map(drop)
    }

    pub(crate) fn take_transform(fields: &mut Object) -> Result<Option<Transform>, Fault> {
        if fields.get("transform_3d").is_some_and(Value::is_array) {
            return Err(Fault::new(&["transform_3d"], "expected an object, found a list"));
        }
        require_finite(take(fields, "transform_3d")?)
    }

    /// Roughly how many JSON values a copy of it holds.
    pub(crate) fn weight(&self) -> usize {
        let text = self.id.len() + self.name.as_ref().map_or(0, String::len);
        let objects = [&*self.components, &self.editor, &self.unknown, &self.unknown_in_transform];
        text / 8 + objects.into_iter().flat_map(Object::values).map(json::weight).sum::<usize>()
    }

    /// The inverse of [`from_json`](Self::from_json).
    pub(crate) fn to_json(&self) -> Value {
        let bare = Self { components: Arc::default(), ..self.clone() };
        let mut value: Value = serde_json::from_str(&bare.to_node().to_text()).unwrap_or_default();
        value["components"] = Value::Object((*self.components).clone());
        value
    }

    pub(crate) fn to_node(&self) -> Node {
        let flag = |set: bool| set.then(|| Node::from(&Value::Bool(true)));
        let transform = self.transform.map(|transform| {
            let known = [
                ("position", Some(Node::floats(&transform.position.to_array()))),
                ("rotation", Some(Node::floats(&transform.rotation.to_array()))),
                ("scale", Some(Node::floats(&transform.scale.to_array()))),
                ("z_locked", flag(transform.z_locked)),
            ];
            Node::fields(known, &self.unknown_in_transform)
        });
        let known = [
            ("id", Some(self.id.as_str().into())),
            ("name", self.name.as_deref().map(Node::from)),
            ("parent", self.parent.as_deref().map(Node::from)),
            ("transform_3d", transform),
            ("components", Node::unless_empty(&self.components)),
            ("disabled", flag(self.disabled)),
            ("prefab", self.prefab.as_ref().map(Node::from)),
            ("editor", Node::unless_empty(&self.editor)),
        ];
        Node::fields(known, &self.unknown)
    }
}

fn require_finite(transform: Option<Transform>) -> Result<Option<Transform>, Fault> {
    match transform {
        Some(transform) if !transform.is_finite() => {
            Err(Fault::new(&["transform_3d"], "a number is too large for 32 bits"))
        }
        _ => Ok(transform),
    }
}

/// Removes and decodes a field. `null` is the same as leaving it out.
pub(crate) fn take<T: DeserializeOwned>(
    fields: &mut Object,
    key: &str,
) -> Result<Option<T>, Fault> {
    let decoded = fields.remove(key).map(|value| json::decode::<Option<T>>(&value));
    Ok(decoded.transpose().map_err(|fault| fault.under(key))?.flatten())
}

pub(crate) fn take_object(fields: &mut Object, key: &str) -> Result<Object, Fault> {
    match fields.remove(key) {
        Some(Value::Object(object)) => Ok(object),
        None | Some(Value::Null) => Ok(Object::new()),
        Some(_) => Err(Fault::new(&[key], "expected an object")),
    }
}
