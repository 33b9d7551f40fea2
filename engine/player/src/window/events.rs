//! From the window's events to the game's input, and to the player's own commands.

use glam::{DVec2, Vec2};
use gullin_frame::Viewport;
use gullin_sim::{Control, InputEvent, Key, MouseButton, Touch};
use winit::event::{self, Ime, KeyEvent, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::PhysicalKey;
use winit::window::Fullscreen;

use super::{App, Screen};
use crate::keys::{self, Command};

/// The logical pixels that one notch of a wheel scrolls by.
const NOTCH: f64 = 40.0;

impl App<'_> {
    pub(super) fn handle_window(&mut self, event: WindowEvent) {
        // Whole pixels keep a recording readable.
        let pixel =
            |at: winit::dpi::PhysicalPosition<f64>| DVec2::new(at.x, at.y).floor().as_vec2();
        let input = match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => return self.host.close(),
            WindowEvent::RedrawRequested => return self.draw(),
            WindowEvent::Focused(has_focus) => return self.set_focus(has_focus),
            WindowEvent::KeyboardInput { event, is_synthetic, .. }
                if !(is_synthetic && event.state.is_pressed()) =>
            {
                return self.handle_key(&event);
            }
            WindowEvent::Resized(size) => {
                if let Ok(viewport) = Viewport::new(size.width, size.height) {
                    self.host.input_mut().push(InputEvent::Viewport(viewport));
                }
                self.screen
                    .as_ref()
                    .map(|screen| InputEvent::PixelRatio(screen.window.scale_factor() as f32))
            }
            WindowEvent::Ime(Ime::Commit(text)) => Some(InputEvent::Text(text.into())),
            WindowEvent::CursorMoved { position, .. } => {
                Some(InputEvent::Pointer(Some(pixel(position))))
            }
            WindowEvent::CursorLeft { .. } => return self.host.input_mut().mouse_left(),
            WindowEvent::MouseInput { state, button, .. } => {
                return self.handle_button(button, state.is_pressed());
            }
            WindowEvent::MouseWheel { delta, .. } => Some(InputEvent::Wheel(self.scrolled(delta))),
            WindowEvent::Touch(event::Touch { id, phase, location, .. }) => {
                let touch = match phase {
                    TouchPhase::Started | TouchPhase::Moved => Touch::At(pixel(location)),
                    TouchPhase::Ended => Touch::Lifted,
                    TouchPhase::Cancelled => Touch::Cancelled,
                };
                return self.host.input_mut().touch(id, touch);
            }
            _ => None,
        };
        if let Some(input) = input {
            self.host.input_mut().push(input);
        }
    }

    fn holds_any<const N: usize>(&self, keys: [Key; N]) -> bool {
        self.host.input().is_any_key_down(&keys)
    }

    fn handle_key(&mut self, event: &KeyEvent) {
        let (is_down, code) = (
            event.state.is_pressed(),
            if let PhysicalKey::Code(code) = event.physical_key { Some(code) } else { None },
        );
        if let Some((shipped, code)) = self.settings.shipped.as_ref().zip(code)
            && is_down
            && !event.repeat
            && shipped.report.is_saved_by(&keys::web_name(code))
        {
            self.host.save_report_unless_typed(keys::key(code));
        }
        let is_offered =
            |command: &Command| self.settings.shipped.is_none() || *command == Command::Fullscreen;
        if let Some(command) = code.and_then(keys::command).filter(is_offered) {
            if is_down && (!event.repeat || matches!(command, Command::Step | Command::Rewind)) {
                self.run_command(command);
            }
            return;
        }
        let is_shortcut =
            self.holds_any([Key::ControlLeft, Key::ControlRight, Key::SuperLeft, Key::SuperRight])
                && !self.holds_any([Key::AltLeft, Key::AltRight]);
        if let Some(key) = code.and_then(keys::key).filter(|_| !event.repeat) {
            if is_down
                && key == Key::V
                && is_shortcut
                && let Some(Ok(text)) = self.clipboard().map(|clipboard| clipboard.get_text())
            {
                self.host.input_mut().push(InputEvent::Clipboard(text.into()));
            }
            if is_down && key == Key::Escape {
                self.set_lock(false);
            }
            self.host.input_mut().push(InputEvent::Control(Control::Key(key), is_down));
        }
        if let Some(text) = event
            .text
            .as_ref()
            .filter(|text| is_down && !is_shortcut && !text.contains(char::is_control))
        {
            self.host.input_mut().push(InputEvent::Text(text.as_str().into()));
        }
    }

    fn handle_button(&mut self, button: event::MouseButton, is_down: bool) {
        let button = match button {
            event::MouseButton::Left => MouseButton::Left,
            event::MouseButton::Middle => MouseButton::Middle,
            event::MouseButton::Right => MouseButton::Right,
            _ => return,
        };
        self.host.input_mut().mouse_button(button, is_down);
    }

    fn run_command(&mut self, command: Command) {
        match command {
            Command::Costs => self.shows_costs ^= true,
            Command::Pause => self.host.set_paused(!self.host.is_paused()),
            Command::Step => {
                self.host.step();
                self.host.set_paused(true);
            }
            Command::Rewind => self
                .host
                .rewind(if self.holds_any([Key::ShiftLeft, Key::ShiftRight]) { 1 } else { 60 }),
            Command::Mark => self.host.mark(),
            Command::Fullscreen => {
                if let Some(Screen { window, .. }) = &self.screen {
                    window.set_fullscreen(
                        window.fullscreen().xor(Some(Fullscreen::Borderless(None))),
                    );
                }
            }
            Command::Quit => self.host.close(),
        }
        self.update_window(true);
    }

    fn set_focus(&mut self, has_focus: bool) {
        self.has_focus = has_focus;
        if !has_focus {
            self.set_lock(false);
            self.host.input_mut().focus_lost();
        }
    }

    fn scrolled(&self, delta: MouseScrollDelta) -> Vec2 {
        let density = self.screen.as_ref().map_or(1.0, |screen| screen.window.scale_factor());
        let pixels = match delta {
            MouseScrollDelta::LineDelta(x, y) => Vec2::new(x, y).as_dvec2() * NOTCH * density,
            MouseScrollDelta::PixelDelta(by) => DVec2::new(by.x, by.y),
        };
        (0.0 - pixels.round()).as_vec2()
    }
}
