use std::fmt;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::prelude::*;
use crate::fields::{Described, Shape};

/// The things that a player can do, and the keys and buttons that do them.
#[component(key = "sindri.input.actions")]
#[non_exhaustive]
pub struct InputActions {
    /// The actions. Each has a name of its own.
    pub actions: Arc<Vec<InputAction>>,
}

/// One thing that a player can do.
#[fields]
#[derive(PartialEq, Eq)]
#[non_exhaustive]
pub struct InputAction {
    /// What scripts call it.
    #[field(required)]
    pub name: Arc<str>,
    /// The sort of value that it has.
    #[field(required)]
    pub kind: ActionKind,
    /// Its sources of input, such as `"key.Space"`. It reads the strongest of them.
    #[field(required)]
    pub bindings: Vec<Binding>,
}

/// What sort of value an action has.
#[choices]
pub enum ActionKind {
    /// On or off.
    Button,
    /// From −1 to 1.
    Axis,
    /// A direction, no longer than 1.
    Vector,
}

/// Sources of input, each by a name such as `key.Space`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[serde(
    expecting = "a source such as \"key.Space\", { \"axis\": { \"negative\", \"positive\" } } or { \"vector\": { \"up\", \"down\", \"left\", \"right\" } }"
)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Binding {
    Axis {
        negative: String,
        positive: String,
    },
    Vector {
        up: String,
        down: String,
        left: String,
        right: String,
    },
    #[serde(untagged)]
    Source(String),
}

impl Binding {
    /// Reads one source, or two or four joined by `/`.
    pub fn from_text(text: &str) -> Option<Self> {
        let sources: Vec<_> = text.split('/').map(|source| source.trim().to_owned()).collect();
        Some(match &sources[..] {
            [source] => Self::Source(source.clone()),
            [negative, positive] => {
                Self::Axis { negative: negative.clone(), positive: positive.clone() }
            }
            [up, down, left, right] => Self::Vector {
                up: up.clone(),
                down: down.clone(),
                left: left.clone(),
                right: right.clone(),
            },
            _ => return None,
        })
    }

    /// The names of its sources, in the order that they are written.
    pub fn sources(&self) -> Vec<&str> {
        match self {
            Self::Source(source) => vec![source],
            Self::Axis { negative, positive } => vec![negative, positive],
            Self::Vector { up, down, left, right } => vec![up, down, left, right],
        }
    }
}

impl Described for Binding {
    fn shape() -> Shape {
        Shape::Opaque
    }
}

impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sources().join("/"))
    }
}

impl Checked for InputActions {
    fn bind(&mut self, binder: &mut Binder<'_>) {
        for (at, InputAction { name, bindings, .. }) in self.actions.iter().enumerate() {
            let is_new =
                !name.is_empty() && self.actions[..at].iter().all(|earlier| earlier.name != *name);
            binder.require(
                is_new,
                &["actions", &at.to_string(), "name"],
                "be a name that no other action has",
            );
            binder.require(
                !bindings.is_empty(),
                &["actions", &at.to_string(), "bindings"],
                "not be empty",
            );
        }
    }
}
