//! A glyph as pixels, from which its distance field and any colour pictures are made.

use cosmic_text::{CacheKey, CacheKeyFlags, SwashCache, SwashContent};

use crate::layout::GlyphKey;
use crate::{Font, colour_layers};

/// How many pixels of a raster there are to an em.
pub(crate) const PIXELS_PER_EM: f32 = 192.0;

pub(crate) struct Raster {
    pub(crate) size: [usize; 2],
    /// The offset from the glyph's origin to its top left corner, in pixels right and down.
    pub(crate) corner: [i32; 2],
    /// Its pixels, row by row, as sRGB with straight alpha. Those of a plain glyph are white.
    pub(crate) pixels: Vec<[u8; 4]>,
    /// Whether the font gives the glyph colours of its own, as it does an emoji.
    pub(crate) is_coloured: bool,
}

impl Raster {
    /// Rasterises a glyph. It is `None` if the glyph draws nothing.
    pub(crate) fn of(font: &Font, key: GlyphKey, rasteriser: &mut SwashCache) -> Option<Self> {
        let (face, weight, glyph) = key;
        let (cache_key, ..) = CacheKey::new(
            face,
            glyph,
            PIXELS_PER_EM,
            (0.0, 0.0),
            weight,
            CacheKeyFlags::DISABLE_HINTING,
        );
        let raster = colour_layers::paint(font, key).or_else(|| {
            let image = rasteriser.get_image_uncached(&mut font.system(), cache_key)?;
            let is_coloured = image.content != SwashContent::Mask;
            Some(Self {
                size: [image.placement.width as usize, image.placement.height as usize],
                corner: [image.placement.left, -image.placement.top],
                pixels: if is_coloured {
                    image.data.as_chunks().0.to_vec()
                } else {
                    image.data.iter().map(|&alpha| [u8::MAX, u8::MAX, u8::MAX, alpha]).collect()
                },
                is_coloured,
            })
        })?;
        let is_whole = raster.pixels.len() == raster.size[0] * raster.size[1];
        (is_whole && raster.pixels.iter().any(|pixel| pixel[3] > 0)).then_some(raster)
    }

    /// A copy with fewer pixels to an em. Each is the mean of those that it covers.
    pub(crate) fn shrunk_to(&self, pixels_per_em: u32) -> Self {
        // Lengths are in a unit that divides the pixels of both evenly.
        let (own_side, new_side) = (i64::from(pixels_per_em), PIXELS_PER_EM as i64);
        // For each new column or row, the old ones that it covers, and by how much.
        let [(left, columns), (top, rows)] = [0, 1].map(|axis| {
            let start = i64::from(self.corner[axis]);
            let end = start + self.size[axis] as i64;
            let first = (start * own_side).div_euclid(new_side);
            let covers = (first..=(end * own_side - 1).div_euclid(new_side)).map(|new| {
                let (from, to) = (new * new_side, (new + 1) * new_side);
                let olds =
                    from.div_euclid(own_side).max(start)..end.min(to.div_euclid(own_side) + 1);
                let overlap = |old: i64| to.min((old + 1) * own_side) - from.max(old * own_side);
                olds.map(|old| ((old - start) as usize, overlap(old))).collect::<Vec<_>>()
            });
            (first as i32, covers.collect::<Vec<_>>())
        });
        let mut pixels = Vec::new();
        for (row, column) in
            rows.iter().flat_map(|row| columns.iter().map(move |column| (row, column)))
        {
            let (mut colour, mut alpha) = ([0; 3], 0);
            for (y, height) in row {
                for (x, width) in column {
                    let pixel = self.pixels[y * self.size[0] + x].map(i64::from);
                    let weight = width * height * pixel[3];
                    colour = [0, 1, 2].map(|channel| colour[channel] + pixel[channel] * weight);
                    alpha += weight;
                }
            }
            let mean = |sum: i64, count: i64| ((sum + count / 2) / count.max(1)) as u8;
            let [red, green, blue] = colour.map(|sum| mean(sum, alpha));
            pixels.push([red, green, blue, mean(alpha, new_side * new_side)]);
        }
        Self {
            size: [columns.len(), rows.len()],
            corner: [left, top],
            pixels,
            is_coloured: self.is_coloured,
        }
    }
}
