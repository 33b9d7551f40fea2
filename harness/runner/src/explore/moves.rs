//! Input, in the steps that a scenario would write it in.

use gullin_sim::{Control, Rng};

/// Some controls, held for some frames and then released.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Move {
    pub(super) held: Chord,
    pub(super) frames: u32,
}

/// Positions among the controls that are being explored with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Chord(u128);

/// Each seed is a player of its own, with favourite controls, a tempo and a liking for chords. Uniform
/// play would never get far from where it starts, nor tap out a long sequence.
pub(super) fn random(seed: u64, controls: usize, frames: u32) -> Vec<Move> {
    let (mut rng, all) = (Rng::gameplay(seed), 0..controls.min(u128::BITS as usize));
    let longest = [1, 4, 16, 48, 160][rng.below(5) as usize];
    let (most_held, is_picky) = (1 + rng.below(3), rng.below(2) == 0);
    let weight = |rng: &mut Rng| if is_picky { [0, 1, 1, 4][rng.below(4) as usize] } else { 1 };
    let mut urn: Vec<_> = all.clone().flat_map(|it| vec![it; weight(&mut rng)]).collect();
    if urn.is_empty() {
        urn = all.collect();
    }
    let (mut moves, mut left) = (Vec::new(), frames);
    while left > 0 {
        let count = if urn.is_empty() || rng.below(8) == 0 { 0 } else { 1 + rng.below(most_held) };
        let held = (0..count).map(|_| urn[rng.below(urn.len() as u32) as usize]).collect();
        let longest = if rng.below(10) == 0 { 60 } else { longest };
        let frames = (1 + rng.below(longest)).min(left);
        moves.push(Move { held, frames });
        left -= frames;
    }
    moves
}

impl Move {
    /// The body of its `[[step]]`.
    pub(super) fn lines(&self, controls: &[Control]) -> Vec<String> {
        let held: Vec<_> = self.held.iter().map(|it| controls[it].clone()).collect();
        let frames = format!("frames = {}", self.frames);
        match self.frames {
            _ if held.is_empty() => vec![frames],
            1 => vec![format!("press = {}", written(&held))],
            _ => vec![format!("hold = {}", written(&held)), frames],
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

pub(super) fn written(controls: &[Control]) -> String {
    match controls {
        [only] => toml_edit::Value::from(only.to_string()).to_string(),
        _ => controls.iter().map(Control::to_string).collect::<toml_edit::Array>().to_string(),
    }
}
