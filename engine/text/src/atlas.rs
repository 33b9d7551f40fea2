//! Stores each glyph as a distance field, which holds the distance from each texel to the glyph's
//! edge. One field serves every size, outline and shadow.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use cosmic_text::{CacheKey, CacheKeyFlags, SwashCache, SwashContent};
use gullin_frame::{TexelRect, Texture};
use sdf_glyph_renderer::BitmapGlyph;

use crate::layout::Form;
use crate::{Font, Glyph};

/// The resolution of a distance field.
pub const TEXELS_PER_EM: f32 = 64.0;

/// How many texels a distance field extends beyond its glyph's edge. This limits the width of an
/// outline and the softness of a shadow.
pub const SPREAD: f32 = 20.0;

/// A glyph is rasterised at this multiple of the field's resolution, to measure the distances.
const FINENESS: usize = 3;

const PAGE: [u32; 2] = [1024, 2048];

/// How many distances a font keeps. They take 16 MiB, and are those of some 500 letters.
const MOST_DISTANCES_KEPT: usize = 4 << 20;

/// The fields of a font's first glyphs to be drawn. Each takes milliseconds to compute, and every run
/// of a game has an atlas of its own.
#[derive(Default)]
pub(crate) struct FieldCache(Mutex<(BTreeMap<Form, Arc<Field>>, usize)>);

/// The distance fields of the glyphs that have been drawn so far, packed into textures.
#[derive(Default)]
pub struct Atlas {
    fonts: Vec<(Arc<Font>, Pictures)>,
    pages: Vec<Page>,
    rasteriser: Option<SwashCache>,
}

/// The picture of each glyph of one font. A glyph that draws nothing, such as a space, has `None`.
type Pictures = BTreeMap<Form, Option<Picture>>;

/// Where a glyph's distance field is in the atlas.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Picture {
    /// An index into the atlas's [pages](Atlas::pages).
    pub page: usize,
    /// The texels that contain the glyph. The field extends [`SPREAD`] texels beyond them.
    pub rect: TexelRect,
    /// The offset from the glyph's origin to the top left of `rect`, in texels right and down.
    pub corner: [f32; 2],
}

/// One texture of the atlas. Pictures are packed into it in rows, from the top left.
#[derive(Default)]
struct Page {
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
}

impl Atlas {
    /// Returns a glyph's picture, and adds it to the atlas if this is its first use.
    pub fn picture(&mut self, font: &Arc<Font>, glyph: &Glyph) -> Option<Picture> {
        let at =
            self.fonts.iter().position(|(own, _)| Arc::ptr_eq(own, font)).unwrap_or_else(|| {
                self.fonts.push((font.clone(), BTreeMap::new()));
                self.fonts.len() - 1
            });
        if let Some(known) = self.fonts[at].1.get(&glyph.form) {
            return *known;
        }
        let rasteriser = &mut self.rasteriser;
        let compute =
            || Field::of(font, glyph.form, rasteriser.get_or_insert_with(SwashCache::new));
        let picture = font.fields.get_or_compute(glyph.form, compute).map(|field| self.add(&field));
        self.fonts[at].1.insert(glyph.form, picture);
        picture
    }

    /// Returns the atlas's textures, which hold every picture that has been added so far.
    pub fn pages(&mut self) -> impl Iterator<Item = Arc<Texture>> {
        self.pages.iter_mut().map(|page| {
            let texel = |x, y| page.texels[(y * PAGE[0] + x) as usize];
            let make = || {
                Arc::new(
                    Texture::from_fn("glyphs", PAGE[0], page.texels.len() as u32 / PAGE[0], texel)
                        .into_data(),
                )
            };
            page.texture.get_or_insert_with(make).clone()
        })
    }

    fn add(&mut self, field: &Field) -> Picture {
        let [width, height] = field.size;
        let place = |page: &Page| {
            let [x, y] = if page.next[0] + width <= PAGE[0] {
                page.next
            } else {
                [0, page.texels.len() as u32 / PAGE[0]]
            };
            (y + height <= PAGE[1]).then_some([x, y])
        };
        let [x, y] = self
            .pages
            .last()
            .and_then(place)
            .unwrap_or_else(|| self.pages.push_mut(Page::default()).next);
        let number = self.pages.len() - 1;
        let page = &mut self.pages[number];
        page.texels.resize(page.texels.len().max(((y + height) * PAGE[0]) as usize), [u8::MAX; 4]);
        for (row, distances) in (y..).zip(field.distances.chunks(width as usize)) {
            let texels = &mut page.texels[(row * PAGE[0] + x) as usize..];
            for (texel, distance) in texels.iter_mut().zip(distances) {
                *texel = Texture::distance_texel(*distance);
            }
        }
        (page.next, page.texture) = ([x + width, y], None);
        let margin = SPREAD + 1.0;
        let rect = TexelRect {
            x: x as f32 + margin,
            y: y as f32 + margin,
            width: width as f32 - 2.0 * margin,
            height: height as f32 - 2.0 * margin,
        };
        Picture { page: number, rect, corner: field.corner }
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
        form: Form,
        compute: impl FnOnce() -> Option<Field>,
    ) -> Option<Arc<Field>> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = lock().0.get(&form) {
            return Some(known.clone());
        }
        let field = Arc::new(compute()?);
        let (fields, distances_kept) = &mut *lock();
        if *distances_kept < MOST_DISTANCES_KEPT && fields.insert(form, field.clone()).is_none() {
            *distances_kept += field.distances.len();
        }
        Some(field)
    }
}

impl Field {
    /// Computes a glyph's field. It is `None` if the glyph draws nothing, or is larger than a page.
    fn of(font: &Font, (face, weight, glyph): Form, rasteriser: &mut SwashCache) -> Option<Self> {
        let (key, ..) = CacheKey::new(
            face,
            glyph,
            TEXELS_PER_EM * FINENESS as f32,
            (0.0, 0.0),
            weight,
            CacheKeyFlags::DISABLE_HINTING,
        );
        let image = rasteriser.get_image_uncached(&mut font.system(), key)?;
        let (width, height) = (image.placement.width as usize, image.placement.height as usize);
        let stride = if image.content == SwashContent::Mask { 1 } else { 4 };
        let alpha: Vec<_> = image.data.iter().copied().skip(stride - 1).step_by(stride).collect();
        // One texel more than the spread, for filtering.
        let margin = (SPREAD as usize + 1) * FINENESS;
        let size = [width, height].map(|side| (side + 2 * margin).div_ceil(FINENESS));
        if alpha.iter().all(|level| *level == 0) || size.iter().any(|&side| side > PAGE[0] as usize)
        {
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
            corner: [image.placement.left, -image.placement.top]
                .map(|offset| offset as f32 / FINENESS as f32),
        })
    }
}
