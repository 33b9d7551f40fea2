//! `gullin bench`.

mod tables;

use std::path::{Path, PathBuf};

use gullin_disk as disk;
use gullin_frame::Viewport;
use gullin_golden::Trial;
use gullin_render::{Precision, Renderer};
use gullin_runner::{Bench, Measurement, Suite, Timeline};
use gullin_scenario::Scenario;
use gullin_session::{Session, SessionOptions};
use gullin_world::{Problem, Problems};

use crate::console::{aside, problem, say};
use crate::guard::{Force, Output, OutputKind};
use crate::selection::names_scenario;
use crate::{Status, runs};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A scene file, a project's folder for its main scene, or a scenario.
    scene: PathBuf,
    /// The frame's size in pixels [default: 640x360]. For a scenario, the run with this size.
    #[arg(long, value_name = "WxH")]
    size: Option<Viewport>,
    /// How many frames to measure [default: 300].
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(Scenario::MOST_FRAMES)))]
    frames: Option<u32>,
    /// The seed of the random streams [default: 0]. For a scenario, the run with this seed.
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How to render each frame.
    #[arg(long, value_enum, default_value_t = Rendering::Capture)]
    render: Rendering,
    /// Print the results as JSON, in place of text.
    #[arg(long)]
    json: bool,
    /// Also add them to the end of this file, as Markdown.
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    /// The JSON of an earlier run, to show beside this one. A counter that has risen is a failure; a time never is.
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Rendering {
    /// At the precision of goldens.
    Capture,
    /// At the precision of the window.
    Play,
    /// Not at all, so that no adapter is needed.
    None,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status, Problems> {
    let Arguments { scene: path, size, frames, seed, .. } = arguments;
    let is_scenario = names_scenario(path);
    if is_scenario && frames.is_some() {
        aside(problem("a scenario has its own frames, so `--frames` is only for a scene"));
        return Ok(Status::WrongUsage);
    }
    let earlier = arguments.against.as_deref().map(Measurement::read).transpose()?;
    let markdown = arguments.markdown.as_deref();
    let markdown = markdown
        .map(|path| Output::new(path, OutputKind::Markdown, arguments.force))
        .transpose()?;
    let runs =
        if is_scenario { runs::chosen(path, "measured", *seed, *size)? } else { Some(Vec::new()) };
    let Some(runs) = runs else { return Ok(Status::WrongUsage) };
    let bench = match runs.first() {
        Some(scenario) => Bench::of_scenario(scenario)?,
        None => {
            let (scene, mut options) =
                (disk::open_scene(path)?, SessionOptions::seeded(seed.unwrap_or(0)));
            options.viewport = size.unwrap_or_default();
            Bench::of_scene(
                Session::load(&scene.document, scene.assets, options)?,
                frames.unwrap_or(300),
            )
        }
    };
    let precision = match arguments.render {
        Rendering::Capture => Some(Precision::Full),
        Rendering::Play => Some(Precision::Half),
        Rendering::None => None,
    };
    let Ok(renderer) = precision.map(Renderer::open_timed).transpose().map_err(|error| {
        aside(problem(error).help("or leave rendering out, with `--render none`"))
    }) else {
        return Ok(Status::NoAdapter);
    };
    if cfg!(debug_assertions) {
        aside(Problem::warning(
            "this is a debug build of Gullin, so its times are not those of a release",
        ));
    }
    let (measurement, timeline) = bench.measure(renderer.as_ref())?;
    present(arguments, markdown, &measurement, earlier.as_ref())?;
    plot(path, &measurement, timeline).unwrap_or_else(|problem| aside(problem.into_warning()));
    earlier.map_or(Ok(()), |earlier| measurement.require_no_rise_since(&earlier))?;
    Ok(Status::Success)
}

fn present(
    arguments: &Arguments,
    markdown: Option<Output<'_>>,
    now: &Measurement,
    earlier: Option<&Measurement>,
) -> Result<(), Problem> {
    let name = disk::display(&arguments.scene);
    if arguments.json {
        say(serde_json::to_string_pretty(now).map_err(problem)?)
    } else {
        say(tables::plain(&name, now, earlier))
    }
    markdown.map_or(Ok(()), |file| file.append(tables::markdown(&name, now, earlier).as_bytes()))
}

/// Puts its frame times in the report, if it is in a suite.
fn plot(path: &Path, measurement: &Measurement, timeline: Timeline) -> Result<(), Problem> {
    let Some((suite, name)) = locate(path) else { return Ok(()) };
    let (mut trial, captures) = (Trial::new(&name, "bench", Vec::new()), suite.store().captures());
    (trial.adapter, trial.timeline) = (measurement.adapter.clone(), timeline);
    captures.put_result(&trial).and_then(|()| captures.write_report()).map_err(problem)?;
    let report = disk::display(&captures.report_path());
    aside(format_args!("its frame times are plotted in {report}"));
    Ok(())
}

/// The suite and the name of a scenario, a scene or a project that is under `scenarios/`.
fn locate(path: &Path) -> Option<(Suite, String)> {
    let (suite, path) = (Suite::find(path).ok()?, disk::absolute(path));
    let within = path.strip_prefix(suite.root().join("scenarios")).ok()?;
    let within = within.to_string_lossy().replace('\\', "/");
    let name = within.strip_suffix(Scenario::SUFFIX).unwrap_or(&within).to_owned();
    (!name.is_empty()).then_some((suite, name))
}
