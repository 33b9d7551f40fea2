//! Reading and setting any field by its name.

use gullin_grid::Bounds;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Edit;
use super::change::{Change, Transaction};
use super::target::within_limit;
use crate::components::{Tilemap, Walker};
use crate::fields::{FieldPath, position_in_list};
use crate::json::to_json;
use crate::prefab::Flat;
use crate::suggestion::one_of;
use crate::{EntityDocument, EntityId, Problem, Transform, World, WorldError};

/// Each key may nest a value one deeper, and a scene that is nested too deeply does not open.
const MOST_KEYS: usize = 32;

/// The fields of an entity that are not components.
const OWN: [&str; 4] = ["name", "parent", "disabled", "transform_3d"];

/// Sets a field, or adds or replaces a whole component.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Set {
    /// The entity's id.
    pub entity: String,
    /// A key of the entity or of a component and, after a `/`, a dotted path inside it:
    /// `name`, `position.x` or `sindri.sprite/tint.a`.
    pub field: String,
    /// The value, as a scene file would hold it.
    pub to: Value,
}

/// Removes a field, so that it takes its default, or a whole component.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Unset {
    /// The entity's id.
    pub entity: String,
    /// As for [`Set`].
    pub field: String,
}

impl Set {
    /// The edit that sets this field of this entity.
    pub fn new(entity: &str, field: &str, to: impl Into<Value>) -> Self {
        Self { entity: entity.to_owned(), field: field.to_owned(), to: to.into() }
    }
}

impl Unset {
    /// The edit that removes this field of this entity.
    pub fn new(entity: &str, field: &str) -> Self {
        Self { entity: entity.to_owned(), field: field.to_owned() }
    }
}

impl Edit {
    /// Fails if it sets a field that no entity could have. It needs no scene.
    pub fn check_path(&self) -> Result<(), Problem> {
        match self {
            Self::Set(set) => FieldPath::new(&set.field).resolve().map(drop),
            _ => Ok(()),
        }
    }
}

impl World {
    /// The value that a field has now, named as [`Set`] names it. A default counts as its value.
    pub fn field(&self, entity: EntityId, field: &str) -> Result<Value, Problem> {
        let path = FieldPath::new(field).keys_from_entity();
        let (key, inner) = path.split_at(if path[0] == "components" { 2 } else { 1 });
        let mut value = &self.full_value(entity, key).ok_or_else(|| self.lacks(entity, &key[1]))?;
        for key in inner {
            value = child(value, key).ok_or_else(|| {
                let known = value
                    .as_object()
                    .into_iter()
                    .flat_map(|fields| fields.keys())
                    .collect::<Vec<_>>();
                Problem::invalid(format!("entity `{}` has no `{field}`", self.label(entity)))
                    .maybe_help(one_of(key, known.into_iter()))
            })?;
        }
        Ok(value.clone())
    }

    /// One of the entity's own fields, or a component, with its defaults filled in.
    fn full_value(&self, entity: EntityId, key: &[String]) -> Option<Value> {
        Some(match key.last()?.as_str() {
            component if key.len() == 2 => {
                let as_written = || self.flat(entity)?.document.components.get(component).cloned();
                return self.all_fields(entity, component).or_else(as_written);
            }
            "name" => json!(self.name(entity)),
            "parent" => json!(self.parent(entity).map(|parent| self.label(parent))),
            "disabled" => self.is_disabled(entity).into(),
            _ => to_json(self.transform(entity).unwrap_or(&Transform::IDENTITY)),
        })
    }

    fn lacks(&self, entity: EntityId, key: &str) -> Problem {
        let components =
            self.flat(entity).into_iter().flat_map(|flat| flat.document.components.keys());
        let known: Vec<_> = components.map(String::as_str).chain(OWN).collect();
        Problem::invalid(format!("entity `{}` has no `{key}`", self.label(entity)))
            .maybe_help(one_of(key, known.into_iter()))
            .note("a field inside a component is named as in `sindri.sprite/tint`")
    }
}

impl Transaction {
    pub(super) fn set(
        &mut self,
        id: &str,
        field: &str,
        value: Option<Value>,
    ) -> Result<(), Problem> {
        let (entity, path, world) =
            (self.entity(id)?, FieldPath::new(field).keys_from_entity(), &self.world);
        if field.split(['/', '.']).count() > MOST_KEYS {
            return Err(Problem::invalid(format!("a field's path may have {MOST_KEYS} keys")));
        }
        match path.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            // Only a whole payload can add a component, so that a misspelt key is never taken for one.
            ["components", key, ref inner @ ..]
                if world.full_value(entity, &path[..2]).is_none()
                    && !(inner.is_empty() && value.as_ref().is_some_and(Value::is_object)) =>
            {
                Err(world.lacks(entity, key))
            }
            ["components", "sindri.tile_volume", "cells", _, ..] => {
                Err(Problem::invalid("a volume's cells are not set one by one")
                    .help("use a `block` edit"))
            }
            ["components", "sindri.tilemap", side @ ("columns" | "rows")]
                if let Some(resized) = self.resized_map(entity, side, value.as_ref()) =>
            {
                self.set_field(id, &path[..2], Some(resized))
            }
            ["transform_3d", ref inner @ ..]
                if world.is_placed_by_cell(entity)
                    && (inner.first() == Some(&"position")
                        || value.as_ref().is_some_and(|value| value.get("position").is_some())) =>
            {
                Err(self
                    .about(entity, Problem::invalid("its position comes from its grid"))
                    .help("set `sindri.grid.placement/cell` or `gullin.walker/position`"))
            }
            _ => self.set_field(id, &path, value),
        }
    }

    /// A flat map's payload with a new number of columns or rows, and its tiles where they were.
    fn resized_map(&self, entity: EntityId, side: &str, count: Option<&Value>) -> Option<Value> {
        let map = self.world.get::<Tilemap>(entity)?;
        let (old, count) = (map.bounds(), u32::try_from(count?.as_u64()?).ok()?);
        let [columns, rows] =
            if side == "columns" { [count, old.rows()] } else { [old.columns(), count] };
        within_limit(columns as usize * rows as usize).ok()?;
        let cells = Bounds::new(columns, rows).ok()?.cells();
        let mut payload = self.world.written(entity)["components"]["sindri.tilemap"].take();
        payload["tiles"] = cells.map(|cell| map.tile(cell)).collect();
        payload[side] = count.into();
        Some(payload)
    }

    pub(super) fn set_field(
        &mut self,
        id: &str,
        path: &[String],
        value: Option<Value>,
    ) -> Result<(), Problem> {
        let entity = self.entity(id)?;
        let (before, is_component) = (self.world.current(entity), path[0] == "components");
        let mut fields = before.document.to_json();
        let (key, _) = path.split_at(if is_component { path.len().min(2) } else { 1 });
        let defaults = || {
            let nested = |value, key: &String| json!({ key: value });
            key.iter().rev().fold(self.world.full_value(entity, key).unwrap_or_default(), nested)
        };
        let has_default =
            || path.iter().try_fold(&defaults(), |within, key| child(within, key)).is_some();
        let (length, old) = match (value.is_none(), write(&mut fields, defaults, path, value)) {
            (_, Ok(written)) => written,
            // It already has its default.
            (true, Err(_)) if self.is_restoring || has_default() => return Ok(()),
            (_, Err(problem)) => return Err(self.about(entity, problem)),
        };
        let document = EntityDocument::from_json(fields).map(std::sync::Arc::new);
        let document =
            document.map_err(|fault| self.about(entity, Problem::invalid(fault.message())))?;
        if document == before.document {
            return Ok(());
        }
        if !self.is_restoring {
            check(&before.document, &document).map_err(|problem| self.about(entity, problem))?;
        }
        self.inverse.push(Change::Field {
            entity: id.to_owned(),
            path: path[..length].to_vec(),
            value: old,
        });

        let parent = document.parent.clone();
        let is_moved = parent != before.document.parent;
        let parent_alias = before.parent_alias.clone().filter(|_| !is_moved);
        let after = Flat { document, parent_alias, member: before.member.clone() };
        if is_component {
            self.world.adopt(entity, before);
            let known = self.world.load_components(entity);
            self.world.adopt(entity, after);
            self.load_components(entity, &known)?;
        } else {
            self.world.adopt(entity, after);
            if let Some(walker) = self.world.get_mut::<Walker>(entity) {
                walker.shown_at = None;
            }
        }
        if is_moved {
            self.attach(entity, parent.as_deref())?;
            if let Some(parent) = self.world.parent(entity) {
                self.world.sort_children(parent);
            }
        }
        self.world.refresh_active(entity);
        self.world.set_order(&self.world.entities().collect::<Vec<_>>());
        Ok(())
    }
}

/// Refuses a move off a locked Z, and a key that a transform does not have.
fn check(before: &EntityDocument, after: &EntityDocument) -> Result<(), Problem> {
    let wanted = after.transform.unwrap_or_default().position.z;
    if let Some(locked) =
        before.transform.filter(|transform| transform.z_locked && transform.position.z != wanted)
    {
        return Err(Problem::invalid(
            WorldError::ZLocked { locked: locked.position.z, wanted }.to_string(),
        )
        .help("set `transform_3d/z_locked` to false first"));
    }
    match after
        .unknown_in_transform
        .keys()
        .find(|key| !before.unknown_in_transform.contains_key(*key))
    {
        Some(key) => Err(Problem::invalid(format!("a transform has no `{key}`"))
            .maybe_help(one_of(key, EntityDocument::TRANSFORM_KEYS.iter()))),
        None => Ok(()),
    }
}

fn child<'v>(value: &'v Value, key: &str) -> Option<&'v Value> {
    value.get(key).or_else(|| value.get(position_in_list(key)?))
}

/// Writes or removes the value at `path`, taking any missing parent from `defaults`. Returns how
/// much of the path to write back to undo that, and with what.
fn write(
    root: &mut Value,
    defaults: impl Fn() -> Value,
    path: &[String],
    value: Option<Value>,
) -> Result<(usize, Option<Value>), Problem> {
    let (mut at, mut undo) = (root, None);
    for (depth, key) in path.iter().enumerate() {
        let old =
            child(at, key).filter(|value| value.is_null() || depth + 1 == path.len()).cloned();
        let is_missing = child(at, key).is_none_or(Value::is_null);
        if is_missing || depth + 1 == path.len() {
            undo.get_or_insert((depth + 1, old));
        }
        let nowhere =
            || Problem::invalid(format!("there is nowhere to put `{}`", path[..=depth].join(".")));
        at = match at {
            Value::Object(fields) if value.is_none() && (is_missing || depth + 1 == path.len()) => {
                fields
                    .remove(key)
                    .ok_or_else(|| Problem::invalid(format!("`{key}` is not set")))?;
                return Ok(undo.unwrap_or_default());
            }
            Value::Object(fields) => fields.entry(key).or_insert(Value::Null),
            Value::Array(items) => position_in_list(key)
                .and_then(|position| items.get_mut(position))
                .ok_or_else(nowhere)?,
            _ => return Err(nowhere()),
        };
        if is_missing && depth + 1 < path.len() {
            // An object's other fields can stay unwritten, and a list's other items cannot.
            let defaults = defaults();
            let default =
                path[..=depth].iter().try_fold(&defaults, |within, key| child(within, key));
            *at = default.filter(|value| value.is_array()).cloned().unwrap_or(json!({}));
        }
    }
    *at = value.unwrap_or_default();
    Ok(undo.unwrap_or_default())
}
