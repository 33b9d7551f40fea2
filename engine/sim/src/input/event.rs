use std::sync::Arc;

use glam::Vec2;
use gullin_frame::Viewport;

use super::{Control, PadAxis};

/// Something that a person or their hardware does. With a seed, these are all that a run depends on.
///
/// Places and distances are physical pixels, from the top left of the frame.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum InputEvent {
    /// The frame has a new size.
    Viewport(Viewport),
    /// How much of its top, right, bottom and left a notch or a rounded corner takes.
    SafeArea([u32; 4]),
    /// A key, a button or an action goes down, or comes up.
    Control(Control, bool),
    /// The mouse has been captured, or let go.
    PointerLocked(bool),
    /// The mouse is at a place, or has left the frame.
    Pointer(Option<Vec2>),
    /// It has moved so far while captured.
    PointerMotion(Vec2),
    /// Its wheel has turned. Positive shows what is to the right and below.
    Wheel(Vec2),
    /// The finger with this id does something.
    Touch(u32, Touch),
    /// An axis of the gamepad with this number is at a new place, before any dead zone.
    PadAxis(u8, PadAxis, f32),
    /// That gamepad is plugged in, or is unplugged. Using one plugs it in.
    PadConnected(u8, bool),
    /// The clipboard holds this text.
    Clipboard(Arc<str>),
    /// This text has been typed.
    Text(Arc<str>),
}

impl InputEvent {
    /// Within one step, a window and a scenario both give events in the order of this.
    pub fn rank(&self) -> u8 {
        match self {
            Self::Viewport(_) | Self::SafeArea(_) => 0,
            Self::Control(_, false) => 1,
            Self::PointerLocked(_) => 2,
            Self::Pointer(_) => 3,
            Self::Control(_, true) => 5,
            _ => 4,
        }
    }
}

/// What a finger does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Touch {
    /// It lands at a place, or moves there.
    At(Vec2),
    /// It comes up.
    Lifted,
    /// The system takes it away, so it completes no tap and no click.
    Cancelled,
}
