//! Stores each glyph as a distance field, which holds the distance from each texel to the glyph's
//! edge. One field serves every size, outline and shadow. A glyph with colours of its own is also
//! stored as an ordinary image, at each size that it is shown at.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use cosmic_text::SwashCache;
use gullin_frame::{TexelRect, Texture};
use sdf_glyph_renderer::BitmapGlyph;

use crate::layout::GlyphKey;
use crate::raster::{PIXELS_PER_EM, Raster};
use crate::{Font, Glyph};

/// The resolution of a distance field.
pub const TEXELS_PER_EM: f32 = 64.0;

/// How many texels a distance field extends beyond its glyph's edge. This limits the width of an
/// outline and the softness of a shadow.
pub const SPREAD: f32 = 20.0;

/// A glyph is rasterised at this multiple of the field's resolution, to measure the distances.
const FINENESS: usize = (PIXELS_PER_EM / TEXELS_PER_EM) as usize;

const PAGE: [u32; 2] = [1024, 2048];

/// How many distances a font keeps. They take 16 MiB, and are those of some 500 letters.
const MOST_DISTANCES_KEPT: usize = 4 << 20;

/// The fields of a font's first glyphs to be drawn. Each takes milliseconds to compute, and every run
/// of a game has an atlas of its own.
#[derive(Default)]
pub(crate) struct FieldCache(Mutex<(BTreeMap<GlyphKey, Arc<Field>>, usize)>);

/// The distance fields of the glyphs that have been drawn so far, packed into textures.
#[derive(Default)]
pub struct Atlas {
    fonts: Vec<(Arc<Font>, Pictures)>,
    pages: Vec<Page>,
    rasteriser: Option<SwashCache>,
}

/// The pictures of one font's glyphs.
#[derive(Default)]
struct Pictures {
    /// A glyph that draws nothing, such as a space, has `None`.
    fields: BTreeMap<GlyphKey, Option<Picture>>,
    /// The pixels of each glyph that has colours of its own.
    rasters: BTreeMap<GlyphKey, Arc<Raster>>,
    /// Their images, by the number of texels to an em.
    images: BTreeMap<(GlyphKey, u32), Picture>,
}

/// Where a glyph's distance field, or its image, is in the atlas.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Picture {
    /// An index into the atlas's [pages](Atlas::pages).
    pub page: usize,
    /// The texels that contain the glyph. A field extends [`SPREAD`] texels beyond them.
    pub rect: TexelRect,
    /// The offset from the glyph's origin to the top left of `rect`, in texels right and down.
    pub corner: [f32; 2],
    /// How many of its texels there are to an em.
    pub texels_per_em: f32,
}

/// One texture of the atlas. Pictures are packed into it in rows, from the top left.
#[derive(Default)]
struct Page {
    /// Whether it holds images, and not distance fields.
    is_coloured: bool,
    texels: Vec<[u8; 4]>,
    next: [u32; 2],
    /// The page as a texture. It is `None` if the page has changed since the texture was last made.
    texture: Option<Arc<Texture>>,
}

/// One glyph's distance field, stored row by row.
struct Field {
    size: [u32; 2],
    distances: Vec<f32>,
    corner: [f32; 2],
    /// The glyph's pixels, if it has colours of its own.
    colours: Option<Arc<Raster>>,
}

impl Atlas {
    /// Returns a glyph's distance field, and adds it to the atlas if this is its first use.
    pub fn picture(&mut self, font: &Arc<Font>, glyph: &Glyph) -> Option<Picture> {
        let at = self.position_of(font);
        if let Some(known) = self.fonts[at].1.fields.get(&glyph.key) {
            return *known;
        }
        let rasteriser = &mut self.rasteriser;
        let compute = || {
            Field::of(Raster::of(font, glyph.key, rasteriser.get_or_insert_with(SwashCache::new))?)
        };
        let field = font.fields.get_or_compute(glyph.key, compute);
        let picture = field.as_ref().map(|field| self.add_field(field));
        let pictures = &mut self.fonts[at].1;
        pictures.fields.insert(glyph.key, picture);
        pictures.rasters.extend(field.and_then(|field| Some((glyph.key, field.colours.clone()?))));
        picture
    }

    /// Returns the image of a glyph that has colours of its own, such as an emoji, for showing with
    /// this many pixels to an em. Call it after [`picture`](Self::picture).
    pub fn image(
        &mut self,
        font: &Arc<Font>,
        glyph: &Glyph,
        pixels_per_em: f32,
    ) -> Option<Picture> {
        let at = self.position_of(font);
        let raster = self.fonts[at].1.rasters.get(&glyph.key)?.clone();
        // Images are not filtered, so a small one has a texel for each pixel. Large ones come in
        // fewer sizes, so that zooming does not fill the atlas.
        let wanted = (pixels_per_em.round() as u32).clamp(1, PIXELS_PER_EM as u32);
        let texels_per_em = if wanted > 64 { wanted.next_multiple_of(16) } else { wanted };
        if let Some(known) = self.fonts[at].1.images.get(&(glyph.key, texels_per_em)) {
            return Some(*known);
        }
        let image = raster.shrunk_to(texels_per_em);
        if image.size.iter().any(|&side| side > PAGE[0] as usize) {
            return None;
        }
        let (page, rect) = self.add(image.size.map(|side| side as u32), &image.pixels, true);
        let corner = image.corner.map(|offset| offset as f32);
        let picture = Picture { page, rect, corner, texels_per_em: texels_per_em as f32 };
        self.fonts[at].1.images.insert((glyph.key, texels_per_em), picture);
        Some(picture)
    }

    /// Returns the atlas's textures, which hold every picture that has been added so far.
    pub fn pages(&mut self) -> impl Iterator<Item = Arc<Texture>> {
        self.pages.iter_mut().map(|page| {
            let texel = |x, y| page.texels[(y * PAGE[0] + x) as usize];
            let make = || {
                let height = page.texels.len() as u32 / PAGE[0];
                let texture = Texture::from_fn("glyphs", PAGE[0], height, texel);
                Arc::new(if page.is_coloured { texture } else { texture.into_data() })
            };
            page.texture.get_or_insert_with(make).clone()
        })
    }

    fn position_of(&mut self, font: &Arc<Font>) -> usize {
        self.fonts.iter().position(|(own, _)| Arc::ptr_eq(own, font)).unwrap_or_else(|| {
            self.fonts.push((font.clone(), Pictures::default()));
            self.fonts.len() - 1
        })
    }

    fn add_field(&mut self, field: &Field) -> Picture {
        let texels: Vec<_> = field.distances.iter().copied().map(Texture::distance_texel).collect();
        let (page, whole) = self.add(field.size, &texels, false);
        let margin = SPREAD + 1.0;
        let rect = TexelRect {
            x: whole.x + margin,
            y: whole.y + margin,
            width: whole.width - 2.0 * margin,
            height: whole.height - 2.0 * margin,
        };
        Picture { page, rect, corner: field.corner, texels_per_em: TEXELS_PER_EM }
    }

    /// Packs some texels into the last page of their kind, or a new one. Returns where they are.
    fn add(
        &mut self,
        [width, height]: [u32; 2],
        texels: &[[u8; 4]],
        is_coloured: bool,
    ) -> (usize, TexelRect) {
        let place = |page: &Page| {
            let [x, y] = if page.next[0] + width <= PAGE[0] {
                page.next
            } else {
                [0, page.texels.len() as u32 / PAGE[0]]
            };
            (y + height <= PAGE[1]).then_some([x, y])
        };
        let last = self.pages.iter().rposition(|page| page.is_coloured == is_coloured);
        let room = last.and_then(|number| Some((number, place(&self.pages[number])?)));
        let (number, [x, y]) = room.unwrap_or_else(|| {
            self.pages.push(Page { is_coloured, ..Page::default() });
            (self.pages.len() - 1, [0, 0])
        });
        let page = &mut self.pages[number];
        let empty = if is_coloured { [0; 4] } else { [u8::MAX; 4] };
        page.texels.resize(page.texels.len().max(((y + height) * PAGE[0]) as usize), empty);
        for (row, texels) in (y..).zip(texels.chunks(width as usize)) {
            page.texels[(row * PAGE[0] + x) as usize..][..texels.len()].copy_from_slice(texels);
        }
        (page.next, page.texture) = ([x + width, y], None);
        (number, TexelRect { x: x as f32, y: y as f32, width: width as f32, height: height as f32 })
    }
}

impl std::fmt::Debug for Atlas {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Atlas").field("pages", &self.pages.len()).finish_non_exhaustive()
    }
}

impl FieldCache {
    fn get_or_compute(
        &self,
        key: GlyphKey,
        compute: impl FnOnce() -> Option<Field>,
    ) -> Option<Arc<Field>> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = lock().0.get(&key) {
            return Some(known.clone());
        }
        let field = Arc::new(compute()?);
        let (fields, distances_kept) = &mut *lock();
        if *distances_kept < MOST_DISTANCES_KEPT && fields.insert(key, field.clone()).is_none() {
            // A pixel takes as much room as a distance.
            let pixels = field.colours.as_ref().map_or(0, |raster| raster.pixels.len());
            *distances_kept += field.distances.len() + pixels;
        }
        Some(field)
    }
}

impl Field {
    /// Computes a glyph's field. It is `None` if the glyph is larger than a page.
    fn of(raster: Raster) -> Option<Self> {
        let [width, height] = raster.size;
        let alpha: Vec<_> = raster.pixels.iter().map(|pixel| pixel[3]).collect();
        // One texel more than the spread, for filtering.
        let margin = (SPREAD as usize + 1) * FINENESS;
        let size = [width, height].map(|side| (side + 2 * margin).div_ceil(FINENESS));
        if size.iter().any(|&side| side > PAGE[0] as usize) {
            return None;
        }
        let (fine, last) = (
            BitmapGlyph::from_unbuffered(&alpha, width, height, margin)
                .ok()?
                .render_sdf(2 * margin),
            [width, height].map(|side| side + 2 * margin - 1),
        );
        let distance = |at: usize| {
            let sample = |n: usize| {
                fine[(at / size[0] * FINENESS + n / FINENESS).min(last[1]) * (last[0] + 1)
                    + (at % size[0] * FINENESS + n % FINENESS).min(last[0])]
            };
            ((0..FINENESS * FINENESS).map(sample).sum::<f64>() * (2 * margin) as f64
                / FINENESS.pow(3) as f64) as f32
        };
        Some(Self {
            size: size.map(|side| side as u32),
            distances: (0..size[0] * size[1]).map(distance).collect(),
            corner: raster.corner.map(|offset| offset as f32 / FINENESS as f32),
            colours: raster.is_coloured.then(|| Arc::new(raster)),
        })
    }
}
