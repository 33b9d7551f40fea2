//! What a run has to say.

use std::sync::Arc;

use gullin_sim::AudioIntent;
use gullin_world::Problem;

/// The bytes that are counted for any piece of output, beyond its text.
const OUTPUT_BYTES: usize = 96;

/// The further bytes that are counted for a problem.
const PROBLEM_BYTES: usize = 512;

/// One piece of a run's output.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Output {
    /// A line from `print`.
    Printed {
        /// The scene id of the entity whose script printed it, if a script did.
        entity: Option<String>,
        /// The line.
        text: String,
    },
    /// Something wrong with the game's files or scripts. The run goes on.
    Problem(Problem),
    /// Something that should be heard.
    Audio(AudioIntent),
    /// The game asks for the mouse to be captured, or let go.
    PointerLock(bool),
    /// Text that has been copied from a field.
    Copied(Arc<str>),
    /// The game asks for the play so far to be saved as a bug report.
    ReportWanted,
}

impl Output {
    /// Roughly the memory that this output takes. The figure is the same on every machine.
    pub(crate) fn bytes(&self) -> u64 {
        let text = match self {
            Self::Printed { entity, text } => entity.as_ref().map_or(0, String::len) + text.len(),
            Self::Problem(problem) => PROBLEM_BYTES + problem.summary().len(),
            Self::Audio(AudioIntent::Play { clip, bus, .. }) => clip.len() + bus.len(),
            Self::Audio(AudioIntent::SetVolume { bus, .. }) => bus.len(),
            Self::Copied(text) => text.len(),
            Self::Audio(_) | Self::PointerLock(_) | Self::ReportWanted => 0,
        };
        (OUTPUT_BYTES + text) as u64
    }
}
