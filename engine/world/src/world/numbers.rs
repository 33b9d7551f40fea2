//! Reading and writing any number of an entity by its path, as a sequence track does.

use std::ops::Range;
use std::sync::Arc;

use super::World;
use crate::components::{ComponentType, FieldWrite, WriteRefusal};
use crate::fields::{Effect, FieldPath, Plain, Resolved, Root, Shape, Step};
use crate::{EntityId, Problem, ProblemKind, one_of};

/// The path of one number of an entity, resolved so that writing it looks no name up.
#[derive(Clone, Debug)]
pub struct NumberPath {
    path: FieldPath,
    target: Target,
}

#[derive(Clone, Debug)]
enum Target {
    Position(usize),
    /// The rotation about Z, in degrees.
    Rotation,
    /// The scale, with one number written to each of these axes.
    Scale(Range<usize>),
    Component {
        ty: &'static ComponentType,
        part: String,
        place: Resolved,
    },
}

impl NumberPath {
    /// Resolves a [`FieldPath`] that leads to a number. Two more are allowed: `rotation` is in degrees
    /// about Z, and `scale` is both X and Y.
    pub fn new(text: &str) -> Result<Self, Problem> {
        let path = FieldPath::new(text);
        let target = match &path.root {
            Root::Transform => transform_target(&path)?,
            Root::Component(key) if text.contains('/') => component_target(&path, key)?,
            _ => {
                let usual = ["position.x", "position.y", "position.z", "rotation", "scale"];
                return Err(Problem::invalid(format!("`{text}` is not a property"))
                    .maybe_help(one_of(text, usual.into_iter()))
                    .note("a component's number is named as in `sindri.shape/fill.r`"));
            }
        };
        Ok(Self { path, target })
    }

    /// If it leads into a script's `properties`: the name of the script's part, and of the property.
    pub fn script_property(&self) -> Option<(&str, &str)> {
        match (&self.target, &self.path.keys[..]) {
            (Target::Component { ty, part, .. }, [_, name, ..]) if ty.key == "sindri.script" => {
                Some((part, name))
            }
            _ => None,
        }
    }
}

fn transform_target(path: &FieldPath) -> Result<Target, Problem> {
    let place = path.resolve()?;
    match (place.field.map(|field| field.name), &place.steps[..]) {
        (Some("position"), [_, Step::Position(axis)]) => Ok(Target::Position(*axis)),
        (Some("rotation"), [_]) => Ok(Target::Rotation),
        (Some("scale"), [_]) => Ok(Target::Scale(0..2)),
        (Some("scale"), [_, Step::Position(axis)]) => Ok(Target::Scale(*axis..axis + 1)),
        _ => Err(Problem::invalid(format!("`{}` is not a property", path.keys.join("."))).help(
            "a transform has `position.x`, `.y` and `.z`, `rotation` in degrees, and `scale`",
        )),
    }
}

fn component_target(path: &FieldPath, key: &str) -> Result<Target, Problem> {
    let unsupported = || {
        let feature = format!("sindri.sequence:{key}/{}", path.keys[0]);
        let message =
            format!("a track that moves `{path}` is not supported: it is kept, but does nothing");
        Problem::new(ProblemKind::Unsupported(feature), message)
    };
    let place = path.resolve()?;
    let stem = key.split_once('#').and_then(|(stem, _)| ComponentType::of(stem));
    if let Some((ty, _)) = stem.filter(|(ty, _)| !ty.has_parts) {
        return Err(Problem::warning(format!(
            "this track does nothing, because only the unnamed `{}` takes effect",
            ty.key
        )));
    }
    let (ty, part) = ComponentType::of(key).ok_or_else(unsupported)?;
    if place.effect == Effect::Unsupported {
        return Err(unsupported());
    }
    let help = match place.shape.when_present() {
        Shape::Number | Shape::Whole | Shape::Json => {
            return Ok(Target::Component { ty, part: part.to_owned(), place });
        }
        Shape::Array(..) | Shape::List(_) => {
            Some(format!("name one of its items, as in `{path}.0`"))
        }
        Shape::Struct(fields) => one_of("", fields.iter().map(|field| field.name)),
        _ => None,
    };
    Err(Problem::invalid(format!("`{path}` is not a number")).maybe_help(help))
}

impl World {
    /// The number that an entity has at a path, if it has one.
    pub fn number(&self, entity: EntityId, path: &NumberPath) -> Option<f64> {
        let transform = self.transform(entity).copied().unwrap_or_default();
        match &path.target {
            Target::Position(axis) => Some(transform.position[*axis].into()),
            Target::Rotation => Some(transform.rotation_z().to_degrees().into()),
            Target::Scale(axes) => Some(transform.scale[axes.start].into()),
            Target::Component { ty, part, place } => {
                (ty.get)(&self.components, entity, part)?.at(&place.steps)?.number()
            }
        }
    }

    /// Gives one of an entity's numbers a value. A value that breaks a rule is refused.
    pub fn set_number(
        &mut self,
        entity: EntityId,
        path: &NumberPath,
        number: f32,
    ) -> Result<(), Problem> {
        let mut transform = self.transform(entity).copied().unwrap_or_default();
        match &path.target {
            Target::Position(axis) => transform.position[*axis] = number,
            Target::Rotation => transform.set_rotation_z(number.to_radians()),
            Target::Scale(axes) => transform.scale.as_mut()[axes.clone()].fill(number),
            Target::Component { ty, .. } if self.is_pinned(ty.key, &path.path.keys[0]) => {
                return Ok(());
            }
            Target::Component { ty, part, place } => {
                let written = self.write_component(entity, ty, part, place, number.into());
                return written
                    .map_err(|refusal| self.explain(entity, &path.path, number, refusal));
            }
        }
        self.set_transform(entity, Some(transform)).map_err(|error| {
            Problem::invalid(format!("`{}` cannot be moved: {error}", self.label(entity)))
        })
    }

    fn write_component(
        &mut self,
        entity: EntityId,
        ty: &ComponentType,
        part: &str,
        place: &Resolved,
        number: f64,
    ) -> Result<(), WriteRefusal> {
        let (steps, value) = (&place.steps[..], &Plain::Number(number));
        let component =
            (ty.get)(&self.components, entity, part).ok_or(WriteRefusal::NoComponent)?;
        let before = component.at(steps).and_then(|value| value.number());
        let before = before.ok_or(WriteRefusal::DoesNotFit)?;
        let write = FieldWrite { steps, value };
        if place.effect == Effect::Live {
            return (ty.write)(&mut self.components, entity, part, write);
        }
        let is_whole = matches!(place.shape.when_present(), Shape::Whole);
        // Binding can take as long as loading did, so it is not done for a number that has not changed.
        if before == if is_whole { number.round() } else { number } {
            return Ok(());
        }
        self.write_and_rebind(entity, ty, part, write).inspect_err(|_| {
            // Some dependents may have taken the new number before another refused it.
            _ = self.write_and_rebind(
                entity,
                ty,
                part,
                FieldWrite { steps, value: &Plain::Number(before) },
            );
        })
    }

    pub(super) fn write_and_rebind(
        &mut self,
        entity: EntityId,
        ty: &ComponentType,
        part: &str,
        write: FieldWrite<'_>,
    ) -> Result<(), WriteRefusal> {
        let (all, assets) = (&mut self.components, Arc::make_mut(&mut self.assets));
        (ty.write_and_rebind)(all, entity, part, Some(write), assets)?;
        for (dependent, _) in ty.dependents.iter().filter_map(|key| ComponentType::of(key)) {
            if (dependent.get)(all, entity, "").is_some() {
                (dependent.write_and_rebind)(all, entity, "", None, assets)?;
            }
        }
        Ok(())
    }

    fn explain(
        &self,
        entity: EntityId,
        path: &FieldPath,
        number: f32,
        refusal: WriteRefusal,
    ) -> Problem {
        let (label, key, field) = (self.label(entity), path.root.key(), path.keys.join("."));
        let cannot = |why: &dyn std::fmt::Display| {
            format!("`{field}` of `{label}` cannot be {number}: {why}")
        };
        Problem::invalid(match refusal {
            WriteRefusal::NoComponent => format!("`{label}` has no working `{key}`"),
            WriteRefusal::DoesNotFit => {
                format!("the `{key}` of `{label}` has no number at `{field}`")
            }
            WriteRefusal::Breaks(rule) => cannot(&rule),
            WriteRefusal::Unusable(problem) => cannot(&problem.message()),
        })
    }
}
