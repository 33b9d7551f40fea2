//! Each file in `scenarios/`, as a test.

fn main() -> std::process::ExitCode {
    gullin_runner::run_as_tests(env!("CARGO_MANIFEST_DIR"))
}
