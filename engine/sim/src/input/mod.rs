//! The state of the input devices. Events are collected here between steps.

mod control;
mod event;
mod gamepads;
mod gestures;
mod keyboard;
mod names;
mod pointer;
mod switch;

use std::sync::Arc;

use gullin_world::World;
use gullin_world::components::Thresholds;

pub use control::{Control, Way};
pub use event::{InputEvent, Touch};
pub use gamepads::Gamepads;
pub use gestures::Gestures;
pub use keyboard::{Key, KeySet, Keyboard};
pub use names::{MouseButton, PadAxis, PadButton};
pub(crate) use pointer::Contact;
pub use pointer::Pointer;
pub use switch::Switch;

use crate::Sim;

/// The state of every input device.
#[derive(Clone, Debug, Default, serde::Serialize)]
#[non_exhaustive]
pub struct Input {
    pub(crate) keyboard: Keyboard,
    /// The mouse and the fingers.
    pub pointer: Pointer,
    /// The gestures that the mouse and the fingers are making.
    pub gestures: Gestures,
    /// The pads.
    pub gamepads: Gamepads,
    /// The clipboard's text, as it was last copied or was read before a paste.
    pub clipboard: Arc<str>,
    /// The text that has been typed since the last step.
    pub(crate) typed: String,
    /// Whether a text field has the focus, and so takes the keys that it uses from the game.
    pub(crate) is_typing: bool,
    /// What the game sees of a text field's keys while the field has the focus. It only releases
    /// those that the game last saw down.
    withheld: Keyboard,
}

impl Input {
    /// The keyboard as the game sees it. While a text field has the focus, none of its keys is down.
    #[inline]
    pub fn keys(&self) -> Keyboard {
        if self.is_typing {
            self.keyboard.with_field_keys_of(&self.withheld)
        } else {
            self.keyboard.clone()
        }
    }

    /// Forgets what a step has now seen.
    pub fn end_step(&mut self) {
        self.withheld = self.keys().let_go();
        self.keyboard.end_step();
        self.pointer.end_step();
        self.gamepads.end_step();
        self.typed.clear();
    }
}

pub(crate) fn thresholds(world: &World) -> Thresholds {
    world.active::<Thresholds>().next().map(|(_, thresholds)| *thresholds).unwrap_or_default()
}

impl Sim {
    /// Records an input event, for the next step to see. An event with a number that is not finite
    /// is ignored.
    pub fn feed(&mut self, event: &InputEvent) {
        let Input { keyboard, pointer, gamepads, clipboard, typed, .. } = &mut self.input;
        match *event {
            InputEvent::Pointer(Some(at))
            | InputEvent::PointerMotion(at)
            | InputEvent::Wheel(at)
            | InputEvent::Touch(_, Touch::At(at))
                if !at.is_finite() => {}
            InputEvent::PadAxis(_, _, value) if !value.is_finite() => {}
            InputEvent::PixelRatio(ratio) if !(ratio.is_finite() && ratio > 0.0) => {}
            InputEvent::PixelRatio(ratio) => self.pixel_ratio = ratio,
            InputEvent::Viewport(viewport) => self.viewport = viewport,
            InputEvent::SafeArea(insets) => self.safe_area = insets,
            InputEvent::Control(Control::Key(key), is_down) => keyboard.set(key, is_down),
            InputEvent::Control(Control::Mouse(button), is_down) => {
                pointer.set_button(button, is_down)
            }
            InputEvent::Control(Control::Pad(number, button), is_down) => {
                gamepads.set_button(number, button, is_down)
            }
            InputEvent::Control(Control::Action(ref name, way), is_down) => {
                self.actions.set(name, way, is_down)
            }
            InputEvent::PointerLocked(is_locked) => pointer.set_locked(is_locked),
            InputEvent::Pointer(at) => pointer.move_mouse(at),
            InputEvent::PointerMotion(by) => pointer.move_captured(by),
            InputEvent::Wheel(by) => pointer.turn_wheel(by),
            InputEvent::Touch(id, touch) => pointer.touch(id, touch),
            InputEvent::PadAxis(number, axis, value) => gamepads.set_axis(number, axis, value),
            InputEvent::PadConnected(number, is_connected) => {
                gamepads.set_connected(number, is_connected)
            }
            InputEvent::Clipboard(ref text) => *clipboard = text.clone(),
            InputEvent::Text(ref text) => typed.push_str(text),
        }
    }

    /// Works out gestures, players' slots and actions, for the scripts that are about to run.
    pub fn read_input(&mut self, world: &World) {
        let (thresholds, input) = (thresholds(world), &mut self.input);
        input.gestures = Gestures::read(
            &mut input.pointer.contacts,
            &thresholds,
            self.viewport.height() as f32 / 2.0,
        );
        input.gamepads.read(thresholds.gamepad_dead_zone);
        self.actions.read(input);
    }

    /// The keys, buttons and actions that are down.
    pub fn controls_down(&self) -> impl Iterator<Item = Control> {
        let Input { keyboard, pointer, gamepads, .. } = &self.input;
        (keyboard.down().map(Control::Key))
            .chain(pointer.buttons_down().map(Control::Mouse))
            .chain(gamepads.buttons_down().map(|(number, button)| Control::Pad(number, button)))
            .chain(self.actions.down())
    }

    /// Returns the events that would put a new run's input devices into this run's current state.
    pub fn standing_input(&self) -> Vec<InputEvent> {
        let Input { pointer, gamepads, clipboard, .. } = &self.input;
        let screen = [
            InputEvent::Viewport(self.viewport),
            InputEvent::SafeArea(self.safe_area),
            InputEvent::PixelRatio(self.pixel_ratio),
        ];
        (screen.into_iter().chain([
            InputEvent::Pointer(pointer.mouse()),
            InputEvent::Clipboard(clipboard.clone()),
        ]))
        .chain(pointer.fingers().map(|(id, at)| InputEvent::Touch(id, Touch::At(at))))
        .chain(
            gamepads.axes().map(|(number, axis, value)| InputEvent::PadAxis(number, axis, value)),
        )
        .chain(self.controls_down().map(|control| InputEvent::Control(control, true)))
        .collect()
    }

    /// Returns the events that would release every key, button, action, finger and axis.
    pub fn releases(&self) -> Vec<InputEvent> {
        let Input { pointer, gamepads, .. } = &self.input;
        let pushed = gamepads.axes().filter(|(.., value)| *value != 0.0);
        let is_pulled = |control: &Control| {
            gamepads.axes().any(|(number, axis, value)| {
                value != 0.0
                    && axis
                        .as_button()
                        .is_some_and(|button| *control == Control::Pad(number, button))
            })
        };
        (self
            .controls_down()
            .filter(|control| !is_pulled(control))
            .map(|control| InputEvent::Control(control, false)))
        .chain(pointer.fingers().map(|(id, _)| InputEvent::Touch(id, Touch::Cancelled)))
        .chain(pushed.map(|(number, axis, _)| InputEvent::PadAxis(number, axis, 0.0)))
        .collect()
    }
}
