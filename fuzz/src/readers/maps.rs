//! Tiled's maps, tile sets and templates, in XML or in JSON.

use std::fs;

use gullin_world::{Sheet, SourceFile};

use super::write;
use crate::playing::show;
use crate::samples;

/// Imports a map, whose sheet must then open.
pub(crate) fn map(bytes: &[u8]) -> bool {
    import_with("orthogonal.tmx", bytes)
}

/// Imports a map that uses this tile set.
pub(crate) fn tile_set(bytes: &[u8]) -> bool {
    import_with("things.tsx", bytes)
}

/// Imports a map that uses this template.
pub(crate) fn template(bytes: &[u8]) -> bool {
    import_with("crate.tx", bytes)
}

/// Imports the sample map, with other content in one of its files.
fn import_with(replaced: &str, bytes: &[u8]) -> bool {
    let copy = |folder: &str, name: &str| {
        let sample = || fs::read(samples::path(folder).join(name)).expect("the sample is there");
        write(name, if name == replaced { bytes.to_vec() } else { sample() })
    };
    for name in ["card.png", "tiles.png"] {
        copy("scenarios/lab/assets/textures", name);
    }
    let [map, ..] =
        ["orthogonal.tmx", "things.tsx", "crate.tx"].map(|name| copy("fuzz/seeds", name));
    let Ok(import) = gullin_maps::import_tiled(&map, "atlas.png").map_err(show) else {
        return false;
    };
    import.warnings.iter().take(3).for_each(show);
    Sheet::parse(SourceFile::new("atlas.sheet", import.sheet)).expect("what was imported opens");
    true
}
