use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use crate::EntityId;
use crate::fields::{Described, Plain, Shape};

/// A field that names another entity. The world resolves it after loading and after each edit.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Reference {
    pub(crate) id: Arc<str>,
    #[serde(skip)]
    pub(crate) entity: Option<EntityId>,
}

/// A file has only the id. The binary form is hashed, and has the entity too, because a script can
/// name one that has no id.
impl Serialize for Reference {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            self.id.serialize(serializer)
        } else {
            (&self.id, self.entity).serialize(serializer)
        }
    }
}

impl Described for Reference {
    fn shape() -> Shape {
        Shape::Entity
    }

    fn plain(&self) -> Option<Plain> {
        Some(self.entity.map_or(Plain::Null, Plain::Entity))
    }
}
