//! What a binding can read.

use std::fmt;

use gullin_world::{Problem, did_you_mean};

use crate::{Input, Key, MouseButton, PadAxis, PadButton, Switch};

/// One input of a device. For an input with two axes, the index 0 is X and 1 is Y.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub(super) enum Source {
    Key(Key),
    Mouse(MouseButton),
    Position(usize),
    Motion(usize),
    Wheel(usize),
    PadButton(PadButton),
    PadAxis(PadAxis),
}

/// A source's state for one step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reading {
    pub(super) value: f32,
    /// Whether the source was released and pressed again between steps.
    pub(super) is_tapped_again: bool,
}

impl Source {
    pub(super) fn from_name(name: &str) -> Result<Self, Problem> {
        let key = name
            .split_once('.')
            .filter(|(device, _)| device.eq_ignore_ascii_case("key"))
            .map(|(_, key)| key);
        let found = key.and_then(Key::from_name).map(Self::Key);
        found
            .or_else(|| {
                Self::besides_keys().find(|source| source.to_string().eq_ignore_ascii_case(name))
            })
            .ok_or_else(|| {
                let help = match (key, Key::from_name(name)) {
                    (Some(key), _) => Some(Key::help_for(key)),
                    (_, Some(key)) => Some(format!("did you mean `key.{}`?", key.name())),
                    _ => did_you_mean(name, Self::besides_keys().map(|source| source.to_string())),
                };
                Problem::invalid(format!("there is no source of input `{name}`")).help(
                    help.unwrap_or_else(|| {
                        "write one such as `key.Space`, `mouse.Left` or `gamepad.south`".to_owned()
                    }),
                )
            })
    }

    /// A key or a button that has just gone down.
    pub(super) fn just_pressed(input: &Input) -> Option<Self> {
        let key = input.keys().any_pressed().map(Self::Key);
        key.or_else(|| {
            Self::besides_keys()
                .find(|source| source.switch(input).is_some_and(|switch| switch.was_pressed))
        })
    }

    /// Reads this source. `direct` is the state of the action as a test holds it, which counts as
    /// this source too.
    pub(super) fn read(self, input: &Input, direct: Switch) -> Reading {
        let value = match self {
            _ if direct.is_down || direct.was_pressed => None,
            Self::Position(axis) => Some(input.pointer.position().unwrap_or_default()[axis]),
            Self::Motion(axis) => Some(input.pointer.delta()[axis]),
            Self::Wheel(axis) => Some(input.pointer.wheel()[axis]),
            Self::PadAxis(axis) => Some(input.gamepads.axis(0, axis)),
            Self::Key(_) | Self::Mouse(_) | Self::PadButton(_) => None,
        };
        value.map_or_else(
            || self.switch(input).unwrap_or_default().or(direct).into(),
            |value| Reading { value, is_tapped_again: false },
        )
    }

    fn switch(self, input: &Input) -> Option<Switch> {
        match self {
            Self::Key(key) => Some(input.keys().key(key)),
            Self::Mouse(button) => Some(input.pointer.button(button)),
            Self::PadButton(button) => Some(input.gamepads.button(0, button)),
            _ => None,
        }
    }

    fn besides_keys() -> impl Iterator<Item = Self> + Clone {
        let pointer =
            [Self::Position, Self::Motion, Self::Wheel].map(|source| [source(0), source(1)]);
        (MouseButton::ALL.map(Self::Mouse).into_iter().chain(pointer.into_iter().flatten()))
            .chain(PadButton::ALL.map(Self::PadButton))
            .chain(PadAxis::ALL.map(Self::PadAxis))
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |axis: usize| ["x", "y"][axis];
        match *self {
            Self::Key(key) => write!(f, "key.{}", key.name()),
            Self::Mouse(button) => write!(f, "mouse.{}", button.name()),
            Self::Position(axis) => write!(f, "pointer.{}", letter(axis)),
            Self::Motion(axis) => write!(f, "pointer.d{}", letter(axis)),
            Self::Wheel(axis) => write!(f, "scroll.{}", letter(axis)),
            Self::PadButton(button) => write!(f, "gamepad.{}", button.name()),
            Self::PadAxis(axis) => write!(f, "gamepad.axis.{}", axis.name()),
        }
    }
}

/// A tap that was over before the step began still counts for that step.
impl From<Switch> for Reading {
    fn from(Switch { is_down, was_pressed, was_released }: Switch) -> Self {
        Self { value: (is_down || was_pressed).into(), is_tapped_again: is_down && was_released }
    }
}
