//! Input, in the steps that a scenario would write it in.

use glam::Vec2;
use gullin_scenario::write::InputStep;
use gullin_session::Session;
use gullin_sim::{InputEvent, PadAxis, Touch};

use super::devices::Devices;

/// A move costs as much to read as this many frames cost to wait for, and each thing in it this many more.
const MOVE_COST: u32 = 20;
const PART_COST: u32 = 5;

/// Some controls, held for some frames and then released, and whatever other input comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Move {
    pub(super) held: ControlSet,
    pub(super) frames: u32,
    /// The pixel that the mouse goes to.
    pub(super) mouse: Option<Vec2>,
    /// Where a finger is. It stays down from one move to the next for as long as each has a place for it.
    pub(super) finger: Option<Vec2>,
    /// How far each axis of a gamepad is pushed, in quarters.
    pub(super) axes: [i8; PadAxis::ALL.len()],
    pub(super) extra: Option<Extra>,
}

/// Input that happens once, as a move begins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Extra {
    /// Typing the one of the [texts](Devices::texts) that has this index.
    Text(usize),
    /// Scrolling down by so many pixels.
    Wheel(f32),
    /// Moving a captured mouse.
    Motion(Vec2),
}

/// Some of the controls that are being explored with, as a bit for each one's index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct ControlSet(u128);

/// All the input from the end of the scenario to some state.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Route {
    /// The seed of the game.
    pub(super) seed: u64,
    pub(super) moves: Vec<Move>,
}

impl Move {
    /// A move that only waits.
    pub(super) fn idle(frames: u32) -> Self {
        Self { frames, ..Self::default() }
    }

    /// This move without the input that a scenario could not give to the game as it is now.
    pub(super) fn allowed_in(self, session: &Session) -> Self {
        let is_captured = session.sim().input.pointer.is_locked();
        let extra = self.extra.filter(|extra| match extra {
            Extra::Text(_) => session.sim().ui.is_typing(session.world()),
            Extra::Wheel(_) => true,
            Extra::Motion(_) => is_captured,
        });
        Self { mouse: self.mouse.filter(|_| !is_captured), extra, ..self }
    }

    /// All of its input but the controls that it holds, given the move before it.
    pub(super) fn events(&self, previous: &Self, devices: &Devices) -> Vec<InputEvent> {
        let mut events = Vec::from_iter(self.mouse.map(|pixel| InputEvent::Pointer(Some(pixel))));
        if let Some(Extra::Motion(by)) = self.extra {
            events.push(InputEvent::PointerMotion(by));
        }
        match (self.finger, previous.finger) {
            (Some(pixel), _) => events.push(InputEvent::Touch(1, Touch::At(pixel))),
            (None, Some(_)) => events.push(InputEvent::Touch(1, Touch::Lifted)),
            (None, None) => {}
        }
        for (axis, (now, before)) in
            PadAxis::ALL.into_iter().zip(self.axes.iter().zip(&previous.axes))
        {
            if now != before {
                events.push(InputEvent::PadAxis(1, axis, f32::from(*now) / 4.0));
            }
        }
        match self.extra {
            Some(Extra::Text(index)) => events.push(InputEvent::Text(devices.texts[index].clone())),
            Some(Extra::Wheel(down)) => events.push(InputEvent::Wheel(Vec2::new(0.0, down))),
            Some(Extra::Motion(_)) | None => {}
        }
        events
    }

    /// What it adds to the length of a scenario, in frames.
    pub(super) fn cost(&self) -> u32 {
        let others = [self.mouse.is_some(), self.finger.is_some(), self.extra.is_some()];
        let parts = self.held.iter().count()
            + self.axes.iter().filter(|pushed| **pushed != 0).count()
            + others.iter().filter(|is_there| **is_there).count();
        self.frames + MOVE_COST + PART_COST * parts as u32
    }
}

impl Route {
    pub(super) fn frames(&self) -> u32 {
        self.moves.iter().map(|step| step.frames).sum()
    }

    pub(super) fn cost(&self) -> u64 {
        self.moves.iter().map(|step| u64::from(step.cost())).sum()
    }

    /// A `[[step]]` for each move.
    pub(super) fn steps(&self, devices: &Devices) -> Vec<InputStep> {
        let (mut steps, mut previous) = (Vec::new(), Move::default());
        for &current in &self.moves {
            let mut step = InputStep::new(current.events(&previous, devices));
            step.held = current.held.iter().map(|index| devices.controls[index].clone()).collect();
            step.frames = current.frames.into();
            steps.push(step);
            previous = current;
        }
        steps
    }
}

/// The moves of the first so many frames.
pub(super) fn cut(moves: &[Move], mut frames: u32) -> impl Iterator<Item = Move> {
    moves.iter().map_while(move |step| {
        let kept = step.frames.min(frames);
        frames -= kept;
        (kept > 0).then_some(Move { frames: kept, ..*step })
    })
}

impl ControlSet {
    /// How many controls there can be.
    pub(super) const CAPACITY: usize = u128::BITS as usize;

    /// The index of each control in it.
    pub(super) fn iter(self) -> impl Iterator<Item = usize> {
        let bits_used = (u128::BITS - self.0.leading_zeros()) as usize;
        (0..bits_used).filter(move |index| self.0 >> index & 1 == 1)
    }
}

impl FromIterator<usize> for ControlSet {
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        Self(indices.into_iter().fold(0, |bits, index| bits | 1 << index))
    }
}
