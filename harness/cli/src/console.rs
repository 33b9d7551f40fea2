//! Printing. Unlike `println!`, none of this panics when a pipe such as `| head` closes.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::OnceLock;

use gullin_world::Problem;

/// The first error in writing to standard output.
static UNWRITTEN: OnceLock<io::Error> = OnceLock::new();

/// A line of results, on standard output.
pub(crate) fn say(line: impl Display) {
    say_exactly(format_args!("{line}\n"));
}

/// Results that bring their own line endings.
pub(crate) fn say_exactly(text: impl Display) {
    let mut out = io::stdout().lock();
    if let Err(error) = write!(out, "{text}").and_then(|()| out.flush()) {
        _ = UNWRITTEN.set(error);
    }
}

/// A problem if some result never reached standard output. A command cannot then have succeeded.
pub(crate) fn require_written() -> Result<(), Problem> {
    UNWRITTEN.get().map_or(Ok(()), |error| {
        Err(problem(format_args!("cannot write to standard output: {error}")))
    })
}

/// Whether the only write error was that the reader, such as `head`, closed the pipe.
pub(crate) fn is_pipe_closed() -> bool {
    UNWRITTEN.get().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// A line of progress or complaint, on standard error.
pub(crate) fn aside(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// "1 file", "2 files".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// An error from outside the engine, whose message already says what and where.
pub(crate) fn problem(error: impl Display) -> Problem {
    Problem::invalid(error.to_string())
}
