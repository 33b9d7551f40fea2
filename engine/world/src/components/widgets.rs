//! The elements that a person can work. Each is a hit area and some state, and draws nothing.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::binder::Binder;
use super::registry::Declared;
use super::rules::{Rule, Ruled, first, not_negative, rule};

macro_rules! widgets {
    ($($(#[$doc:meta])* $name:ident as $key:literal { $($(#[$field_doc:meta])* $field:ident: $type:ty = $default:expr,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
        #[serde(default)]
        #[non_exhaustive]
        pub struct $name {
            /// What it is for, in words. Nothing shows it.
            pub label: Arc<str>,
            /// If so it does not respond, though it still keeps the pointer from what is under it.
            pub disabled: bool,
            $($(#[$field_doc])* pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { label: Arc::default(), disabled: false, $($field: $default,)* }
            }
        }

        impl Declared for $name {
            const KEY: &str = $key;
            const REQUIRED: &[&str] = &[];

            fn bind(&mut self, binder: &mut Binder<'_>) {
                binder.keep_rules(self);
            }
        }
    )*};
}

widgets! {
    /// `sindri.ui.button`: something to press.
    UiButton as "sindri.ui.button" {
        /// Whether it takes the focus when it appears.
        autofocus: bool = false,
    }
    /// `sindri.ui.toggle`: a switch, or one of a group of radio buttons.
    UiToggle as "sindri.ui.toggle" {
        /// Whether it is on.
        checked: bool = false,
        /// Unless this is empty, checking it unchecks the others that have the same.
        group: Arc<str> = Arc::default(),
        /// Whether it takes the focus when it appears.
        autofocus: bool = false,
    }
    /// `sindri.ui.slider`: a number within a range.
    UiSlider as "sindri.ui.slider" {
        /// Its value at the left, or at the bottom.
        min: f32 = 0.0,
        /// Its value at the other end.
        max: f32 = 1.0,
        /// Its value now.
        value: f32 = 0.0,
        /// What a person moves it by, from `min`. With zero, it is continuous.
        step: f32 = 0.0,
        /// The way that it runs.
        orientation: Orientation = Orientation::Horizontal,
        /// Whether it takes the focus when it appears.
        autofocus: bool = false,
    }
    /// `sindri.ui.dropdown`: a choice among the options under it.
    UiDropdown as "sindri.ui.dropdown" {
        /// The chosen one's position.
        selected: u32 = 0,
        /// Whether they are showing.
        open: bool = false,
        /// Whether it takes the focus when it appears.
        autofocus: bool = false,
    }
    /// `sindri.ui.option`: a row of the dropdown above it.
    UiOption as "sindri.ui.option" {
        /// Whether it is the chosen one.
        checked: bool = false,
    }
    /// `sindri.ui.text_input`: one line to type in.
    UiTextInput as "sindri.ui.text_input" {
        /// What it holds.
        value: Arc<str> = Arc::default(),
        /// What a script might show while that is empty.
        placeholder: Arc<str> = Arc::default(),
        /// The most characters that it takes.
        max_length: u32 = 128,
        /// Whether it takes the focus when it appears.
        autofocus: bool = false,
    }
    /// `sindri.ui.scroll`: a window on something taller.
    UiScroll as "sindri.ui.scroll" {
        /// How tall that is.
        content_height: f32 = 2.0,
        /// How far up it has been moved.
        offset: f32 = 0.0,
    }
}

/// The way that a slider runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Orientation {
    /// To the right.
    Horizontal,
    /// Up.
    Vertical,
}

impl Ruled for UiSlider {
    fn broken_rule(&self) -> Option<Rule> {
        first([
            rule(self.max >= self.min, "max", "not be less than `min`"),
            not_negative("step", self.step),
        ])
    }
}

impl Ruled for UiScroll {
    fn broken_rule(&self) -> Option<Rule> {
        not_negative("content_height", self.content_height)
    }
}

impl Ruled for UiButton {}
impl Ruled for UiToggle {}
impl Ruled for UiDropdown {}
impl Ruled for UiOption {}
impl Ruled for UiTextInput {}
