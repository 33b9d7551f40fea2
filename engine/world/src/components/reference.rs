use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::EntityId;
use crate::fields::{Described, Plain, Shape};

/// A field that names another entity. The world resolves it after loading and after each edit.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Reference {
    pub(crate) id: Arc<str>,
    #[serde(skip)]
    pub(crate) entity: Option<EntityId>,
}

impl Described for Reference {
    fn shape() -> Shape {
        Shape::Entity
    }

    fn plain(&self) -> Option<Plain> {
        Some(self.entity.map_or(Plain::Null, Plain::Entity))
    }
}
