use gilrs::{Axis, Button, EventType, Gilrs};
use gullin_host::HardwareInput;
use gullin_sim::{Control, InputEvent, PadAxis, PadButton};
use gullin_world::Problem;

/// The gamepads that are plugged in.
pub struct Gamepads {
    gilrs: Gilrs,
    unannounced: Vec<usize>,
}

impl Gamepads {
    /// Starts to listen, or warns of why it cannot.
    pub fn open() -> Result<Self, Problem> {
        // The game applies its own dead zone, so gilrs must not filter the axes.
        let gilrs = gilrs::GilrsBuilder::new()
            .with_default_filters(false)
            .with_force_feedback(false)
            .build();
        let gilrs =
            gilrs.map_err(|error| Problem::warning(format!("gamepads cannot be read: {error}")))?;
        Ok(Self { unannounced: gilrs.gamepads().map(|(id, _)| id.into()).collect(), gilrs })
    }

    /// Passes on what they have done since the last call.
    pub fn poll(&mut self, input: &mut HardwareInput) {
        use gilrs::ev::filter::{Filter, axis_dpad_to_button};
        let mut push = |event| match event {
            InputEvent::PadAxis(number, axis, value) => input.pad_axis(number, axis, value),
            other => input.push(other),
        };
        self.unannounced
            .drain(..)
            .filter_map(|id| translate(id, EventType::Connected))
            .for_each(&mut push);
        while let Some(event) =
            self.gilrs.next_event().filter_ev(&axis_dpad_to_button, &mut self.gilrs)
        {
            self.gilrs.update(&event);
            if let Some(translated) = translate(event.id.into(), event.event) {
                push(translated);
            }
        }
    }
}

fn translate(id: usize, event: EventType) -> Option<InputEvent> {
    let number = u8::try_from(id + 1).ok()?;
    let moved = |(axis, value): (PadAxis, f32)| InputEvent::PadAxis(number, axis, value);
    match event {
        EventType::Connected => Some(InputEvent::PadConnected(number, true)),
        EventType::Disconnected => Some(InputEvent::PadConnected(number, false)),
        EventType::ButtonPressed(own, _) => {
            Some(InputEvent::Control(Control::Pad(number, button(own)?), true))
        }
        EventType::ButtonReleased(own, _) => {
            Some(InputEvent::Control(Control::Pad(number, button(own)?), false))
        }
        EventType::ButtonChanged(Button::LeftTrigger2, value, _) => {
            Some(moved((PadAxis::LeftTrigger, value)))
        }
        EventType::ButtonChanged(Button::RightTrigger2, value, _) => {
            Some(moved((PadAxis::RightTrigger, value)))
        }
        EventType::AxisChanged(own, value, _) => axis(own, value).map(moved),
        _ => None,
    }
}

/// Converts an axis and its value. In gilrs up is positive, and in Gullin down is.
fn axis(axis: Axis, value: f32) -> Option<(PadAxis, f32)> {
    Some(match axis {
        Axis::LeftStickX => (PadAxis::LeftX, value),
        Axis::LeftStickY => (PadAxis::LeftY, -value),
        Axis::RightStickX => (PadAxis::RightX, value),
        Axis::RightStickY => (PadAxis::RightY, -value),
        _ => return None,
    })
}

/// Converts a button. What gilrs calls triggers are the bumpers, and the real triggers arrive as
/// axes.
fn button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        Button::DPadUp => PadButton::DpadUp,
        Button::DPadDown => PadButton::DpadDown,
        Button::DPadLeft => PadButton::DpadLeft,
        Button::DPadRight => PadButton::DpadRight,
        _ => return None,
    })
}
