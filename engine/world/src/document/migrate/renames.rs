use serde_json::Value;

use super::{Entity, Refusal};

/// Each component that has had another key, and that key. Format 5 renamed the first four.
pub(crate) const FORMER_KEYS: [(&str, &str); 6] = [
    ("sindri.grid.navigation", "sindri.grid_navigation"),
    ("sindri.grid.occupant", "sindri.grid_occupant"),
    ("sindri.animation.sprite", "sindri.sprite_animation"),
    ("sindri.audio.source", "sindri.audio"),
    ("sindri.ui.text", "sindri.text"),
    ("sindri.ui.image", "sindri.sprite"),
];

/// Migrates format 4 to 5: four components get dotted names.
pub(super) fn nest_names(entity: &mut Entity<'_>) -> Result<(), Refusal> {
    FORMER_KEYS[..4].iter().try_for_each(|(new, old)| rename(entity, old, new))
}

/// Migrates format 7 to 8: what is drawn on the screen gets components of its own.
pub(super) fn split_ui_from_world(entity: &mut Entity<'_>) -> Result<(), Refusal> {
    let was_in_world = |space: Option<Value>| space.is_some_and(|space| space == "world");
    rename(entity, "sindri.text", "sindri.ui.text")?;
    if entity.component("sindri.tilemap").is_some_and(|map| !was_in_world(map.remove("space"))) {
        return Err(Refusal {
            cause: "its tilemap is on the screen, and tilemaps are now always in the world"
                .to_owned(),
            help: "give the tilemap `\"space\": \"world\"`, and place it in view of the camera",
        });
    }
    let Some(sprite) = entity.component("sindri.sprite") else { return Ok(()) };
    if was_in_world(sprite.remove("space")) {
        sprite.remove("anchor");
        return Ok(());
    }
    rename(entity, "sindri.sprite", "sindri.ui.image")
}

/// Migrates format 8 to 9: text sizes change from pixels of a 720-line screen to overlay units.
pub(super) fn turn_text_pixels_into_overlay_units(entity: &mut Entity<'_>) -> Result<(), Refusal> {
    let fields = entity.component("sindri.ui.text").into_iter().flatten();
    for (_, size) in fields.filter(|(key, _)| matches!(key.as_str(), "font_size" | "line_height")) {
        if let Some(pixels) = size.as_f64() {
            *size = (pixels * (2.0 / 720.0)).into();
        }
    }
    Ok(())
}

fn rename(entity: &mut Entity<'_>, old: &str, new: &str) -> Result<(), Refusal> {
    let Some(components) = entity.components() else { return Ok(()) };
    let Some(payload) = components.remove(old) else { return Ok(()) };
    match components.insert(new.to_owned(), payload) {
        None => Ok(()),
        Some(_) => Err(Refusal {
            cause: format!("`{old}` becomes `{new}`, which it already has"),
            help: "remove one of the two, or move it to another entity",
        }),
    }
}
