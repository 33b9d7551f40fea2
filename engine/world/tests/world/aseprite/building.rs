//! Aseprite files, made to order.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

pub(super) type Chunk = Vec<u8>;

// The flags of a layer.
pub(super) const VISIBLE: u16 = 1;
pub(super) const BACKGROUND: u16 = 8;
pub(super) const REFERENCE: u16 = 64;

#[derive(Clone)]
pub(super) struct File {
    pub(super) size: [u16; 2],
    /// The bits in a pixel.
    pub(super) depth: u16,
    /// 1 gives layers opacity, and 2 flattens groups.
    pub(super) flags: u32,
    pub(super) transparent_index: u8,
    /// Each frame's milliseconds and chunks.
    pub(super) frames: Vec<(u16, Vec<Chunk>)>,
}

impl File {
    /// One frame, in RGBA.
    pub(super) fn new(size: [u16; 2], chunks: Vec<Chunk>) -> Self {
        Self { size, depth: 32, flags: 1, transparent_index: 0, frames: vec![(100, chunks)] }
    }

    pub(super) fn bytes(&self) -> Vec<u8> {
        let mut bytes =
            words(&[0xa5e0, self.frames.len() as u16, self.size[0], self.size[1], self.depth]);
        bytes.extend(self.flags.to_le_bytes());
        bytes.resize(124, 0);
        bytes[24] = self.transparent_index;
        for (milliseconds, chunks) in &self.frames {
            let header = words(&[0xf1fa, chunks.len() as u16, *milliseconds, 0, 0, 0]);
            bytes.extend(block(&[header, chunks.concat()]));
        }
        block(&[bytes])
    }
}

#[derive(Clone, Copy)]
pub(super) struct Layer {
    pub(super) flags: u16,
    /// 0 holds pixels, 1 is a group, and 2 holds tiles.
    pub(super) kind: u16,
    pub(super) level: u16,
    pub(super) blend_mode: u16,
    pub(super) opacity: u8,
}

pub(super) const LAYER: Layer =
    Layer { flags: VISIBLE, kind: 0, level: 0, blend_mode: 0, opacity: 255 };

impl Layer {
    pub(super) fn chunk(self) -> Chunk {
        let Self { flags, kind, level, blend_mode, opacity } = self;
        let fields = words(&[0x2004, flags, kind, level, 0, 0, blend_mode, opacity.into(), 0]);
        block(&[fields, string("Layer"), longs(&[0])])
    }
}

#[derive(Clone, Copy)]
pub(super) struct Cel {
    pub(super) layer: u16,
    pub(super) position: [i16; 2],
    pub(super) opacity: u8,
    pub(super) z_index: i16,
}

pub(super) fn on(layer: u16) -> Cel {
    Cel { layer, position: [0; 2], opacity: 255, z_index: 0 }
}

impl Cel {
    pub(super) fn compressed(self, size: [u16; 2], pixels: &[u8]) -> Chunk {
        self.chunk(2, &[words(&size), compress(pixels)])
    }

    /// One compressed pixel, after a number of empty blocks.
    pub(super) fn padded(self, pixel: [u8; 4], empty_blocks: usize) -> Chunk {
        let stream = compress(&pixel);
        let (header, rest) = stream.split_at(2);
        let padding = [0, 0, 0, 0xff, 0xff].repeat(empty_blocks);
        self.chunk(2, &[words(&[1, 1]), header.to_vec(), padding, rest.to_vec()])
    }

    /// One row of pixels, not compressed.
    pub(super) fn row(self, pixels: &[[u8; 4]]) -> Chunk {
        self.chunk(0, &[words(&[pixels.len() as u16, 1]), pixels.concat()])
    }

    pub(super) fn linked_to(self, frame: u16) -> Chunk {
        self.chunk(1, &[words(&[frame])])
    }

    /// One row of tiles. The three highest bits flip a tile in X, in Y and diagonally.
    pub(super) fn tiles(self, tiles: &[i32]) -> Chunk {
        let masks = longs(&[0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29]);
        self.chunk(
            3,
            &[words(&[tiles.len() as u16, 1, 32]), masks, vec![0; 10], compress(&longs(tiles))],
        )
    }

    fn chunk(self, kind: u16, content: &[Vec<u8>]) -> Chunk {
        let place = words(&[0x2005, self.layer, self.position[0] as u16, self.position[1] as u16]);
        block(&[
            place,
            vec![self.opacity],
            words(&[kind, self.z_index as u16]),
            vec![0; 5],
            content.concat(),
        ])
    }
}

pub(super) fn palette(colours: &[[u8; 4]]) -> Chunk {
    let count = colours.len() as i32;
    let entries = colours.iter().flat_map(|colour| [&[0, 0], &colour[..]].concat()).collect();
    block(&[words(&[0x2019]), longs(&[count, 0, count - 1, 0, 0]), entries])
}

/// Tiles of 2 by 2 pixels.
pub(super) fn tile_set(tiles: &[[[u8; 4]; 4]]) -> Chunk {
    let pixels = compress(tiles.as_flattened().as_flattened());
    let header =
        [words(&[0x2023]), longs(&[0, 2, tiles.len() as i32]), words(&[2, 2]), vec![0; 16]];
    block(&[header.concat(), string("Tiles"), longs(&[pixels.len() as i32]), pixels])
}

/// Each tag's name, its first and last frame, its direction, and how often it repeats.
pub(super) fn tags(tags: &[(&str, [u16; 2], u8, u16)]) -> Chunk {
    let mut parts = vec![words(&[0x2018, tags.len() as u16]), vec![0; 8]];
    for &(name, frames, direction, repeat) in tags {
        parts.extend([
            words(&frames),
            vec![direction],
            words(&[repeat]),
            vec![0; 10],
            string(name),
        ]);
    }
    block(&parts)
}

/// Each key is a frame and the bounds, and then a centre if `flags` has 1, and a pivot if it has 2.
pub(super) fn slice(name: &str, flags: i32, keys: &[&[i32]]) -> Chunk {
    block(&[
        words(&[0x2022]),
        longs(&[keys.len() as i32, flags, 0]),
        string(name),
        longs(&keys.concat()),
    ])
}

fn block(parts: &[Vec<u8>]) -> Vec<u8> {
    let content = parts.concat();
    [longs(&[content.len() as i32 + 4]), content].concat()
}

fn words(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn longs(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [words(&[text.len() as u16]), text.into()].concat()
}

fn compress(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
