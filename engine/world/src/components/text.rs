use std::sync::Arc;

use gullin_text::{Align, Case, Font, Style, Words, Wrap, fill_template};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Anchor;
use super::binder::Binder;
use super::registry::Declared;
use super::rules::{Rule, Ruled, first, not_negative, positive, rule};

/// `sindri.text`: words in the world, measured in its units.
pub type Text = TextOn<false>;

/// `sindri.ui.text`: words on the screen, measured in half-heights of the frame.
pub type UiText = TextOn<true>;

/// Words. Their entity's scale does not size them.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default = "TextOn::<SCREEN>::default")]
pub struct TextOn<const SCREEN: bool> {
    /// A template, with `{}` and `{.N}` slots.
    pub text: Arc<str>,
    /// What fills the slots.
    pub values: Vec<f64>,
    font: Arc<str>,
    /// The size of an em.
    pub font_size: f32,
    pub(super) line_height: f32,
    /// In linear light.
    pub color: [f32; 4],
    /// The point of the words that sits on their position and, on the screen, the point of the
    /// frame that they are placed from.
    pub anchor: Anchor,
    /// A higher layer draws in front.
    pub layer: i32,
    pub(super) bounds: [f32; 2],
    wrap: Wrap,
    line_align: LineAlign,
    pub(super) letter_spacing: f32,
    bold: bool,
    italic: bool,
    case: Case,
    /// How many glyphs are shown. Negative shows all.
    pub visible: f32,
    /// A line around each glyph.
    pub outline: Outline,
    /// A copy under them.
    pub shadow: TextShadow,
    auto_size: AutoSize,
    rich: bool,
    /// In the world, whether they turn with their entity.
    pub follow_rotation: bool,
    #[serde(skip)]
    loaded: Option<Arc<Font>>,
}

/// A line around glyphs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Outline {
    /// With none, there is no line.
    pub width: f32,
    /// Its colour.
    pub color: [f32; 4],
}

/// A copy of glyphs, under them. There is none unless it is moved or softened.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct TextShadow {
    /// How far it is moved, with +Y up.
    pub offset: [f32; 2],
    /// How far its edge is softened on each side.
    pub softness: f32,
    /// Its colour.
    pub color: [f32; 4],
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
struct AutoSize {
    enabled: bool,
    min: Option<f32>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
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

    /// Whether it has the same layout as another. If nothing has changed, telling takes no memory.
    pub fn is_set_as(&self, other: &Self) -> bool {
        let has_same_sources = (&self.text, &self.values, self.rich, self.case)
            == (&other.text, &other.values, other.rich, other.case);
        // A value can change by less than its slot shows.
        self.font().map(Arc::as_ptr) == other.font().map(Arc::as_ptr)
            && self.style() == other.style()
            && (has_same_sources || self.words() == other.words())
    }

    /// How that is set.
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
            bounds: self.bounds.map(|it| (it > 0.0).then_some(it)),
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

impl<const SCREEN: bool> Default for TextOn<SCREEN> {
    fn default() -> Self {
        Self {
            text: Arc::default(),
            values: Vec::new(),
            font: Arc::default(),
            font_size: if SCREEN { 0.0667 } else { 0.5 },
            line_height: if SCREEN { 0.0833 } else { 0.6 },
            color: [1.0; 4],
            anchor: Anchor::Center,
            layer: 0,
            bounds: [0.0; 2],
            wrap: Wrap::None,
            line_align: LineAlign::Follow,
            letter_spacing: 0.0,
            bold: false,
            italic: false,
            case: Case::AsWritten,
            visible: -1.0,
            outline: Outline::default(),
            shadow: TextShadow::default(),
            auto_size: AutoSize::default(),
            rich: false,
            follow_rotation: false,
            loaded: None,
        }
    }
}

impl Default for Outline {
    fn default() -> Self {
        Self { width: 0.0, color: [0.0, 0.0, 0.0, 1.0] }
    }
}

impl Default for TextShadow {
    fn default() -> Self {
        Self { offset: [0.0; 2], softness: 0.0, color: [0.0, 0.0, 0.0, 1.0] }
    }
}

impl<const SCREEN: bool> Ruled for TextOn<SCREEN> {
    fn broken_rule(&self) -> Option<Rule> {
        first([
            positive("font_size", self.font_size),
            rule(
                !SCREEN || self.font_size <= 2.0,
                "font_size",
                "be at most 2, the height of the frame; it is not in pixels",
            ),
            positive("line_height", self.line_height),
            not_negative("outline.width", self.outline.width),
            not_negative("shadow.softness", self.shadow.softness),
            self.auto_size
                .min
                .filter(|_| self.auto_size.enabled)
                .and_then(|it| positive("auto_size.min", it)),
        ])
    }
}

impl<const SCREEN: bool> Declared for TextOn<SCREEN> {
    const KEY: &str = if SCREEN { "sindri.ui.text" } else { "sindri.text" };
    const REQUIRED: &[&str] = &["text", "font"];

    fn bind(&mut self, binder: &mut Binder<'_>) {
        binder.keep_rules(self);
        binder.warn_if(
            self.wrap != Wrap::None && self.bounds[0] <= 0.0,
            "wrap",
            "text wraps only if its `bounds` give it a width",
        );
        self.loaded = binder.asset(&["font"], |assets, problems| assets.font(&self.font, problems));
    }
}
