//! From a payload in a scene to a checked component in its store.

use serde_json::Value;

use super::binder::Binder;
use super::{Component, ComponentType, Components};
use crate::fields::{FieldPath, Meaning, Shape, looks_like_bytes};
use crate::json::{self, Fault, Path};
use crate::{Assets, EntityId, Problem, did_you_mean};

/// The most unknown fields that are reported of one component. Finding each in a large file takes time.
const MOST_UNKNOWN_FIELDS: usize = 32;

/// Problems, each with the path of the field that it is about.
pub(super) type Complaints = Vec<(Path, Problem)>;

/// What loading one payload found.
#[derive(Default)]
pub(crate) struct Loaded {
    /// Set if the payload has the wrong shape, in which case the scene does not open.
    pub(crate) fault: Option<Fault>,
    pub(crate) problems: Complaints,
}

/// What is wrong with a payload's shape, if that keeps its scene from opening.
pub(super) fn fatal_fault<T: Component>(payload: &Value) -> Option<Fault> {
    decode::<T>(payload).err().filter(|fault| !T::scene_opens_despite_wrong_shape(&fault.path))
}

/// Decodes a payload. Also returns the paths of any fields that the component does not have.
fn decode<T: Component>(payload: &Value) -> Result<(T, Vec<Path>), Fault> {
    require_fields(payload, T::REQUIRED)?;
    json::decode_noting(payload)
}

// This and the next two are not generic, so that they are compiled once and not for each component.
fn require_fields(payload: &Value, required: &[&str]) -> Result<(), Fault> {
    let Value::Object(fields) = payload else { return Err(Fault::new(&[], "expected an object")) };
    if let Some(missing) = required.iter().find(|key| !fields.contains_key(**key)) {
        let near = fields.keys().find(|key| did_you_mean(key, [missing]).is_some());
        let hint =
            near.map(|key| format!(" (is `{key}` a misspelling of it?)")).unwrap_or_default();
        return Err(Fault::new(&[], format!("the field `{missing}` is required{hint}")));
    }
    Ok(())
}

/// What can be seen to be wrong with a payload before its component is bound.
fn first_complaints(key: &str, payload: &Value, unknown: Vec<Path>) -> Complaints {
    let unknown = unknown.into_iter().take(MOST_UNKNOWN_FIELDS);
    let mut problems: Vec<_> = unknown.map(|path| unknown_field(key, path)).collect();
    if let Some((ty, _)) = ComponentType::of(key) {
        find_byte_colors(payload, ty.shape(), Meaning::Plain, &mut Vec::new(), &mut problems);
    }
    problems
}

fn require_32_bits(binder: &mut Binder<'_>, payload: &Value) {
    for (key, value) in payload.as_object().into_iter().flatten() {
        binder.require(fits_in_32_bits(value), &[key], "hold only numbers that fit in 32 bits");
    }
}

pub(super) fn load<T: Component>(
    all: &mut Components,
    entity: EntityId,
    part: &str,
    payload: &Value,
    assets: &mut Assets,
) -> Loaded {
    let (mut component, unknown) = match decode::<T>(payload) {
        Ok(decoded) => decoded,
        Err(fault) if T::scene_opens_despite_wrong_shape(&fault.path) => {
            return Loaded { fault: None, problems: vec![wrong_shape(T::KEY, fault)] };
        }
        Err(fault) => return Loaded { fault: Some(fault), problems: Vec::new() },
    };
    let mut problems = first_complaints(T::KEY, payload, unknown);
    let mut binder = Binder::new(T::KEY, (entity, part), all, assets, &mut problems);
    require_32_bits(&mut binder, payload);
    binder.require_rules_of(&component);
    component.bind(&mut binder);
    if binder.usable {
        all.insert(entity, part, component);
    }
    Loaded { fault: None, problems }
}

/// Binds a component again after its assets have been read afresh.
pub(super) fn reload<T: Component>(
    all: &mut Components,
    entity: EntityId,
    part: &str,
    assets: &mut Assets,
) -> Complaints {
    let Some(mut component) = all.get::<T>(entity, part).cloned() else { return Vec::new() };
    let mut problems = Vec::new();
    let mut binder = Binder::new(T::KEY, (entity, part), all, assets, &mut problems);
    component.rebind(&mut binder);
    // A component that names no asset cannot have changed, so any problem from binding it again is
    // ignored.
    if !binder.names_assets {
        return Vec::new();
    }
    if binder.usable {
        all.insert(entity, part, component);
    }
    problems
}

/// Warns of each colour in a value that seems to be written from 0 to 255. `path` leads to the value.
fn find_byte_colors<'a>(
    value: &'a Value,
    shape: &Shape,
    meaning: Meaning,
    path: &mut Vec<&'a str>,
    found: &mut Complaints,
) {
    match (shape.when_present(), value) {
        (Shape::Array(..), Value::Array(channels)) if meaning == Meaning::Color => {
            let channels: Vec<_> = channels.iter().filter_map(Value::as_f64).collect();
            if let Some(warning) = looks_like_bytes(&channels) {
                let path: Path = path.iter().map(|&key| key.to_owned()).collect();
                let warning = warning.about(format!("`{}`", path.join(".")));
                found.push((path, warning));
            }
        }
        (Shape::List(item), Value::Array(items)) if meaning == Meaning::Color => {
            for value in items {
                find_byte_colors(value, item, meaning, path, found);
            }
        }
        (Shape::Struct(fields), Value::Object(given)) => {
            for field in fields {
                if let Some(value) = given.get(field.name) {
                    path.push(field.name);
                    find_byte_colors(value, &field.shape, field.meaning, path, found);
                    path.pop();
                }
            }
        }
        _ => {}
    }
}

pub(super) fn fits_in_32_bits(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().all(fits_in_32_bits),
        Value::Object(fields) => fields.values().all(fits_in_32_bits),
        other => other.as_f64().is_none_or(|number| (number as f32).is_finite()),
    }
}

fn wrong_shape(key: &str, fault: Fault) -> (Path, Problem) {
    let problem = Problem::invalid(fault.message()).about(format!("`{key}`"));
    (fault.path, problem.help("correct it or remove it; until then, the component does nothing"))
}

fn unknown_field(key: &str, path: Path) -> (Path, Problem) {
    let help = path.split_last().and_then(|(name, parents)| {
        let owner = FieldPath::of_component(key, parents).resolve().ok()?;
        did_you_mean(name, owner.shape.fields().iter().map(|field| field.name))
    });
    let message =
        format!("`{key}` has no field `{}`; it is kept, but does nothing", path.join("."));
    (path, Problem::warning(message).maybe_help(help))
}
