//! Random input, in the steps that a scenario would write it in.

use glam::{DVec2, Vec2};
use gullin_scenario::write::InputStep;
use gullin_session::Session;
use gullin_sim::{Control, InputEvent, Rng, Touch};

use crate::devices::Devices;

/// Some controls, held for some frames and then released.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Move {
    pub(crate) held: ControlSet,
    pub(crate) frames: u32,
    /// Where the mouse goes first.
    pub(crate) mouse: Option<Aim>,
    /// Where a finger is. It stays down from one move to the next for as long as each has a place for it.
    pub(crate) finger: Option<Aim>,
}

/// Somewhere to point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Aim {
    /// One of whichever widgets are showing when the move is played, or else the fraction if none is.
    Widget(u32, DVec2),
    /// A fraction of the way across the frame, and down it.
    Fraction(DVec2),
    Pixel(Vec2),
}

/// Some of the controls that are being explored with, as a bit for each one's index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ControlSet(u128);

/// Each seed plays in a style of its own: which controls it favours, how long it holds them, and how
/// many at once. Uniform play would never get far from where it starts, nor tap out a long sequence.
pub(crate) fn random(seed: u64, devices: &Devices, frames: u32) -> Vec<Move> {
    let mut rng = Rng::gameplay(seed);
    let indices = 0..devices.controls.len().min(u128::BITS as usize);
    let longest = [1, 4, 16, 48, 160][rng.below(5) as usize];
    let most_held = 1 + rng.below(3);
    let has_favourites = rng.below(2) == 0;
    // Controls are drawn from this, so one that is in it four times is four times as likely.
    let mut pool = Vec::new();
    for index in indices.clone() {
        let weight = if has_favourites { [0, 1, 1, 4][rng.below(4) as usize] } else { 1 };
        pool.extend(std::iter::repeat_n(index, weight));
    }
    if pool.is_empty() {
        pool = indices.collect();
    }
    let points = devices.controls.iter().any(|control| matches!(control, Control::Mouse(_)));
    let (mut moves, mut left) = (Vec::new(), frames);
    while left > 0 {
        let count = if pool.is_empty() || rng.below(8) == 0 { 0 } else { 1 + rng.below(most_held) };
        let held = (0..count).map(|_| pool[rng.below(pool.len() as u32) as usize]).collect();
        let longest = if rng.below(10) == 0 { 60 } else { longest };
        let frames = (1 + rng.below(longest)).min(left);
        let mouse = (points && rng.below(3) > 0).then(|| Aim::random(&mut rng));
        let finger = (devices.touches && rng.below(2) > 0).then(|| Aim::random(&mut rng));
        moves.push(Move { held, frames, mouse, finger });
        left -= frames;
    }
    moves
}

/// The lines of each move's `[[step]]`.
pub(crate) fn steps(moves: &[Move], controls: &[Control]) -> Vec<Vec<String>> {
    let mut steps = Vec::new();
    for (position, current) in moves.iter().enumerate() {
        let mut step = InputStep::new(current.pointer_input(moves[..position].last()));
        step.held = current.held.iter().map(|index| controls[index].clone()).collect();
        step.frames = current.frames.into();
        steps.push(step.lines());
    }
    steps
}

impl Move {
    /// What the mouse and the finger do as it begins. Its aims must have been turned into pixels.
    pub(crate) fn pointer_input(&self, previous: Option<&Self>) -> Vec<InputEvent> {
        let mut events = Vec::new();
        if let Some(Aim::Pixel(pixel)) = self.mouse {
            events.push(InputEvent::Pointer(Some(pixel)));
        }
        if let Some(Aim::Pixel(pixel)) = self.finger {
            events.push(InputEvent::Touch(1, Touch::At(pixel)));
        } else if previous.is_some_and(|previous| previous.finger.is_some()) {
            events.push(InputEvent::Touch(1, Touch::Lifted));
        }
        events
    }
}

impl Aim {
    fn random(rng: &mut Rng) -> Self {
        let fraction = DVec2::from([(); 2].map(|()| f64::from(rng.below(4096)) / 4096.0));
        if rng.below(3) > 0 {
            Self::Widget(rng.next_u32(), fraction)
        } else {
            Self::Fraction(fraction)
        }
    }

    /// The pixel that it means in the game as it is now.
    pub(crate) fn in_pixels(self, session: &Session) -> Self {
        match self {
            Self::Widget(choice, otherwise) => {
                let widgets = session.widget_pixels();
                if widgets.is_empty() {
                    return Self::Fraction(otherwise).in_pixels(session);
                }
                Self::Pixel(widgets[choice as usize % widgets.len()])
            }
            Self::Fraction(fraction) => {
                Self::Pixel((fraction * session.sim().viewport.size()).floor().as_vec2())
            }
            Self::Pixel(_) => self,
        }
    }
}

impl ControlSet {
    /// The index of each control in it.
    pub(crate) fn iter(self) -> impl Iterator<Item = usize> {
        let bits_used = (u128::BITS - self.0.leading_zeros()) as usize;
        (0..bits_used).filter(move |index| self.0 >> index & 1 == 1)
    }
}

impl FromIterator<usize> for ControlSet {
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        Self(indices.into_iter().fold(0, |bits, index| bits | 1 << index))
    }
}
