//! Gamepads, and which player holds which.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::Serialize;

use super::gestures::beyond_dead_zone;
use super::{PadAxis, PadButton, Switch};

/// The buttons that claim a slot.
const JOINING: [PadButton; 5] =
    [PadButton::South, PadButton::East, PadButton::West, PadButton::North, PadButton::Start];

/// Every gamepad that is plugged in. Events refer to a gamepad by its number, and games refer to it
/// by its player's slot.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Gamepads {
    pads: BTreeMap<u8, Pad>,
    /// The slots of gamepads that have been unplugged. One of them is freed in each step.
    leaving: Vec<u8>,
    joined: u8,
    left: u8,
    dead_zone: f32,
}

#[derive(Clone, Debug, Default, Serialize)]
struct Pad {
    buttons: [Switch; PadButton::ALL.len()],
    axes: [f32; PadAxis::ALL.len()],
    /// The gamepad's player slot, or zero if it has not joined.
    slot: u8,
    /// The button that was pressed to claim a slot. That slot never sees the press.
    claim: Option<PadButton>,
    /// Whether the gamepad has been unplugged. It is kept for one more step, so that its buttons
    /// are seen to be released.
    is_unplugged: bool,
}

impl Gamepads {
    /// How many players there can be.
    pub const SLOTS: u8 = 8;

    /// How many players have joined.
    pub fn count(&self) -> usize {
        self.pads.values().filter(|pad| pad.slot != 0 && !pad.is_unplugged).count()
    }

    /// The slot that was claimed in this step, or zero.
    pub fn joined(&self) -> u8 {
        self.joined
    }

    /// The slot that was given back in this step, or zero.
    pub fn left(&self) -> u8 {
        self.left
    }

    /// Whether a slot has a gamepad. Slot 0 stands for every gamepad.
    pub fn is_connected(&self, slot: u8) -> bool {
        self.in_slot(slot).any(|pad| !pad.is_unplugged)
    }

    /// The state of a button in a slot. Slot 0 stands for every gamepad.
    pub fn button(&self, slot: u8, button: PadButton) -> Switch {
        let pads = self.in_slot(slot).filter(|pad| slot == 0 || pad.claim != Some(button));
        pads.fold(Switch::default(), |all, pad| all.or(pad.buttons[button as usize]))
    }

    /// The value of an axis in a slot, with the dead zone applied. For slot 0, it is that of the
    /// gamepad that is pushed farthest.
    pub fn axis(&self, slot: u8, axis: PadAxis) -> f32 {
        let read = |pad: &Pad| match (axis.as_button(), axis as usize) {
            (Some(button), at) if pad.axes[at] == 0.0 => {
                pad.buttons[button as usize].is_down.into()
            }
            (Some(_), at) => pad.axes[at],
            (None, at) => {
                beyond_dead_zone(Vec2::from_slice(&pad.axes[at & !1..]), self.dead_zone)[at & 1]
            }
        };
        self.in_slot(slot)
            .map(read)
            .fold(0.0, |most, value| if value.abs() > most.abs() { value } else { most })
    }

    /// The number of each pad.
    pub fn numbers(&self) -> impl Iterator<Item = u8> {
        self.pads.iter().filter(|(_, pad)| !pad.is_unplugged).map(|(number, _)| *number)
    }

    /// Where each axis of each pad is, before any dead zone.
    pub(super) fn axes(&self) -> impl Iterator<Item = (u8, PadAxis, f32)> {
        self.pads.iter().flat_map(|(&number, pad)| {
            PadAxis::ALL.map(|axis| (number, axis, pad.axes[axis as usize]))
        })
    }

    pub(super) fn buttons_down(&self) -> impl Iterator<Item = (u8, PadButton)> {
        self.pads.iter().flat_map(|(&number, pad)| {
            PadButton::ALL
                .into_iter()
                .filter(|button| pad.buttons[*button as usize].is_down)
                .map(move |button| (number, button))
        })
    }

    pub(super) fn set_button(&mut self, number: u8, button: PadButton, is_down: bool) {
        if is_down || self.numbers().any(|known| known == number) {
            let pad = self.plugged_in(number);
            pad.buttons[button as usize].set(is_down);
            if is_down && pad.slot == 0 && JOINING.contains(&button) {
                pad.claim.get_or_insert(button);
            }
        }
    }

    pub(super) fn set_axis(&mut self, number: u8, axis: PadAxis, value: f32) {
        let pad = self.plugged_in(number);
        pad.axes[axis as usize] =
            value.clamp(if axis.as_button().is_some() { 0.0 } else { -1.0 }, 1.0);
        if let Some(button) = axis.as_button() {
            pad.buttons[button as usize].set(value >= 0.5);
        }
    }

    pub(super) fn set_connected(&mut self, number: u8, is_connected: bool) {
        if is_connected {
            self.plugged_in(number);
        } else if let Some(pad) = self.pads.get_mut(&number).filter(|pad| !pad.is_unplugged) {
            for button in &mut pad.buttons {
                button.set(false);
            }
            (pad.axes, pad.is_unplugged) = (Default::default(), true);
            if pad.slot != 0 {
                self.leaving.push(pad.slot);
            }
        }
    }

    /// Updates the slots for a step. At most one player leaves and one joins, so a game that checks
    /// for one of each misses nobody.
    pub(super) fn read(&mut self, dead_zone: f32) {
        let is_free = |slot: &u8| {
            !self.leaving.contains(slot) && self.pads.values().all(|pad| pad.slot != *slot)
        };
        let free = (1..=Self::SLOTS).find(is_free);
        let waiting = self
            .pads
            .values_mut()
            .find(|pad| pad.slot == 0 && pad.claim.is_some() && !pad.is_unplugged);
        self.joined = waiting.zip(free).map_or(0, |(pad, slot)| {
            pad.slot = slot;
            slot
        });
        self.left = if self.leaving.is_empty() { 0 } else { self.leaving.remove(0) };
        self.dead_zone = dead_zone;
    }

    pub(super) fn end_step(&mut self) {
        self.pads.retain(|_, pad| {
            pad.claim.take_if(|button| pad.slot != 0 && !pad.buttons[*button as usize].is_down);
            pad.buttons.iter_mut().for_each(Switch::end_step);
            !pad.is_unplugged
        });
    }

    fn plugged_in(&mut self, number: u8) -> &mut Pad {
        let pad = self.pads.entry(number).or_default();
        if pad.is_unplugged {
            *pad = Pad::default();
        }
        pad
    }

    fn in_slot(&self, slot: u8) -> impl Iterator<Item = &Pad> {
        self.pads.values().filter(move |pad| slot == 0 || pad.slot == slot)
    }
}

impl PadAxis {
    /// The button that this axis also acts as, if it is a trigger. The button is down once the
    /// trigger is pulled half way.
    pub fn as_button(self) -> Option<PadButton> {
        match self {
            Self::LeftTrigger => Some(PadButton::LeftTrigger),
            Self::RightTrigger => Some(PadButton::RightTrigger),
            _ => None,
        }
    }
}
