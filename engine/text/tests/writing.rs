//! Spacing, wrapping, weights and colours, in the fonts that `fonts/make.py` makes.
//!
//! Text is set with 1,000 units to an em, so a letter is 500 wide and a space 250.

use std::sync::Arc;

use gullin_text::{Align, Atlas, Font, Layout, Style, Words, Wrap};

const SCRIPTS: &[u8] = include_bytes!("fonts/scripts.ttf");
const VARIABLE: &[u8] = include_bytes!("fonts/variable.ttf");
const LAYERED: &[u8] = include_bytes!("fonts/layered.ttf");
const BITMAP: &[u8] = include_bytes!("fonts/bitmap.ttf");

const PLAIN: Style = Style {
    size: 1000.0,
    line_height: 1000.0,
    letter_spacing: 0.0,
    bounds: [None; 2],
    wrap: Wrap::None,
    align: Align::Left,
    bold: false,
    italic: false,
    least_size: None,
};
const SPACED: Style = Style { letter_spacing: 100.0, ..PLAIN };

fn font(file: &[u8]) -> Arc<Font> {
    Arc::new(Font::new(file.to_vec(), [].into_iter()).unwrap())
}

fn wrapped(wrap: Wrap, width: f32) -> Style {
    Style { wrap, bounds: [Some(width), None], ..PLAIN }
}

/// The width and the height of a text, and where each of its glyphs starts.
fn set(file: &[u8], text: &str, style: &Style) -> ([i32; 2], Vec<i32>) {
    let layout = Layout::new(&font(file), &Words::rich(text), style);
    let starts = layout.glyphs.iter().map(|glyph| glyph.position[0].round() as i32);
    (layout.block.map(|side| side.round() as i32), starts.collect())
}

#[test]
fn letter_spacing_leaves_an_accent_on_its_letter() {
    // The font puts a mark at the middle of its base.
    assert_eq!(set(SCRIPTS, "q\u{303}o", &PLAIN), ([1000, 1000], vec![0, 250, 500]));
    assert_eq!(set(SCRIPTS, "q\u{303}o", &SPACED), ([1200, 1000], vec![0, 250, 600]));
    for (text, expected) in [("אָא", vec![0, 600, 850]), ("oאָא", vec![0, 600, 1200, 1450])] {
        let (_, mut starts) = set(SCRIPTS, text, &SPACED);
        starts.sort();
        assert_eq!(starts, expected, "{text}");
    }
}

#[test]
fn letter_spacing_leaves_arabic_joined_and_widens_its_spaces() {
    assert_eq!(set(SCRIPTS, "ببب", &SPACED), ([1500, 1000], vec![1000, 500, 0]));
    assert_eq!(set(SCRIPTS, "بب بب", &SPACED), ([2350, 1000], vec![1850, 1350, 1000, 500, 0]));
}

#[test]
fn letter_spacing_takes_a_ligature_apart() {
    assert_eq!(set(SCRIPTS, "office", &PLAIN), ([2700, 1000], vec![0, 500, 1700, 2200]));
    let apart = ([3600, 1000], vec![0, 600, 1200, 1800, 2400, 3000]);
    assert_eq!(set(SCRIPTS, "office", &SPACED), apart);
    assert_eq!(set(SCRIPTS, "[b]office[/b]", &SPACED), apart);
}

#[test]
fn a_character_with_no_width_gets_no_letter_spacing() {
    assert_eq!(set(SCRIPTS, "o\u{200b}o", &SPACED).0, [1200, 1000]);
}

#[test]
fn a_language_without_spaces_wraps_within_its_bounds() {
    let style = wrapped(Wrap::Word, 1600.0);
    for text in ["กกกกก", "中中中中中"] {
        assert_eq!(
            set(SCRIPTS, text, &style),
            ([1500, 2000], vec![0, 500, 1000, 0, 500]),
            "{text}"
        );
    }
    // A vowel stays with its consonant, whether it is written before it or after it.
    for text in ["กกเกก", "กกกาก"] {
        assert_eq!(
            set(SCRIPTS, text, &style),
            ([1500, 2000], vec![0, 500, 0, 500, 1000]),
            "{text}"
        );
    }
    // A phrase that fits on a line is kept whole, and so is any word of a language that has spaces.
    assert_eq!(set(SCRIPTS, "ก กกก", &style), ([1500, 2000], vec![0, 0, 500, 1000]));
    assert_eq!(set(SCRIPTS, "ooooo", &style).0, [2500, 1000]);
}

#[test]
fn spaces_at_a_wrap_leave_no_indent_and_no_blank_line() {
    for wrap in [Wrap::Word, Wrap::Glyph] {
        let style = wrapped(wrap, 1100.0);
        for count in [1, 2, 4, 20] {
            let spaces = " ".repeat(count);
            let two_lines = set(SCRIPTS, &format!("oo{spaces}oo"), &style);
            assert_eq!(two_lines, ([1000, 2000], vec![0, 500, 0, 500]), "{count} {wrap:?}");
            assert_eq!(set(SCRIPTS, &format!("oo{spaces}"), &style).0, [1000, 1000]);
            assert_eq!(set(SCRIPTS, &format!("אא{spaces}אא"), &style).0, [1000, 2000]);
            assert_eq!(set(SCRIPTS, &format!("oo{spaces}אא"), &style).0, [1000, 2000]);
        }
    }
    // The indent of a paragraph, and spaces inside a line, are kept.
    assert_eq!(set(SCRIPTS, " o  o", &wrapped(Wrap::Word, 2000.0)).1, [0, 250, 750, 1000, 1250]);
}

#[test]
fn justifying_widens_each_space_alike_on_every_line_but_the_last() {
    // The first line is 2,250 wide, so each of its three spaces gains 100.
    let style = Style { align: Align::Justify, ..wrapped(Wrap::Word, 2550.0) };
    let starts = vec![0, 500, 850, 1350, 1700, 2050, 0, 500, 750];
    assert_eq!(set(SCRIPTS, "o o  o    o o", &style), ([2550, 2000], starts));
    let leftwards = vec![2050, 1700, 1200, 850, 500, 0, 750, 500, 0];
    assert_eq!(set(SCRIPTS, "א א  א    א א", &style), ([2550, 2000], leftwards));
}

#[test]
fn a_line_never_breaks_between_a_spaced_letter_and_its_accent() {
    let style = Style { letter_spacing: 100.0, ..wrapped(Wrap::Glyph, 1150.0) };
    assert_eq!(set(SCRIPTS, "oq\u{303}", &style), ([600, 2000], vec![0, 0, 250]));
}

#[test]
fn bold_takes_a_variable_font_to_weight_700() {
    // Weight 700 is three fifths of the way to 900, at which the letter is 300 wider.
    assert_eq!(set(VARIABLE, "i[b]i[/b]i", &PLAIN), ([1680, 1000], vec![0, 500, 1180]));
    let (font, mut atlas) = (font(VARIABLE), Atlas::default());
    let [regular, bold] = [false, true].map(|bold| {
        let layout = Layout::new(&font, &Words::plain("i"), &Style { bold, ..PLAIN });
        atlas.picture(&font, &layout.glyphs[0]).unwrap().rect.width
    });
    // 300 and 480 thousandths of 64 texels, rounded up.
    assert_eq!([regular, bold], [20.0, 31.0]);
}

/// The texels at some points of an emoji, which is drawn with 20 texels to an em.
fn colours<const COUNT: usize>(
    file: &[u8],
    emoji: &str,
    points: [[i32; 2]; COUNT],
) -> Option<[[u8; 4]; COUNT]> {
    let (font, mut atlas) = (font(file), Atlas::default());
    let glyph = Layout::new(&font, &Words::plain(emoji), &PLAIN).glyphs[0];
    atlas.picture(&font, &glyph).unwrap();
    let image = atlas.image(&font, &glyph, 20.0)?;
    let page = atlas.pages().nth(image.page).unwrap();
    assert!(!page.is_data());
    Some(points.map(|[x, y]| {
        // The top of the em is 20 texels above the glyph's origin.
        let [x, y] = [x as f32 - image.corner[0], (y - 20) as f32 - image.corner[1]];
        if x >= image.rect.width {
            return [0; 4];
        }
        page.texels()[((image.rect.y + y) * page.width() as f32 + image.rect.x + x) as usize]
    }))
}

#[test]
fn an_emoji_has_the_colours_of_its_layers_its_gradients_or_its_bitmap() {
    let (red, blue) = ([255, 0, 0, 255], [0, 0, 255, 255]);
    assert_eq!(
        colours(LAYERED, "🟥", [[0, 0], [9, 19], [10, 0], [19, 19]]),
        Some([red, red, blue, blue])
    );
    // The middle of column 4 is 0.225 of the way from red to blue, and that of column 14 is 0.725.
    assert_eq!(
        colours(LAYERED, "🌈", [[4, 3], [14, 3]]),
        Some([[198, 0, 57, 255], [70, 0, 185, 255]])
    );
    // (14.5, 10.5) is 4.53 texels from the centre, of a radius of 10. The corner is beyond that.
    assert_eq!(colours(LAYERED, "🎯", [[14, 10], [0, 0]]), Some([[139, 0, 116, 255], blue]));
    // Up and to the right is 45 of the sweep's 180 degrees, and down is beyond its end.
    assert_eq!(colours(LAYERED, "🍥", [[17, 2], [10, 17]]), Some([[191, 0, 64, 255], blue]));
    // A blue square, shown only where a shape that has been moved to the left half is.
    assert_eq!(colours(LAYERED, "🌓", [[5, 5], [15, 5]]), Some([blue, [0; 4]]));
    assert_eq!(
        colours(BITMAP, "🟩", [[5, 4], [5, 15]]),
        Some([[0, 255, 0, 255], [255, 255, 0, 255]])
    );
    assert_eq!(colours(LAYERED, "i", [[5, 15]]), None);
}

#[test]
fn a_character_is_missing_only_if_it_would_be_drawn_as_a_box() {
    let font = Font::built_in();
    assert_eq!(font.missing_characters("a中🇳🇴中\u{2028}b"), ["中", "🇳🇴"]);
    // The font has no ẽ, but it has the letter and the accent. The others take no room.
    assert_eq!(font.missing_characters("ẽ\u{200b}\u{200d}\u{fe0f}\u{2003}\t\r\n"), [""; 0]);
}
