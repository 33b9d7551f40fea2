//! A hundred scenarios as `cargo test` runs them, from the start of the process to its end.

use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::Duration;
use std::{env, fs};

use criterion::{Criterion, SamplingMode};

/// Set to a suite's folder, it makes this program that suite's test binary.
const SUITE: &str = "GULLIN_BENCH_SUITE";

fn main() -> ExitCode {
    if let Some(folder) = env::var_os(SUITE) {
        return gullin_runner::run_as_tests(folder);
    }
    let mut criterion = Criterion::default()
        .sample_size(10)
        .measurement_time(Duration::from_secs(20))
        .configure_from_args();
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    write_suite(folder.path());
    run(folder.path(), 100, |command| command.env("GULLIN_ACCEPT", "1").env_remove("CI"));

    let mut group = criterion.benchmark_group("scenarios of 60 frames and a golden");
    group.sampling_mode(SamplingMode::Flat);
    group.bench_function("100", |bencher| {
        bencher.iter(|| run(folder.path(), 100, |command| command))
    });
    group.bench_function("baseline: a process for just one", |bencher| {
        bencher.iter(|| run(folder.path(), 1, |command| command.args(["--exact", "scenarios::0"])));
    });
    group.finish();
    criterion.final_summary();
    ExitCode::SUCCESS
}

/// Each turns at a different moment, so no two show the same frame.
fn write_suite(folder: &Path) {
    let game = Path::new(env!("CARGO_MANIFEST_DIR")).join("../scenarios/meadow");
    fs::create_dir(folder.join("scenarios")).expect("the folder is writable");
    for number in 0..100 {
        let (first, then) = (1 + number / 2, ["ArrowUp", "ArrowDown"][number % 2]);
        let text = format!(
            "scene = '{}'\nstep = [{{ hold = 'ArrowRight', frames = {first} }}, {{ hold = '{then}', frames = {} }}, {{ golden = 'end' }}]",
            game.display(),
            60 - first
        );
        fs::write(folder.join(format!("scenarios/{number}.scenario.toml")), text)
            .expect("the folder is writable");
    }
}

fn run(folder: &Path, passes: usize, adjust: impl FnOnce(&mut Command) -> &mut Command) {
    let mut command = Command::new(env::current_exe().expect("this program has a path"));
    let output = adjust(command.env(SUITE, folder)).output().expect("it starts");
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && printed.contains(&format!(" {passes} passed")), "{printed}");
}
