//! The buttons and axes of mice and gamepads.

use gullin_world::{Problem, one_of};

macro_rules! named {
    ($($(#[$doc:meta])* $type:ident as $noun:literal { $($part:ident $name:literal)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
        #[expect(missing_docs, reason = "the names say it all")]
        pub enum $type {
            $($part,)*
        }

        impl $type {
            /// Every value of this type.
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$part),*];

            /// The name that scripts and scenarios use.
            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            /// Parses a name, in any letter case.
            pub fn from_name(name: &str) -> Result<Self, Problem> {
                Self::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
                    Problem::invalid(format!("there is no {} `{name}`", $noun)).maybe_help(one_of(name, [$($name),*].into_iter()))
                })
            }
        }
    )*};
}

named! {
    /// A button of a mouse.
    MouseButton as "pointer button" { Left "Left" Middle "Middle" Right "Right" }
    /// A button of a gamepad, named by where it is.
    PadButton as "gamepad button" {
        South "south" East "east" West "west" North "north"
        LeftBumper "left_bumper" RightBumper "right_bumper" LeftTrigger "left_trigger" RightTrigger "right_trigger"
        Select "select" Start "start" LeftStick "left_stick" RightStick "right_stick"
        DpadUp "dpad_up" DpadDown "dpad_down" DpadLeft "dpad_left" DpadRight "dpad_right"
    }
    /// An axis of a gamepad: a trigger, or one axis of a stick with right and down positive.
    PadAxis as "gamepad axis" {
        LeftX "left_x" LeftY "left_y" RightX "right_x" RightY "right_y" LeftTrigger "left_trigger" RightTrigger "right_trigger"
    }
}
