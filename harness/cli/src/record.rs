//! What `gullin play --record` does once the window has closed.

use std::path::{Path, PathBuf};

use gullin_disk as disk;
use gullin_runner::{Beginning, Gpu, Mode, Recording, Runner, ScenarioFile, Verdict};
use gullin_scenario::Scenario;
use gullin_session::RecordedPlay;
use gullin_world::{Problem, Problems};

use crate::Status;
use crate::console::{aside, count, problem, say};
use crate::guard::{Force, Output, OutputKind};

/// Refuses, before anything is played, a place that a recording could not be kept in.
pub(crate) fn check_destination(path: &Path, force: Force) -> Result<(), Problem> {
    let name = disk::display(path);
    if !name.to_ascii_lowercase().ends_with(Scenario::SUFFIX) {
        return Err(problem(format_args!("{name} is not a scenario's name"))
            .help(format!("end it with `{}`", Scenario::SUFFIX)));
    }
    let output = Output::new(path, OutputKind::Recording, force)?;
    if let Some(folder) = goldens_in_the_way(path).filter(|_| !force.force) {
        return Err(problem(format_args!(
            "{} has goldens that this recording would replace",
            disk::display(&folder)
        ))
        .help("choose another name, or add `--force` to write there anyway"));
    }
    if !path.exists() {
        output.write(b"")?;
        std::fs::remove_file(path).map_err(problem)?;
    }
    Ok(())
}

/// The folder of a scenario's goldens, if there are any in it. They may be those of one that is set aside.
fn goldens_in_the_way(path: &Path) -> Option<PathBuf> {
    let (suite, file) = ScenarioFile::locate(path)?;
    let folder = suite.root().join("goldens").join(file.name());
    std::fs::read_dir(&folder).ok()?.flatten().any(|entry| entry.path().is_file()).then_some(folder)
}

/// If a file has come to have the name during play, the recording goes beside it.
fn free_output(path: &Path, force: Force) -> Result<Output<'static>, Problem> {
    const MOST_TRIES: u32 = 1000;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let stem = &name[..name.len() - Scenario::SUFFIX.len()];
    Output::new(path, OutputKind::Recording, force).or_else(|refusal| {
        let numbered = (2..MOST_TRIES)
            .map(|number| path.with_file_name(format!("{stem}-{number}{}", Scenario::SUFFIX)));
        let mut free = numbered.filter(|path| goldens_in_the_way(path).is_none());
        free.find_map(|path| Output::new(&path, OutputKind::Recording, Force { force: false }).ok())
            .ok_or(refusal)
    })
}

/// Writes a recording and its goldens, and then runs it as any test would.
pub(crate) fn write(
    played: &RecordedPlay,
    beginning: Beginning<'_>,
    path: &Path,
    force: Force,
) -> Result<Status, Problems> {
    let (recording, output) = (Recording::of(played), free_output(&disk::absolute(path), force)?);
    let path = output.path();
    output.write(recording.write(beginning, path)?.as_bytes())?;
    if let Some((frames, end)) = played.moments.last() {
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
