//! Letter spacing, which goes between whole characters and never inside one.

use cosmic_text::{Attrs, FeatureTag, FontFeatures, ShapeGlyph, ShapeLine, ShapeWord};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

/// The stroke that lengthens a join in Arabic and its relatives. It belongs to no one script.
const TATWEEL: char = '\u{640}';

/// The same face without its optional ligatures, such as the "ffi" of "office".
pub(crate) fn without_ligatures<'a>(face: &Attrs<'a>) -> Attrs<'a> {
    let mut features = FontFeatures::new();
    features.disable(FeatureTag::STANDARD_LIGATURES).disable(FeatureTag::CONTEXTUAL_LIGATURES);
    face.clone().font_features(features)
}

/// Whether a word has a ligature of several characters that spacing should part. An emoji that is
/// made of several is one character, and joined writing stays as it is.
pub(crate) fn has_ligature_to_part(word: &ShapeWord, text: &str) -> bool {
    word.glyphs.iter().any(|glyph| {
        let cluster = cluster_of(glyph, text);
        cluster.graphemes(true).nth(1).is_some() && !is_joined(cluster)
    })
}

/// Adds room, in ems, to the right of each character of a paragraph.
pub(crate) fn space_letters(line: &mut ShapeLine, text: &str, room: f32) {
    for word in line.spans.iter_mut().flat_map(|span| &mut span.words) {
        for cluster in word.glyphs.chunk_by_mut(|one, next| one.start == next.start) {
            if is_joined(cluster_of(&cluster[0], text)) {
                continue;
            }
            // The room goes to a glyph that has a width, so that a line never breaks before an accent.
            // A character with no width gets none.
            let Some(base) = cluster.iter().position(|glyph| glyph.x_advance != 0.0) else {
                continue;
            };
            cluster[base].x_advance += room;
            // In a paragraph that runs from right to left, glyphs are listed in that order too.
            let pushed_right = if line.rtl { 0..base } else { base + 1..cluster.len() };
            for glyph in &mut cluster[pushed_right] {
                glyph.x_offset -= room;
            }
        }
    }
}

/// The text that a glyph shows, with any other glyphs of its cluster.
pub(crate) fn cluster_of<'a>(glyph: &ShapeGlyph, text: &'a str) -> &'a str {
    text.get(glyph.start..glyph.end).unwrap_or_default()
}

/// Whether a cluster is of a script whose letters join, so that any gap would break the word.
fn is_joined(cluster: &str) -> bool {
    use Script::{Adlam, Arabic, Hanifi_Rohingya, Mandaic, Mongolian, Nko, Phags_Pa, Syriac};
    cluster.chars().next().is_some_and(|letter| {
        letter == TATWEEL
            || matches!(
                letter.script(),
                Adlam | Arabic | Hanifi_Rohingya | Mandaic | Mongolian | Nko | Phags_Pa | Syriac
            )
    })
}
