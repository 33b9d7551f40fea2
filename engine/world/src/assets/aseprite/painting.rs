//! Flattening the layers of an Aseprite file, as Aseprite does when it exports.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io::Read;

use flate2::bufread::ZlibDecoder;

use super::AsepriteError::{self, Damaged, TooMany};
use super::blending::{multiply, paint};
use super::{AsepriteFile, Cel, Depth, Encoding, Frame, Layer, LayerKind, TileBits};
use crate::limits::MOST_PIXELS;

/// The most pixels in all the cels and groups of a file. They are packed and linked, so a small file
/// could otherwise ask for hours of work.
const MOST_PAINTED: u64 = 1 << 30;

/// A linked cel is kept unpacked if that makes it at most this many times larger.
const MOST_GROWTH_KEPT: usize = 16;

type Pixels = Vec<[u8; 4]>;

struct Painter<'a> {
    file: &'a AsepriteFile<'a>,
    /// How many pixels have been unpacked or painted so far.
    painted: u64,
    /// The bytes of the tile sets that have been unpacked.
    tile_sets: BTreeMap<u32, Vec<u8>>,
    /// The unpacked bytes of linked cels, by the address of their packed bytes.
    linked_cels: BTreeMap<usize, Vec<u8>>,
}

/// The layers that a frame paints, by the flattened group that they are painted in, each with its
/// place in the order of painting.
type Plan = BTreeMap<Option<usize>, BTreeMap<(i64, i16), usize>>;

impl AsepriteFile<'_> {
    /// All of its frames, side by side.
    pub(in crate::assets) fn paint_texture(&self) -> Result<Pixels, AsepriteError> {
        let [width, height] = self.texture_size().map(|side| side as usize);
        let mut texture = vec![[0; 4]; width * height];
        let mut painter = Painter::new(self);
        for (number, frame) in self.frames.iter().enumerate() {
            let [left, top] = self.corner_of(number).map(|edge| edge as usize);
            let pixels = painter.group(frame, &self.plan(frame), None)?;
            for (y, row) in pixels.chunks(self.size[0] as usize).enumerate() {
                texture[(top + y) * width + left..][..row.len()].copy_from_slice(row);
            }
        }
        Ok(texture)
    }

    pub(in crate::assets) fn paint_frame(&self, number: usize) -> Result<Pixels, AsepriteError> {
        let mut painter = Painter::new(self);
        painter.group(&self.frames[number], &self.plan(&self.frames[number]), None)
    }

    fn plan(&self, frame: &Frame<'_>) -> Plan {
        let mut plan = Plan::new();
        let group_of = |layer: usize| self.layers[layer].parent.filter(|_| self.flattens_groups);
        for (&layer, cel) in &frame.cels {
            if !self.layers[layer].is_shown || self.layers[layer].kind == LayerKind::Group {
                continue;
            }
            let place = (layer as i64 + i64::from(cel.z_index), cel.z_index);
            plan.entry(group_of(layer)).or_default().insert(place, layer);
            for group in std::iter::successors(group_of(layer), |&group| group_of(group)) {
                plan.entry(group_of(group)).or_default().insert((group as i64, 0), group);
            }
        }
        plan
    }
}

impl<'a> Painter<'a> {
    fn new(file: &'a AsepriteFile<'a>) -> Self {
        Self { file, painted: 0, tile_sets: BTreeMap::new(), linked_cels: BTreeMap::new() }
    }

    /// Flattens one group of a frame, or with `None` the whole frame.
    fn group(
        &mut self,
        frame: &Frame<'_>,
        plan: &Plan,
        group: Option<usize>,
    ) -> Result<Pixels, AsepriteError> {
        let size = self.file.size;
        let mut canvas = vec![[0; 4]; self.count_pixels(size.map(u64::from))?];
        for &position in plan.get(&group).into_iter().flat_map(BTreeMap::values) {
            let layer = &self.file.layers[position];
            if layer.kind == LayerKind::Group {
                let flattened = self.group(frame, plan, Some(position))?;
                for (under, over) in canvas.iter_mut().zip(flattened) {
                    *under = paint(*under, over, layer.opacity, layer.blend_mode);
                }
                continue;
            }
            let cel = &frame.cels[&position];
            let (width, pixels) = self.cel(frame, layer, cel)?;
            let opacity = multiply(cel.opacity, layer.opacity);
            for (y, row) in (cel.position[1]..).zip(pixels.chunks(width.max(1))) {
                for (x, &over) in (cel.position[0]..).zip(row) {
                    if (0..size[0].into()).contains(&x) && (0..size[1].into()).contains(&y) {
                        let under = &mut canvas[(y * i64::from(size[0]) + x) as usize];
                        *under = paint(*under, over, opacity, layer.blend_mode);
                    }
                }
            }
        }
        Ok(canvas)
    }

    /// A cel's width in pixels, and its pixels.
    fn cel(
        &mut self,
        frame: &Frame<'_>,
        layer: &Layer,
        cel: &Cel<'_>,
    ) -> Result<(usize, Pixels), AsepriteError> {
        let depth = self.file.depth;
        let length = self.count_pixels(cel.size.map(u64::from))? * depth.bytes();
        let (width, bytes) = match cel.encoding {
            Encoding::Raw => (
                cel.size[0] as usize,
                cel.data.get(..length).ok_or(AsepriteError::CutShort)?.to_vec(),
            ),
            Encoding::Compressed => (cel.size[0] as usize, self.unpack_cel(cel, length)?),
            Encoding::Tiles(bits) => self.tiles(layer, cel, bits)?,
        };
        let colour = |pixel: &[u8]| match depth {
            Depth::Rgba => [pixel[0], pixel[1], pixel[2], pixel[3]],
            Depth::Grey => [pixel[0], pixel[0], pixel[0], pixel[1]],
            Depth::Indexed { transparent } if pixel[0] == transparent && !layer.is_background => {
                [0; 4]
            }
            Depth::Indexed { .. } => frame.palette[usize::from(pixel[0])],
        };
        Ok((width, bytes.chunks(depth.bytes()).map(colour).collect()))
    }

    /// Lays out a cel of tiles. Returns its width in pixels, and the bytes of its pixels.
    fn tiles(
        &mut self,
        layer: &Layer,
        cel: &Cel<'_>,
        bits: TileBits,
    ) -> Result<(usize, Vec<u8>), AsepriteError> {
        let LayerKind::Tiles { set: id } = layer.kind else {
            return Err(Damaged("a layer of pixels holds tiles"));
        };
        let set = self.file.tile_sets.get(&id).ok_or(Damaged("a layer has no tile set"))?;
        let pixel_bytes = self.file.depth.bytes();
        let [tile_width, tile_height] = set.tile_size.map(u64::from);
        if !self.tile_sets.contains_key(&id) {
            let length = self.count_pixels([tile_width, tile_height * u64::from(set.count)])?;
            let compressed = set.compressed.ok_or(AsepriteError::ExternalTiles)?;
            self.tile_sets.insert(id, unpack(compressed, length * pixel_bytes)?);
        }
        let [columns, rows] = cel.size.map(u64::from);
        let count = self.count_pixels([columns * tile_width, rows * tile_height])?;
        let tiles = self.unpack_cel(cel, (columns * rows) as usize * 4)?;
        let tiles: &[[u8; 4]] = tiles.as_chunks().0;

        let width = columns * tile_width;
        let clear = match self.file.depth {
            Depth::Indexed { transparent } => transparent,
            Depth::Rgba | Depth::Grey => 0,
        };
        let (art, mut bytes) = (&self.tile_sets[&id], vec![clear; count * pixel_bytes]);
        for (at, pixel) in (0..).zip(bytes.chunks_mut(pixel_bytes)) {
            let (column, row) = (at % width / tile_width, at / width / tile_height);
            let tile = u32::from_le_bytes(tiles[(row * columns + column) as usize]);
            let (mut x, mut y) = (at % width % tile_width, at / width % tile_height);
            if tile & bits.flip_x != 0 {
                x = tile_width - 1 - x;
            }
            if tile & bits.flip_y != 0 {
                y = tile_height - 1 - y;
            }
            if tile & bits.flip_diagonal != 0 {
                (x, y) = (y, x);
            }
            let number = tile & bits.id;
            if number < set.count && x < tile_width && y < tile_height {
                let source = (u64::from(number) * tile_height + y) * tile_width + x;
                pixel.copy_from_slice(&art[source as usize * pixel_bytes..][..pixel_bytes]);
            }
        }
        Ok((width as usize, bytes))
    }

    /// Unpacks exactly `length` bytes of a cel.
    ///
    /// Packed bytes can be padded to any length without adding a pixel, so [`MOST_PAINTED`] alone
    /// would not bound the work of unpacking them again for every link.
    fn unpack_cel(&mut self, cel: &Cel<'_>, length: usize) -> Result<Vec<u8>, AsepriteError> {
        if !cel.is_link || length / MOST_GROWTH_KEPT > cel.data.len() {
            return unpack(cel.data, length);
        }
        Ok(match self.linked_cels.entry(cel.data.as_ptr().addr()) {
            Entry::Occupied(kept) => kept.get().clone(),
            Entry::Vacant(entry) => entry.insert(unpack(cel.data, length)?).clone(),
        })
    }

    /// The number of pixels in an image of this size, provided that the limits allow painting it.
    fn count_pixels(&mut self, [width, height]: [u64; 2]) -> Result<usize, AsepriteError> {
        let count = width.saturating_mul(height);
        if count > MOST_PIXELS {
            return Err(TooMany(MOST_PIXELS, "pixels in one cel or tile set"));
        }
        self.painted += count;
        if self.painted > MOST_PAINTED {
            return Err(TooMany(MOST_PAINTED, "pixels over all its layers and frames"));
        }
        Ok(count as usize)
    }
}

impl Depth {
    fn bytes(self) -> usize {
        match self {
            Self::Rgba => 4,
            Self::Grey => 2,
            Self::Indexed { .. } => 1,
        }
    }
}

/// Unpacks exactly `length` bytes.
fn unpack(compressed: &[u8], length: usize) -> Result<Vec<u8>, AsepriteError> {
    let mut bytes = Vec::new();
    // Asking for one byte more makes the decoder reach its checksum.
    let read = ZlibDecoder::new(compressed).take(length as u64 + 1).read_to_end(&mut bytes);
    if read.is_err() || bytes.len() < length {
        return Err(Damaged("some of its pixels cannot be unpacked"));
    }
    bytes.truncate(length);
    Ok(bytes)
}
