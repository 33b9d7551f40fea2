use serde_json::json;

use super::look::look;
use super::{Entity, Refusal, vector};
use crate::json::Object;

const CAMERA: &str = "sindri.camera";

/// Migrates format 5 to 6: a perspective camera's `target` and `up` become its rotation.
pub(super) fn turn_target_into_rotation(entity: &mut Entity<'_>) -> Result<(), Refusal> {
    let Some(camera) = camera(entity, "perspective") else { return Ok(()) };
    let target = vector(camera.remove("target").as_ref(), "target", [0.0; 3])?;
    let up = vector(camera.remove("up").as_ref(), "up", [0.0, 1.0, 0.0])?;
    let transform = entity.transform()?;
    let eye = vector(transform.get("position"), "position", [0.0; 3])?;
    transform.insert("rotation".to_owned(), json!(look(target - eye, up)));
    Ok(())
}

/// Migrates format 6 to 7: an orthographic camera stood for the overlay, which now needs none.
pub(super) fn delete_overlay_camera(entity: &mut Entity<'_>) -> Result<(), Refusal> {
    if camera(entity, "orthographic").is_some()
        && let Some(components) = entity.components()
    {
        components.remove(CAMERA);
    }
    Ok(())
}

fn camera<'a>(entity: &'a mut Entity<'_>, projection: &str) -> Option<&'a mut Object> {
    entity
        .component(CAMERA)
        .filter(|camera| camera.get("projection").is_some_and(|written| written == projection))
}
