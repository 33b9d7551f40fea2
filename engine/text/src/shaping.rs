//! Shaping, which turns text into glyphs. It is done once for a text, however many sizes and widths
//! its layout then tries.

use std::ops::Range;

use cosmic_text::{Attrs, AttrsList, BidiParagraphs, FontSystem, ShapeLine, ShapeWord, Shaping};

use crate::{Font, Style, Words, spacing, wrapping};

/// The distance between tab stops, in spaces.
const TAB_WIDTH: u16 = 8;

/// Text that has been shaped, but not yet broken into lines.
pub(crate) struct Shaped {
    /// Each paragraph, with the byte offset at which it starts. There is always at least one.
    pub(crate) paragraphs: Vec<(usize, ShapeLine)>,
    runs: Vec<Run>,
}

/// A stretch of the text that has one face and one colour.
struct Run {
    bytes: Range<usize>,
    /// An index into the [`Faces`].
    face: usize,
    colour: Option<[u8; 4]>,
}

/// The faces of text with no tag, with `[b]`, with `[i]` and with both.
type Faces<'a> = [Attrs<'a>; 4];

impl Shaped {
    pub(crate) fn new(font: &Font, words: &Words, style: &Style) -> Self {
        let system = &mut *font.system();
        let faces = [(false, false), (true, false), (false, true), (true, true)]
            .map(|(bold, italic)| font.face(system, style.bold || bold, style.italic || italic));
        let mut shaped = Self { paragraphs: Vec::new(), runs: Vec::new() };
        let mut text = String::new();
        for (run, look) in &words.runs {
            let bytes = text.len()..text.len() + run.len();
            let face = usize::from(look.bold) + 2 * usize::from(look.italic);
            shaped.runs.push(Run { bytes, face, colour: look.colour });
            text.push_str(run);
        }
        let mut paragraphs: Vec<&str> = BidiParagraphs::new(&text).collect();
        if paragraphs.is_empty() {
            paragraphs.push(&text);
        }
        for paragraph in paragraphs {
            let start = paragraph.as_ptr().addr() - text.as_ptr().addr();
            let room = style.letter_spacing / style.size;
            let mut line = shaped.shape_paragraph(system, &faces, paragraph, start, room != 0.0);
            if room != 0.0 {
                spacing::space_letters(&mut line, paragraph, room);
            }
            widen_tabs(&mut line, paragraph);
            wrapping::prepare(&mut line, paragraph);
            shaped.paragraphs.push((start, line));
        }
        shaped
    }

    /// The colour that a tag gives to a byte of the text.
    pub(crate) fn colour_at(&self, byte: usize) -> Option<[u8; 4]> {
        self.runs_from(byte).first()?.colour
    }

    /// Shapes one paragraph. If cosmic-text is given the faces of a whole paragraph, it searches
    /// all of them for each word, which takes quadratic time. So the paragraph is shaped in the
    /// plain face, and then each word that has another face is shaped again with only its own
    /// faces. If the text `is_spaced`, so is each word that has a ligature, to take that apart.
    fn shape_paragraph(
        &self,
        system: &mut FontSystem,
        faces: &Faces<'_>,
        text: &str,
        start: usize,
        is_spaced: bool,
    ) -> ShapeLine {
        let plain = AttrsList::new(&faces[0]);
        let mut line = ShapeLine::new(system, text, &plain, Shaping::Advanced, TAB_WIDTH);
        for span in &mut line.spans {
            for word in &mut span.words {
                let Some(bytes) = bytes_of(word) else { continue };
                let mut shape_again = |word: &mut ShapeWord, faces: &AttrsList| {
                    let (level, blank) = (span.level, word.blank);
                    word.build(system, text, faces, bytes.clone(), level, blank, Shaping::Advanced);
                    if line.rtl {
                        word.glyphs.reverse();
                    }
                };
                let own_faces = self.faces_within(faces, start, &bytes);
                // A word with a tab is also shaped again. That resets the tab to the width of a
                // space, because the words before it may change width.
                if own_faces.spans_iter().next().is_some() || text[bytes.clone()].contains('\t') {
                    shape_again(word, &own_faces);
                }
                if is_spaced && spacing::has_ligature_to_part(word, text) {
                    let faces = faces.each_ref().map(spacing::without_ligatures);
                    shape_again(word, &self.faces_within(&faces, start, &bytes));
                }
            }
        }
        line
    }

    /// Returns the faces, other than the plain one, that some bytes of a paragraph use. `start` is
    /// the paragraph's offset in the whole text.
    fn faces_within(&self, faces: &Faces<'_>, start: usize, bytes: &Range<usize>) -> AttrsList {
        let mut list = AttrsList::new(&faces[0]);
        for run in self.runs_from(start + bytes.start) {
            if run.bytes.start >= start + bytes.end {
                break;
            }
            if faces[run.face] != faces[0] {
                let within = run.bytes.start.saturating_sub(start)..run.bytes.end - start;
                list.add_span(within, &faces[run.face]);
            }
        }
        list
    }

    /// The run that holds a byte of the text, and those after it.
    fn runs_from(&self, byte: usize) -> &[Run] {
        &self.runs[self.runs.partition_point(|run| run.bytes.end <= byte)..]
    }
}

/// The bytes of its paragraph that a word was shaped from.
fn bytes_of(word: &ShapeWord) -> Option<Range<usize>> {
    let start = word.glyphs.iter().map(|glyph| glyph.start).min()?;
    let end = word.glyphs.iter().map(|glyph| glyph.end).max()?;
    Some(start..end)
}

/// Widens each tab, from a space to whatever reaches the next tab stop.
fn widen_tabs(line: &mut ShapeLine, text: &str) {
    let words = line.spans.iter_mut().flat_map(|span| &mut span.words);
    let mut x = 0.0;
    for glyph in words.flat_map(|word| &mut word.glyphs) {
        if text.get(glyph.start..glyph.end) == Some("\t") {
            let between_stops = f32::from(TAB_WIDTH) * glyph.x_advance;
            glyph.x_advance = ((x / between_stops).floor() + 1.0) * between_stops - x;
        }
        x += glyph.x_advance;
    }
}
