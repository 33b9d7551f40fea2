//! The art that a map uses, with flips, colour keys and tints applied, on one image.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::PathBuf;

use glam::{IVec2, UVec2};
use gullin_disk as disk;
use gullin_world::{ImageFile, Problem, UniqueNames};
use image::{RgbaImage, imageops};
use tiled::{Image, TileRenderSize, Tileset};

use super::scene::{Sheet, to_json};
use super::unsupported;

const LONGEST_SIDE: u32 = 16_384;
/// The most pixels in the atlas, which is as many as a texture may have.
const MOST_PIXELS: u64 = 1 << 26;
/// The most pixels in all the images that it is cut from.
const MOST_SOURCE_PIXELS: u64 = 1 << 28;

/// How a tile is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Look {
    /// Whether it is flipped across the diagonal, left to right, and top to bottom, in the order
    /// that those are applied.
    pub(super) flips: [bool; 3],
    pub(super) tint: [u8; 4],
}

pub(super) struct Atlas {
    file: String,
    images: BTreeMap<PathBuf, RgbaImage>,
    /// A name for each tile set and each lone image, by what tells it from the others.
    sources: BTreeMap<String, String>,
    source_names: UniqueNames,
    pieces: BTreeMap<String, RgbaImage>,
    /// How many pixels are in `images`.
    source_pixels: u64,
    /// How many pixels are in `pieces`.
    piece_pixels: u64,
}

/// A part of the atlas.
pub(super) struct Piece {
    pub(super) name: String,
    pub(super) texture: String,
    pub(super) size: IVec2,
}

impl Atlas {
    pub(super) fn new(name: &str) -> Self {
        Self {
            file: name.to_owned(),
            images: BTreeMap::new(),
            sources: BTreeMap::new(),
            source_names: UniqueNames::new('_'),
            pieces: BTreeMap::new(),
            source_pixels: 0,
            piece_pixels: 0,
        }
    }

    pub(super) fn files(&self) -> Vec<PathBuf> {
        self.images.keys().cloned().collect()
    }

    pub(super) fn tile(&mut self, set: &Tileset, id: u32, look: Look) -> Result<Piece, Problem> {
        if set.tile_render_size == TileRenderSize::Grid {
            return Err(unsupported(
                format_args!("tile set `{}`, whose tiles are stretched to the grid", set.name),
                "set its Tile Render Size to Tile Size",
            ));
        }
        let missing = || {
            Problem::invalid(format!("tile set `{}` has no tile {id}", set.name))
                .help("Tiled marks such a tile with a red cross: replace it, or restore its image")
        };
        let tile = set.get_tile(id);
        let image = tile
            .as_ref()
            .and_then(|tile| tile.image.as_ref())
            .or(set.image.as_ref())
            .ok_or_else(missing)?;
        let whole = self.size_of(image)?;
        let [corner, size] =
            match tile.as_ref().filter(|tile| tile.image.is_some()).map(|tile| tile.image_rect) {
                Some(Some(rect)) if rect.width > 0 && rect.height > 0 => {
                    [[rect.x, rect.y], [rect.width, rect.height]]
                        .map(|pair| IVec2::from(pair).as_uvec2())
                }
                Some(_) => [UVec2::ZERO, whole],
                None => cut(set, id, whole).ok_or_else(missing)?,
            };
        if corner.saturating_add(size).cmpgt(whole).any() {
            return Err(missing());
        }
        // Embedded tile sets share a path, and may share a name.
        let source = self.source_name(format!("{:p}", std::ptr::from_ref(set)), &set.name);
        self.piece(format!("{source}-{id}"), image, [corner, size], look)
    }

    pub(super) fn image(&mut self, image: &Image, look: Look) -> Result<Piece, Problem> {
        let (size, stem) =
            (self.size_of(image)?, image.source.file_stem().unwrap_or_default().to_string_lossy());
        let name = self.source_name(format!("{image:?}"), &stem);
        self.piece(name, image, [UVec2::ZERO, size], look)
    }

    fn source_name(&mut self, identity: String, wanted: &str) -> String {
        let wanted = wanted.replace(|letter: char| !letter.is_alphanumeric(), "_");
        self.sources.entry(identity).or_insert_with(|| self.source_names.take(&wanted)).clone()
    }

    fn size_of(&mut self, image: &Image) -> Result<UVec2, Problem> {
        let pixels = match self.images.entry(image.source.clone()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let (name, bytes) =
                    (disk::display(&image.source), disk::read_bytes(&image.source)?);
                let file = ImageFile::open(&name, &bytes)?;
                self.source_pixels += area(file.size());
                if self.source_pixels > MOST_SOURCE_PIXELS {
                    return Err(unsupported(
                        format_args!("images of more than {MOST_SOURCE_PIXELS} pixels in all"),
                        "crop them to the art that the map uses",
                    ));
                }
                place.insert(file.first_frame_as_stored()?)
            }
        };
        Ok(pixels.dimensions().into())
    }

    fn piece(
        &mut self,
        mut name: String,
        image: &Image,
        [corner, size]: [UVec2; 2],
        Look { flips, tint }: Look,
    ) -> Result<Piece, Problem> {
        name.extend(
            ["-d", "-h", "-v"]
                .into_iter()
                .zip(flips)
                .filter(|(_, is_flipped)| *is_flipped)
                .map(|(mark, _)| mark),
        );
        if tint != [u8::MAX; 4] {
            name += &format!("-{:08x}", u32::from_be_bytes(tint));
        }
        if !self.pieces.contains_key(&name) {
            self.piece_pixels += area(size.into());
            if self.piece_pixels > MOST_PIXELS {
                return Err(unsupported(
                    format_args!(
                        "more than {MOST_PIXELS} pixels of art, counting each flip and tint"
                    ),
                    "split the map",
                ));
            }
        }
        let turn = |size: UVec2| if flips[0] { UVec2::new(size.y, size.x) } else { size };
        let (pixels, key, shown) = (
            &self.images[&image.source],
            image.transparent_colour.map(|colour| [colour.red, colour.green, colour.blue, u8::MAX]),
            turn(size),
        );
        self.pieces.entry(name.clone()).or_insert_with(|| {
            RgbaImage::from_fn(shown.x, shown.y, |x, y| {
                let at = UVec2::new(x, y);
                let from =
                    corner + turn(UVec2::select([flips[1], flips[2]].into(), shown - 1 - at, at));
                let texel = pixels[(from.x, from.y)].0;
                if Some(texel) == key { [0; 4] } else { multiply(texel, tint) }.into()
            })
        });
        Ok(Piece { texture: format!("{}#{name}", self.file), name, size: shown.as_ivec2() })
    }

    /// Packs the pieces in rows, from the tallest down. Returns the image and the text of its
    /// sheet.
    pub(super) fn pack(mut self) -> Result<(RgbaImage, String), Problem> {
        if self.pieces.is_empty() {
            self.pieces.insert("blank".to_owned(), RgbaImage::new(1, 1));
        }
        let mut pieces: Vec<_> = self.pieces.iter().collect();
        pieces.sort_by_key(|(_, piece)| std::cmp::Reverse(piece.height()));
        let width = pieces
            .iter()
            .map(|(_, piece)| piece.width())
            .fold(self.piece_pixels.isqrt() as u32, u32::max)
            .next_power_of_two();
        let (mut next, mut height, mut corners) = (UVec2::ZERO, 0, Vec::new());
        for (_, piece) in &pieces {
            if next.x + piece.width() > width {
                next = UVec2::new(0, height);
            }
            corners.push(next);
            (next.x, height) = (next.x + piece.width(), height.max(next.y + piece.height()));
        }
        // A power of two makes every fraction in the sheet exact.
        let height = height.next_power_of_two();
        if width.max(height) > LONGEST_SIDE || area([width, height]) > MOST_PIXELS {
            return Err(unsupported(
                format_args!(
                    "art that needs a {width}x{height} atlas, where the limit is {LONGEST_SIDE} pixels a side and {MOST_PIXELS} in all"
                ),
                "split the map",
            ));
        }
        let (mut image, mut sprites) = (RgbaImage::new(width, height), BTreeMap::new());
        for ((name, piece), corner) in pieces.into_iter().zip(corners) {
            imageops::replace(&mut image, piece, corner.x.into(), corner.y.into());
            let share = |(texels, of): (u32, u32)| f64::from(texels) / f64::from(of);
            sprites.insert(
                name.as_str(),
                [
                    (corner.x, width),
                    (corner.y, height),
                    (piece.width(), width),
                    (piece.height(), height),
                ]
                .map(share),
            );
        }
        let lines = to_json(&Sheet { format_version: 1, sprites })?.replace("],", "],\n");
        Ok((image, lines + "\n"))
    }
}

fn area([width, height]: [u32; 2]) -> u64 {
    u64::from(width) * u64::from(height)
}

/// Multiplies two colours as Tiled does: on the stored bytes, and not in linear light.
pub(super) fn multiply(a: [u8; 4], b: [u8; 4]) -> [u8; 4] {
    std::array::from_fn(|at| ((u32::from(a[at]) * u32::from(b[at]) + 127) / 255) as u8)
}

/// A tile's corner and size. As many fit as Tiled finds room for, and spare pixels are ignored.
fn cut(set: &Tileset, id: u32, image: UVec2) -> Option<[UVec2; 2]> {
    let size = UVec2::new(set.tile_width, set.tile_height);
    let pitch = size.saturating_add(UVec2::splat(set.spacing));
    let columns =
        image.x.saturating_add(set.spacing).checked_sub(set.margin)?.checked_div(pitch.x)?;
    let place = UVec2::new(id.checked_rem(columns)?, id / columns);
    (size.min_element() > 0)
        .then(|| [place.saturating_mul(pitch).saturating_add(UVec2::splat(set.margin)), size])
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLAIN: Look = Look { flips: [false; 3], tint: [u8::MAX; 4] };

    /// An image of 4 by 4 pixels, and the folder that it is in.
    fn small_image() -> (Image, tempfile::TempDir) {
        let folder = tempfile::tempdir().unwrap();
        let source = folder.path().join("a.png");
        RgbaImage::new(4, 4).save(&source).unwrap();
        (Image { source, width: 0, height: 0, transparent_colour: None }, folder)
    }

    #[test]
    fn each_tint_of_an_image_counts_towards_the_limit_but_a_second_use_does_not() {
        let (image, _folder) = small_image();
        let mut atlas = Atlas { piece_pixels: MOST_PIXELS - 16, ..Atlas::new("a") };
        assert!(atlas.image(&image, PLAIN).is_ok() && atlas.image(&image, PLAIN).is_ok());
        let problem = atlas.image(&image, Look { tint: [9; 4], ..PLAIN }).err().unwrap();
        assert!(problem.message().contains("more than 67108864 pixels of art"), "{problem}");
        assert_eq!(atlas.pieces.len(), 1);
    }

    #[test]
    fn an_image_past_the_limit_on_all_images_is_not_decoded() {
        let (image, _folder) = small_image();
        let mut atlas = Atlas { source_pixels: MOST_SOURCE_PIXELS - 15, ..Atlas::new("a") };
        let problem = atlas.image(&image, PLAIN).err().unwrap();
        assert!(problem.message().contains("more than 268435456 pixels in all"), "{problem}");
        assert!(atlas.images.is_empty());
    }

    #[test]
    fn an_atlas_that_could_not_be_a_texture_is_refused() {
        let mut atlas = Atlas::new("a");
        atlas.pieces.insert("wide".to_owned(), RgbaImage::new(9000, 1));
        atlas.pieces.insert("tall".to_owned(), RgbaImage::new(1, 5000));
        let problem = atlas.pack().unwrap_err();
        assert!(problem.message().contains("needs a 16384x8192 atlas"), "{problem}");
    }
}
