use glam::DVec3;
use serde_json::{Value, json};

use super::look::look;
use super::{Entity, Refusal, vector};

/// Migrates format 9 to 10: the environment's directional light becomes an entity.
pub(super) fn move_out_of_environment(entity: &mut Entity<'_>) -> Result<(), Refusal> {
    let environment = entity.component("sindri.environment");
    let Some(light) = environment.and_then(|environment| environment.remove("directional")) else {
        return Ok(());
    };
    let refuse =
        |cause: &str| Refusal { cause: cause.to_owned(), help: "correct it, or remove it" };
    if !light.is_object() {
        return Err(refuse("`directional` is not an object"));
    }
    let Some(intensity) = light.get("intensity") else { return Ok(()) };
    if intensity.as_f64().ok_or_else(|| refuse("`directional.intensity` is not a number"))? <= 0.0 {
        return Ok(());
    }
    let direction = vector(light.get("direction"), "directional.direction", [-0.45, -1.0, -0.35])?;
    let color = light.get("color").cloned().unwrap_or(json!([1.0, 0.95, 0.86]));
    let sun = json!({
        "id": "sun",
        "name": "Sun",
        "transform_3d": { "position": [0.0, 10.0, 0.0], "rotation": look(direction, DVec3::Y) },
        "components": {
            "sindri.light": { "kind": "directional", "color": color, "intensity": intensity },
        },
    });
    if let Value::Object(sun) = sun {
        entity.added.push(sun);
    }
    Ok(())
}
