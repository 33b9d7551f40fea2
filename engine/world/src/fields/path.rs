//! Naming one field of an entity, as edits and sequence tracks do.

use std::fmt;
use std::sync::LazyLock;

use super::{Described, Effect, Field, Shape, Step};
use crate::components::ComponentType;
use crate::{Problem, Transform, did_you_mean, one_of};

/// The name of a field of an entity: `name`, `position.y` or `sindri.sprite/tint.a`.
///
/// A component's key is followed by `/` and a dotted path. An item of a list is named by its position,
/// or by one of the letters `xyzw` and `rgba`. `position.y` is short for `transform_3d/position.y`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldPath {
    pub(crate) root: Root,
    /// The dotted path, as it was written.
    pub(crate) keys: Vec<String>,
}

/// The part of an entity that a path starts from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Root {
    Name,
    Parent,
    Disabled,
    Transform,
    /// A component, by its key. That may be the key of a named part or of a game's own component.
    Component(String),
}

/// Where a path leads in the field table.
#[derive(Clone, Debug)]
pub struct Resolved {
    /// The way there from the component, or from the transform.
    pub steps: Vec<Step>,
    /// The form of the value that is there.
    pub shape: &'static Shape,
    /// The innermost field on the way, unless the path is that of a whole component.
    pub field: Option<&'static Field>,
    /// What it takes for a new value there to have an effect.
    pub effect: Effect,
}

static TRANSFORM: LazyLock<Shape> = LazyLock::new(Transform::shape);

impl FieldPath {
    /// Splits a path into its parts. [`resolve`](Self::resolve) says whether it leads anywhere.
    pub fn new(text: &str) -> Self {
        let keys = |dotted: &str| dotted.split('.').map(str::to_owned).collect();
        let (start, rest) = match text.split_once('/') {
            Some((start, rest)) => (start, keys(rest)),
            None if is_of_transform(text) => ("transform_3d", keys(text)),
            None => (text, Vec::new()),
        };
        let root = match start {
            "name" => Root::Name,
            "parent" => Root::Parent,
            "disabled" => Root::Disabled,
            "transform_3d" => Root::Transform,
            key => Root::Component(key.to_owned()),
        };
        Self { root, keys: rest }
    }

    /// The path of a field that these keys lead to, inside the component with this key.
    pub(crate) fn of_component(key: &str, keys: &[String]) -> Self {
        Self { root: Root::Component(key.to_owned()), keys: keys.to_vec() }
    }

    /// Looks the path up in the field table. The table knows nothing of a game's own components, so
    /// any path into one of those leads to [`Shape::Json`].
    pub fn resolve(&self) -> Result<Resolved, Problem> {
        let shape: &'static Shape = match &self.root {
            Root::Name | Root::Parent => &Shape::Text,
            Root::Disabled => &Shape::Flag,
            Root::Transform => &TRANSFORM,
            Root::Component(key) => shape_of_component(key)?,
        };
        let mut place = Resolved { steps: Vec::new(), shape, field: None, effect: Effect::Live };
        for depth in 0..self.keys.len() {
            self.descend(&mut place, depth)?;
        }
        Ok(place)
    }

    /// The keys that lead to the field from the entity's JSON.
    pub(crate) fn keys_from_entity(&self) -> Vec<String> {
        let outer = matches!(self.root, Root::Component(_)).then_some("components");
        let start = outer.into_iter().chain([self.root.key()]).map(str::to_owned);
        start.chain(self.keys.iter().cloned()).collect()
    }

    /// Moves `place` one level deeper, following the path's key at this depth.
    fn descend(&self, place: &mut Resolved, depth: usize) -> Result<(), Problem> {
        let key = &self.keys[depth];
        let missing = || {
            let owner = match &self.root {
                Root::Transform => "a transform".to_owned(),
                root => format!("`{}`", root.key()),
            };
            Problem::invalid(format!("{owner} has no field `{}`", self.keys[..=depth].join(".")))
        };
        let shape = place.shape.when_present();
        let (step, inner) = match shape {
            Shape::Struct(fields) => {
                let names = fields.iter().map(|field| field.name);
                let position = names
                    .clone()
                    .position(|name| name == key)
                    .ok_or_else(|| missing().maybe_help(one_of(key, names)))?;
                let field = &fields[position];
                (place.field, place.effect) = (Some(field), place.effect.max(field.effect));
                (Step::Position(position), &field.shape)
            }
            Shape::Array(item, length) => {
                let position = position_in_list(key).filter(|position| position < length);
                let help = || format!("that is a list of {length}, counted from 0");
                (Step::Position(position.ok_or_else(|| missing().help(help()))?), &**item)
            }
            Shape::List(item) => {
                let position = position_in_list(key);
                let help = "that is a list, so give a position, counted from 0";
                (Step::Position(position.ok_or_else(|| missing().help(help))?), &**item)
            }
            Shape::Map(value) if !key.is_empty() => (Step::Key(key.clone()), &**value),
            Shape::Json | Shape::Opaque if !key.is_empty() => (Step::Key(key.clone()), shape),
            _ => return Err(missing()),
        };
        place.steps.push(step);
        place.shape = inner;
        Ok(())
    }
}

impl Root {
    /// Its key in a scene.
    pub(crate) fn key(&self) -> &str {
        match self {
            Self::Name => "name",
            Self::Parent => "parent",
            Self::Disabled => "disabled",
            Self::Transform => "transform_3d",
            Self::Component(key) => key,
        }
    }
}

impl fmt::Display for FieldPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.root.key())?;
        if self.keys.is_empty() { Ok(()) } else { write!(f, "/{}", self.keys.join(".")) }
    }
}

/// The shape of the component with this key. A key that is close to that of a typed component is
/// refused as a misspelling.
fn shape_of_component(key: &str) -> Result<&'static Shape, Problem> {
    if let Some((ty, _)) = ComponentType::of(key) {
        return Ok(ty.shape());
    }
    let near = did_you_mean(key, ComponentType::all().iter().map(|ty| ty.key));
    match near.filter(|_| !key.contains('#')) {
        Some(near) => Err(Problem::invalid(format!("there is no component `{key}`")).help(near)),
        None => Ok(&Shape::Json),
    }
}

/// Whether a path with no `/` is like `position` or `scale.x`. Any other is the key of a component.
fn is_of_transform(text: &str) -> bool {
    let (field, axis) = text.split_once('.').unwrap_or((text, "x"));
    matches!(field, "position" | "rotation" | "scale") && axis.len() == 1
}

/// The position in a list that a key names: a number, an axis, or a colour's channel.
pub(crate) fn position_in_list(key: &str) -> Option<usize> {
    let letter = ["xyzw", "rgba"].iter().find_map(|letters| letters.find(key));
    letter.filter(|_| key.len() == 1).or_else(|| key.parse().ok())
}
