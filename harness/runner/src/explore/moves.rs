//! Input, in the steps that a scenario would write it in.

use glam::{DVec2, Vec2};
use gullin_session::Session;
use gullin_sim::{Control, InputEvent, Rng, Touch};

use crate::recording::Beat;

/// What there is to play with.
pub(super) struct Hands {
    pub(super) controls: Vec<Control>,
    pub(super) touches: bool,
}

/// Some controls, held for some frames and then released.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Move {
    pub(super) held: Chord,
    pub(super) frames: u32,
    /// Where the mouse goes first.
    pub(super) mouse: Option<Spot>,
    /// Where a finger is. It stays down from one move to the next for as long as each has a place for it.
    pub(super) finger: Option<Spot>,
}

/// Somewhere to point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Spot {
    /// One of whichever widgets are showing when its time comes.
    Widget(u32, DVec2),
    /// A share of the way across the frame, and down it.
    Share(DVec2),
    Pixel(Vec2),
}

/// Positions among the controls that are being explored with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Chord(u128);

/// Each seed is a player of its own, with favourite controls, a tempo and a liking for chords. Uniform
/// play would never get far from where it starts, nor tap out a long sequence.
pub(super) fn random(seed: u64, hands: &Hands, frames: u32) -> Vec<Move> {
    let (mut rng, all) = (Rng::gameplay(seed), 0..hands.controls.len().min(u128::BITS as usize));
    let longest = [1, 4, 16, 48, 160][rng.below(5) as usize];
    let (most_held, is_picky) = (1 + rng.below(3), rng.below(2) == 0);
    let weight = |rng: &mut Rng| if is_picky { [0, 1, 1, 4][rng.below(4) as usize] } else { 1 };
    let mut urn: Vec<_> = all.clone().flat_map(|it| vec![it; weight(&mut rng)]).collect();
    if urn.is_empty() {
        urn = all.collect();
    }
    let points = hands.controls.iter().any(|it| matches!(it, Control::Mouse(_)));
    let (mut moves, mut left) = (Vec::new(), frames);
    while left > 0 {
        let count = if urn.is_empty() || rng.below(8) == 0 { 0 } else { 1 + rng.below(most_held) };
        let held = (0..count).map(|_| urn[rng.below(urn.len() as u32) as usize]).collect();
        let longest = if rng.below(10) == 0 { 60 } else { longest };
        let frames = (1 + rng.below(longest)).min(left);
        let mouse = (points && rng.below(3) > 0).then(|| Spot::random(&mut rng));
        let finger = (hands.touches && rng.below(2) > 0).then(|| Spot::random(&mut rng));
        moves.push(Move { held, frames, mouse, finger });
        left -= frames;
    }
    moves
}

/// The lines of each one's `[[step]]`.
pub(super) fn steps(moves: &[Move], controls: &[Control]) -> Vec<Vec<String>> {
    let step = |(at, one): (usize, &Move)| {
        let mut beat = Beat::instant(one.pointing(moves[..at].last()).collect());
        (beat.held, beat.frames) =
            (one.held.iter().map(|it| controls[it].clone()).collect(), one.frames.into());
        beat.lines()
    };
    moves.iter().enumerate().map(step).collect()
}

impl Move {
    /// What the mouse and the finger do as it begins, once its spots are pixels.
    pub(super) fn pointing(
        &self,
        before: Option<&Self>,
    ) -> impl Iterator<Item = InputEvent> + use<> {
        let [mouse, finger] = [self.mouse, self.finger]
            .map(|it| if let Some(Spot::Pixel(pixel)) = it { Some(pixel) } else { None });
        let touch =
            finger.map(Touch::At).or(before.and_then(|it| it.finger).map(|_| Touch::Lifted));
        mouse
            .map(|it| InputEvent::Pointer(Some(it)))
            .into_iter()
            .chain(touch.map(|it| InputEvent::Touch(1, it)))
    }
}

impl Spot {
    fn random(rng: &mut Rng) -> Self {
        let share = DVec2::from([(); 2].map(|()| f64::from(rng.below(4096)) / 4096.0));
        if rng.below(3) > 0 { Self::Widget(rng.next_u32(), share) } else { Self::Share(share) }
    }

    pub(super) fn in_pixels(self, session: &Session) -> Self {
        match self {
            Self::Widget(choice, otherwise) => {
                let all = session.widget_pixels();
                all.get(choice as usize % all.len().max(1)).map_or_else(
                    || Self::Share(otherwise).in_pixels(session),
                    |it| Self::Pixel(*it),
                )
            }
            Self::Share(share) => {
                Self::Pixel((share * session.sim().viewport.size()).floor().as_vec2())
            }
            Self::Pixel(_) => self,
        }
    }
}

impl Chord {
    pub(super) fn iter(self) -> impl Iterator<Item = usize> {
        (0..(u128::BITS - self.0.leading_zeros()) as usize).filter(move |at| self.0 >> at & 1 == 1)
    }
}

impl FromIterator<usize> for Chord {
    fn from_iter<All: IntoIterator<Item = usize>>(all: All) -> Self {
        Self(all.into_iter().fold(0, |bits, at| bits | 1 << at))
    }
}
