//! The mouse and the fingers, and the one pointer that stands for both.

use glam::Vec2;
use serde::Serialize;

use super::{MouseButton, Switch, Touch};

/// Where a person is pointing.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Pointer {
    mouse: Option<Vec2>,
    /// The mouse's last position in the frame.
    last_seen: Vec2,
    buttons: [Switch; 3],
    /// Whether any finger is down.
    touching: Switch,
    delta: Vec2,
    wheel: Vec2,
    is_locked: bool,
    /// Whether the mouse's next position should not count as movement, because the mouse has just
    /// been captured or released.
    is_rebasing: bool,
    /// The current presses, in the order they began.
    pub(crate) contacts: Vec<Contact>,
}

/// One press, by a finger or by the mouse's left button. It lasts until the end of the step that
/// sees it released.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Contact {
    pub(crate) finger: Option<u32>,
    pub(crate) start: Vec2,
    /// Where the last step saw it.
    pub(crate) previous: Vec2,
    pub(crate) at: Vec2,
    /// The farthest that it has been from its start.
    pub(crate) reach: f32,
    /// How many steps have seen it.
    pub(crate) steps: u32,
    pub(crate) has_ended: bool,
    pub(crate) is_cancelled: bool,
    /// Whether the press has been a hold or part of a pinch, and so cannot become a tap.
    pub(crate) is_spent: bool,
    /// Whether it began on a widget.
    pub(crate) is_on_ui: bool,
    pub(crate) grip: crate::ui::Grip,
    pub(crate) is_steering: bool,
}

impl Pointer {
    /// The position of the first finger, even in the step that it is lifted. With no finger, it is
    /// the mouse's position, if the mouse is in the frame.
    pub fn position(&self) -> Option<Vec2> {
        self.contacts
            .iter()
            .find(|contact| contact.finger.is_some())
            .map(|contact| contact.at)
            .or(self.mouse)
    }

    /// The state of a button. Any finger counts as the left button.
    pub fn button(&self, button: MouseButton) -> Switch {
        let own = self.buttons[button as usize];
        if button == MouseButton::Left { own.or(self.touching) } else { own }
    }

    /// The id and the place of each finger that is down, in the order they landed.
    pub fn fingers(&self) -> impl Iterator<Item = (u32, Vec2)> {
        self.contacts
            .iter()
            .filter(|contact| !contact.has_ended)
            .filter_map(|contact| Some((contact.finger?, contact.at)))
    }

    /// Where the mouse itself is, if it is in the frame.
    pub fn mouse(&self) -> Option<Vec2> {
        self.mouse
    }

    /// How far the mouse has moved since the last step.
    pub fn delta(&self) -> Vec2 {
        self.delta
    }

    /// Whether the mouse is captured.
    pub fn is_locked(&self) -> bool {
        self.is_locked
    }

    pub(crate) fn wheel(&self) -> Vec2 {
        self.wheel
    }

    pub(super) fn buttons_down(&self) -> impl Iterator<Item = MouseButton> {
        MouseButton::ALL.into_iter().filter(|button| self.buttons[*button as usize].is_down)
    }

    pub(super) fn move_mouse(&mut self, to: Option<Vec2>) {
        if self.is_locked {
            return;
        }
        let from = std::mem::replace(&mut self.mouse, to).filter(|_| !self.is_rebasing);
        let Some(to) = to else { return };
        self.delta += to - from.unwrap_or(to);
        (self.last_seen, self.is_rebasing) = (to, false);
        if let Some(contact) = self.live(None) {
            contact.move_to(to);
        }
    }

    pub(super) fn move_captured(&mut self, by: Vec2) {
        if self.is_locked {
            self.delta += by;
        }
    }

    pub(super) fn turn_wheel(&mut self, by: Vec2) {
        self.wheel += by;
    }

    pub(super) fn set_locked(&mut self, is_locked: bool) {
        if std::mem::replace(&mut self.is_locked, is_locked) != is_locked {
            (self.delta, self.is_rebasing) = (Vec2::ZERO, true);
        }
    }

    pub(super) fn set_button(&mut self, button: MouseButton, is_down: bool) {
        self.buttons[button as usize].set(is_down);
        if button == MouseButton::Left {
            let (at, is_inside) = (self.last_seen, self.mouse.is_some());
            match self.live(None) {
                None if is_down && is_inside => self.contacts.push(Contact::new(None, at)),
                Some(contact) if !is_down => {
                    (contact.has_ended, contact.is_cancelled) = (true, !is_inside)
                }
                _ => {}
            }
        }
    }

    pub(super) fn touch(&mut self, id: u32, touch: Touch) {
        match (self.live(Some(id)), touch) {
            (None, Touch::At(at)) => self.contacts.push(Contact::new(Some(id), at)),
            (Some(contact), Touch::At(at)) => contact.move_to(at),
            (Some(contact), end) => {
                (contact.has_ended, contact.is_cancelled) = (true, end == Touch::Cancelled)
            }
            (None, _) => {}
        }
        let is_touching = self.fingers().next().is_some();
        self.touching.set(is_touching);
    }

    pub(super) fn end_step(&mut self) {
        self.buttons.iter_mut().chain([&mut self.touching]).for_each(Switch::end_step);
        (self.delta, self.wheel) = Default::default();
        self.contacts.retain_mut(|contact| {
            (contact.previous, contact.steps) = (contact.at, contact.steps.saturating_add(1));
            !contact.has_ended
        });
    }

    fn live(&mut self, finger: Option<u32>) -> Option<&mut Contact> {
        self.contacts.iter_mut().find(|contact| contact.finger == finger && !contact.has_ended)
    }
}

impl Contact {
    fn new(finger: Option<u32>, at: Vec2) -> Self {
        Self {
            finger,
            start: at,
            previous: at,
            at,
            reach: 0.0,
            steps: 0,
            has_ended: false,
            is_cancelled: false,
            is_spent: false,
            is_on_ui: false,
            grip: Default::default(),
            is_steering: false,
        }
    }

    fn move_to(&mut self, at: Vec2) {
        (self.at, self.reach) = (at, self.reach.max(at.distance(self.start)));
    }
}
