//! Printing. Unlike `println!`, none of this panics when a pipe such as `| head` closes.

use std::fmt::Display;
use std::io::{self, Write};

use gullin_world::Problem;

/// A line of results, on standard output.
pub(crate) fn say(line: impl Display) {
    let _ = writeln!(io::stdout(), "{line}");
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
