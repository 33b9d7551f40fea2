//! A projected map's tiles and layers, as a scene writes them.

use gullin_grid::ProjectionSpec;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Binder, ProjectedMap};

/// One slot of a map's tile set.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct MapTile {
    /// Its art. Slot 0 has none.
    pub texture: String,
    /// How far right of the anchor the middle of its art is.
    pub offset_x: i16,
    /// What every cell that holds it does.
    pub flags: Vec<MapFlag>,
    /// What it is, in its game's own words.
    pub tags: Vec<String>,
    /// The art that it shows in turn, in place of its own.
    pub frames: Vec<MapFrame>,
}

/// One frame of an animated tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct MapFrame {
    /// The tile whose own art it shows.
    pub tile: u16,
    /// For how long.
    pub milliseconds: u32,
}

/// A behaviour of a cell, with the bit that stands for it. Only scripts act on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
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
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct MapLayer {
    /// What scripts call it.
    pub name: String,
    /// Row by row. 0 is no tile.
    pub indices: Vec<u16>,
    /// The bits of each cell's own flags, or nothing.
    pub flags: Vec<u8>,
    /// Added to the map's Z.
    pub z: f32,
    /// Pixels right and down.
    pub offset: [f32; 2],
    /// From 0 to 1.
    pub opacity: f32,
    /// Whether it is drawn.
    pub visible: bool,
    /// Those that each of its tiles has, beside its own.
    pub tags: Vec<String>,
    /// Read only so that it can be refused by name.
    #[serde(skip_serializing)]
    pub(super) projection: Option<ProjectionSpec>,
}

impl Default for MapLayer {
    fn default() -> Self {
        let (name, indices, flags, tags, projection) = Default::default();
        Self {
            name,
            indices,
            flags,
            z: 0.0,
            offset: [0.0; 2],
            opacity: 1.0,
            visible: true,
            tags,
            projection,
        }
    }
}

impl MapFlag {
    /// Each, by its name.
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
            let is_first = self.layers[..at].iter().all(|it| it.name != layer.name);
            let at = &at.to_string();
            binder.require(
                is_first && !layer.name.is_empty(),
                &["layers", at, "name"],
                "be given, and differ from the others",
            );
            binder.require(
                (0.0..=1.0).contains(&layer.opacity),
                &["layers", at, "opacity"],
                "be from 0 to 1",
            );
            binder.require(
                layer.flags.iter().all(|&it| it < 64),
                &["layers", at, "flags"],
                "each be from 0 to 63",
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
            let is_sound = |it: &MapFrame| {
                it.milliseconds > 0 && (1..self.tiles.len()).contains(&it.tile.into())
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
