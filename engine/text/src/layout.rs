use cosmic_text::Weight;
use cosmic_text::fontdb::ID;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::shaping::Shaped;
use crate::{Font, Words, wrapping};

/// Text is always shaped at this size and then scaled, so that no size rounds differently.
pub(crate) const EM: f32 = 64.0;

/// The steps of the binary search for a size that fits. Ten halvings narrow the range to about a
/// thousandth.
const SEARCH_STEPS: u32 = 10;

/// How text is laid out. All its lengths are in the same unit, which the caller chooses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    /// The size of an em.
    pub size: f32,
    /// The distance from one baseline to the next.
    pub line_height: f32,
    /// Extra space after each character, except where letters join.
    pub letter_spacing: f32,
    /// The width and the height that the text must fit in. `None` means no limit.
    pub bounds: [Option<f32>; 2],
    /// Where a line that is too wide may break.
    pub wrap: Wrap,
    /// Where a line sits in the block.
    pub align: Align,
    /// Whether all of the text is bold.
    pub bold: bool,
    /// Whether all of the text is italic.
    pub italic: bool,
    /// The smallest size that the text may shrink to in order to fit its bounds. With `None`, it
    /// does not shrink.
    pub least_size: Option<f32>,
}

/// Where a line may break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Wrap {
    /// Only where the text does.
    None,
    /// Between words, and inside a phrase of a language such as Thai that is too wide for a line.
    Word,
    /// Anywhere.
    Glyph,
}

/// Where a line sits in its block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Align {
    Left,
    Center,
    Right,
    Justify,
}

/// Text that has been laid out as positioned glyphs.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Layout {
    /// The size of an em, after any shrinking.
    pub size: f32,
    /// The width of the longest line, and the total height of the lines.
    pub block: [f32; 2],
    /// The glyphs in reading order, including spaces.
    pub glyphs: Vec<Glyph>,
}

/// One glyph of a [`Layout`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glyph {
    /// Its origin on the baseline: right and down from the block's top-left corner.
    pub position: [f32; 2],
    /// The colour that a `[color]` tag gives to the glyph, as the tag wrote it.
    pub colour: Option<[u8; 4]>,
    pub(crate) key: GlyphKey,
}

/// What decides a glyph's shape: its face, its weight, and its number in that face.
pub(crate) type GlyphKey = (ID, Weight, u16);

impl Layout {
    /// Lays text out, and shrinks it to fit its bounds if the style allows that.
    pub fn new(font: &Font, words: &Words, style: &Style) -> Self {
        let fits = |layout: &Self| {
            layout
                .block
                .iter()
                .zip(style.bounds)
                .all(|(used, bound)| bound.is_none_or(|bound| *used <= bound * 1.0001))
        };
        let shaped = Shaped::new(font, words, style);
        let full = Self::at_size(&shaped, style, style.size);
        let Some(least) = style.least_size.filter(|least| *least < style.size && !fits(&full))
        else {
            return full;
        };
        let (mut best, mut too_large) = (Self::at_size(&shaped, style, least), style.size);
        for _ in 0..SEARCH_STEPS {
            let middle = Self::at_size(&shaped, style, best.size.midpoint(too_large));
            if fits(&middle) { best = middle } else { too_large = middle.size }
        }
        best
    }

    /// Lays text out at one size. The line height and the letter spacing are scaled with the size.
    fn at_size(shaped: &Shaped, style: &Style, size: f32) -> Self {
        let scale = size / EM;
        let line_height = (EM * style.line_height / style.size).clamp(1e-3, 1e6);
        let width = style.bounds[0].filter(|_| style.wrap != Wrap::None);
        let width = width.map(|width| (width / scale).max(0.0));
        let mut lines = Vec::new();
        for (first_byte, paragraph) in &shaped.paragraphs {
            for line in wrapping::lines(paragraph, width, style.wrap, style.align == Align::Justify)
            {
                lines.push((first_byte, line));
            }
        }

        let longest = lines.iter().map(|(_, line)| line.w).fold(0.0, f32::max);
        let share = match style.align {
            Align::Left | Align::Justify => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        };
        let (mut glyphs, mut top) = (Vec::new(), 0.0);
        for (first_byte, mut line) in lines {
            let left = line.glyphs.iter().map(|glyph| glyph.x).reduce(f32::min).unwrap_or(0.0);
            let spare = line_height - (line.max_ascent + line.max_descent);
            let baseline = top + spare / 2.0 + line.max_ascent;
            line.glyphs.sort_by_key(|glyph| glyph.start);
            for glyph in &line.glyphs {
                let x = glyph.x - left + (longest - line.w) * share + glyph.x_offset * EM;
                let y = baseline + glyph.y - glyph.y_offset * EM;
                glyphs.push(Glyph {
                    position: [x * scale, y * scale],
                    colour: shaped.colour_at(first_byte + glyph.start),
                    key: (glyph.font_id, glyph.font_weight, glyph.glyph_id),
                });
            }
            top += line_height;
        }
        Self { size, block: [longest * scale, top * scale], glyphs }
    }
}
