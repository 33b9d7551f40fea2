//! How costs grow. Each row does the same work at two sizes, and the smaller is the baseline of the
//! larger. Ten times the size should cost at most fifteen times as much time and memory.
//!
//! A word on the command line runs only the rows whose names contain it. Under `cargo test`, each
//! row runs once at its smaller size, and nothing is timed.

mod engine;
mod harness;
mod row;
mod scripts;

use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let is_measuring = arguments.iter().any(|argument| argument == "--bench");
    let filter = arguments.iter().find(|argument| !argument.starts_with('-'));
    let mut all_hold = true;
    for row in engine::rows().into_iter().chain(scripts::rows()).chain(harness::rows()) {
        if filter.is_some_and(|word| !row.name.contains(word.as_str())) {
            continue;
        }
        if is_measuring {
            all_hold &= row.report();
        } else {
            (row.prepare)(row.sizes[0])();
            println!("{}: ran", row.name);
        }
    }
    harness::clear_up();
    if all_hold { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
