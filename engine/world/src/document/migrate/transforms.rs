use serde_json::{Value, json};

use super::{Entity, Refusal, numbers};

/// Migrates format 1 to 2: `transform_2d` becomes `transform_3d`.
pub(super) fn merge_2d_into_3d(entity: &mut Entity<'_>) -> Result<(), Refusal> {
    let Some(flat) = entity.fields.remove("transform_2d").filter(|value| !value.is_null()) else {
        return Ok(());
    };
    if entity.fields.get("transform_3d").is_some_and(|value| !value.is_null()) {
        return Err(Refusal {
            cause: "it has both `transform_2d` and `transform_3d`".to_owned(),
            help: "remove the one that it does not need",
        });
    }
    let [x, y] = numbers(&flat["position"]).unwrap_or([0.0; 2]);
    let [width, height] = numbers(&flat["scale"]).unwrap_or([1.0; 2]);
    let (sin, cos) = libm::sincos(flat["rotation_radians"].as_f64().unwrap_or(0.0) / 2.0);
    let transform = json!({ "position": [x, y, 0.0], "rotation": [0.0, 0.0, sin, cos], "scale": [width, height, 1.0] });
    entity.fields.insert("transform_3d".to_owned(), transform);
    Ok(())
}

/// Migrates format 2 to 3: a screen sprite's `depth` becomes its Z.
pub(super) fn turn_sprite_depth_into_z(entity: &mut Entity<'_>) -> Result<(), Refusal> {
    let Some(sprite) = entity.component("sindri.sprite") else { return Ok(()) };
    let Some(depth) = sprite.remove("depth").as_ref().and_then(Value::as_f64) else {
        return Ok(());
    };
    if sprite.get("space").is_some_and(|space| space == "world") {
        return Ok(());
    }
    // A position that is not a list is left for the scene's own checks to refuse.
    if let Value::Array(position) = entity.transform()?.entry("position").or_insert(json!([])) {
        position.resize(position.len().max(3), json!(0.0));
        position[2] = json!(-depth);
    }
    Ok(())
}
