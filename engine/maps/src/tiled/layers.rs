//! Tile layers and groups, and the slots of the tiles that they use.

use std::collections::BTreeMap;

use glam::{DVec2, IVec2, Vec2};
use gullin_world::Problem;
use gullin_world::components::{MapFlag, MapFrame, MapLayer, MapTile};
use tiled::{Layer, LayerType, TileLayer, Tileset};

use super::atlas::{Look, multiply};
use super::geometry::whole_pixel;
use super::{Importer, MOST_CELLS, tags, unsupported};

/// What a layer has from itself and from the groups around it.
#[derive(Clone)]
pub(super) struct Inherited {
    pub(super) offset: DVec2,
    pub(super) opacity: f32,
    pub(super) tint: [u8; 4],
    pub(super) is_visible: bool,
    pub(super) tag_source: tags::Source,
}

pub(super) struct Slots {
    pub(super) tiles: Vec<MapTile>,
    pub(super) foot_y: Vec<i16>,
    /// The slot of each tile so far, keyed by its tile set's position, its id in that set, and its
    /// look.
    ids: BTreeMap<(usize, u32, Look), u16>,
}

impl Default for Inherited {
    fn default() -> Self {
        Self {
            offset: DVec2::ZERO,
            opacity: 1.0,
            tint: [u8::MAX; 4],
            is_visible: true,
            tag_source: tags::Source::default(),
        }
    }
}

impl Default for Slots {
    fn default() -> Self {
        Self { tiles: vec![MapTile::default()], foot_y: vec![0], ids: BTreeMap::new() }
    }
}

impl Importer {
    pub(super) fn layer(&mut self, layer: Layer<'_>, above: &Inherited) -> Result<(), Problem> {
        let name = &layer.name;
        if layer.blend_mode != "normal" {
            return Err(unsupported(
                format_args!("the blend mode `{}` of layer `{name}`", layer.blend_mode),
                "set it to Normal",
            ));
        }
        if [layer.parallax_x, layer.parallax_y] != [1.0; 2] {
            self.warnings.push(Problem::warning(format!(
                "the parallax of layer `{name}` is left out, so it moves with the map"
            )));
        }
        let own = Inherited {
            offset: above.offset + Vec2::new(layer.offset_x, layer.offset_y).as_dvec2(),
            opacity: above.opacity * layer.opacity.clamp(0.0, 1.0),
            tint: layer.tint_color.map_or(above.tint, |tint| {
                multiply(above.tint, [tint.red, tint.green, tint.blue, tint.alpha])
            }),
            is_visible: above.is_visible && layer.visible,
            tag_source: tags::Source::new(&layer.user_type, &layer.properties)
                .within(&above.tag_source),
        };
        let result = match layer.layer_type() {
            LayerType::Group(group) => {
                return group.layers().try_for_each(|inner| self.layer(inner, &own));
            }
            LayerType::Tiles(tiles) => self.tile_layer(name, &tiles, &own),
            LayerType::Objects(objects) => self.object_layer(&objects, &own),
            LayerType::Image(image) => self.image_layer(name, &image, &own),
        };
        self.margins = [self.margins[0].max(-own.offset), self.margins[1].max(own.offset)];
        result.map_err(|problem| problem.about(format_args!("layer `{name}`")))
    }

    fn tile_layer(
        &mut self,
        name: &str,
        tiles: &TileLayer<'_>,
        own: &Inherited,
    ) -> Result<(), Problem> {
        let (cells, first) = (self.geometry.cells, self.geometry.first);
        let count =
            u64::from(cells.columns()) * u64::from(cells.rows()) * (self.layers.len() as u64 + 1);
        if count > MOST_CELLS {
            return Err(unsupported(
                format_args!("{count} cells, where the limit over all layers is {MOST_CELLS}"),
                "split the map",
            ));
        }
        let mut layer = MapLayer::default();
        for cell in cells.cells().map(|cell| cell.offset(first)) {
            let slot = tiles.get_tile(cell.column, cell.row).map_or(Ok(0), |tile| {
                let look = Look { flips: [tile.flip_d, tile.flip_h, tile.flip_v], tint: own.tint };
                self.slot((tile.tileset_index(), tile.get_tileset()), tile.id(), look, true)
            });
            layer.indices.push(slot.map_err(|problem| problem.about(format_args!("cell {cell}")))?);
        }
        layer.name = self.layer_names.take(if name.is_empty() { "layer" } else { name });
        (layer.z, layer.offset, layer.opacity) =
            (self.z, whole_pixel(own.offset).as_vec2().into(), own.opacity);
        (layer.visible, layer.tags) = (own.is_visible, own.tag_source.tags());
        let flags = flags_among(&layer.tags).into_iter().fold(0, |bits, flag| bits | flag as u8);
        if flags != 0 {
            layer.flags = layer.indices.iter().map(|&id| if id == 0 { 0 } else { flags }).collect();
        }
        self.layers.push(layer);
        Ok(())
    }

    /// Finds or adds a tile's slot. Its animation is imported only if it is `placed` in a cell,
    /// since a frame shows only a tile's own art.
    fn slot(
        &mut self,
        (position, set): (usize, &Tileset),
        id: u32,
        look: Look,
        is_placed: bool,
    ) -> Result<u16, Problem> {
        let slot = match self.slots.ids.get(&(position, id, look)) {
            Some(slot) => *slot,
            None => self.new_slot(set, id, look)?,
        };
        self.slots.ids.insert((position, id, look), slot);
        if let Some(tile) = set
            .get_tile(id)
            .filter(|_| is_placed && self.slots.tiles[usize::from(slot)].frames.is_empty())
        {
            for frame in tile.animation.iter().flatten() {
                // Tiled stops on a frame with no duration.
                let milliseconds = if frame.duration == 0 { u32::MAX } else { frame.duration };
                if self.atlas.tile(set, frame.tile_id, look)?.size
                    != self.atlas.tile(set, id, look)?.size
                {
                    return Err(unsupported(
                        "an animated tile whose frames differ in size",
                        "pad its images to one size",
                    ));
                }
                let tile = self.slot((position, set), frame.tile_id, look, false)?;
                self.slots.tiles[usize::from(slot)].frames.push(MapFrame { tile, milliseconds });
            }
        }
        Ok(slot)
    }

    fn new_slot(&mut self, set: &Tileset, id: u32, look: Look) -> Result<u16, Problem> {
        let too_many = |_| {
            unsupported(format_args!("more than {} different tiles", u16::MAX), "split the map")
        };
        let (slot, piece) = (
            u16::try_from(self.slots.tiles.len()).map_err(too_many)?,
            self.atlas.tile(set, id, look)?,
        );
        let bottom_left = self
            .geometry
            .stand()
            .saturating_add(IVec2::new(set.offset_x, set.offset_y))
            .as_i64vec2();
        let narrow = |pixels: i64| {
            i16::try_from(pixels).map_err(|_| {
                unsupported(
                    format_args!("the drawing offset of tile set `{}`", set.name),
                    "make it smaller",
                )
            })
        };
        let mut tile = MapTile::default();
        tile.offset_x = narrow(bottom_left.x + i64::from(piece.size.x / 2))?;
        (tile.texture, tile.tags) = (piece.texture, tags::Source::of_tile(set, id).tags());
        tile.flags = flags_among(&tile.tags);
        self.slots.tiles.push(tile);
        self.slots.foot_y.push(narrow(i64::from(piece.size.y) - bottom_left.y)?);
        Ok(slot)
    }
}

fn flags_among(tags: &[String]) -> Vec<MapFlag> {
    let sets = |tag: &str, flag: &str| {
        let (name, value) = tag.split_once('=').unwrap_or((tag, "true"));
        name.eq_ignore_ascii_case(flag) && !matches!(value, "" | "0")
    };
    MapFlag::ALL
        .into_iter()
        .filter(|(name, _)| tags.iter().any(|tag| sets(tag, name)))
        .map(|(_, flag)| flag)
        .collect()
}
