//! From the window's events to the game's input, and to the player's own commands.

use glam::{DVec2, Vec2};
use gullin_frame::Viewport;
use gullin_sim::{Control, InputEvent, Key, MouseButton, Touch};
use winit::event::{self, Ime, KeyEvent, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::PhysicalKey;
use winit::window::Fullscreen;

use super::App;
use crate::keys::{self, Command};

/// The logical pixels that one notch of a wheel scrolls by.
const NOTCH: f64 = 40.0;

impl App<'_> {
    pub(super) fn hear_window(&mut self, event: WindowEvent) {
        // Whole pixels keep a recording readable.
        let pixel =
            |at: winit::dpi::PhysicalPosition<f64>| DVec2::new(at.x, at.y).floor().as_vec2();
        let input = match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => return self.run.is_over = true,
            WindowEvent::RedrawRequested => return self.draw(),
            WindowEvent::Focused(has_focus) => return self.set_focus(has_focus),
            WindowEvent::KeyboardInput { event, is_synthetic, .. }
                if !(is_synthetic && event.state.is_pressed()) =>
            {
                return self.hear_key(&event);
            }
            WindowEvent::Resized(size) => {
                Viewport::new(size.width, size.height).ok().map(InputEvent::Viewport)
            }
            WindowEvent::Ime(Ime::Commit(text)) => Some(InputEvent::Text(text.into())),
            WindowEvent::CursorMoved { position, .. } => {
                Some(InputEvent::Pointer(Some(pixel(position))))
            }
            // A drag goes on outside the window.
            WindowEvent::CursorLeft { .. } => (!self.is_down(Control::Mouse(MouseButton::Left)))
                .then_some(InputEvent::Pointer(None)),
            WindowEvent::MouseInput { state, button, .. } => {
                return self.hear_button(button, state.is_pressed());
            }
            WindowEvent::MouseWheel { delta, .. } => Some(InputEvent::Wheel(self.scrolled(delta))),
            WindowEvent::Touch(event::Touch { id, phase, location, .. }) => {
                let touch = match phase {
                    TouchPhase::Started | TouchPhase::Moved => Touch::At(pixel(location)),
                    TouchPhase::Ended => Touch::Lifted,
                    TouchPhase::Cancelled => Touch::Cancelled,
                };
                Some(InputEvent::Touch(self.finger(id, touch), touch))
            }
            _ => None,
        };
        input.into_iter().for_each(|it| self.run.inbox.push(it));
    }

    fn is_down(&self, control: Control) -> bool {
        self.run.inbox.hardware().controls_down().any(|it| it == control)
    }

    fn holds_any<const N: usize>(&self, keys: [Key; N]) -> bool {
        keys.into_iter().any(|key| self.is_down(Control::Key(key)))
    }

    fn hear_key(&mut self, event: &KeyEvent) {
        let (is_down, code) = (
            event.state.is_pressed(),
            if let PhysicalKey::Code(code) = event.physical_key { Some(code) } else { None },
        );
        if let Some(command) = code.and_then(keys::command) {
            if is_down && (!event.repeat || matches!(command, Command::Step | Command::Rewind)) {
                self.obey(command);
            }
            return;
        }
        let commands =
            self.holds_any([Key::ControlLeft, Key::ControlRight, Key::SuperLeft, Key::SuperRight])
                && !self.holds_any([Key::AltLeft, Key::AltRight]);
        if let Some(key) = code.and_then(keys::key).filter(|_| !event.repeat) {
            if is_down
                && key == Key::V
                && commands
                && let Some(Ok(text)) = self.clipboard().map(|it| it.get_text())
            {
                self.run.inbox.push(InputEvent::Clipboard(text.into()));
            }
            if is_down && key == Key::Escape {
                self.set_lock(false);
            }
            self.run.inbox.push(InputEvent::Control(Control::Key(key), is_down));
        }
        if let Some(text) =
            event.text.as_ref().filter(|it| is_down && !commands && !it.contains(char::is_control))
        {
            self.run.inbox.push(InputEvent::Text(text.as_str().into()));
        }
    }

    fn hear_button(&mut self, button: event::MouseButton, is_down: bool) {
        let button = match button {
            event::MouseButton::Left => MouseButton::Left,
            event::MouseButton::Middle => MouseButton::Middle,
            event::MouseButton::Right => MouseButton::Right,
            _ => return,
        };
        self.run.inbox.push(InputEvent::Control(Control::Mouse(button), is_down));
        let hardware = self.run.inbox.hardware();
        let is_outside = |at: Vec2| {
            at.min_element() < 0.0 || at.as_dvec2().cmpge(hardware.viewport.size()).any()
        };
        if !is_down && hardware.input.pointer.mouse().is_some_and(is_outside) {
            self.run.inbox.push(InputEvent::Pointer(None));
        }
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Costs => self.shows_costs ^= true,
            Command::Pause => self.run.set_paused(!self.run.is_paused),
            Command::Step => {
                self.run.step();
                self.run.set_paused(true);
            }
            Command::Rewind => self
                .run
                .rewind(if self.holds_any([Key::ShiftLeft, Key::ShiftRight]) { 1 } else { 60 }),
            Command::Mark => self.run.mark(),
            Command::Fullscreen => self.screen.iter().for_each(|it| {
                it.window
                    .set_fullscreen(it.window.fullscreen().xor(Some(Fullscreen::Borderless(None))));
            }),
            Command::Quit => self.run.is_over = true,
        }
        self.follow_game(true);
    }

    /// Whatever comes up in another window would otherwise stay down here.
    fn set_focus(&mut self, has_focus: bool) {
        self.has_focus = has_focus;
        if !has_focus {
            self.set_lock(false);
            let is_of_pad = |it: &InputEvent| {
                matches!(it, InputEvent::PadAxis(..) | InputEvent::Control(Control::Pad(..), _))
            };
            let releases = self.run.inbox.hardware().releases();
            releases.into_iter().filter(|it| !is_of_pad(it)).for_each(|it| self.run.inbox.push(it));
        }
    }

    fn scrolled(&self, delta: MouseScrollDelta) -> Vec2 {
        let density = self.screen.as_ref().map_or(1.0, |it| it.window.scale_factor());
        let pixels = match delta {
            MouseScrollDelta::LineDelta(x, y) => Vec2::new(x, y).as_dvec2() * NOTCH * density,
            MouseScrollDelta::PixelDelta(by) => DVec2::new(by.x, by.y),
        };
        (0.0 - pixels.round()).as_vec2()
    }

    /// The lowest id that no other finger has.
    fn finger(&mut self, id: u64, touch: Touch) -> u32 {
        let position = |wanted| self.fingers.iter().position(|it| *it == wanted);
        let at = position(Some(id)).or(position(None)).unwrap_or(self.fingers.len());
        self.fingers.resize(self.fingers.len().max(at + 1), None);
        self.fingers[at] = matches!(touch, Touch::At(_)).then_some(id);
        at as u32 + 1
    }
}
