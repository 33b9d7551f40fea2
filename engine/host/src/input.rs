//! Input from hardware, with the rules that are the same under every window system.

use glam::Vec2;
use gullin_session::Inbox;
use gullin_sim::{Control, InputEvent, Key, MouseButton, PadAxis, Touch};

/// What the hardware has done, waiting for the steps that will see it.
#[derive(Debug, Default)]
pub struct HardwareInput {
    pub(crate) inbox: Inbox,
    /// The system's id for each finger that is down. The game's id is its position here, from 1.
    fingers: Vec<Option<u64>>,
}

impl HardwareInput {
    /// Records an event, for a coming step to see.
    pub fn push(&mut self, event: InputEvent) {
        self.inbox.push(event);
    }

    /// Whether any of these keys is down now, even if the game has yet to see that.
    pub fn is_any_key_down(&self, keys: &[Key]) -> bool {
        keys.iter().any(|key| self.is_down(Control::Key(*key)))
    }

    /// Whether the pointer is locked now.
    pub fn is_pointer_locked(&self) -> bool {
        self.inbox.hardware().input.pointer.is_locked()
    }

    /// Records a press or a release. A release outside the window also takes the pointer away.
    pub fn mouse_button(&mut self, button: MouseButton, is_down: bool) {
        self.push(InputEvent::Control(Control::Mouse(button), is_down));
        let hardware = self.inbox.hardware();
        let is_outside = |at: Vec2| {
            at.min_element() < 0.0 || at.as_dvec2().cmpge(hardware.viewport.size()).any()
        };
        if !is_down && hardware.input.pointer.mouse().is_some_and(is_outside) {
            self.push(InputEvent::Pointer(None));
        }
    }

    /// Records that the mouse has left the window, unless it is dragging: a drag goes on outside.
    pub fn mouse_left(&mut self) {
        if !self.is_down(Control::Mouse(MouseButton::Left)) {
            self.push(InputEvent::Pointer(None));
        }
    }

    /// Records a touch. The game knows a new finger by the lowest id that no other finger has.
    pub fn touch(&mut self, system_id: u64, touch: Touch) {
        let find = |wanted| self.fingers.iter().position(|finger| *finger == wanted);
        let position = find(Some(system_id)).or(find(None)).unwrap_or(self.fingers.len());
        if position == self.fingers.len() {
            self.fingers.push(None);
        }
        self.fingers[position] = matches!(touch, Touch::At(_)).then_some(system_id);
        self.push(InputEvent::Touch(position as u32 + 1, touch));
    }

    /// Records a gamepad's axis. It is rounded, so that a resting thumb does not fill a recording.
    pub fn pad_axis(&mut self, number: u8, axis: PadAxis, value: f32) {
        const PLACES: f32 = 50.0;
        // Adding zero turns -0 into 0.
        self.push(InputEvent::PadAxis(number, axis, (value * PLACES).round() / PLACES + 0.0));
    }

    /// Releases all but the gamepads, since a release in another window is never reported here.
    pub fn focus_lost(&mut self) {
        for release in self.inbox.hardware().releases() {
            if !matches!(
                release,
                InputEvent::PadAxis(..) | InputEvent::Control(Control::Pad(..), _)
            ) {
                self.push(release);
            }
        }
    }

    fn is_down(&self, control: Control) -> bool {
        self.inbox.hardware().controls_down().any(|down| down == control)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_finger_takes_the_lowest_free_id() {
        let mut input = HardwareInput::default();
        let down = Touch::At(Vec2::ONE);
        for (system_id, touch) in
            [(70, down), (80, down), (70, Touch::Lifted), (80, down), (90, down)]
        {
            input.touch(system_id, touch);
        }
        assert_eq!(input.fingers, [Some(90), Some(80)]);
    }

    #[test]
    fn a_drag_keeps_the_pointer_outside_the_window_until_it_is_released() {
        let mut input = HardwareInput::default();
        let mouse = |input: &HardwareInput| input.inbox.hardware().input.pointer.mouse();
        input.push(InputEvent::Pointer(Some(Vec2::ONE)));
        input.mouse_button(MouseButton::Left, true);
        input.push(InputEvent::Pointer(Some(Vec2::NEG_ONE)));
        input.mouse_left();
        assert_eq!(mouse(&input), Some(Vec2::NEG_ONE));
        input.mouse_button(MouseButton::Left, false);
        assert_eq!(mouse(&input), None);
    }

    #[test]
    fn losing_the_focus_releases_the_keys() {
        let mut input = HardwareInput::default();
        input.push(InputEvent::Control(Control::Key(Key::D), true));
        assert!(input.is_any_key_down(&[Key::Space, Key::D]));
        input.focus_lost();
        assert!(!input.is_any_key_down(&[Key::D]));
    }
}
