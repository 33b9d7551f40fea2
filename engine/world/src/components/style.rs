use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::prelude::*;
use crate::fields::{Described, Shape};

/// The classes by which a stylesheet's selectors find the entity.
#[component(key = "weave.style")]
pub struct WeaveStyle {
    /// The names of its classes, without their dots.
    pub(crate) classes: Classes,
}

/// A list of names. Whatever else a scene has here is passed over, as the format requires.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(from = "Value")]
#[schemars(with = "Vec<String>", inline)]
pub(crate) struct Classes(pub(crate) Arc<[Arc<str>]>);

impl From<Value> for Classes {
    fn from(written: Value) -> Self {
        let items = written.as_array().into_iter().flatten();
        Self(items.filter_map(Value::as_str).map(Arc::from).collect())
    }
}

impl Described for Classes {
    fn shape() -> Shape {
        Shape::List(Box::new(Shape::Text))
    }
}

impl Checked for WeaveStyle {
    fn bind(&mut self, binder: &mut Binder<'_>) {
        let is_unusable =
            |class: &Arc<str>| class.contains(|c: char| c.is_whitespace() || c == '.');
        binder.warn_if(
            self.classes.0.iter().any(is_unusable),
            "classes",
            "no selector can name a class with a space or a dot in it; write each as an item of its own",
        );
    }
}
