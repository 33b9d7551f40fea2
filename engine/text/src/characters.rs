//! Characters as a reader counts them, which Unicode calls grapheme clusters.

use unicode_segmentation::UnicodeSegmentation;

/// Where each character of a text ends, as a count of code points. A flag is two code points, and a
/// letter with an accent can be too.
pub fn character_edges(text: &str) -> impl Iterator<Item = usize> {
    text.graphemes(true).scan(0, |edge, character| {
        *edge += character.chars().count();
        Some(*edge)
    })
}
