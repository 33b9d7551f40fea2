//! From a flat map to a grid and a volume that look the same.

use gullin_grid::{Block, Content};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::change::Transaction;
use super::target::{within_height, within_limit};
use crate::components::Tilemap;
use crate::json::{Node, Object, to_json};
use crate::{EntityId, Problem, World};

/// Replaces an entity's `sindri.tilemap`. Each sprite becomes the tile of the same name.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Convert {
    /// The map's id. It may be left out if the scene has only one grid.
    pub map: Option<String>,
    /// The asset id of a tile set with those tiles, such as [`World::tile_set_for`] writes.
    pub tileset: String,
    /// The level of the map's tiles. Art that overhangs does not say, so then it must be given.
    pub level: Option<u32>,
    /// The tile for every level beneath them, from 0.
    pub fill: Option<String>,
}

impl Convert {
    /// The edit that converts a map to level 0.
    pub fn new(map: &str, tileset: &str) -> Self {
        Self { map: Some(map.to_owned()), tileset: tileset.to_owned(), level: None, fill: None }
    }
}

impl World {
    /// The text of a tile set with a tile for each sprite of an entity's flat map.
    pub fn tile_set_for(&self, entity: EntityId) -> Option<String> {
        let map = self.get::<Tilemap>(entity)?;
        let size = map.space().cell_size() + glam::DVec2::Y * map.overhang();
        let tile = |name: &String| {
            let mut top = json!({ "sprite": format!("{}#{name}", map.texture), "size": to_json(&size.as_vec2()) });
            if map.overhang() > 0.0 {
                top["offset"] = to_json(&[0.0, -map.overhang() as f32 / 2.0]);
            }
            (name.clone(), json!({ "faces": { "top": top } }))
        };
        let tiles: Object = map.palette.iter().map(tile).collect();
        Some(Node::from(&json!({ "format_version": 1, "tiles": tiles })).to_text())
    }
}

impl Transaction {
    pub(super) fn convert(&mut self, convert: &Convert) -> Result<(), Problem> {
        let entity = self.grid(convert.map.as_deref())?;
        let refuse =
            |cause: &str, help: &str| Err(self.about(entity, Problem::invalid(cause)).help(help));
        let has = |key| self.world.field(entity, key).is_ok();
        let map = match self.world.get::<Tilemap>(entity) {
            None => {
                return refuse(
                    "it has no working `sindri.tilemap`",
                    "name the entity that has the flat map",
                );
            }
            Some(_) if has("sindri.tile_grid") || has("sindri.tile_volume") => {
                return refuse(
                    "it already has a grid or a volume, which would be lost",
                    "remove that first",
                );
            }
            Some(map) if map.tint != [1.0; 4] => {
                return refuse(
                    "its map is tinted, and a volume has no tint",
                    "put the colour in the art",
                );
            }
            Some(map) if map.overhang() > 0.0 && convert.level.is_none() => {
                return refuse(
                    "its art overhangs, which does not say how high the ground is",
                    "give a `level`, and a `fill` if that is above 0",
                );
            }
            Some(_) if convert.level > Some(0) && convert.fill.is_none() => {
                return refuse("nothing would hold its tiles up", "give a `fill`");
            }
            Some(map) => map.clone(),
        };
        let level = convert.level.unwrap_or(0);
        within_limit(map.occupied().saturating_mul(within_height(level)? + 1))?;

        // Levels take no room on the plane, so that the picture stays as it was.
        let grid = json!({
            "columns": map.bounds().columns(),
            "rows": map.bounds().rows(),
            "projection": map.space().projection(),
            "cell_size": to_json(&map.space().cell_size().as_vec2()),
            "level_step": [0, 0],
        });
        let mut volume = json!({ "tileset": convert.tileset });
        if map.layer != 0 {
            volume["layer"] = map.layer.into();
        }
        let id = self.world.saved_id(entity);
        let steps: [(_, Option<Value>); 3] = [
            ("sindri.tile_grid", Some(grid)),
            ("sindri.tile_volume", Some(volume)),
            ("sindri.tilemap", None),
        ];
        steps.into_iter().try_for_each(|(key, payload)| self.set(&id, key, payload))?;

        let (volume, mut plan) = (self.volume(entity)?, Vec::new());
        let fill =
            convert.fill.as_ref().map(|name| volume.tile(name).map(Content::from)).transpose()?;
        for (cell, tile) in map.bounds().cells().filter_map(|cell| Some((cell, map.tile(cell)?))) {
            plan.extend((0..level as i32).map(|below| (Block::new(cell, below), fill.clone())));
            plan.push((
                Block::new(cell, level as i32),
                Some(volume.tile(&map.palette[tile as usize])?.into()),
            ));
        }
        self.set_blocks(entity, plan)
    }
}
