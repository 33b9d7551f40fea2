//! Finding the parts of an Aseprite file. After its header come its frames, and each is a list of chunks.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::AsepriteError::{self, Damaged, TooMany, Unknown};
use super::bytes::Bytes;
use super::{
    AsepriteFile, BlendMode, Cel, Depth, Encoding, Frame, Layer, LayerKind, Slice, SliceKey, Tag,
    TileBits, TileSet,
};

const FRAME_SIGNATURE: u16 = 0xf1fa;

// The kinds of chunk that matter to a game.
const OLD_PALETTE: u16 = 0x0004;
const OLD_PALETTE_OF_SIX_BITS: u16 = 0x0011;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const TAGS: u16 = 0x2018;
const PALETTE: u16 = 0x2019;
const SLICE: u16 = 0x2022;
const TILE_SET: u16 = 0x2023;

/// How deep groups of layers may nest.
const DEEPEST_GROUP: usize = 32;

struct Reader<'a> {
    /// The file, with the frames that have been read whole.
    file: AsepriteFile<'a>,
    layers_have_opacity: bool,
    /// The groups that the next layer may be in, from the outermost.
    open_groups: Vec<usize>,
    /// The palette as the chunks so far have left it.
    palette: Arc<[[u8; 4]; 256]>,
    /// A file may hold its palette in the old form too, which has no alpha.
    has_new_palette: bool,
}

impl<'a> AsepriteFile<'a> {
    pub(in crate::assets) fn read(bytes: &'a [u8]) -> Result<Self, AsepriteError> {
        let mut bytes = Bytes(bytes);
        let mut header = Bytes(bytes.take(128)?);
        header.take(6)?;
        let (frame_count, size) = (header.u16()?, header.size()?);
        let (bits, flags, old_milliseconds) = (header.u16()?, header.u32()?, header.u16()?);
        header.take(8)?;
        let depth = match bits {
            32 => Depth::Rgba,
            16 => Depth::Grey,
            8 => Depth::Indexed { transparent: header.u8()? },
            other => return Err(Unknown("the colour depth", other)),
        };
        if frame_count == 0 || size.contains(&0) {
            return Err(Damaged("it has no pixels"));
        }
        let mut reader = Reader {
            file: Self {
                size,
                frames: Vec::new(),
                depth,
                layers: Vec::new(),
                flattens_groups: flags & 2 != 0,
                tile_sets: BTreeMap::new(),
                tags: Vec::new(),
                slices: Vec::new(),
            },
            layers_have_opacity: flags & 1 != 0,
            open_groups: Vec::new(),
            palette: Arc::new([[0, 0, 0, u8::MAX]; 256]),
            has_new_palette: false,
        };
        for _ in 0..frame_count {
            reader.frame(bytes.block()?, old_milliseconds)?;
        }
        Ok(reader.file)
    }
}

impl<'a> Reader<'a> {
    /// `old_milliseconds` is the duration of frames in a file from before each had its own.
    fn frame(&mut self, mut bytes: Bytes<'a>, old_milliseconds: u16) -> Result<(), AsepriteError> {
        if bytes.u16()? != FRAME_SIGNATURE {
            return Err(Damaged("a frame does not start where it should"));
        }
        let (old_count, milliseconds, _, count) =
            (bytes.u16()?, bytes.u16()?, bytes.u16()?, bytes.u32()?);
        let mut cels = BTreeMap::new();
        for _ in 0..if count == 0 { old_count.into() } else { count } {
            let mut chunk = bytes.block()?;
            match chunk.u16()? {
                OLD_PALETTE if !self.has_new_palette => self.old_palette(chunk, |level| level)?,
                OLD_PALETTE_OF_SIX_BITS if !self.has_new_palette => {
                    self.old_palette(chunk, |level| level << 2 | level >> 4)?;
                }
                PALETTE => self.palette(chunk)?,
                LAYER => self.layer(chunk)?,
                CEL => cels.extend(self.cel(chunk)?),
                TAGS => self.tags(chunk)?,
                SLICE => self.slice(chunk)?,
                TILE_SET => self.tile_set(chunk)?,
                _ => {}
            }
        }
        let milliseconds = if milliseconds == 0 { old_milliseconds.max(1) } else { milliseconds };
        self.file.frames.push(Frame { milliseconds, palette: self.palette.clone(), cels });
        Ok(())
    }

    fn palette(&mut self, mut bytes: Bytes<'a>) -> Result<(), AsepriteError> {
        self.has_new_palette = true;
        let (_, first, last) = (bytes.u32()?, bytes.u32()?, bytes.u32()?);
        bytes.take(8)?;
        // A pixel cannot name any later entry.
        for index in first..=last.min(255) {
            let has_name = bytes.u16()? & 1 != 0;
            Arc::make_mut(&mut self.palette)[index as usize] = bytes.array()?;
            if has_name {
                bytes.string()?;
            }
        }
        Ok(())
    }

    fn old_palette(
        &mut self,
        mut bytes: Bytes<'a>,
        widen: fn(u8) -> u8,
    ) -> Result<(), AsepriteError> {
        let mut index = 0;
        for _ in 0..bytes.u16()? {
            index += usize::from(bytes.u8()?);
            let count = usize::from(bytes.u8()?);
            for _ in 0..if count == 0 { 256 } else { count } {
                let [red, green, blue] = bytes.array()?.map(widen);
                if let Some(entry) = Arc::make_mut(&mut self.palette).get_mut(index) {
                    *entry = [red, green, blue, u8::MAX];
                }
                index += 1;
            }
        }
        Ok(())
    }

    fn layer(&mut self, mut bytes: Bytes<'a>) -> Result<(), AsepriteError> {
        let (flags, kind, level) = (bytes.u16()?, bytes.u16()?, usize::from(bytes.u16()?));
        let (_, blend_mode, opacity) = (bytes.size()?, bytes.u16()?, bytes.u8()?);
        bytes.take(3)?;
        bytes.string()?;
        let kind = match kind {
            0 => LayerKind::Image,
            1 => LayerKind::Group,
            2 => LayerKind::Tiles { set: bytes.u32()? },
            other => return Err(Unknown("a layer of kind", other)),
        };
        if level > DEEPEST_GROUP {
            return Err(TooMany(DEEPEST_GROUP as u64, "levels of groups"));
        }
        let layers = &mut self.file.layers;
        self.open_groups.truncate(level);
        let parent = self.open_groups.last().copied();
        if kind == LayerKind::Group {
            self.open_groups.push(layers.len());
        }
        let (is_visible, is_background, is_reference) =
            (flags & 1 != 0, flags & 8 != 0, flags & 64 != 0);
        let has_opacity = self.layers_have_opacity && !is_background;
        layers.push(Layer {
            kind,
            parent,
            is_shown: is_visible
                && !is_reference
                && parent.is_none_or(|parent| layers[parent].is_shown),
            is_background,
            blend_mode: BlendMode::numbered(blend_mode)
                .ok_or(Unknown("the blend mode", blend_mode))?,
            opacity: if has_opacity { opacity } else { u8::MAX },
        });
        Ok(())
    }

    /// Returns a cel with the position of its layer, unless it is a link to nothing.
    fn cel(&self, mut bytes: Bytes<'a>) -> Result<Option<(usize, Cel<'a>)>, AsepriteError> {
        let layer = usize::from(bytes.u16()?);
        if layer >= self.file.layers.len() {
            return Err(Damaged("a cel belongs to no layer"));
        }
        let position = [bytes.i16()?.into(), bytes.i16()?.into()];
        let (opacity, kind, z_index) = (bytes.u8()?, bytes.u16()?, bytes.i16()?);
        bytes.take(5)?;
        let (size, encoding) = match kind {
            0 => (bytes.size()?, Encoding::Raw),
            1 => {
                let frame = self.file.frames.get(usize::from(bytes.u16()?));
                let linked = frame.and_then(|frame| frame.cels.get(&layer));
                let link =
                    |cel: &Cel<'a>| Cel { position, opacity, z_index, is_link: true, ..*cel };
                return Ok(linked.map(|cel| (layer, link(cel))));
            }
            2 => (bytes.size()?, Encoding::Compressed),
            3 => (bytes.size()?, Encoding::Tiles(tile_bits(&mut bytes)?)),
            other => return Err(Unknown("a cel of kind", other)),
        };
        let cel = Cel { position, opacity, z_index, size, data: bytes.0, encoding, is_link: false };
        Ok(Some((layer, cel)))
    }

    fn tags(&mut self, mut bytes: Bytes<'a>) -> Result<(), AsepriteError> {
        let count = bytes.u16()?;
        bytes.take(8)?;
        for _ in 0..count {
            let (first, last) = (bytes.u16()?.into(), bytes.u16()?.into());
            let (direction, passes) = (bytes.u8()?, bytes.u16()?.into());
            bytes.take(10)?;
            // The directions are forward, reverse, ping-pong and ping-pong reverse.
            let (starts_backwards, bounces) =
                (matches!(direction, 1 | 3), matches!(direction, 2 | 3));
            let name = bytes.string()?;
            self.file.tags.push(Tag { name, first, last, starts_backwards, bounces, passes });
        }
        Ok(())
    }

    fn slice(&mut self, mut bytes: Bytes<'a>) -> Result<(), AsepriteError> {
        let (count, flags, _) = (bytes.u32()?, bytes.u32()?, bytes.u32()?);
        let mut slice = Slice { name: bytes.string()?, keys: BTreeMap::new() };
        for _ in 0..count {
            let (frame, bounds) = (bytes.u32()? as usize, bytes.rectangle()?);
            let centre = if flags & 1 != 0 { Some(bytes.rectangle()?) } else { None };
            let pivot = if flags & 2 != 0 { Some(bytes.point()?) } else { None };
            slice.keys.insert(frame, SliceKey { bounds, centre, pivot });
        }
        self.file.slices.push(slice);
        Ok(())
    }

    fn tile_set(&mut self, mut bytes: Bytes<'a>) -> Result<(), AsepriteError> {
        let (id, flags, count, tile_size) =
            (bytes.u32()?, bytes.u32()?, bytes.u32()?, bytes.size()?);
        bytes.take(16)?;
        bytes.string()?;
        let (names_another_file, holds_its_tiles) = (flags & 1 != 0, flags & 2 != 0);
        if names_another_file {
            bytes.take(8)?;
        }
        let mut compressed = None;
        if holds_its_tiles {
            let length = bytes.u32()?;
            compressed = Some(bytes.take(length as usize)?);
        }
        self.file.tile_sets.insert(id, TileSet { count, tile_size, compressed });
        Ok(())
    }
}

fn tile_bits(bytes: &mut Bytes<'_>) -> Result<TileBits, AsepriteError> {
    let bits_per_tile = bytes.u16()?;
    if bits_per_tile != 32 {
        return Err(Unknown("tiles whose number of bits is", bits_per_tile));
    }
    let (id, flip_x, flip_y, flip_diagonal) =
        (bytes.u32()?, bytes.u32()?, bytes.u32()?, bytes.u32()?);
    bytes.take(10)?;
    Ok(TileBits { id, flip_x, flip_y, flip_diagonal })
}
