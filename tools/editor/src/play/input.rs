//! From egui's events to the game's input.

use egui::{Event, MouseWheelUnit, PointerButton, Pos2, Rect};
use glam::Vec2;
use gullin_host::HardwareInput;
use gullin_sim::{Control, InputEvent, Key, MouseButton};

/// The logical pixels that one notch of a wheel scrolls by.
const NOTCH: f32 = 40.0;

/// Where the game's frame is in the window, and what it may hear.
pub(crate) struct GameArea {
    pub(crate) rect: Rect,
    /// The frame's size in its own pixels.
    pub(crate) size: Vec2,
    pub(crate) has_keyboard: bool,
    /// Whether the pointer is over the frame, or is in a drag that began there.
    pub(crate) has_pointer: bool,
}

impl GameArea {
    /// Whole pixels keep a recording readable.
    fn pixel(&self, position: Pos2) -> Vec2 {
        let share = (position - self.rect.min) / self.rect.size();
        (Vec2::new(share.x, share.y) * self.size).floor()
    }

    pub(crate) fn forward(&self, event: &Event, input: &mut HardwareInput) {
        let is_locked = input.is_pointer_locked();
        match *event {
            Event::Key { key, physical_key, pressed, repeat: false, .. }
                if self.has_keyboard || !pressed =>
            {
                if let Some(key) = game_key(physical_key.unwrap_or(key)) {
                    input.push(InputEvent::Control(Control::Key(key), pressed));
                }
            }
            Event::Text(ref text) if self.has_keyboard => {
                input.push(InputEvent::Text(text.as_str().into()))
            }
            // egui gives these in place of the presses of their keys.
            Event::Copy if self.has_keyboard => {
                input.push(InputEvent::Control(Control::Key(Key::C), true))
            }
            Event::Cut if self.has_keyboard => {
                input.push(InputEvent::Control(Control::Key(Key::X), true))
            }
            Event::Paste(ref text) if self.has_keyboard => {
                input.push(InputEvent::Clipboard(text.as_str().into()));
                input.push(InputEvent::Control(Control::Key(Key::V), true));
            }
            Event::MouseMoved(by) if is_locked => {
                input.push(InputEvent::PointerMotion(Vec2::new(by.x, by.y)))
            }
            Event::PointerMoved(_) | Event::PointerGone if is_locked => {}
            Event::PointerMoved(position) if self.has_pointer => {
                input.push(InputEvent::Pointer(Some(self.pixel(position))))
            }
            Event::PointerMoved(_) | Event::PointerGone => input.mouse_left(),
            Event::PointerButton { pos, button, pressed, .. }
                if self.has_pointer || is_locked || !pressed =>
            {
                let button = match button {
                    PointerButton::Primary => MouseButton::Left,
                    PointerButton::Secondary => MouseButton::Right,
                    PointerButton::Middle => MouseButton::Middle,
                    PointerButton::Extra1 | PointerButton::Extra2 => return,
                };
                if pressed && !is_locked {
                    input.push(InputEvent::Pointer(Some(self.pixel(pos))));
                }
                input.mouse_button(button, pressed);
            }
            Event::MouseWheel { unit, delta, .. } if self.has_pointer => {
                let scale = if unit == MouseWheelUnit::Point { 1.0 } else { NOTCH };
                input.push(InputEvent::Wheel(Vec2::new(-delta.x, -delta.y) * scale));
            }
            Event::WindowFocused(false) => input.focus_lost(),
            _ => {}
        }
    }
}

/// egui names keys as Gullin does, except for the digits.
fn game_key(key: egui::Key) -> Option<Key> {
    Key::from_name(&format!("{key:?}").replace("Num", "Digit"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_of_a_game_can_be_pressed() {
        let found: std::collections::BTreeSet<_> =
            egui::Key::ALL.iter().filter_map(|&key| game_key(key)).map(Key::name).collect();
        // Seven named keys, the letters, the digits, five for editing and eight modifiers.
        assert_eq!(found.len(), 7 + 26 + 10 + 5 + 8);
        assert_eq!(game_key(egui::Key::Num7), Some(Key::Digit7));
    }
}
