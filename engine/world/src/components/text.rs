use std::sync::Arc;

use gullin_text::{Align, Case, Font, Style, Words, Wrap, fill_template};

use super::Anchor;
use super::prelude::*;
use crate::Problem;

/// The most missing characters that one warning names.
const MOST_NAMED: usize = 5;

/// `sindri.text`: words in the world, measured in its units.
pub type Text = TextOn<false>;

/// `sindri.ui.text`: words on the screen, measured in half-heights of the frame.
pub type UiText = TextOn<true>;

/// Words. They are measured in world units, or on the screen in half-heights of the frame. Their entity's scale
/// does not size them.
#[component(key = if SCREEN { "sindri.ui.text" } else { "sindri.text" }, shows = [if SCREEN { Appearance::UiText } else { Appearance::Text }])]
pub struct TextOn<const SCREEN: bool> {
    /// The words. Each `{}` or `{.N}` in them is a slot for one of `values`.
    #[field(required, live)]
    pub text: Arc<str>,
    /// The numbers that fill the slots, in order.
    #[field(live, bulk)]
    pub values: Vec<f64>,
    /// A `.ttf` or an `.otf` file. Without one, the built-in font is used.
    #[field(asset = Font)]
    font: Arc<str>,
    /// The size of an em.
    #[field(default = if SCREEN { 0.0667 } else { 0.5 }, above = 0, live)]
    pub font_size: f32,
    /// The distance from one line to the next.
    #[field(default = if SCREEN { 0.0833 } else { 0.6 }, above = 0, live)]
    line_height: f32,
    /// The colour of the words, in linear light. Its alpha fades coloured spans, the outline and the shadow too.
    #[field(default = [1.0; 4], color, live)]
    pub color: [f32; 4],
    /// The point of the words that sits on their position. On the screen it is also the point of the frame that
    /// they are placed from.
    #[field(default = Anchor::Center, live)]
    pub anchor: Anchor,
    /// Their layer. A higher layer draws in front.
    #[field(layer, live)]
    pub layer: i32,
    /// The width and the height that the words are fitted to. 0 is no limit.
    #[field(live)]
    bounds: [f32; 2],
    /// Where a line that is wider than `bounds` may break.
    #[field(default = Wrap::None, live)]
    wrap: Wrap,
    /// How lines of different lengths are aligned. `follow` goes by the anchor.
    #[field(default = LineAlign::Follow, live)]
    line_align: LineAlign,
    /// The extra room after each character. Letters that join, as in Arabic, get none.
    #[field(live)]
    letter_spacing: f32,
    /// Whether the family's bold face is used.
    #[field(live)]
    bold: bool,
    /// Whether the family's italic face is used.
    #[field(live)]
    italic: bool,
    /// Whether the letters' case is changed.
    #[field(default = Case::AsWritten, live)]
    case: Case,
    /// How many glyphs are shown, from the first. A negative number shows all.
    #[field(default = -1.0, live)]
    pub visible: f32,
    /// A line around each glyph.
    #[field(live)]
    pub outline: Outline,
    /// A copy of the glyphs that is drawn under them.
    #[field(live)]
    pub shadow: TextShadow,
    /// Shrinks the words until they fit their `bounds`.
    #[field(live)]
    auto_size: AutoSize,
    /// Whether tags such as `[b]` and `[color=#ff0000]` are read.
    #[field(live)]
    rich: bool,
    /// In the world, whether the words turn with their entity.
    #[field(live)]
    pub follow_rotation: bool,
    /// Its font, unless that could not be read.
    #[field(derived)]
    loaded: Option<Arc<Font>>,
}

/// A line around glyphs.
#[fields]
#[derive(Copy, PartialEq)]
pub struct Outline {
    /// The line's width. With 0 there is no line.
    #[field(min = 0)]
    pub width: f32,
    /// The line's colour.
    #[field(default = [0.0, 0.0, 0.0, 1.0], color)]
    pub color: [f32; 4],
}

/// A copy of glyphs, under them. There is none unless it is moved or softened.
#[fields]
#[derive(Copy, PartialEq)]
#[non_exhaustive]
pub struct TextShadow {
    /// How far the copy is moved, with +Y up.
    pub offset: [f32; 2],
    /// How far the copy's edge is softened on each side.
    #[field(min = 0)]
    pub softness: f32,
    /// The copy's colour.
    #[field(default = [0.0, 0.0, 0.0, 1.0], color)]
    pub color: [f32; 4],
}

/// Shrinking words until they fit their bounds.
#[fields]
#[derive(Copy)]
struct AutoSize {
    /// Whether the words shrink.
    enabled: bool,
    /// The least font size. The default is 0.1 in the world, and 0.02 on the screen.
    min: Option<f32>,
}

#[choices]
enum LineAlign {
    Follow,
    Left,
    Center,
    Right,
    Justify,
}

impl<const SCREEN: bool> TextOn<SCREEN> {
    /// Its font, unless that could not be read.
    pub fn font(&self) -> Option<&Arc<Font>> {
        self.loaded.as_ref()
    }

    /// What it says, with its slots filled and its tags read.
    pub fn words(&self) -> Words {
        let text = fill_template(&self.text, &self.values);
        if self.rich { Words::rich(&text) } else { Words::plain(&text) }.in_case(self.case)
    }

    /// A warning that names the characters which its font cannot draw, if it has any.
    pub fn missing_characters(&self) -> Option<Problem> {
        let font = self.font()?;
        if self.case == Case::AsWritten && self.values.is_empty() && font.covers(&self.text) {
            return None;
        }
        let words = self.words().to_string();
        let missing = font.missing_characters(&words);
        let describe = |character: &&str| {
            let numbers: Vec<_> =
                character.chars().map(|point| format!("U+{:04X}", u32::from(point))).collect();
            format!("`{character}` ({})", numbers.join(" "))
        };
        let named: Vec<_> = missing.iter().take(MOST_NAMED).map(describe).collect();
        let more = match missing.len() - named.len() {
            0 => String::new(),
            count => format!(", and {count} more"),
        };
        let font = match &*self.font {
            "" => "the built-in font".to_owned(),
            id => format!("the font `{id}`"),
        };
        (!named.is_empty()).then(|| {
            Problem::warning(format!("{font} lacks {}{more}", named.join(", ")))
                .help("name a `font` that has all of the text's characters; a missing one is drawn as a box")
        })
    }

    /// Whether it would be laid out exactly as another text is. It does not allocate if nothing has
    /// changed.
    pub fn is_set_as(&self, other: &Self) -> bool {
        let has_same_sources = (&self.text, &self.values, self.rich, self.case)
            == (&other.text, &other.values, other.rich, other.case);
        // A slot's value can change without changing the digits that are shown.
        self.font().map(Arc::as_ptr) == other.font().map(Arc::as_ptr)
            && self.style() == other.style()
            && (has_same_sources || self.words() == other.words())
    }

    /// The font, size, wrapping and alignment that its words are laid out with.
    pub fn style(&self) -> Style {
        let align = match (self.line_align, self.anchor.direction().x) {
            (LineAlign::Left, _) | (LineAlign::Follow, ..0.0) => Align::Left,
            (LineAlign::Center, _) | (LineAlign::Follow, 0.0) => Align::Center,
            (LineAlign::Right | LineAlign::Follow, _) => Align::Right,
            (LineAlign::Justify, _) => Align::Justify,
        };
        Style {
            size: self.font_size,
            line_height: self.line_height,
            letter_spacing: self.letter_spacing,
            bounds: self.bounds.map(|side| (side > 0.0).then_some(side)),
            wrap: self.wrap,
            align,
            bold: self.bold,
            italic: self.italic,
            least_size: self
                .auto_size
                .enabled
                .then(|| self.auto_size.min.unwrap_or(if SCREEN { 0.02 } else { 0.1 })),
        }
    }
}

impl<const SCREEN: bool> Checked for TextOn<SCREEN> {
    fn broken_rule(&self) -> Option<BrokenRule> {
        let AutoSize { enabled, min } = self.auto_size;
        let too_large = "be at most 2, the height of the frame; it is not in pixels";
        rule(!SCREEN || self.font_size <= 2.0, "font_size", too_large).or(rule(
            !enabled || min.is_none_or(|size| size > 0.0),
            "auto_size.min",
            "be above 0",
        ))
    }

    fn bind(&mut self, binder: &mut Binder<'_>) {
        binder.warn_if(
            self.wrap != Wrap::None && self.bounds[0] <= 0.0,
            "wrap",
            "text wraps only if its `bounds` give it a width",
        );
        self.loaded = if self.font.is_empty() {
            Some(Font::built_in())
        } else {
            binder.asset(&["font"], |assets, problems| assets.font(&self.font, problems))
        };
        if let Some(warning) = self.missing_characters() {
            binder.report(&["text"], warning);
        }
    }
}
