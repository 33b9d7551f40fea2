//! Aseprite's own files, as a texture with a sheet.
//!
//! `reading` finds the parts of a file without unpacking any pixels, `painting` flattens a frame's
//! layers as Aseprite does, and `naming` makes sprites and clips of its frames, slices and tags.

mod blending;
mod bytes;
mod naming;
mod painting;
mod reading;

use std::collections::BTreeMap;
use std::sync::Arc;

use blending::BlendMode;

use crate::Problem;

/// Frames are put side by side until a row would be wider than this, which every browser can draw.
const WIDEST_ROW: u32 = 8192;

pub(super) fn has_signature(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

/// An Aseprite file whose pixels are still packed.
#[derive(Debug)]
pub(super) struct AsepriteFile<'a> {
    /// The width and the height of one frame.
    pub(super) size: [u32; 2],
    /// There is at least one.
    pub(super) frames: Vec<Frame<'a>>,
    depth: Depth,
    /// From the bottom up. A group comes before the layers in it.
    layers: Vec<Layer>,
    /// Whether a group is flattened first, and then blended with its own mode and opacity.
    flattens_groups: bool,
    tile_sets: BTreeMap<u32, TileSet<'a>>,
    tags: Vec<Tag>,
    slices: Vec<Slice>,
}

/// How a pixel is stored.
#[derive(Clone, Copy, Debug)]
enum Depth {
    Rgba,
    Grey,
    Indexed { transparent: u8 },
}

#[derive(Debug)]
pub(super) struct Frame<'a> {
    milliseconds: u16,
    palette: Arc<[[u8; 4]; 256]>,
    /// The cels, by the position of their layer.
    cels: BTreeMap<usize, Cel<'a>>,
}

#[derive(Debug)]
struct Layer {
    kind: LayerKind,
    /// The position of the group that it is in.
    parent: Option<usize>,
    /// False if it or a group around it is hidden, or if it is a reference layer.
    is_shown: bool,
    is_background: bool,
    blend_mode: BlendMode,
    opacity: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum LayerKind {
    Image,
    Group,
    Tiles { set: u32 },
}

/// What one layer holds in one frame.
#[derive(Clone, Copy, Debug)]
struct Cel<'a> {
    position: [i64; 2],
    opacity: u8,
    /// How many layers up it is moved in this frame.
    z_index: i16,
    /// Its width and height, in pixels or else in tiles.
    size: [u32; 2],
    data: &'a [u8],
    encoding: Encoding,
    /// Whether its `data` is that of a cel in an earlier frame.
    is_link: bool,
}

#[derive(Clone, Copy, Debug)]
enum Encoding {
    Raw,
    Compressed,
    Tiles(TileBits),
}

/// Which bits of a tile in a cel say what.
#[derive(Clone, Copy, Debug)]
struct TileBits {
    id: u32,
    flip_x: u32,
    flip_y: u32,
    flip_diagonal: u32,
}

#[derive(Debug)]
struct TileSet<'a> {
    count: u32,
    tile_size: [u32; 2],
    /// The tiles, one above the other. It is `None` if they are kept in another file.
    compressed: Option<&'a [u8]>,
}

#[derive(Debug)]
struct Tag {
    name: String,
    first: usize,
    last: usize,
    starts_backwards: bool,
    bounces: bool,
    /// How many times it goes through its frames. 0 is for ever.
    passes: usize,
}

#[derive(Debug)]
struct Slice {
    name: String,
    /// Its shape from each of these frames on.
    keys: BTreeMap<usize, SliceKey>,
}

#[derive(Clone, Copy, Debug)]
struct SliceKey {
    /// Its left, top, width and height on the canvas.
    bounds: [i64; 4],
    /// The middle part of a nine-slice, from the corner of `bounds`.
    centre: Option<[i64; 4]>,
    /// A point, from the corner of `bounds`.
    pivot: Option<[i64; 2]>,
}

/// Why an Aseprite file cannot be used.
#[derive(Debug, thiserror::Error)]
pub(super) enum AsepriteError {
    #[error("it ends too soon")]
    CutShort,
    #[error("{0}")]
    Damaged(&'static str),
    #[error("it has {0} {1}, which Gullin does not know")]
    Unknown(&'static str, u16),
    #[error("a tile set of its is kept in another file")]
    ExternalTiles,
    #[error("it has more than {0} {1}")]
    TooMany(u64, &'static str),
}

impl AsepriteError {
    pub(super) fn problem(&self, name: &str) -> Problem {
        let help = match self {
            Self::CutShort | Self::Damaged(_) => "open it in Aseprite, and save it again",
            Self::Unknown(..) | Self::ExternalTiles => "export it as a PNG",
            Self::TooMany(..) => "simplify it, or split it into several files",
        };
        Problem::invalid(format!("{name} is not a readable Aseprite file: {self}")).help(help)
    }
}

impl AsepriteFile<'_> {
    /// The width and the height of the texture that holds all of its frames.
    pub(super) fn texture_size(&self) -> [u32; 2] {
        let columns = self.columns();
        [columns * self.size[0], (self.frames.len() as u32).div_ceil(columns) * self.size[1]]
    }

    fn columns(&self) -> u32 {
        (WIDEST_ROW / self.size[0]).clamp(1, self.frames.len() as u32)
    }

    /// Where a frame's top left corner is in the texture.
    fn corner_of(&self, frame: usize) -> [u32; 2] {
        let (frame, columns) = (frame as u32, self.columns());
        [frame % columns * self.size[0], frame / columns * self.size[1]]
    }
}
