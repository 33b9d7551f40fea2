//! A few bits of the state's hash for each frame of a run.

use std::collections::BTreeMap;

use gullin_session::{Observed, Session, TrailHash};
use serde::{Deserialize, Serialize};

/// A longer run, or a larger world, has a mark only every so many frames.
const MOST_MARKS: u64 = 4096;
const MOST_VALUES_HASHED: u64 = 20_000_000;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// The hash of a run's state after each frame, by the frame's number.
pub(crate) type Hashes = BTreeMap<u64, TrailHash>;

#[derive(Serialize, Deserialize)]
pub(crate) struct Trail {
    frames: u64,
    every: u64,
    /// Twelve bits each, so one time in 4,096 a divergence is named a mark late.
    marks: String,
    /// The whole hash where the golden was taken, which starts with the version of them all.
    end: String,
}

/// Where a run left a trail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Divergence {
    /// On one of these frames, both included.
    Within(u64, u64),
    AfterTheLastFrame,
    Length {
        accepted: u64,
        now: u64,
    },
    Never,
}

impl Trail {
    /// The trail of a run which has come so far, with its marks still to be [filled](Self::fill) in.
    pub(crate) fn planned(frames: u64, session: &Session) -> Self {
        fn size(value: &Observed) -> u64 {
            match value {
                Observed::List(items) => items.iter().map(size).sum(),
                _ => 1,
            }
        }
        let values: u64 =
            session.observe().entities.values().flat_map(|fields| fields.values()).map(size).sum();
        let every = frames
            .div_ceil(MOST_MARKS)
            .max(frames.saturating_mul(values).div_ceil(MOST_VALUES_HASHED));
        Self {
            frames,
            every: every.max(1),
            marks: String::new(),
            end: session.trail_hash().to_string(),
        }
    }

    pub(crate) fn marked_frames(&self) -> impl Iterator<Item = u64> + use<> {
        (0..=self.frames).step_by(self.every.max(1) as usize).take(MOST_MARKS as usize + 1)
    }

    pub(crate) fn fill(&mut self, hashes: &Hashes) {
        self.marks = self
            .marked_frames()
            .map_while(|frame| hashes.get(&frame))
            .flat_map(|hash| mark(hash.to_bits()))
            .map(char::from)
            .collect();
    }

    /// Where a run left it, if that was by the frame `last`.
    pub(crate) fn left_by(&self, hashes: &Hashes, last: u64) -> Option<Divergence> {
        let mut marks = self
            .marked_frames()
            .take_while(|&frame| frame <= last)
            .zip(self.marks.as_bytes().as_chunks().0);
        let (frame, _) = marks.find(|(frame, stored)| {
            hashes.get(frame).is_some_and(|hash| mark(hash.to_bits()) != **stored)
        })?;
        self.is_comparable()
            .then_some(Divergence::Within((frame + 1).saturating_sub(self.every), frame))
    }

    /// How the run that has reached the same golden again compares.
    pub(crate) fn compare(&self, now: &Self, hashes: &Hashes) -> Option<Divergence> {
        let last_marked = self.marked_frames().last()?;
        let otherwise = match self {
            _ if self.frames != now.frames => {
                Divergence::Length { accepted: self.frames, now: now.frames }
            }
            _ if self.end == now.end => Divergence::Never,
            _ if last_marked < self.frames => Divergence::Within(last_marked + 1, self.frames),
            _ => Divergence::AfterTheLastFrame,
        };
        self.is_comparable().then(|| self.left_by(hashes, now.frames).unwrap_or(otherwise))
    }

    fn is_comparable(&self) -> bool {
        self.end.starts_with(&format!("{}:", TrailHash::VERSION))
    }
}

/// Twelve bits of a hash, as two letters.
pub(super) fn mark(hash: u64) -> [u8; 2] {
    [0, 6].map(|shift| DIGITS[(hash >> shift) as usize % 64])
}
