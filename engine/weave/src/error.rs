//! What can be wrong with a stylesheet.

use std::ops::Range;
use std::sync::Arc;

use crate::{InvalidValue, MOST_DECLARATIONS, MOST_NESTING, MOST_VARIABLES, Property};

/// Some text in one of a stylesheet's files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    /// The file's asset id.
    pub file: Arc<str>,
    /// The bytes of the text.
    pub span: Range<usize>,
    /// The line that it starts on, from 1.
    pub line: usize,
}

/// Why no stylesheet could be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{kind}")]
pub struct Error {
    /// What is wrong.
    pub kind: ErrorKind,
    /// Where it is. There is no place if the first file itself cannot be read.
    pub location: Option<Location>,
}

/// A mistake that stops a stylesheet from being used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum ErrorKind {
    #[error("cannot read `{0}`")]
    Unreadable(String),
    #[error("this `@use` is malformed")]
    MalformedImport,
    #[error("this `@use` is not at the very top of the file")]
    LateImport,
    #[error("this path leads out of the assets folder")]
    PathLeavesRoot,
    #[error("these stylesheets import each other: {}", .0.join(" -> "))]
    Cycle(Vec<String>),
    #[error("expected `{{` after this selector")]
    NoBlock,
    #[error("this `{{` is never closed")]
    Unclosed,
    #[error("this `}}` closes nothing")]
    StrayBrace,
    #[error("this declaration has no `:`")]
    NoColon,
    #[error("`@{0}` is not an at-rule of Weave")]
    UnknownAtRule(String),
    #[error("a selector cannot have `{0}` here")]
    UnexpectedInSelector(char),
    #[error("a selector is missing here")]
    MissingSelector,
    #[error("`:{0}` is not a pseudo-class of Weave")]
    UnknownPseudoClass(String),
    #[error("this is not a position among siblings")]
    BadPosition,
    #[error("this media condition is not supported")]
    BadCondition,
    #[error("this is not a number of pixels")]
    BadMediaNumber,
    #[error("this is not a point in an animation")]
    BadKeyframe,
    #[error("this is nested more than {MOST_NESTING} deep, or has more than that many parts")]
    TooDeep,
    #[error("this takes the stylesheet past {MOST_DECLARATIONS} declarations")]
    TooManyDeclarations,
    #[error("this takes the stylesheet past {MOST_VARIABLES} different variables")]
    TooManyVariables,
}

/// Something in a stylesheet that does nothing, or that will fail if it comes to be used.
#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    /// What is wrong.
    pub kind: WarningKind,
    /// Where it is.
    pub location: Location,
}

/// A mistake that does not stop a stylesheet from being used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum WarningKind {
    #[error("`{0}` is not a property of Weave, so it does nothing")]
    UnknownProperty(String),
    #[error("{0}")]
    Invalid(InvalidValue),
    #[error("this `{0}` is malformed, so it does nothing")]
    Malformed(Property),
    #[error("`{0}` does nothing in an `animation`")]
    UnusedInAnimation(String),
    #[error("`{0}` is not a property that a `transition` can ease")]
    NotEased(String),
    #[error("`{0}` has no unit, so it is not in pixels, and is very large")]
    NoUnit(String),
    #[error("this `flex` does nothing")]
    MalformedFlex,
    #[error("nothing defines `{0}`, so this declaration does nothing")]
    UndefinedVariable(String),
    #[error("there is no `@keyframes {0}`, so this animation does nothing")]
    UnknownKeyframes(String),
}

impl ErrorKind {
    /// What to do about it.
    pub fn help(&self) -> &'static str {
        match self {
            Self::Unreadable(_) => {
                "a path in `@use` starts from the folder of the file that has it"
            }
            Self::MalformedImport => "write it as `@use \"colors.weave\";`",
            Self::LateImport => "move it above every rule and every comment",
            Self::PathLeavesRoot => "start the path from this file's folder, with no `/` in front",
            Self::Cycle(_) => "move what they share to a third file",
            Self::NoBlock => "write a rule as `.card { width: 200px; }`",
            Self::Unclosed => "end the block with `}`",
            Self::StrayBrace => "remove it",
            Self::NoColon => {
                "write it as `name: value;`. Rules do not nest, and a comment is `/* like this */`"
            }
            Self::UnknownAtRule(_) => "the at-rules are `@use`, `@media` and `@keyframes`",
            Self::UnexpectedInSelector('/') => "a comment is `/* like this */`",
            Self::UnexpectedInSelector(_) | Self::MissingSelector => {
                "a selector is made of component names, `#ids`, `.classes` and `:pseudo-classes`"
            }
            Self::UnknownPseudoClass(_) => {
                "the pseudo-classes are `hover`, `active`, `pressed`, `focus`, `disabled`, `checked`, `open`, `root`, `first-child`, `last-child`, `only-child`, `nth-child()`, `nth-last-child()`, `not()`, `is()` and `where()`"
            }
            Self::BadPosition => "write a number, `odd`, `even`, or a formula such as `3n+1`",
            Self::BadCondition => {
                "write `(min-width: N)`, `(max-width: N)`, the same for `height`, or `(orientation: portrait)` or `landscape`, and join them with ` and `"
            }
            Self::BadMediaNumber => "write a number such as `600` or `600px`",
            Self::BadKeyframe => "write `from`, `to`, or a percentage from `0%` to `100%`",
            Self::TooDeep => "write it more simply",
            Self::TooManyDeclarations => {
                "a declaration counts once for each selector or time that it is under, so shorten those lists or remove rules"
            }
            Self::TooManyVariables => "remove the variables that nothing uses",
        }
    }
}

impl WarningKind {
    /// What to do about it, where the message does not say.
    pub fn help(&self) -> Option<&'static str> {
        match self {
            Self::Invalid(invalid) => Some(invalid.help()),
            Self::UnusedInAnimation(_) => Some(Property::Animation.takes()),
            Self::NotEased(_) => Some(
                "name `all`, or a property such as `background` or `padding-top`; a shorthand covers nothing",
            ),
            Self::NoUnit(_) => {
                Some("add `px`; a length with no unit counts halves of the screen's height")
            }
            Self::Malformed(property) => Some(property.takes()),
            Self::MalformedFlex => Some(
                "write `flex: grow shrink basis` with no `var()`, or set `flex-grow`, `flex-shrink` and `flex-basis`",
            ),
            Self::UnknownProperty(name) => match name.as_str() {
                "background-color" => Some("write `background`"),
                "border" => Some("write `border-width` and `border-color`"),
                "left" | "top" | "transform" => Some("`x` and `y` move an element"),
                "opacity" => Some("give each colour an alpha, as in `#ffffff80`"),
                _ => None,
            },
            Self::UndefinedVariable(_) | Self::UnknownKeyframes(_) => None,
        }
    }
}
