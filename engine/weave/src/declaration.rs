//! One property with its value, and the rule that gave it.

use std::fmt;
use std::sync::Arc;

use crate::motion::{Mixable, mistake_in_animation, mistake_in_transition};
use crate::property::Grammar;
use crate::source::words;
use crate::value::number;
use crate::{InvalidValue, Location, Property, Value, WarningKind};

/// One property with its value.
#[derive(Debug)]
pub struct Declaration {
    /// What it sets.
    pub property: Property,
    /// Its value as text. In a computed style, the variables have been filled in.
    pub text: Arc<str>,
    /// Where it was written.
    pub origin: Origin,
    value: Option<Value>,
}

/// Where a declaration was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    /// The selectors of its rule, or `@keyframes` and a name.
    pub selector: Arc<str>,
    /// The declaration itself.
    pub location: Location,
}

impl Declaration {
    pub(crate) fn new(property: Property, text: Arc<str>, origin: Origin) -> Self {
        Self { property, value: Value::parse(property, &text), text, origin }
    }

    /// The same declaration with another value.
    pub(crate) fn with_text(&self, text: &str) -> Arc<Self> {
        Arc::new(Self::new(self.property, text.into(), self.origin.clone()))
    }

    /// Its value, if its text is one that its property takes.
    pub fn value(&self) -> Result<&Value, InvalidValue> {
        self.value.as_ref().ok_or_else(|| self.invalid())
    }

    /// The error for a value that turns out to be unusable.
    pub fn invalid(&self) -> InvalidValue {
        InvalidValue { property: self.property, text: self.text.clone() }
    }

    pub(crate) fn has_variables(&self) -> bool {
        self.text.contains("var(")
    }

    /// Whether a transition or an animation can pass smoothly to and from its value.
    pub(crate) fn can_mix(&self) -> bool {
        Mixable::parse(&self.text).is_some()
    }

    /// What is wrong with it, as far as can be told before it is applied to anything.
    pub(crate) fn mistake(&self) -> Option<WarningKind> {
        if self.has_variables() || matches!(&*self.text, "inherit" | "initial" | "unset") {
            return None;
        }
        match self.value() {
            Err(invalid) => Some(WarningKind::Invalid(invalid)),
            Ok(_) if &*self.text == "none" => None,
            Ok(Value::Transitions(_)) => mistake_in_transition(&self.text),
            Ok(Value::Animation(_)) => mistake_in_animation(&self.text),
            Ok(_) => self.missing_unit().map(|word| WarningKind::NoUnit(word.to_owned())),
        }
    }

    /// A bare number that is so large that it must have been meant as pixels, or as a factor.
    fn missing_unit(&self) -> Option<&str> {
        let largest_likely = match (self.property, self.property.grammar()) {
            (Property::FontSize | Property::LineHeight, _)
            | (_, Grammar::Border | Grammar::Shadow) => 1.0,
            (
                _,
                Grammar::Length(_)
                | Grammar::Size
                | Grammar::Basis
                | Grammar::Gap
                | Grammar::Tracks,
            ) => 7.0,
            _ => return None,
        };
        words(&self.text)
            .into_iter()
            .find(|word| number(word).is_some_and(|size| size.abs() > largest_likely))
    }
}

/// Writes it as messages name it: `` `.card { width: 20px }` at ui/menu.weave:3 ``.
impl fmt::Display for Declaration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { property, text, origin: Origin { selector, location }, .. } = self;
        write!(f, "`{selector} {{ {property}: {text} }}` at {}:{}", location.file, location.line)
    }
}
