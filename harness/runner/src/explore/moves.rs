//! Input, in the steps that a scenario would write it in.

use std::fmt;

use gullin_sim::{Key, KeySet, Rng};

/// Some keys, held for some frames and then released.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Move {
    pub(super) keys: KeySet,
    pub(super) frames: u32,
}

/// Each seed is a player of its own, with favourite keys, a tempo and a liking for chords. Uniform
/// play would never get far from where it starts, nor tap out a long sequence.
pub(super) fn random(seed: u64, keys: &[Key], frames: u32) -> Vec<Move> {
    let mut rng = Rng::gameplay(seed);
    let longest = [1, 4, 16, 48, 160][rng.below(5) as usize];
    let (most_keys, is_picky) = (1 + rng.below(3), rng.below(2) == 0);
    let weight = |rng: &mut Rng| if is_picky { [0, 1, 1, 4][rng.below(4) as usize] } else { 1 };
    let mut urn: Vec<_> = keys.iter().flat_map(|&key| vec![key; weight(&mut rng)]).collect();
    if urn.is_empty() {
        urn = keys.to_vec();
    }
    let (mut moves, mut left) = (Vec::new(), frames);
    while left > 0 {
        let count = if urn.is_empty() || rng.below(8) == 0 { 0 } else { 1 + rng.below(most_keys) };
        let keys = (0..count).map(|_| urn[rng.below(urn.len() as u32) as usize]).collect();
        let longest = if rng.below(10) == 0 { 60 } else { longest };
        let frames = (1 + rng.below(longest)).min(left);
        moves.push(Move { keys, frames });
        left -= frames;
    }
    moves
}

/// As the body of a `[[step]]`, on one line.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lines().join(", "))
    }
}

impl Move {
    pub(super) fn lines(&self) -> Vec<String> {
        let (keys, frames) =
            (self.keys.iter().collect::<Vec<_>>(), format!("frames = {}", self.frames));
        match self.frames {
            _ if keys.is_empty() => vec![frames],
            1 => vec![format!("press = {}", written(&keys))],
            _ => vec![format!("hold = {}", written(&keys)), frames],
        }
    }
}

pub(super) fn written(keys: &[Key]) -> String {
    match keys {
        [key] => format!("{:?}", key.name()),
        _ => format!("{:?}", keys.iter().map(|it| it.name()).collect::<Vec<_>>()),
    }
}
