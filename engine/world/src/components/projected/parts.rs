//! A projected map's tiles and layers, as a scene writes them.

use gullin_grid::ProjectionSpec;

use super::ProjectedMap;
use crate::components::prelude::*;

/// One slot of a map's tile set.
#[fields]
#[non_exhaustive]
pub struct MapTile {
    /// The tile's art. Slot 0 has none.
    #[field(asset = Texture)]
    pub texture: String,
    /// How many pixels to the right of the anchor the middle of its art is.
    pub offset_x: i16,
    /// The behaviours of every cell that holds it.
    pub flags: Vec<MapFlag>,
    /// Words that say what it is, in the game's own terms.
    pub tags: Vec<String>,
    /// The art that it shows in turn, in place of its own.
    pub frames: Vec<MapFrame>,
}

/// One frame of an animated tile.
#[fields]
#[derive(Copy, PartialEq, Eq)]
pub struct MapFrame {
    /// The id of the tile whose own art this frame shows.
    #[field(required)]
    pub tile: u16,
    /// How long the frame shows.
    #[field(required)]
    pub milliseconds: u32,
}

/// A behaviour of a cell, with the bit that stands for it. Only scripts act on them.
#[choices]
#[expect(missing_docs, reason = "the names say it all")]
pub enum MapFlag {
    Solid = 1,
    Sensor = 2,
    Damage = 4,
    Collectible = 8,
    OneWay = 16,
    Trigger = 32,
}

/// One tile id, and perhaps some flags, for each cell of a map.
#[fields]
#[non_exhaustive]
pub struct MapLayer {
    /// What scripts call the layer.
    pub name: String,
    /// The id of each cell's tile, row by row. 0 is no tile.
    pub indices: Vec<u16>,
    /// The bits of each cell's own flags, row by row, or an empty list.
    #[field(min = 0, max = 63, must = "each be from 0 to 63")]
    pub flags: Vec<u8>,
    /// What is added to the map's Z for this layer.
    pub z: f32,
    /// How many pixels right and down the layer is shifted.
    pub offset: [f32; 2],
    /// How opaque the layer is.
    #[field(default = 1.0, min = 0, max = 1)]
    pub opacity: f32,
    /// Whether the layer is drawn.
    #[field(default = true)]
    pub visible: bool,
    /// Tags that each of its tiles has, beside its own.
    pub tags: Vec<String>,
    /// A projection of the layer's own, which is refused: all layers share the map's.
    #[field(unsupported)]
    #[serde(skip_serializing)]
    pub(super) projection: Option<ProjectionSpec>,
}

impl MapFlag {
    /// Every flag, with its name.
    pub const ALL: [(&str, Self); 6] = [
        ("solid", Self::Solid),
        ("sensor", Self::Sensor),
        ("damage", Self::Damage),
        ("collectible", Self::Collectible),
        ("one_way", Self::OneWay),
        ("trigger", Self::Trigger),
    ];
}

impl ProjectedMap {
    pub(super) fn check_parts(&self, binder: &mut Binder<'_>) {
        let cells = u64::from(self.columns) * u64::from(self.rows);
        for (at, layer) in self.layers.iter().enumerate() {
            let is_first = self.layers[..at].iter().all(|earlier| earlier.name != layer.name);
            let at = &at.to_string();
            binder.require(
                is_first && !layer.name.is_empty(),
                &["layers", at, "name"],
                "be given, and differ from the others",
            );

            let flags = Some(("flags", layer.flags.len())).filter(|_| !layer.flags.is_empty());
            for (field, given) in [("indices", layer.indices.len())].into_iter().chain(flags) {
                let rule = format_args!(
                    "have {} × {} = {cells} entries, not {given}",
                    self.columns, self.rows
                );
                binder.require(given as u64 == cells, &["layers", at, field], rule);
            }
        }
        for (id, tile) in self.tiles.iter().enumerate().skip(1) {
            let is_sound = |frame: &MapFrame| {
                frame.milliseconds > 0 && (1..self.tiles.len()).contains(&frame.tile.into())
            };
            let rule = "each name one of the map's tiles, for at least a millisecond";
            binder.require(
                tile.frames.iter().all(is_sound),
                &["tiles", &id.to_string(), "frames"],
                rule,
            );
        }
    }
}
