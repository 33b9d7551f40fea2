//! The player's methods for input. Positions and distances are in the canvas's own pixels.

use std::collections::BTreeMap;

use glam::Vec2;
use gullin_frame::Viewport;
use gullin_sim::{Control, InputEvent, Key, MouseButton, PadAxis, PadButton, Touch};
use wasm_bindgen::prelude::*;

use crate::player::Player;

/// A part of a gamepad.
#[derive(Clone, Copy)]
enum Part {
    Button(PadButton),
    Axis(PadAxis),
}

/// What each button of the web's standard gamepad is. Its triggers are axes here.
const PAD_BUTTONS: [Part; 16] = {
    use PadButton::*;
    use Part::{Axis, Button};
    [
        Button(South),
        Button(East),
        Button(West),
        Button(North),
        Button(LeftBumper),
        Button(RightBumper),
        Axis(PadAxis::LeftTrigger),
        Axis(PadAxis::RightTrigger),
        Button(Select),
        Button(Start),
        Button(LeftStick),
        Button(RightStick),
        Button(DpadUp),
        Button(DpadDown),
        Button(DpadLeft),
        Button(DpadRight),
    ]
};

const PAD_AXES: [PadAxis; 4] = [PadAxis::LeftX, PadAxis::LeftY, PadAxis::RightX, PadAxis::RightY];

/// The buttons and then the axes of each gamepad when it was last read, by its number.
pub(crate) type Pads = BTreeMap<u8, [f32; PAD_BUTTONS.len() + PAD_AXES.len()]>;

#[wasm_bindgen]
impl Player {
    /// Gives the canvas's size, its pixels to a CSS pixel, and the pixels at its top, right, bottom
    /// and left that a notch or a rounded corner takes up.
    pub fn resize(&self, width: u32, height: u32, ratio: f32, insets: &[u32]) {
        let (Ok(viewport), &[top, right, bottom, left]) = (Viewport::new(width, height), insets)
        else {
            return;
        };
        let leaves_room = left.saturating_add(right) < width && top.saturating_add(bottom) < height;
        let insets = if leaves_room { [top, right, bottom, left] } else { [0; 4] };
        self.push(InputEvent::Viewport(viewport));
        self.push(InputEvent::SafeArea(insets));
        self.push(InputEvent::PixelRatio(ratio.clamp(0.1, 16.0)));
    }

    /// Whether the key with this code does anything here.
    #[wasm_bindgen(js_name = usesKey)]
    pub fn uses_key(&self, code: &str) -> bool {
        Key::from_code(code).is_some() || self.report.is_saved_by(code)
    }

    /// Records a key going down or up.
    pub fn key(&self, code: &str, is_down: bool) {
        if is_down && self.report.is_saved_by(code) {
            self.host.borrow_mut().save_report_unless_typed(Key::from_code(code));
        }
        if let Some(key) = Key::from_code(code) {
            self.push(InputEvent::Control(Control::Key(key), is_down));
        }
    }

    /// Records text that was typed, composed or pasted.
    pub fn text(&self, text: &str) {
        let printed = text.replace(char::is_control, "");
        if !printed.is_empty() {
            self.push(InputEvent::Text(printed.into()));
        }
    }

    /// Records where the mouse is.
    #[wasm_bindgen(js_name = mouseAt)]
    pub fn mouse_at(&self, x: f32, y: f32) {
        self.push(InputEvent::Pointer(Some(Vec2::new(x, y).floor())));
    }

    /// Records a motion of the mouse while it is locked.
    #[wasm_bindgen(js_name = mouseBy)]
    pub fn mouse_by(&self, x: f32, y: f32) {
        self.push(InputEvent::PointerMotion(Vec2::new(x, y)));
    }

    /// Records that the mouse has left the canvas.
    #[wasm_bindgen(js_name = mouseLeft)]
    pub fn mouse_left(&self) {
        self.host.borrow_mut().input_mut().mouse_left();
    }

    /// Records a press or a release of the left (0), the middle (1) or the right (2) button.
    #[wasm_bindgen(js_name = mouseButton)]
    pub fn mouse_button(&self, button: usize, is_down: bool) {
        if let Some(&button) = MouseButton::ALL.get(button) {
            self.host.borrow_mut().input_mut().mouse_button(button, is_down);
        }
    }

    /// Records a turn of the wheel.
    pub fn wheel(&self, x: f32, y: f32) {
        let by = Vec2::new(x, y).round();
        if by != Vec2::ZERO {
            self.push(InputEvent::Wheel(by));
        }
    }

    /// Records that the mouse has been locked, or let go.
    #[wasm_bindgen(js_name = pointerLocked)]
    pub fn pointer_locked(&self, is_locked: bool) {
        self.push(InputEvent::PointerLocked(is_locked));
    }

    /// Records that a finger has landed or moved.
    #[wasm_bindgen(js_name = touchAt)]
    pub fn touch_at(&self, id: u32, x: f32, y: f32) {
        self.host.borrow_mut().input_mut().touch(id.into(), Touch::At(Vec2::new(x, y).floor()));
    }

    /// Records that a finger has gone.
    #[wasm_bindgen(js_name = touchEnded)]
    pub fn touch_ended(&self, id: u32, is_cancelled: bool) {
        let touch = if is_cancelled { Touch::Cancelled } else { Touch::Lifted };
        self.host.borrow_mut().input_mut().touch(id.into(), touch);
    }

    /// Releases every key, button and finger.
    #[wasm_bindgen(js_name = focusLost)]
    pub fn focus_lost(&self) {
        self.host.borrow_mut().input_mut().focus_lost();
    }

    /// Records how the gamepad at this index stands, in the standard layout.
    pub fn pad(&mut self, index: u8, buttons: &[f32], axes: &[f32]) {
        let number = index.saturating_add(1);
        let mut host = self.host.borrow_mut();
        let input = host.input_mut();
        let before = self.pads.entry(number).or_insert_with(|| {
            input.push(InputEvent::PadConnected(number, true));
            Default::default()
        });
        let (old_buttons, old_axes) = before.split_at_mut(PAD_BUTTONS.len());
        let buttons = PAD_BUTTONS.into_iter().zip(buttons).zip(old_buttons);
        let axes = PAD_AXES.map(Part::Axis).into_iter().zip(axes).zip(old_axes);
        for ((control, &value), old) in buttons.chain(axes) {
            match control {
                Part::Button(button) if (value >= 0.5) != (*old >= 0.5) => {
                    input.push(InputEvent::Control(Control::Pad(number, button), value >= 0.5));
                }
                Part::Axis(axis) if value != *old => input.pad_axis(number, axis, value),
                _ => {}
            }
            *old = value;
        }
    }

    /// Records that there is no gamepad at this index.
    #[wasm_bindgen(js_name = noPad)]
    pub fn no_pad(&mut self, index: u8) {
        let number = index.saturating_add(1);
        if self.pads.remove(&number).is_some() {
            self.push(InputEvent::PadConnected(number, false));
        }
    }

    fn push(&self, event: InputEvent) {
        self.host.borrow_mut().input_mut().push(event);
    }
}
