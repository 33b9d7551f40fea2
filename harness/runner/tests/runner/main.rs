//! The runner, on suites of its own making.
//!
//! This binary also stands in for a user's test binary: with `SUITE_VARIABLE` set it does exactly
//! what theirs does, so that the tests here can start it as `cargo test` and nextest would.

mod breaking;
mod changes;
mod evidence;
mod explanations;
mod exploring;
mod fixture;
mod grids;
mod pictures;
mod pointing;
mod reading;
mod recording;
mod replays;
mod runaways;
mod scripts;
mod seams;
mod trials;
mod verdicts;
mod voxel_maps;

use std::process::ExitCode;
use std::sync::{Arc, Mutex, PoisonError};

use libtest_mimic::{Arguments, Trial};

const SUITE_VARIABLE: &str = "GULLIN_RUNNER_TEST_SUITE";

/// With this set, it is the second process of a run.
const SECOND_PROCESS_VARIABLE: &str = "GULLIN_RUNNER_TEST_SECOND_PROCESS";

/// Lists a module's tests.
macro_rules! tests {
    ($($test:ident),* $(,)?) => {
        pub(crate) const TESTS: &[(&str, fn())] = &[$((stringify!($test), $test)),*];
    };
}
pub(crate) use tests;

fn main() -> ExitCode {
    if let Some(suite) = std::env::var_os(SUITE_VARIABLE) {
        return gullin_runner::run_as_tests(suite);
    }
    if let Some(suite) = std::env::var_os(SECOND_PROCESS_VARIABLE) {
        gullin_runner::serve_second_process(&gullin_runner::Suite::at(suite.as_ref())).unwrap();
        return ExitCode::SUCCESS;
    }
    // Each test opens a device of its own, so they take turns, and the process never has two.
    let turn = Arc::new(Mutex::new(()));
    let trial = |(name, test): (&str, fn())| {
        let turn = turn.clone();
        Trial::test(name, move || {
            let _turn = turn.lock().unwrap_or_else(PoisonError::into_inner);
            test();
            Ok(())
        })
    };
    let tests = [
        reading::TESTS,
        pointing::TESTS,
        recording::TESTS,
        verdicts::TESTS,
        evidence::TESTS,
        breaking::TESTS,
        grids::TESTS,
        voxel_maps::TESTS,
        runaways::TESTS,
        scripts::TESTS,
        seams::TESTS,
        pictures::TESTS,
        trials::TESTS,
        explanations::TESTS,
        changes::TESTS,
        exploring::TESTS,
        replays::TESTS,
    ]
    .concat();
    libtest_mimic::run(&Arguments::from_args(), tests.into_iter().map(trial).collect()).exit_code()
}
