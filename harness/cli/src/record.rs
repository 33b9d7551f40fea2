//! What `gullin play --record` does once the window has closed.

use std::path::{Path, PathBuf};

use gullin_golden::write_atomically;
use gullin_runner::{Beginning, Gpu, Mode, Recording, Runner, Scenario, ScenarioFile, Verdict};
use gullin_session::Take;
use gullin_world::{Problem, Problems, disk};

use crate::Status;
use crate::console::{aside, count, problem, say};

/// Refuses, before anything is played, a place that a recording could not be kept in.
pub(crate) fn check_destination(path: &Path) -> Result<(), Problem> {
    let name = disk::display(path);
    if !name.to_ascii_lowercase().ends_with(Scenario::SUFFIX) {
        return Err(problem(format_args!("{name} is not a scenario's name"))
            .help(format!("end it with `{}`", Scenario::SUFFIX)));
    }
    if is_taken(path) {
        return Err(
            problem(format_args!("{name} exists")).help("choose a new name, or delete it first")
        );
    }
    write_atomically(path, b"").map_err(problem)?;
    std::fs::remove_file(path).map_err(problem)
}

fn is_taken(path: &Path) -> bool {
    path.metadata().is_ok_and(|it| it.len() > 0)
}

/// If a file has come to have the name during play, the recording goes beside it.
fn free_name(path: PathBuf) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let stem = &name[..name.len() - Scenario::SUFFIX.len()];
    let numbered =
        (2_u32..).map(|number| path.with_file_name(format!("{stem}-{number}{}", Scenario::SUFFIX)));
    std::iter::once(path.clone())
        .chain(numbered)
        .find(|it| !is_taken(it))
        .unwrap_or_else(|| path.clone())
}

/// Writes a take and its goldens, and then runs it as any test would.
pub(crate) fn write(
    take: &Take,
    beginning: Beginning<'_>,
    path: &Path,
) -> Result<Status, Problems> {
    let (recording, path) = (Recording::of(take), &free_name(disk::absolute(path)));
    write_atomically(path, recording.write(beginning, path)?.as_bytes()).map_err(problem)?;
    if let Some((frames, end)) = take.moments.last() {
        say(format_args!(
            "wrote {}: {}, ending in state {}",
            disk::display(path),
            count(*frames as usize, "frame"),
            end.trail_hash()
        ));
    }
    let Some((suite, file)) = ScenarioFile::locate(path) else {
        aside(
            Problem::warning("it has no goldens, because it is not under a `scenarios` folder")
                .help("move it there, correct its `scene`, and run `gullin accept`"),
        );
        return Ok(Status::Success);
    };
    let runner = Runner::new(suite, Gpu::default(), Mode::Test, |file| {
        format!("gullin accept {}", file.name())
    })
    .refreshing_records();
    recording.write_goldens(runner.suite(), &file, runner.gpu())?;
    let outcome = runner.run(&file);
    match outcome.verdict() {
        Verdict::Failed => say(format_args!(
            "{}\n\nplayed again without a window, it fails as above",
            outcome.details()
        )),
        _ => say(format_args!(
            "played again without a window, it passes; run it with `gullin test {}`",
            file.name()
        )),
    }
    Ok(Status::passing_if(outcome.verdict() != Verdict::Failed))
}
