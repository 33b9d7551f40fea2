//! Keeping what a game says within [`Limits::output`] until something reads it.

use gullin_decay::Value;
use gullin_world::{Limits, Problem};

use super::Game;
use crate::state::Output;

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
            Output::PointerLock(_) | Output::Copied(_) | Output::ReportWanted => {
                "a request to the window".to_owned()
            }
        };
        let message = format!(
            "the game's printed lines, problems and sounds passed their limit of {limit} MiB of output"
        );
        Problem::invalid(message)
            .with_code(Limits::EXCEEDED)
            .note(format!("in frame {}, the first to be dropped was {last}", self.current_frame()))
            .help(Limits::how_to_raise("output", (2 * u64::from(limit)).max(1)))
    }
}
