use std::ops::Range;

use super::numbers::{self, Refusal, Writer};
use super::registry::Declared;
use super::unsupported::is_unsupported;
use super::{Components, Environment, default_fields};
use crate::{EntityId, Problem, ProblemKind, World, did_you_mean, one_of};

const OF_TRANSFORMS: [(&str, Place); 8] = [
    ("position.x", Place::Position(0)),
    ("position.y", Place::Position(1)),
    ("position.z", Place::Position(2)),
    ("rotation", Place::Rotation),
    ("scale", Place::Scale(0..2)),
    ("scale.x", Place::Scale(0..1)),
    ("scale.y", Place::Scale(1..2)),
    ("scale.z", Place::Scale(2..3)),
];

/// A number of an entity that a sequence can move.
#[derive(Clone, Debug)]
pub struct Property(Place);

#[derive(Clone, Debug)]
enum Place {
    Position(usize),
    /// In degrees about Z.
    Rotation,
    Scale(Range<usize>),
    Field {
        key: String,
        path: Vec<String>,
        write: Writer,
    },
}

impl Property {
    pub(super) fn from_name(name: &str) -> Result<Self, Problem> {
        let Some((key, inner)) = name.split_once('/') else {
            let found = OF_TRANSFORMS.into_iter().find(|(known, _)| *known == name);
            return found.map(|(_, place)| Self(place)).ok_or_else(|| {
                Problem::invalid(format!("`{name}` is not a property"))
                    .maybe_help(one_of(name, OF_TRANSFORMS.iter().map(|(name, _)| name)))
                    .note("a component's number is named as in `sindri.shape/fill.0`")
            });
        };
        let path: Vec<_> = inner.split('.').map(str::to_owned).collect();
        let kind = Components::kind(key).map(|(kind, _)| kind.key);
        let unsupported = || {
            Problem::new(
                ProblemKind::Unsupported(format!("sindri.sequence:{key}/{}", path[0])),
                format!(
                    "a track that moves `{name}` is not supported: it is kept, but does nothing"
                ),
            )
        };
        let is_idle = key == Environment::KEY
            && Environment::IDLE_FIELDS
                .iter()
                .any(|field| inner == *field || inner.starts_with(&format!("{field}.")));
        if is_idle || is_unsupported(key) {
            return Err(unsupported());
        }
        if let Some(write) = kind.and_then(|kind| numbers::writer(kind, &path[0])) {
            return Ok(Self(Place::Field { key: key.to_owned(), path, write }));
        }
        let near = did_you_mean(key, Components::KINDS.iter().map(|it| it.key));
        Err(match default_fields(key).as_ref().and_then(|it| it.as_object()) {
            Some(fields) if !fields.contains_key(&path[0]) => {
                Problem::invalid(format!("`{key}` has no field `{}`", path[0]))
                    .maybe_help(did_you_mean(&path[0], fields.keys()))
            }
            None if near.is_some() => {
                Problem::invalid(format!("there is no component `{key}`")).maybe_help(near)
            }
            _ => unsupported(),
        })
    }

    /// Gives an entity's number a value.
    pub fn write(&self, world: &mut World, entity: EntityId, value: f32) -> Result<(), Problem> {
        let mut transform = world.transform(entity).copied().unwrap_or_default();
        match &self.0 {
            Place::Position(axis) => transform.position[*axis] = value,
            Place::Rotation => transform.set_rotation_z(value.to_radians()),
            Place::Scale(axes) => axes.clone().for_each(|axis| transform.scale[axis] = value),
            Place::Field { key, path, .. } if path[0] == "layer" && world.ignores_layer_of(key) => {
                return Ok(());
            }
            Place::Field { key, path, write } => {
                let part = key.split_once('#').map(|(_, part)| part);
                return write(world, entity, part, path, value.into()).map_err(|refusal| {
                    let (label, path) = (world.label(entity), path.join("."));
                    Problem::invalid(match refusal {
                        Refusal::NoComponent => format!("`{label}` has no working `{key}`"),
                        Refusal::NoNumber => {
                            format!("the `{key}` of `{label}` has no number at `{path}`")
                        }
                        Refusal::Breaks((field, rule)) => format!(
                            "`{path}` of `{label}` cannot be {value}: `{field}` must {rule}"
                        ),
                    })
                });
            }
        }
        world.set_transform(entity, Some(transform)).map_err(|it| {
            Problem::invalid(format!("`{}` cannot be moved: {it}", world.label(entity)))
        })
    }
}
