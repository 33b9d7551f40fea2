//! Gullin shapes a paragraph a word at a time. It must set text as cosmic-text's own buffer does.

use std::sync::Arc;

use cosmic_text::fontdb::{Database, Source};
use cosmic_text::{Attrs, Buffer, Family, FontSystem, Metrics, Shaping, Weight};
use gullin_text::{Align, Font, Layout, Style, Words, Wrap};

const REGULAR: &[u8] =
    include_bytes!("../../../scenarios/lab/assets/fonts/AtkinsonHyperlegible-Regular.ttf");
const BOLD: &[u8] =
    include_bytes!("../../../scenarios/lab/assets/fonts/AtkinsonHyperlegible-Bold.ttf");

/// The size that Gullin shapes at, so that nothing is scaled.
const SIZE: f32 = 64.0;
const LINE_HEIGHT: f32 = 80.0;
const WIDTH: f32 = 700.0;
const RED: [u8; 4] = [255, 0, 0, 255];

/// Where a glyph is, and its colour.
type Placed = ([f32; 2], Option<[u8; 4]>);

/// In `marked`, each `|` turns bold and red on or off.
fn set_by_gullin(marked: &str) -> Vec<Placed> {
    let mut text = String::new();
    for (position, part) in marked.split('|').enumerate() {
        if position % 2 == 1 {
            text += &format!("[b][color=#ff0000]{part}[/color][/b]");
        } else {
            text += part;
        }
    }
    let style = Style {
        size: SIZE,
        line_height: LINE_HEIGHT,
        letter_spacing: 0.0,
        bounds: [Some(WIDTH), None],
        wrap: Wrap::Word,
        align: Align::Left,
        bold: false,
        italic: false,
        least_size: None,
    };
    let font = Font::new(REGULAR.to_vec(), [BOLD.to_vec()].into_iter()).unwrap();
    let layout = Layout::new(&font, &Words::rich(&text), &style);
    layout.glyphs.iter().map(|glyph| (glyph.position, glyph.colour)).collect()
}

fn set_by_a_buffer(marked: &str) -> Vec<Placed> {
    let mut faces = Database::new();
    for file in [REGULAR, BOLD] {
        faces.load_font_source(Source::Binary(Arc::new(file)));
    }
    let mut system = FontSystem::new_with_locale_and_db("en-US".to_owned(), faces);
    let family = Font::families(REGULAR.to_vec()).remove(0);
    let plain = Attrs::new().family(Family::Name(&family));
    let looks = [plain.clone(), plain.clone().weight(Weight::BOLD).metadata(1)];
    let mut buffer = Buffer::new_empty(Metrics::new(SIZE, LINE_HEIGHT));
    buffer.set_size(Some(WIDTH), None);
    buffer.set_wrap(cosmic_text::Wrap::Word);
    let runs = marked.split('|').zip(looks.into_iter().cycle());
    buffer.set_rich_text(runs, &plain, Shaping::Advanced, Some(cosmic_text::Align::Left));
    buffer.shape_until_scroll(&mut system, false);

    let mut placed = Vec::new();
    for line in buffer.layout_runs() {
        let left = line.glyphs.iter().map(|glyph| glyph.x).fold(f32::MAX, f32::min);
        let mut glyphs = line.glyphs.to_vec();
        glyphs.sort_by_key(|glyph| glyph.start);
        for glyph in glyphs {
            let x = glyph.x - left + glyph.x_offset * SIZE;
            let y = line.line_y + glyph.y - glyph.y_offset * SIZE;
            placed.push(([x, y], (glyph.metadata == 1).then_some(RED)));
        }
    }
    placed
}

#[test]
fn rich_text_is_set_exactly_as_a_whole_buffer_would_set_it() {
    for marked in [
        "plain words that go on for long enough to wrap, AVATAR",
        "a |bold word| and a pa|rt|ly bold of|fice that wrap|s twice over, and over",
        "|wide letters|\tthen\t|a\ttab|",
        "one\n\n|two\nthree| four\n",
        "café |naïve e\u{301}|lan q\u{303}",
        "שלום |עולם| and |more| של|ום",
        "left |שלום עולם| right",
    ] {
        let placed = set_by_gullin(marked);
        assert!(placed.len() >= 10, "{marked}");
        assert_eq!(placed, set_by_a_buffer(marked), "{marked}");
    }
}
