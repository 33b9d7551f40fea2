//! Every property, with the form of its values.

use std::fmt;

/// The form of a property's values.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Grammar {
    /// One of some keywords. Each comes with what a scene file has for the same thing.
    Keyword(&'static [(&'static str, &'static str)]),
    Length(Lengths),
    /// A length, or a keyword that asks for the size of the content.
    Size,
    /// A length, or a keyword that asks for the element's own size.
    Basis,
    /// One to four lengths, as in `margin`.
    Sides(Lengths),
    Gap,
    Share,
    Integer,
    Color,
    Border,
    Shadow,
    Tracks,
    Placement,
    Transition,
    Animation,
}

/// The lengths that a property takes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lengths {
    pub(crate) percent: bool,
    pub(crate) negative: bool,
}

pub(crate) const ANY: Lengths = Lengths { percent: true, negative: true };
pub(crate) const EXTENT: Lengths = Lengths { percent: true, negative: false };
pub(crate) const OFFSET: Lengths = Lengths { percent: false, negative: true };
pub(crate) const SPACE: Lengths = Lengths { percent: false, negative: false };

/// Makes a [`Grammar::Keyword`] and its description, from lines of `"word": "spelling" | "another"`.
macro_rules! keywords {
    ($($word:literal: $($spelling:literal)|+),+) => {
        (
            Grammar::Keyword(&[$($(($spelling, $word)),+),+]),
            concat!("it takes one of:" $($(, " ", $spelling)+)+),
        )
    };
}

/// A grammar, and a sentence that describes it.
type Form = (Grammar, &'static str);

const LENGTH: Form = (Grammar::Length(ANY), "it takes a length, such as `8px`, `5%` or `2vh`");
const EXTENT_LENGTH: Form =
    (Grammar::Length(EXTENT), "it takes a length that is not negative, such as `8px` or `5%`");
const OFFSET_LENGTH: Form =
    (Grammar::Length(OFFSET), "it takes a length that is not a percentage, such as `8px` or `2vh`");
const SPACE_LENGTH: Form = (
    Grammar::Length(SPACE),
    "it takes a length that is neither negative nor a percentage, such as `8px` or `2vh`",
);
const SIZE: Form = (
    Grammar::Size,
    "it takes `auto`, `fit-content`, or a length that is not negative, such as `200px` or `50%`",
);
const SHARE: Form = (Grammar::Share, "it takes a number that is not negative");
const COLOR: Form = (
    Grammar::Color,
    "it takes `#rgb`, `#rgba`, `#rrggbb`, `#rrggbbaa`, `black`, `white` or `transparent`",
);
const BORDER: Form = (
    Grammar::Border,
    "it takes a length with no `calc()`, such as `2px` or `50%`, on an element that has a size",
);
const TRACKS: Form = (
    Grammar::Tracks,
    "it takes `none`, or up to 1,000 tracks, such as `120px auto 1fr` or `repeat(3, 1fr)`",
);
const PLACEMENT: Form = (
    Grammar::Placement,
    "it takes `auto`, or lines from 1 to 1,000, such as `2`, `2 / 4`, `span 2` or `2 / span 3`",
);
const DIRECTION: Form = keywords!("row": "row", "column": "column");

macro_rules! properties {
    ($($variant:ident $name:literal $form:expr;)*) => {
        /// A property of Weave. They are in order of name, which is the order that they are applied in.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
        pub enum Property {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl Property {
            /// Every property.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// Its name in a stylesheet.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            pub(crate) fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }

            fn form(self) -> Form {
                match self {
                    $(Self::$variant => $form,)*
                }
            }
        }
    };
}

properties! {
    AlignItems "align-items" keywords!(
        "start": "start" | "flex-start", "center": "center", "end": "end" | "flex-end",
        "stretch": "stretch"
    );
    AlignSelf "align-self" keywords!(
        "auto": "auto", "start": "start" | "flex-start", "center": "center",
        "end": "end" | "flex-end", "stretch": "stretch"
    );
    Anchor "anchor" keywords!(
        "center": "center", "top": "top", "bottom": "bottom", "left": "left", "right": "right",
        "top_left": "top-left" | "top_left", "top_right": "top-right" | "top_right",
        "bottom_left": "bottom-left" | "bottom_left", "bottom_right": "bottom-right" | "bottom_right"
    );
    Animation "animation" (
        Grammar::Animation,
        "it takes a name and a duration, and then any of a delay, an easing, a count and a direction, as in `pulse 1s infinite`"
    );
    Background "background" COLOR;
    BorderColor "border-color" COLOR;
    BorderRadius "border-radius" BORDER;
    BorderWidth "border-width" BORDER;
    BoxShadow "box-shadow" (
        Grammar::Shadow,
        "it takes `none`, or one shadow: x, y, and then any of blur, spread and a colour, as in `0 4px 8px #0008`"
    );
    Color "color" COLOR;
    ColumnGap "column-gap" SPACE_LENGTH;
    Direction "direction" DIRECTION;
    Display "display" keywords!("flex": "flex", "grid": "grid");
    FlexBasis "flex-basis" (
        Grammar::Basis,
        "it takes `auto`, `content`, or a length that is not negative"
    );
    FlexDirection "flex-direction" DIRECTION;
    FlexGrow "flex-grow" SHARE;
    FlexShrink "flex-shrink" SHARE;
    FlexWrap "flex-wrap" keywords!("true": "wrap", "false": "nowrap");
    FontSize "font-size" SPACE_LENGTH;
    FontStyle "font-style" keywords!("false": "normal", "true": "italic");
    FontWeight "font-weight" keywords!("false": "normal" | "400", "true": "bold" | "700");
    Gap "gap" (
        Grammar::Gap,
        "it takes one or two lengths that are neither negative nor percentages, such as `8px 12px`"
    );
    GridColumn "grid-column" PLACEMENT;
    GridRow "grid-row" PLACEMENT;
    GridTemplateColumns "grid-template-columns" TRACKS;
    GridTemplateRows "grid-template-rows" TRACKS;
    Height "height" SIZE;
    JustifyContent "justify-content" keywords!(
        "start": "start" | "flex-start" | "left", "center": "center",
        "end": "end" | "flex-end" | "right", "space_between": "space-between" | "space_between",
        "space_around": "space-around", "space_evenly": "space-evenly"
    );
    JustifyItems "justify-items" keywords!(
        "start": "start" | "flex-start" | "self-start" | "left", "center": "center",
        "end": "end" | "flex-end" | "self-end" | "right", "stretch": "stretch" | "normal"
    );
    LetterSpacing "letter-spacing" OFFSET_LENGTH;
    LineHeight "line-height" SPACE_LENGTH;
    Margin "margin" (Grammar::Sides(ANY), "it takes one to four lengths, such as `8px 12px`");
    MarginBottom "margin-bottom" LENGTH;
    MarginLeft "margin-left" LENGTH;
    MarginRight "margin-right" LENGTH;
    MarginTop "margin-top" LENGTH;
    MaxHeight "max-height" EXTENT_LENGTH;
    MaxWidth "max-width" EXTENT_LENGTH;
    MinHeight "min-height" EXTENT_LENGTH;
    MinWidth "min-width" EXTENT_LENGTH;
    Order "order" (Grammar::Integer, "it takes a whole number");
    Padding "padding" (
        Grammar::Sides(EXTENT),
        "it takes one to four lengths that are not negative, such as `8px 12px`"
    );
    PaddingBottom "padding-bottom" EXTENT_LENGTH;
    PaddingLeft "padding-left" EXTENT_LENGTH;
    PaddingRight "padding-right" EXTENT_LENGTH;
    PaddingTop "padding-top" EXTENT_LENGTH;
    Position "position" keywords!("true": "absolute", "false": "static" | "relative");
    RowGap "row-gap" SPACE_LENGTH;
    TextAlign "text-align" keywords!(
        "left": "start" | "left", "center": "center", "right": "end" | "right", "justify": "justify"
    );
    TextTransform "text-transform" keywords!(
        "as_written": "none", "upper": "uppercase", "lower": "lowercase"
    );
    TextWrap "text-wrap" keywords!("none": "none" | "nowrap", "word": "word" | "wrap", "glyph": "glyph");
    Tint "tint" COLOR;
    Transition "transition" (
        Grammar::Transition,
        "it takes a property or `all` and a duration, and then any of a delay and an easing, as in `background 120ms ease-out`"
    );
    Width "width" SIZE;
    X "x" OFFSET_LENGTH;
    Y "y" OFFSET_LENGTH;
}

impl Property {
    /// A sentence that says which values it takes.
    pub fn takes(self) -> &'static str {
        self.form().1
    }

    pub(crate) fn grammar(self) -> Grammar {
        self.form().0
    }

    /// Whether an element with no value of its own takes its parent's.
    pub fn is_inherited(self) -> bool {
        matches!(
            self,
            Self::Color
                | Self::FontSize
                | Self::FontStyle
                | Self::FontWeight
                | Self::LetterSpacing
                | Self::LineHeight
                | Self::TextAlign
                | Self::TextTransform
                | Self::TextWrap
        )
    }
}

impl fmt::Display for Property {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn properties_are_declared_in_order_of_name() {
        assert!(Property::ALL.is_sorted_by_key(|property| property.name()));
    }
}
