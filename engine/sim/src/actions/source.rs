//! What a binding can read.

use gullin_world::{Problem, did_you_mean};

use crate::{Key, Keyboard};

/// The sources of devices other than the keyboard.
const OTHERS: [(&str, &str); 5] = [
    ("mouse.", "Left Middle Right"),
    ("pointer.", "x y dx dy"),
    ("scroll.", "x y"),
    ("gamepad.axis.", "left_x left_y right_x right_y left_trigger right_trigger"),
    (
        "gamepad.",
        "south east west north left_bumper right_bumper left_trigger right_trigger select start \
         left_stick right_stick dpad_up dpad_down dpad_left dpad_right",
    ),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Key(Key),
    /// Part of a device that is not connected.
    Absent,
}

/// A source's state for one step.
#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
pub(super) struct Button {
    pub(super) is_down: bool,
    pub(super) was_pressed: bool,
    pub(super) was_released: bool,
}

impl Source {
    pub(super) fn from_name(name: &str) -> Result<Self, Problem> {
        let others = || {
            OTHERS
                .iter()
                .flat_map(|(device, parts)| parts.split(' ').map(move |it| format!("{device}{it}")))
        };
        let key = name
            .split_once('.')
            .filter(|(device, _)| device.eq_ignore_ascii_case("key"))
            .map(|(_, key)| key);
        let found = key.and_then(Key::from_name).map(Self::Key);
        found
            .or_else(|| others().any(|it| it.eq_ignore_ascii_case(name)).then_some(Self::Absent))
            .ok_or_else(|| {
                let help = match (key, Key::from_name(name)) {
                    (Some(key), _) => Some(Key::help_for(key)),
                    (_, Some(key)) => Some(format!("did you mean `key.{}`?", key.name())),
                    _ => did_you_mean(name, others()),
                };
                Problem::invalid(format!("there is no source of input `{name}`")).help(
                    help.unwrap_or_else(|| {
                        "write one such as `key.Space`, `mouse.Left` or `gamepad.south`".to_owned()
                    }),
                )
            })
    }

    pub(super) fn read(self, keyboard: &Keyboard) -> Button {
        match self {
            Self::Key(key) => Button {
                is_down: keyboard.is_down(key),
                was_pressed: keyboard.just_pressed(key),
                was_released: keyboard.just_released(key),
            },
            Self::Absent => Button::default(),
        }
    }
}

impl Button {
    /// Two that stand for one.
    pub(super) fn or(self, other: Self) -> Self {
        let is_kept_down = [self, other].iter().any(|it| it.is_down && !it.was_pressed);
        Self {
            is_down: self.is_down || other.is_down,
            was_pressed: self.was_pressed || other.was_pressed,
            was_released: (self.was_released || other.was_released) && !is_kept_down,
        }
    }

    /// A tap that was over before the step began still counts for that step.
    pub(super) fn value(self) -> f32 {
        (self.is_down || self.was_pressed).into()
    }
}
