use serde_json::Value;

use super::{Entity, Refusal, numbers};
use crate::json::{Object, whole_number};

const TOLERANCE: f64 = 1e-4;

/// The palette gets a name for every index up to the highest, so a stray one must not be huge.
/// This is the limit for one map, and for all of a scene's together.
const MOST_TILES: u64 = 1 << 20;

/// Migrates format 3 to 4: grids move out of components and into sheets, and frames get names.
pub(super) fn name_frames(entity: &mut Entity<'_>) -> Result<(), Refusal> {
    let texture_of =
        |payload: &Object| payload.get("texture").and_then(Value::as_str).map(str::to_owned);
    let mut grids = Vec::new();
    let mut sprite_texture = None;
    if let Some(sprite) = entity.component("sindri.sprite") {
        sprite_texture = texture_of(sprite);
        grids.push((sprite_texture.clone(), name_uv_rect(sprite)?));
    }
    if let Some(animation) = entity.component("sindri.sprite_animation") {
        name_clip_frames(animation);
        let sheet = animation.remove("sheet").unwrap_or_default();
        grids.push((
            sprite_texture,
            whole_number(&sheet["columns"]).zip(whole_number(&sheet["rows"])),
        ));
    }
    if let Some(tilemap) = entity.component("sindri.tilemap") {
        let names = add_palette(tilemap)?;
        let [columns, rows] = ["sheet_columns", "sheet_rows"]
            .map(|key| tilemap.remove(key).as_ref().and_then(whole_number));
        grids.push((texture_of(tilemap), columns.zip(rows)));
        *entity.tile_names += names;
        if *entity.tile_names > MOST_TILES {
            return Err(Refusal {
                cause: format!(
                    "the scene's palettes would have more than {MOST_TILES} names in all"
                ),
                help: "look for a stray tile index, and write an empty cell as null",
            });
        }
    }
    grids.dedup();
    for (texture, (columns, rows)) in
        grids.into_iter().filter_map(|(texture, grid)| texture.zip(grid))
    {
        entity.notes.push(format!(
            "`{texture}` now needs a sheet beside it, with a grid of {columns} columns and {rows} rows and no names"
        ));
    }
    Ok(())
}

/// Replaces a sprite's `uv_rect` with a sprite name. Returns the columns and rows of the grid that
/// the rectangle was a cell of.
fn name_uv_rect(sprite: &mut Object) -> Result<Option<(u64, u64)>, Refusal> {
    let Some(rect) = sprite.remove("uv_rect").filter(Value::is_array) else { return Ok(None) };
    let refuse = |cause: &str| Refusal {
        cause: format!("`uv_rect` {rect} {cause}"),
        help: "remove it, migrate, and then name that rectangle in the texture's sheet",
    };
    let [x, y, width, height] = numbers(&rect).ok_or_else(|| refuse("is not four numbers"))?;
    if [x, y, width - 1.0, height - 1.0].iter().all(|error| error.abs() <= TOLERANCE) {
        return Ok(None);
    }
    if width <= 0.0 || height <= 0.0 {
        return Err(refuse("has no area"));
    }
    let whole = |number: f64| {
        let is_whole = (number - number.round()).abs() <= TOLERANCE && number.round() >= 0.0;
        is_whole.then_some(number.round()).ok_or_else(|| refuse("is not a cell of an even grid"))
    };
    let (columns, column, row) = (whole(1.0 / width)?, whole(x / width)?, whole(y / height)?);
    if let Some(Value::String(texture)) = sprite.get_mut("texture") {
        texture.push_str(&format!("#{}", (row * columns + column) as u64));
    }
    Ok(Some((columns as u64, (1.0 / height).round() as u64)))
}

fn name_clip_frames(animation: &mut Object) {
    let clips = animation.get_mut("clips").and_then(Value::as_object_mut).into_iter().flatten();
    for frame in clips.filter_map(|(_, clip)| clip.get_mut("frames")?.as_array_mut()).flatten() {
        if let Some(index) = whole_number(frame) {
            *frame = index.to_string().into();
        }
    }
}

/// Gives a tilemap a palette of numbered names, and returns how many it has.
fn add_palette(tilemap: &mut Object) -> Result<u64, Refusal> {
    let tiles = tilemap.get("tiles").and_then(Value::as_array).into_iter().flatten();
    let highest = tiles.filter_map(whole_number).max();
    if let Some(highest @ MOST_TILES..) = highest {
        return Err(Refusal {
            cause: format!(
                "tile index {highest} is past the limit of {MOST_TILES} tiles in a sheet"
            ),
            help: "write an empty cell as null",
        });
    }
    let count = highest.map_or(0, |highest| highest + 1);
    let names = (0..count).map(|index| index.to_string());
    tilemap.insert("palette".to_owned(), names.collect());
    Ok(count)
}
