//! The nine steps from scene format 1 to 10, run on raw JSON one version at a time.

mod cameras;
mod look;
mod renames;
mod sheets;
mod sun;
mod transforms;

use serde_json::Value;

pub(super) use renames::FORMER_KEYS;

use super::Origin;
use crate::Problem;
use crate::json::Object;

/// Migrates the entities of a scene at `version`, and returns notes for its author.
pub(super) fn run(
    entities: &mut Vec<Value>,
    version: u64,
    origin: &Origin,
) -> Result<Vec<Problem>, Problem> {
    let (mut notes, mut tile_names) = (Vec::new(), 0);
    for (from, step) in (1..).zip(STEPS).skip_while(|(from, _)| *from < version) {
        let mut added = Vec::new();
        for fields in entities.iter_mut().filter_map(Value::as_object_mut) {
            let mut entity = Entity {
                fields,
                notes: Vec::new(),
                added: &mut added,
                tile_names: &mut tile_names,
            };
            let result = step(&mut entity);
            if result.is_ok() && entity.notes.is_empty() {
                continue;
            }
            let id = entity.fields.get("id").and_then(Value::as_str).unwrap_or_default();
            let place = |problem: Problem| {
                problem.about(format!("entity `{id}`")).at(origin.in_entity(id, &["id"]))
            };
            if let Err(Refusal { cause, help }) = result {
                let message = format!("cannot migrate from format {from} to {}: {cause}", from + 1);
                return Err(place(Problem::invalid(message)).help(help));
            }
            notes.extend(entity.notes.into_iter().map(Problem::warning).map(place));
        }
        if !added.is_empty() {
            append_with_free_ids(entities, added);
        }
    }
    Ok(notes)
}

type Step = fn(&mut Entity<'_>) -> Result<(), Refusal>;

/// The migrations in order, from the one that takes format 1 to 2.
const STEPS: [Step; 9] = [
    transforms::merge_2d_into_3d,
    transforms::turn_sprite_depth_into_z,
    sheets::name_frames,
    renames::nest_names,
    cameras::turn_target_into_rotation,
    cameras::delete_overlay_camera,
    renames::split_ui_from_world,
    renames::turn_text_pixels_into_overlay_units,
    sun::move_out_of_environment,
];

/// Why an entity has no faithful form in the next format.
struct Refusal {
    cause: String,
    help: &'static str,
}

/// One entity, as it is being migrated from one format to the next.
struct Entity<'a> {
    fields: &'a mut Object,
    notes: Vec<String>,
    added: &'a mut Vec<Object>,
    /// How many names the scene's palettes have been given so far.
    tile_names: &'a mut u64,
}

impl Entity<'_> {
    fn components(&mut self) -> Option<&mut Object> {
        self.fields.get_mut("components")?.as_object_mut()
    }

    fn component(&mut self, key: &str) -> Option<&mut Object> {
        self.components()?.get_mut(key)?.as_object_mut()
    }

    /// Its `transform_3d`, created if it has none.
    fn transform(&mut self) -> Result<&mut Object, Refusal> {
        let transform = self.fields.entry("transform_3d").or_insert(Value::Null);
        if transform.is_null() {
            *transform = Object::new().into();
        }
        transform.as_object_mut().ok_or_else(|| Refusal {
            cause: "`transform_3d` is not an object".to_owned(),
            help: "correct it, or remove it",
        })
    }
}

fn numbers<const N: usize>(value: &Value) -> Option<[f64; N]> {
    let numbers: Option<Vec<f64>> = value.as_array()?.iter().map(Value::as_f64).collect();
    numbers?.try_into().ok()
}

/// A field that must be three numbers if it is there at all.
fn vector(value: Option<&Value>, name: &str, default: [f64; 3]) -> Result<glam::DVec3, Refusal> {
    let vector = value.map_or(Some(default), numbers).ok_or_else(|| Refusal {
        cause: format!("`{name}` is not three numbers"),
        help: "write it as [x, y, z]",
    });
    vector.map(glam::DVec3::from)
}

/// Appends entities. One whose id is taken gets the first free number after it, as in `sun-2`.
fn append_with_free_ids(entities: &mut Vec<Value>, added: Vec<Object>) {
    let mut ids = crate::UniqueNames::new('-');
    ids.reserve(entities.iter().filter_map(|entity| entity.get("id")?.as_str()));
    for mut fields in added {
        let id = ids.take(fields.get("id").and_then(Value::as_str).unwrap_or_default());
        fields.insert("id".to_owned(), id.into());
        entities.push(fields.into());
    }
}
