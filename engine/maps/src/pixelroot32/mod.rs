//! Writing a projected map as the C++ that PixelRoot32 draws.

mod source;
mod tile_set;

use gullin_grid::DrawOrder;
use gullin_world::components::ProjectedMap;
use gullin_world::{Assets, Problem};

use tile_set::TileSet;

/// The target keeps several counts in one byte each: the cells along a side, the tiles, and the
/// pixels along a tile's side.
const BYTE: usize = u8::MAX as usize;

/// A map as C++.
#[derive(Debug)]
#[non_exhaustive]
pub struct Export {
    /// The name and the text of the map's header, its source and its palette's header.
    pub files: [(String, String); 3],
    /// What was left out.
    pub warnings: Vec<Problem>,
}

/// Exports a map, naming the files and the namespace after `name`. It fails if the target could not
/// draw the map as Gullin does.
pub fn export_pixelroot32(
    map: &ProjectedMap,
    assets: &Assets,
    name: &str,
) -> Result<Export, Problem> {
    let stride = map.projection().stride();
    within(map.bounds().columns() as usize, BYTE, "columns")?;
    within(map.bounds().rows() as usize, BYTE, "rows")?;
    within(map.tiles().len() - 1, BYTE, "tiles")?;
    within(stride.max_element() as usize, BYTE, "pixels on a side of a cell")?;
    check_order(map)?;
    let mut warnings = Vec::new();
    for (layer, _) in map.layers().filter(|(layer, _)| layer.visible) {
        let about = |cause: &str| format!("layer `{}` {cause}", layer.name);
        if layer.offset != [0.0; 2] {
            return Err(Problem::invalid(about(
                "has an offset, and PixelRoot32 draws all layers under one projection",
            ))
            .help("remove it"));
        }
        if layer.opacity != 1.0 {
            return Err(Problem::invalid(about("is translucent, and PixelRoot32 does not blend"))
                .help("make its `opacity` 1"));
        }
        if layer.z > 0.0 {
            warnings.push({
                Problem::warning(about(
                    "is in front of entities here, and PixelRoot32 draws layers first",
                ))
            });
        }
    }
    let animated = map.tiles().iter().filter(|tile| !tile.frames.is_empty()).count();
    if animated > 0 {
        warnings.push({
        Problem::warning(format!(
            "animation is left out: each animated tile ({animated}) is exported as its first frame"
        ))
    });
    }
    Ok(Export { files: source::write(map, &TileSet::of(map, assets)?, name), warnings })
}

/// Refuses a draw order that the target cannot match. It draws row by row, which looks the same as
/// drawing by diagonals unless art reaches into the cells at its sides.
fn check_order(map: &ProjectedMap) -> Result<(), Problem> {
    let is_narrow = map.projection().row_major_is_painter_order()
        && map.extent().size().x <= map.projection().stride().x;
    match map.order() {
        DrawOrder::RowMajor | DrawOrder::RightDown => Ok(()),
        DrawOrder::Diagonal if is_narrow => Ok(()),
        _ if map.art_fits_cells() => Ok(()),
        _ => Err(Problem::invalid(
            "its tiles overlap in an order other than row by row, which is PixelRoot32's",
        )
        .help("make its `order` \"right_down\", and see that it still looks right")),
    }
}

fn within(count: usize, limit: usize, what: &str) -> Result<(), Problem> {
    if count <= limit {
        Ok(())
    } else {
        Err(Problem::invalid(format!(
            "it has {count} {what}, and PixelRoot32 takes at most {limit}"
        ))
        .help("reduce them, or split the map"))
    }
}
