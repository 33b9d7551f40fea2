//! Breaking a shaped paragraph into lines.
//!
//! cosmic-text chooses the breaks. Left alone, it would carry all but one of several spaces over to
//! the next line, and would never break Thai, which it has no dictionary for.

use std::borrow::Cow;

use cosmic_text::{Hinting, LayoutLine, ShapeLine, ShapeWord};
use unicode_linebreak::{BreakClass, break_property};
use unicode_script::{Script, UnicodeScript};

use crate::Wrap;
use crate::layout::EM;
use crate::spacing::cluster_of;

// What the `metadata` of a glyph says about it.
/// It is a space that a line may end at.
const BLANK: usize = 1;
/// It is inside a phrase with no spaces, which may be broken between it and the glyph before.
const STARTS_PART: usize = 2;

/// Marks the glyphs of a paragraph for [`lines`], and makes one word of each run of spaces.
pub(crate) fn prepare(line: &mut ShapeLine, text: &str) {
    for span in &mut line.spans {
        for word in &mut span.words {
            for at in 0..word.glyphs.len() {
                let starts_part = at > 0 && !word.blank && {
                    let mut pair = [&word.glyphs[at - 1], &word.glyphs[at]];
                    pair.sort_by_key(|glyph| glyph.start);
                    pair[0].start != pair[1].start
                        && may_break_between(cluster_of(pair[0], text), cluster_of(pair[1], text))
                };
                word.glyphs[at].metadata = if word.blank {
                    BLANK
                } else if starts_part {
                    STARTS_PART
                } else {
                    0
                };
            }
        }
        span.words.dedup_by(|next, run| {
            let joins = run.blank && next.blank;
            if joins {
                run.glyphs.append(&mut next.glyphs);
            }
            joins
        });
    }
}

/// The lines of a paragraph, at the size [`EM`]. With no `width`, there is one.
pub(crate) fn lines(
    paragraph: &ShapeLine,
    width: Option<f32>,
    wrap: Wrap,
    justifies: bool,
) -> Vec<LayoutLine> {
    let (paragraph, wrap) = match (wrap, width) {
        (Wrap::None, _) => (Cow::Borrowed(paragraph), cosmic_text::Wrap::None),
        (Wrap::Glyph, _) => (Cow::Borrowed(paragraph), cosmic_text::Wrap::Glyph),
        (Wrap::Word, width) => (
            with_long_phrases_split(paragraph, width.unwrap_or(f32::INFINITY)),
            cosmic_text::Wrap::Word,
        ),
    };
    let align = Some(cosmic_text::Align::Left);
    let mut lines = paragraph.layout(EM, width, wrap, align, None, Hinting::Disabled);
    let Some(width) = width else { return lines };
    let count = lines.len();
    for (number, line) in lines.iter_mut().enumerate() {
        if line.w > width {
            drop_trailing_spaces(line);
        }
        if justifies && number + 1 < count {
            justify(line, width, paragraph.rtl);
        }
    }
    lines
}

/// Splits each phrase that has no spaces and is too wide for any line, wherever it may be broken.
fn with_long_phrases_split(paragraph: &ShapeLine, width: f32) -> Cow<'_, ShapeLine> {
    let must_split = |word: &ShapeWord| {
        word.glyphs.iter().any(|glyph| glyph.metadata == STARTS_PART) && word.width(EM) > width
    };
    if !paragraph.spans.iter().flat_map(|span| &span.words).any(must_split) {
        return Cow::Borrowed(paragraph);
    }
    let mut paragraph = paragraph.clone();
    for span in &mut paragraph.spans {
        for word in std::mem::take(&mut span.words) {
            if must_split(&word) {
                let parts = word.glyphs.chunk_by(|_, next| next.metadata != STARTS_PART);
                span.words
                    .extend(parts.map(|part| ShapeWord { blank: false, glyphs: part.to_vec() }));
            } else {
                span.words.push(word);
            }
        }
    }
    Cow::Owned(paragraph)
}

/// Whether a line may break between two clusters of a script that has no spaces between its words.
/// It never parts a vowel from the consonant that it is read with.
fn may_break_between(before: &str, after: &str) -> bool {
    let is_unspaced = |letter: char| {
        break_property(letter.into()) == BreakClass::ComplexContext
            || matches!(
                letter.script(),
                Script::Balinese | Script::Batak | Script::Buginese | Script::Javanese
            )
    };
    let (Some(last), Some(next)) = (before.chars().next_back(), after.chars().next()) else {
        return false;
    };
    // The leading vowels of Thai and Lao, and the signs that stack a consonant in Khmer and Burmese.
    let needs_next = matches!(last, 'เ'..='ไ' | 'ເ'..='ໄ' | '\u{17d2}' | '\u{1039}');
    // The following vowels of Thai and Lao, and their marks of repetition and abbreviation.
    let needs_last =
        matches!(next, 'ฯ' | 'ะ' | 'า' | 'ำ' | 'ๅ' | 'ๆ' | 'ຯ' | 'ະ' | 'າ' | 'ຳ' | 'ໆ');
    is_unspaced(last) && is_unspaced(next) && !needs_next && !needs_last
}

/// Removes the spaces at the end of a line, so that they do not count towards its width.
fn drop_trailing_spaces(line: &mut LayoutLine) {
    let inked = line.glyphs.iter().filter(|glyph| glyph.metadata != BLANK);
    let (last, count) = (inked.map(|glyph| glyph.start).max(), line.glyphs.len());
    line.glyphs.retain(|glyph| Some(glyph.start) <= last);
    if line.glyphs.len() < count {
        let left = line.glyphs.iter().map(|glyph| glyph.x).reduce(f32::min).unwrap_or(0.0);
        line.w = line.glyphs.iter().map(|glyph| glyph.x + glyph.w - left).fold(0.0, f32::max);
    }
}

/// Widens every space of a line alike, until the line is `width` wide.
fn justify(line: &mut LayoutLine, width: f32, runs_leftwards: bool) {
    let spaces = line.glyphs.iter().filter(|glyph| glyph.metadata == BLANK).count();
    let extra = (width - line.w) / spaces.max(1) as f32;
    // The glyphs are listed in the direction that the paragraph runs in.
    let mut pen = if runs_leftwards { width } else { 0.0 };
    for glyph in &mut line.glyphs {
        if glyph.metadata == BLANK {
            glyph.w += extra;
        }
        let next = if runs_leftwards { pen - glyph.w } else { pen + glyph.w };
        glyph.x = if runs_leftwards { next } else { pen };
        pen = next;
    }
    line.w = if runs_leftwards { width - pen } else { pen };
}
