//! What a run has to say, and keeping that within [`Limits::output`] until something reads it.

use std::sync::Arc;

use gullin_decay::Value;
use gullin_sim::AudioIntent;
use gullin_world::{Limits, Problem};

use crate::game::Game;

/// What any one piece of output takes, beyond its text.
const OUTPUT_BYTES: usize = 96;

/// What a problem's place and its spare fields take.
const PROBLEM_BYTES: usize = 512;

/// Something that a run has to say.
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
}

impl Output {
    /// Roughly the memory that it takes, and the same on every machine.
    fn bytes(&self) -> u64 {
        let text = match self {
            Self::Printed { entity, text } => entity.as_ref().map_or(0, String::len) + text.len(),
            Self::Problem(problem) => PROBLEM_BYTES + problem.summary().len(),
            Self::Audio(AudioIntent::Play { clip, bus, .. }) => clip.len() + bus.len(),
            Self::Audio(AudioIntent::SetVolume { bus, .. }) => bus.len(),
            Self::Copied(text) => text.len(),
            Self::Audio(_) | Self::PointerLock(_) => 0,
        };
        (OUTPUT_BYTES + text) as u64
    }
}

impl Game {
    /// Adds to the output. Past its limit, that is reported and the rest is dropped until it is read.
    ///
    /// Scripts are not told, so that how often the output is read has no effect on the game.
    pub(crate) fn say(&mut self, output: Output) {
        if self.is_output_full() {
            return;
        }
        if self.output.is_empty() {
            self.output_bytes = 0;
        }
        self.output_bytes += output.bytes();
        if self.output_bytes <= self.most_output_bytes() {
            self.output.push(output);
        } else {
            let problem = self.too_much_output(&output);
            self.output.push(Output::Problem(problem));
        }
    }

    /// Logs a value for the script that is calling.
    pub(crate) fn print(&mut self, value: &Value) {
        if !self.is_output_full() {
            self.say(Output::Printed { entity: self.caller_label(), text: value.to_string() });
        }
    }

    fn is_output_full(&self) -> bool {
        self.output_bytes > self.most_output_bytes() && !self.output.is_empty()
    }

    fn most_output_bytes(&self) -> u64 {
        u64::from(self.limits.output) << 20
    }

    #[cold]
    fn too_much_output(&self, last: &Output) -> Problem {
        let limit = self.limits.output;
        let last = match last {
            Output::Printed { entity: Some(entity), .. } => {
                format!("a line that entity `{entity}` printed")
            }
            Output::Printed { .. } => "a printed line".to_owned(),
            Output::Problem(problem) => format!("this problem: {:.200}", problem.message()),
            Output::Audio(_) => "a sound".to_owned(),
            Output::PointerLock(_) | Output::Copied(_) => "a request to the window".to_owned(),
        };
        let message = format!(
            "the game's printed lines, problems and sounds passed their limit of {limit} MiB of output"
        );
        Problem::invalid(message)
            .with_code(Limits::EXCEEDED)
            .note(format!("in frame {}, the first to be dropped was {last}", self.sim.steps + 1))
            .help(Limits::how_to_raise("output", (2 * u64::from(limit)).max(1)))
    }
}
