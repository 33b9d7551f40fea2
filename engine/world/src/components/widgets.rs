//! The elements that a person can work. Each is a hit area and some state, and draws nothing.

use std::sync::Arc;

use super::prelude::*;

/// Declares widget components. Each gets the `label` and `disabled` fields that all widgets have.
macro_rules! widgets {
    ($($(#[$doc:meta])* $name:ident as $key:literal { $($fields:tt)* })*) => {$(
        $(#[$doc])*
        #[component(key = $key)]
        #[non_exhaustive]
        pub struct $name {
            /// What the widget is for, in words. It is not drawn, but a screen reader says it.
            pub label: Arc<str>,
            /// Whether it ignores input. It still keeps the pointer from what is under it.
            pub disabled: bool,
            $($fields)*
        }
    )*};
}

widgets! {
    /// Something to press.
    UiButton as "sindri.ui.button" {
        /// Whether it takes the focus when it appears.
        pub autofocus: bool,
    }
    /// A switch, or one of a group of radio buttons.
    UiToggle as "sindri.ui.toggle" {
        /// Whether it is on.
        pub checked: bool,
        /// The name of its group of radio buttons, or empty. Checking one unchecks the rest of its group.
        pub group: Arc<str>,
        /// Whether it takes the focus when it appears.
        pub autofocus: bool,
    }
    /// A number that a person chooses within a range.
    UiSlider as "sindri.ui.slider" {
        /// Its value at the left, or at the bottom.
        pub min: f32,
        /// Its value at the other end. It must not be less than `min`.
        #[field(default = 1.0)]
        pub max: f32,
        /// Its value now.
        pub value: f32,
        /// The step that a person moves it by, counted from `min`. With 0, it is continuous.
        #[field(min = 0)]
        pub step: f32,
        /// Whether it runs across or up.
        #[field(default = Orientation::Horizontal)]
        pub orientation: Orientation,
        /// Whether it takes the focus when it appears.
        pub autofocus: bool,
    }
    /// A choice among the options that are under its entity.
    UiDropdown as "sindri.ui.dropdown" {
        /// The position of the chosen option, from 0.
        pub selected: u32,
        /// Whether the options are showing.
        pub open: bool,
        /// Whether it takes the focus when it appears.
        pub autofocus: bool,
    }
    /// One row of the dropdown that is above its entity.
    UiOption as "sindri.ui.option" {
        /// Whether it is the chosen option.
        pub checked: bool,
    }
    /// One line to type in.
    UiTextInput as "sindri.ui.text_input" {
        /// The text that it holds.
        pub value: Arc<str>,
        /// Words that a script might show while it is empty.
        pub placeholder: Arc<str>,
        /// The most characters that it takes.
        #[field(default = 128)]
        pub max_length: u32,
        /// Whether it takes the focus when it appears.
        pub autofocus: bool,
    }
    /// A window on content that is taller than it is.
    UiScroll as "sindri.ui.scroll" {
        /// The height of the content, in overlay units.
        #[field(default = 2.0, min = 0)]
        pub content_height: f32,
        /// How far up the content has been moved.
        pub offset: f32,
    }
}

impl Checked for UiButton {}
impl Checked for UiToggle {}
impl Checked for UiDropdown {}
impl Checked for UiOption {}
impl Checked for UiTextInput {}
impl Checked for UiScroll {}

impl Checked for UiSlider {
    fn broken_rule(&self) -> Option<BrokenRule> {
        rule(self.max >= self.min, "max", "not be less than `min`")
    }
}

/// The way that a slider runs.
#[choices]
pub enum Orientation {
    /// To the right.
    Horizontal,
    /// Up.
    Vertical,
}
