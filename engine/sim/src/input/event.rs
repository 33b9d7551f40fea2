use std::sync::Arc;

use glam::Vec2;
use gullin_frame::Viewport;

use super::{Control, PadAxis};

/// One piece of input, from a person or their hardware. A run depends only on its seed and on these
/// events.
///
/// Positions and distances are in physical pixels, from the top left of the frame.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum InputEvent {
    /// The frame has a new size.
    Viewport(Viewport),
    /// The pixels at the top, right, bottom and left of the frame that a notch or a rounded corner
    /// takes up.
    SafeArea([u32; 4]),
    /// One logical pixel is now this many of the frame's pixels.
    PixelRatio(f32),
    /// A key, a button or an action goes down, or comes up.
    Control(Control, bool),
    /// The mouse has been captured, or let go.
    PointerLocked(bool),
    /// The mouse has moved to a position or, with `None`, has left the frame.
    Pointer(Option<Vec2>),
    /// The mouse has moved this far while captured.
    PointerMotion(Vec2),
    /// The mouse's wheel has turned. Positive values scroll right and down.
    Wheel(Vec2),
    /// The finger with this id does something.
    Touch(u32, Touch),
    /// An axis of the gamepad with this number has a new value, before any dead zone is applied.
    PadAxis(u8, PadAxis, f32),
    /// The gamepad with this number is plugged in or unplugged. Any input from a gamepad also plugs
    /// it in.
    PadConnected(u8, bool),
    /// The clipboard holds this text.
    Clipboard(Arc<str>),
    /// This text has been typed.
    Text(Arc<str>),
}

impl InputEvent {
    /// The event's place in the order of one step. A window and a scenario both give a step's
    /// events in ascending rank.
    pub fn rank(&self) -> u8 {
        match self {
            Self::Viewport(_) | Self::SafeArea(_) => 0,
            Self::PixelRatio(_) => 1,
            Self::Control(_, false) => 2,
            Self::PointerLocked(_) => 3,
            Self::Pointer(_) => 4,
            Self::Control(_, true) => 6,
            _ => 5,
        }
    }
}

/// What a finger does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Touch {
    /// The finger lands at a position, or moves there.
    At(Vec2),
    /// The finger is lifted.
    Lifted,
    /// The system cancels the touch, so it completes no tap and no click.
    Cancelled,
}
