use cosmic_text::fontdb::ID;
use cosmic_text::{Buffer, Metrics, Shaping, Weight};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Font, Words};

/// Text is always shaped at this size and then scaled, so that no size rounds differently.
const EM: f32 = 64.0;

/// Halving the range this often finds a size to within a thousandth of it.
const SEARCH_STEPS: u32 = 10;

/// How text is set. Lengths are in any one unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    /// The size of an em.
    pub size: f32,
    /// From one baseline to the next.
    pub line_height: f32,
    /// Added after each glyph.
    pub letter_spacing: f32,
    /// The width and the height that it has, where it has them.
    pub bounds: [Option<f32>; 2],
    /// Where a line that is too wide may break.
    pub wrap: Wrap,
    /// Where a line sits in the block.
    pub align: Align,
    /// Whether all of it is bold.
    pub bold: bool,
    /// Whether all of it is italic.
    pub italic: bool,
    /// The least size that it may shrink to in order to fit its bounds, if it may shrink.
    pub least_size: Option<f32>,
}

/// Where a line may break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Wrap {
    /// Only where the text does.
    None,
    /// Between words.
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

/// Text that has been set.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Layout {
    /// The size of an em, after any shrinking.
    pub size: f32,
    /// Its longest line, and the height of its lines.
    pub block: [f32; 2],
    /// In reading order, spaces included.
    pub glyphs: Vec<Glyph>,
}

/// One glyph of a [`Layout`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glyph {
    /// Its origin on the baseline: right and down from the block's top-left corner.
    pub position: [f32; 2],
    /// Its run's own colour, as written.
    pub colour: Option<[u8; 4]>,
    pub(crate) form: Form,
}

pub(crate) type Form = (ID, Weight, u16);

impl Layout {
    /// Sets text.
    pub fn new(font: &Font, words: &Words, style: &Style) -> Self {
        let fits = |it: &Self| {
            it.block
                .iter()
                .zip(style.bounds)
                .all(|(used, bound)| bound.is_none_or(|bound| *used <= bound * 1.0001))
        };
        let full = Self::at_size(font, words, style, style.size);
        let Some(least) = style.least_size.filter(|least| *least < style.size && !fits(&full))
        else {
            return full;
        };
        let (mut best, mut too_large) = (Self::at_size(font, words, style, least), style.size);
        for _ in 0..SEARCH_STEPS {
            let middle = Self::at_size(font, words, style, best.size.midpoint(too_large));
            if fits(&middle) { best = middle } else { too_large = middle.size }
        }
        best
    }

    /// The line height and the spacing shrink with the size.
    fn at_size(font: &Font, words: &Words, style: &Style, size: f32) -> Self {
        let (system, scale) = (&mut *font.system(), size / EM);
        let mut buffer = Buffer::new_empty(Metrics::new(
            EM,
            (EM * style.line_height / style.size).clamp(1e-3, 1e6),
        ));
        let width = style.bounds[0].filter(|_| style.wrap != Wrap::None).map(|it| it / scale);
        buffer.set_size(width, None);
        buffer.set_wrap(match style.wrap {
            Wrap::None => cosmic_text::Wrap::None,
            Wrap::Word => cosmic_text::Wrap::Word,
            Wrap::Glyph => cosmic_text::Wrap::Glyph,
        });
        let face = |bold, italic| {
            font.face(system, style.bold || bold, style.italic || italic)
                .letter_spacing(style.letter_spacing / style.size)
        };
        let runs: Vec<_> = words
            .runs
            .iter()
            .enumerate()
            .map(|(at, (run, look))| (run.as_str(), face(look.bold, look.italic).metadata(at)))
            .collect();
        let align = if style.align == Align::Justify {
            cosmic_text::Align::Justified
        } else {
            cosmic_text::Align::Left
        };
        buffer.set_rich_text(runs, &face(false, false), Shaping::Advanced, Some(align));
        buffer.shape_until_scroll(system, false);

        let longest = buffer.layout_runs().map(|line| line.line_w).fold(0.0, f32::max);
        let height = buffer.layout_runs().map(|line| line.line_height).sum::<f32>();
        let share = match style.align {
            Align::Left | Align::Justify => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        };
        let mut glyphs = Vec::new();
        for line in buffer.layout_runs() {
            let start = line.glyphs.iter().map(|it| it.x).reduce(f32::min).unwrap_or(0.0);
            let mut own: Vec<_> = line.glyphs.iter().collect();
            own.sort_by_key(|glyph| glyph.start);
            glyphs.extend(own.into_iter().map(|glyph| {
                Glyph {
                    position: [
                        glyph.x - start + (longest - line.line_w) * share + glyph.x_offset * EM,
                        line.line_y + glyph.y - glyph.y_offset * EM,
                    ]
                    .map(|it| it * scale),
                    colour: words.runs.get(glyph.metadata).and_then(|(_, look)| look.colour),
                    form: (glyph.font_id, glyph.font_weight, glyph.glyph_id),
                }
            }));
        }
        Self { size, block: [longest * scale, height * scale], glyphs }
    }
}
